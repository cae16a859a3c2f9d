risk_sources += files(
  'command.c',
  'compound.c',
  'expansion.c',
  'parser.c',
  'redirect.c',
  'word.c',
)
