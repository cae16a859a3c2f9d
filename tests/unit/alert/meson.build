foreach name : ['macos_log', 'message', 'terminal']
  unit_tests += {'name': 'alert-' + name, 'sources': files(name + '.c'), 'dependencies': [backends]}
endforeach
unit_tests += {'name': 'alert-translations', 'sources': files('translations.c'), 'dependencies': [ui]}

# The Mac's desktop channel is built and run on every system, against a stand-in program.
unit_tests += {
  'name': 'alert-osascript',
  'sources': files('osascript.c', '../../../backends/alert/desktop_osascript.c'),
  'dependencies': [backends],
}
