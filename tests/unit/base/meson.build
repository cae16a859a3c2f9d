foreach name : ['json', 'text']
  unit_tests += {'name': 'base-' + name, 'sources': files(name + '.c'), 'dependencies': [base]}
endforeach
