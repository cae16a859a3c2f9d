risk_sources += files(
  'bindings.c',
  'calls.c',
  'conditions.c',
  'foreign.c',
  'imports.c',
  'inline.c',
  'library.c',
  'strings.c',
  'syntax.c',
  'tokens.c',
  'words.c',
)
