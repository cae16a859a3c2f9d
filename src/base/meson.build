base_sources = files(
  'alloc.c',
  'buf.c',
  'duration.c',
  'error.c',
  'hash.c',
  'i18n.c',
  'json.c',
  'json_parse.c',
  'name_index.c',
    'path.c',
  'str.c',
  'text.c',
)

base_library = static_library(
  'base',
  base_sources,
  include_directories: includes,
  dependencies: [cjson, nettle, utf8proc],
)
base = declare_dependency(
  link_with: base_library,
  include_directories: includes,
  dependencies: [cjson, nettle, utf8proc],
)
