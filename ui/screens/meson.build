ui_sources += files(
  'feed.c',
  'history.c',
  'history_entry.c',
  'history_filter.c',
  'history_log.c',
  'history_report.c',
  'history_rules.c',
  'panes.c',
  'sessions.c',
  'setting_edit.c',
  'setting_item.c',
  'settings.c',
)
