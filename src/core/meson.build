# The state machine
core_sources = files(
  'terms.c',
)

# Settings
core_sources += files(
  'session_tree.c',
  'settings.c',
  'settings_file.c',
  'settings_table.c',
  'settings_value.c',
  'spelling.c',
)

# Modes and rules
core_sources += files(
)

# Ledger queries
core_sources += files(
  'csv.c',
  'ledger.c',
)

core_library = static_library(
  'core',
  core_sources,
  include_directories: includes,
  dependencies: [risk],
)
core = declare_dependency(
  link_with: core_library,
  include_directories: includes,
  dependencies: [risk],
)
