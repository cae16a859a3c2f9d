foreach name : ['net', 'raw', 'target']
  unit_tests += {'name': 'dsh-' + name, 'sources': files(name + '.c'), 'dependencies': [backends]}
endforeach

foreach name : ['apiproxy', 'gateway']
  unit_tests += {
    'name': 'dsh-' + name,
    'sources': files(name + '.c', 'fake_net.c'),
    'dependencies': [backends],
  }
endforeach
