backends_sources += files(
  'http.c',
  'ssh.c',
  'ws.c',
)
