foreach name : ['file', 'table']
  unit_tests += {'name': 'settings-' + name, 'sources': files(name + '.c'), 'dependencies': [core]}
endforeach
unit_tests += {'name': 'session-tree', 'sources': files('session_tree.c'), 'dependencies': [core]}
unit_tests += {'name': 'status-file', 'sources': files('status.c'), 'dependencies': [backends]}
