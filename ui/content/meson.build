ui_sources += files(
  'diff.c',
  'grid.c',
  'markdown.c',
  'myers.c',
)
