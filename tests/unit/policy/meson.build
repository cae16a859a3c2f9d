unit_tests += {'name': 'policy-mask', 'sources': files('mask.c'), 'dependencies': [risk]}
unit_tests += {
  'name': 'policy-property',
  'sources': files('fixture.c', 'property.c', 'property_oracle.c'),
  'dependencies': [core],
}
foreach name : ['advice', 'file', 'look', 'modes', 'rules', 'verdict']
  unit_tests += {
    'name': 'policy-' + name,
    'sources': files('fixture.c', name + '.c'),
    'dependencies': [name in ['file', 'look', 'verdict'] ? backends : core],
  }
endforeach
