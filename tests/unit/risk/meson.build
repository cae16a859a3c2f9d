foreach name : ['bash', 'calls', 'commands', 'corpus', 'limits', 'patch', 'tables']
  unit_tests += {'name': 'risk-' + name, 'sources': files(name + '.c'), 'dependencies': [risk]}
endforeach
