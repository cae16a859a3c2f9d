risk_sources = files(
  'patch.c',
  'rating.c',
)

# Masking
risk_sources += files(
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
