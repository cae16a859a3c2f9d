backends_sources += files(
  'git_index.c',
  'look.c',
  'survey.c',
)
