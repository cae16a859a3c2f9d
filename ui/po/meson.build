ui_sources += files('translations.c')
ui_sources += custom_target(
  input: 'zh_CN.po',
  output: 'zh_CN.h',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'],
)

install_data('zh_CN.po', install_dir: get_option('datadir') / 'dsh-console' / 'po')
