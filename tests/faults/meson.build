if host_machine.system() == 'linux'
  shared_module('machine', 'machine.c', name_prefix: '')
endif
