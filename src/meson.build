app_sources = files(
)

subdir('cli')
