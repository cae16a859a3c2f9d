backends_sources += files(
  'http.c',
  'libcurl.c',
  'ssh.c',
  'ws.c',
)
