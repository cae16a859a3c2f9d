scdoc = find_program('scdoc', required: false)
if scdoc.found()
  foreach page : ['dsh-console.1', 'dsh-console.5', 'dsh-console-zh.7']
    custom_target(
      page,
      input: page + '.scd',
      output: page,
      command: [scdoc],
      feed: true,
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man' + page.split('.')[1],
    )
  endforeach
endif

# Under the prefix, and not where the system's shells say, so that any prefix can be installed to.
install_data(
  'completions/dsh-console.bash',
  rename: 'dsh-console',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
install_data('completions/_dsh-console', install_dir: get_option('datadir') / 'zsh/site-functions')
install_data(
  'completions/dsh-console.fish',
  install_dir: get_option('datadir') / 'fish/vendor_completions.d',
)
