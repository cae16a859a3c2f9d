ui_sources = files(
  'canvas.c',
  'dialogs/batch.c',
  'dialogs/box.c',
  'dialogs/confirm.c',
  'dialogs/consent.c',
  'dialogs/decide.c',
  'dialogs/help.c',
  'dialogs/login.c',
  'dialogs/mode.c',
  'dialogs/picker.c',
  'dialogs/prompt.c',
  'dialogs/questions.c',
  'dialogs/rule.c',
  'dialogs/session.c',
  'dialogs/snooze.c',
  'dispatch.c',
  'doc.c',
  'doc_layout.c',
  'drafts.c',
  'field.c',
  'frame/banners.c',
  'frame/filter.c',
  'frame/frame.c',
  'frame/header.c',
  'guard.c',
  'input.c',
  'keys.c',
  'piece.c',
  'queue/detail.c',
  'queue/head.c',
  'queue/idle.c',
  'queue/list.c',
  'queue/queue.c',
  'queue/selection.c',
  'reading.c',
  'scroll.c',
  'term/paint.c',
  'term/rescue.c',
  'term/term.c',
  'theme.c',
  'ui.c',
)

subdir('content')
subdir('po')
subdir('screens')

ui_library = static_library(
  'ui',
  ui_sources,
  include_directories: includes,
  dependencies: [core, curses, libuv, md4c, threads],
)
ui = declare_dependency(
  link_with: ui_library,
  include_directories: includes,
  dependencies: [core, curses, libuv, md4c, threads],
)
