cmocka = dependency('cmocka', required: false, include_type: 'system')
if cmocka.found()
  subdir('unit')
endif
subdir('fuzz')
subdir('faults')
