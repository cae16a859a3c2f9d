if host_machine.system() == 'linux'
  shared_module('machine', 'machine.c', name_prefix: '', build_by_default: get_option('werror'))
endif
