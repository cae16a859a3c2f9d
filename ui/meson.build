ui_sources = files(
  'canvas.c',
  'doc.c',
  'doc_layout.c',
  'field.c',
  'guard.c',
  'input.c',
  'keys.c',
  'piece.c',
  'scroll.c',
  'term/paint.c',
  'term/rescue.c',
  'term/term.c',
  'theme.c',
)

subdir('content')
subdir('po')
subdir('screens')

ui_library = static_library(
  'ui',
  ui_sources,
  include_directories: includes,
  dependencies: [core, curses, libuv, md4c, threads],
)
ui = declare_dependency(
  link_with: ui_library,
  include_directories: includes,
  dependencies: [core, curses, libuv, md4c, threads],
)
