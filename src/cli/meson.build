cli_sources = files(
  'arguments.c',
  'check.c',
  'commands.c',
  'config.c',
  'help.c',
  'output.c',
  'profile.c',
  'table.c',
)
