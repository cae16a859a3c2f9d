backends_sources += chimes_header
backends_sources += files(
  'channel.c',
  'hook.c',
  'macos.c',
  'macos_log.c',
  'message.c',
  'notifier.c',
  'osc.c',
  'sound.c',
  'sound_file.c',
  'terminal.c',
  'trace.c',
)

# Only its headers are used here: bus.c loads the library when it is first needed.
dbus = dependency('dbus-1', required: false, include_type: 'system')
if dbus.found() and host_machine.system() != 'darwin'
  backends_headers = dbus.partial_dependency(compile_args: true, includes: true)
  backends_sources += files('bus.c', 'desktop_dbus.c')
else
  backends_headers = []
  backends_sources += files('desktop_osascript.c')
endif
