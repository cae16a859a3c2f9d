ui_sources = files(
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
