# The state machine
core_sources = files(
  'cadence.c',
  'console.c',
  'console_alerts.c',
  'console_decide.c',
  'console_find.c',
  'console_hosts.c',
  'console_queue.c',
  'console_review.c',
  'effect.c',
  'entry.c',
  'question.c',
  'request.c',
  'session.c',
  'session_tree.c',
  'summary.c',
  'terms.c',
)

# Settings
core_sources += files(
  'settings.c',
  'settings_file.c',
  'settings_table.c',
  'settings_text.c',
  'settings_value.c',
  'spelling.c',
)

# Modes and rules
core_sources += files(
  'policy.c',
  'policy_json.c',
  'policy_changes.c',
  'policy_judge.c',
  'policy_text.c',
  'rule_catch.c',
  'rule_cover.c',
  'rule_depth.c',
  'rule_glob.c',
  'rule_guard.c',
  'rule_index.c',
  'rule_match.c',
  'rule_pattern.c',
  'rule_propose.c',
  'rule_query.c',
  'rule_suggest.c',
)

# Ledger queries
core_sources += files(
  'csv.c',
  'ledger.c',
)

core_library = static_library(
  'core',
  core_sources,
  include_directories: includes,
  dependencies: [risk],
)
core = declare_dependency(
  link_with: core_library,
  include_directories: includes,
  dependencies: [risk],
)
