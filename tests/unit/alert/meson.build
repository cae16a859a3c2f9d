foreach name : ['macos_log', 'message', 'terminal']
  unit_tests += {'name': 'alert-' + name, 'sources': files(name + '.c'), 'dependencies': [backends]}
endforeach
unit_tests += {'name': 'alert-translations', 'sources': files('translations.c'), 'dependencies': [ui]}
