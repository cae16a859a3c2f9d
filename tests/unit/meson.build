# Each area adds its tests as {'name': ..., 'sources': ..., 'dependencies': [...]}, and links
# only the layers that it needs. A test runs in the top folder of the sources.
unit_tests = []
subdir('alert')
subdir('base')
subdir('core')
subdir('dsh')
subdir('policy')
subdir('risk')
subdir('screens')
subdir('settings')
subdir('store')
subdir('ui')

foreach unit : unit_tests
  test(
    unit['name'],
    executable(
      unit['name'],
      unit['sources'],
      dependencies: [cmocka, unit['dependencies']],
      # A table of cases gives only the members that matter, and joins long strings.
      c_args: cc.get_supported_arguments(
        '-Wno-missing-field-initializers',
        '-Wno-string-concatenation',
      ),
      build_by_default: false,
    ),
    suite: 'unit',
    workdir: meson.project_source_root(),
    timeout: 300,
  )
endforeach

# A layer that calls one above it, or a library that is not its own, fails to link here.
foreach name, layer : {
  'base': [base_library, base],
  'risk': [risk_library, risk],
  'core': [core_library, core],
  'backends': [backends_library, backends],
  'ui': [ui_library, ui],
}
  executable('layer-' + name, 'layer.c', link_whole: layer[0], dependencies: layer[1])
endforeach
