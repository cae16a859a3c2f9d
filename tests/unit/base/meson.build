foreach name : ['json', 'name_index', 'text']
  unit_tests += {'name': 'base-' + name, 'sources': files(name + '.c'), 'dependencies': [base]}
endforeach
