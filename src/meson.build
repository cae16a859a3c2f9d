app_sources = files(
  'app/app.c',
  'app/config.c',
  'app/effects.c',
  'app/ledger.c',
  'app/loop.c',
  'app/verdicts.c',
)

subdir('cli')
