foreach name : ['diff', 'markdown']
  unit_tests += {'name': 'screens-' + name, 'sources': files(name + '.c'), 'dependencies': [ui]}
endforeach
