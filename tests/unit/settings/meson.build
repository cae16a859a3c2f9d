foreach name : ['file', 'table']
  unit_tests += {'name': 'settings-' + name, 'sources': files(name + '.c'), 'dependencies': [core]}
endforeach
