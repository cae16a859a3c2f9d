ui_sources += files(
  'call.c',
  'diff.c',
  'findings.c',
  'grid.c',
  'markdown.c',
  'myers.c',
  'question.c',
)
