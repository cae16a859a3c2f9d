desk = declare_dependency(
  link_with: static_library('desk', 'desk.c', dependencies: [cmocka, ui], build_by_default: false),
  dependencies: [ui],
)
foreach name : ['deliberate', 'dialogs', 'pause', 'queue', 'toolkit', 'unseen']
  unit_tests += {'name': 'ui-' + name, 'sources': files(name + '.c'), 'dependencies': [desk]}
endforeach

vterm = dependency('vterm', include_type: 'system', required: false)
if vterm.found()
  unit_tests += {'name': 'ui-terminal', 'sources': files('terminal.c'), 'dependencies': [desk, vterm]}
endif
