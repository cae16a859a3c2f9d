foreach name : ['diff', 'markdown']
  unit_tests += {'name': 'screens-' + name, 'sources': files(name + '.c'), 'dependencies': [ui]}
endforeach
unit_tests += {
  'name': 'screens-dashboard',
  'sources': files('dashboard.c', '../ui/desk.c'),
  'dependencies': [ui],
}
