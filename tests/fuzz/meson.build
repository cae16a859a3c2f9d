# Each fuzzer is NAME.c, with optional inputs to start from in seeds/NAME/ and a NAME.dict.
fuzzers = [
  'content',
  'git_index',
  'json',
  'mask',
  'patch',
  'shell',
  'rule',
  'settings',
  'verdict',
  'input',
  'macos_log',
  'wire',
]

# `tests/run fuzz` links them in a clang build with sanitizers. Other builds only compile them,
# which lets the warnings and clang-tidy see them.
can_fuzz = cc.get_id() == 'clang' and get_option('b_sanitize').contains('address')
foreach name : fuzzers
  build_target(
    'fuzz-' + name,
    name + '.c',
    name == 'wire' ? files('../unit/dsh/fake_net.c') : [],
    target_type: can_fuzz ? 'executable' : 'static_library',
    dependencies: [backends, ui],
    link_args: can_fuzz ? '-fsanitize=fuzzer' : [],
    build_by_default: not can_fuzz and get_option('werror'),
  )
endforeach
