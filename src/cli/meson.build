cli_sources = files(
  'arguments.c',
  'commands.c',
  'config.c',
  'help.c',
  'output.c',
  'profile.c',
  'table.c',
)
