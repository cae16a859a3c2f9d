backends_sources = files(
  'file.c',
  'folders.c',
  'library.c',
  'process.c',
  'timer.c',
)

# Settings and status files
backends_sources += files(
  'config.c',
  'status.c',
  'targets.c',
)

# Modes and rules file
backends_sources += files(
  'policy_file.c',
)

subdir('alert')
subdir('classifier')
subdir('disk')
subdir('dsh')
subdir('net')
subdir('store')

backends_library = static_library(
  'backends',
  backends_sources,
  include_directories: includes,
  dependencies: [backends_headers, core, curl, libuv, sqlite, threads, wslay],
)
backends = declare_dependency(
  link_with: backends_library,
  include_directories: includes,
  dependencies: [core, curl, libuv, sqlite, threads, wslay],
)
