backends_sources += files(
  'classifier.c',
  'memory.c',
  'verdict.c',
)
