foreach name : ['file', 'queries', 'truth']
  unit_tests += {
    'name': 'store-' + name,
    'sources': files(name + '.c', 'fixture.c'),
    'dependencies': [backends],
  }
endforeach
