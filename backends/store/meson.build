backends_sources += files(
  'account.c',
  'claim.c',
  'database.c',
  'read.c',
  'reader.c',
  'row.c',
  'schema.c',
  'told.c',
  'write.c',
)
