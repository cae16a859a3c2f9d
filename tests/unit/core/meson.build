foreach name : ['alerts', 'automatic', 'decisions', 'requests']
  unit_tests += {
    'name': 'core-' + name,
    'sources': files('fixture.c', name + '.c'),
    'dependencies': [core],
  }
endforeach
