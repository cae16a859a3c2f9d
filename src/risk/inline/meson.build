risk_sources += files(
  'bindings.c',
  'calls.c',
  'imports.c',
  'inline.c',
  'library.c',
  'strings.c',
  'tokens.c',
  'words.c',
)
