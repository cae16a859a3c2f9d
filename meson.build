project(
  'dsh-console',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  host_machine.system() == 'darwin' ? '-D_DARWIN_C_SOURCE' : '-D_GNU_SOURCE',
  '-DDSH_CONSOLE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wpedantic',
    '-Wshadow',
    '-Wformat=2',
    '-Wno-format-nonliteral', # translated formats; a test checks their directives
    '-Wno-overlength-strings',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wwrite-strings',
    '-Wvla',
    '-Wundef',
    '-fstack-protector-strong',
  ),
  language: 'c',
)

cjson = dependency('libcjson', include_type: 'system')
# Only its headers are used here: backends/net/libcurl.c loads the library.
curl = dependency('libcurl', include_type: 'system').partial_dependency(compile_args: true, includes: true)
curses = dependency('ncursesw', include_type: 'system')
libuv = dependency('libuv', include_type: 'system')
md4c = dependency('md4c', include_type: 'system')
nettle = dependency('nettle', include_type: 'system')
sqlite = dependency('sqlite3', include_type: 'system')
threads = dependency('threads')
utf8proc = dependency('libutf8proc', include_type: 'system')
wslay = cc.find_library('wslay', has_headers: 'wslay/wslay.h') # Debian's has no .pc file

includes = include_directories('.', 'src')

# Each layer is a library that is given only the layers below it.
subdir('src/base')
subdir('src/risk')
subdir('src/core')
subdir('sounds')
subdir('backends')
subdir('ui')
subdir('src')

dsh_console = executable(
  'dsh-console',
  'src/main.c',
  app_sources,
  cli_sources,
  dependencies: [backends, ui],
  link_args: cc.get_supported_link_arguments(
    '-Wl,--export-dynamic-symbol=_gnutls_global_init_skip', # see backends/net/libcurl.c
    '-Wl,-z,pack-relative-relocs', # the risk tables hold thousands of pointers
  ),
  install: true,
)

subdir('man')
subdir('tests')

summary({'prefix': get_option('prefix'), 'unit tests': cmocka.found()}, bool_yn: true)
