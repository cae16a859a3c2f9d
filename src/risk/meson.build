risk_sources = files(
  'arena.c',
  'call.c',
  'effects.c',
  'environment.c',
  'expand.c',
  'files.c',
  'handed.c',
  'narrowing.c',
  'match.c',
  'operands.c',
  'options.c',
  'parameter.c',
  'patch.c',
  'places.c',
  'rater.c',
  'rating.c',
  'risk.c',
  'rules.c',
  'scope.c',
  'scripts.c',
  'secrets.c',
  'simple.c',
  'sql.c',
  'targets.c',
  'walk.c',
)
subdir('inline')
subdir('programs')
subdir('shell')
subdir('tools')

# Masking
risk_sources += files(
  'mask.c',
  'mask_commands.c',
  'mask_dialogue.c',
  'mask_labelled.c',
  'mask_names.c',
  'mask_options.c',
  'mask_prose.c',
  'mask_scan.c',
  'mask_shapes.c',
)

risk_library = static_library(
  'risk',
  risk_sources,
  include_directories: includes,
  dependencies: [base],
)
risk = declare_dependency(
  link_with: risk_library,
  include_directories: includes,
  dependencies: [base],
)
