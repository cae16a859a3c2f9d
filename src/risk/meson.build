risk_sources = files(
  'patch.c',
  'rating.c',
)

# Masking
risk_sources += files(
  'mask.c',
  'mask_commands.c',
  'mask_labelled.c',
  'mask_names.c',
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
