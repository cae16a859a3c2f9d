backends_sources += files(
)
