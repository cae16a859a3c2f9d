dsh-console(5)

# NAME

dsh-console - settings, rules and hook events

# DESCRIPTION

Settings are read from _$XDG_CONFIG_HOME/dsh-console/config.json_, by default under _~/.config_.
Change them on the dashboard's Settings screen, with *dsh-console config set*, or in an editor;
every running console applies a change at once. Dotted keys are nested objects:

```
{
  "hosts": {"default": [":3080", "box"], "named": {"box": "ssh://me@build-box"}},
  "sound": {"volume": 60},
  "keys": {"snooze": "Z F2"}
}
```

The file is UTF-8 JSON of up to 1 MiB, without comments; a list or object holds up to 1,000 entries.
It may be a symlink. Letter case in keys does not matter, a dotted key may be written as it is, and *null*
means the default. Keys that end in *\_s* are seconds and may have a fraction. In paths *~/* is your home; a relative sound or
trace file is taken from the settings folder.

An unknown key, a repeated key or a bad value is an error that names the key, and broken JSON one
that names the line. Commands then exit with 2; a running console keeps its last good settings and
shows the error. *config set* and *config unset* mend such a file one key at a time, provided that
it is still JSON.

*keys* and *hosts.named* hold names of your own, as in *config set keys.snooze Z*. The actions are
listed in *dsh-console*(1). An action takes up to four keys, or *none*: a character, Enter, Esc,
Space, Tab, Shift-Tab, Backspace, Delete, Up, Down, Left, Right, PgUp, PgDn, Home, End, F1 to F12,
or Ctrl- or Alt- and a letter. Enter, Esc, Space, Tab and Backspace cannot approve or reject, arrows can
only move, and Ctrl-c, h, i, j, l, m and z are taken.

Each setting is shown below with its default.

# SETTINGS

*language* = "auto"
	The language of the dashboard and of notifications; auto follows the locale. One of
	auto, en, zh.

*trace_file* = ""
	A file that records events, without secrets, for finding faults.

*hosts.default* = []
	The hosts to attach to when none is given; empty means 127.0.0.1:3080.

*hosts.named* = {}
	Short names for hosts, for use with --host and in hosts.default.

*hosts.ca_file* = ""
	A PEM file of the authorities to trust for https hosts.

*hosts.plain_http* = []
	Other machines, as host:port, that may be sent a login over plain HTTP.

*hosts.keepalive_s* = 20
	How often a quiet link is tested. From 1 to 3600.

*input.hold_ms* = 300
	How long a key must stand alone before it acts; 0 lets stray typing decide. From 0 to
	5000.

*input.arm_ms* = 400
	How long deciding is off after the request on screen changes by itself. From 0 to 5000.

*input.quiet_ms* = 600
	How long keys stay locked after typing. From 0 to 5000.

*keys* = {}
	Other keys for an action, separated by spaces.

*alerts.enabled* = true
	The master switch for every kind of alert.

*alerts.cadence_s* = [0, 25, 45, 60, 70]
	When to alert, counted from the arrival of the first waiting request. A rising list of
	seconds from 0 to 86400.

*alerts.repeat_s* = 5
	The time between alerts once the cadence has run out. From 1 to 86400.

*alerts.slow_after_s* = 600
	Alerts slow down after this long without an answer; 0 for never. From 0 to 86400.

*alerts.slow_repeat_s* = 300
	The time between alerts once they have slowed down. From 1 to 86400.

*alerts.snooze_s* = 600
	How long a snooze lasts. From 1 to 86400.

*alerts.on.approval* = true
	Alert when an approval waits.

*alerts.on.question* = true
	Alert when a question or a plan waits.

*alerts.on.turn_failed* = true
	Alert when a turn fails.

*alerts.on.link_lost* = true
	Alert when a host has been out of reach for over 30 seconds.

*alerts.on.login_expired* = true
	Alert when a login has expired.

*alerts.on.turn_finished* = false
	Alert when a turn finishes.

*alerts.on.subagent* = false
	Alert when a subagent starts or ends.

*alerts.on.result* = false
	Alert with the result of a decision.

*sound.enabled* = true
	Play chimes on this machine's speakers.

*sound.approval* = "approval"
	The sound for an approval: one of ours, a system sound's name or a file.

*sound.high_risk* = "high-risk"
	The sound for an approval of high or critical risk.

*sound.question* = "question"
	The sound for a question or a plan.

*sound.finished* = "finished"
	The sound for a finished turn.

*sound.volume* = 100
	The volume of chimes, in per cent. From 0 to 100.

*sound.chimes* = 2
	How many chimes make one alert. From 1 to 4.

*terminal.bell* = true
	Ring the terminal's bell, which also flags a hidden tmux window.

*terminal.notification* = "auto"
	The sequence that asks the terminal for a notification. One of auto, none, osc9, osc777,
	osc99.

*terminal.title* = true
	Show the waiting count in the window's title.

*desktop.enabled* = true
	Show a desktop notification for each request.

*desktop.details* = false
	Put the command, and buttons to approve and reject, in notifications.

*hook.enabled* = true
	Run the hook command, if one is set.

*hook.command* = ""
	A shell command that gets each event as JSON on standard input.

*hook.delay_s* = 0
	Tell the hook of a request only once it has waited this long. From 0 to 86400.

*macos.privacy* = true on a Mac
	Watch for the privacy prompts that macOS shows for DSH.

*macos.privacy_cap_s* = 600
	Stop alerting for a privacy prompt after this long; 0 for never. From 0 to 86400.

*macos.admin* = true on a Mac
	Watch for the sheets in which macOS asks for an admin password.

*macos.admin_cap_s* = 180
	Stop alerting for a password sheet after this long; 0 for never. From 0 to 86400.

*macos.apps* = ["com.deepseek.dsh", "DeepSeek Harness"]
	The bundle identifiers and names under which macOS knows DSH.

*risk.danger_patterns* = []
	More commands to rate as high risk, as patterns such as: make deploy\*

*risk.protected_branches* = ["main", "master", "release", "production", "prod"]
	Branches to which a push is high risk.

*risk.secret_paths* = []
	More files and folders that hold secrets.

*risk.routine_programs* = []
	Programs of your own to rate as routine rather than unknown.

*risk.look_at_disk* = true
	When DSH runs on this machine, look at the files that a request touches.

*modes.tell_agent* = true
	Tell a session's agent when its mode changes.

*classifier.enabled* = false
	Send each approval, with secrets masked, to a model for its verdict.

*classifier.url* = "https://api.deepseek.com/chat/completions"
	An OpenAI-style chat completions endpoint.

*classifier.model* = ""
	The model to ask; empty means the host's default model.

*classifier.key_variable* = "DEEPSEEK_API_KEY"
	The environment variable that holds the API key.

*classifier.key_command* = ""
	A shell command that prints the API key, used instead of the variable.

*classifier.timeout_s* = 15
	How long to wait for a verdict before asking you. From 1 to 600.

*classifier.prompt* = ""
	Your own instructions for the model; empty means the built-in ones.

*timeout.after_s* = 0
	Settle an approval that nobody has answered after this long; 0 for never. From 0 to
	604800.

*timeout.action* = "reject"
	What the timeout does. It never approves high, critical or unknown risk. One of reject,
	approve.

*timeout.tools* = ["\*"]
	Patterns for the tools whose approvals can time out.

# RISK PATTERNS

The four *risk* lists take names or shell-style patterns.

- A danger pattern is matched against each program with its arguments, wrapped ones too, and also
  matches when more arguments follow.
- A forced push to a protected branch, or its deletion, is critical. release also covers release/1.2.
  An empty list means the default.
- A secret path starts with / or ~, or else matches in any folder, in any letter case. A folder covers
  all that is in it.
- A routine program is rated like the project's own code. That never lowers a recognised danger.

# RULES

Add rules with *A* in the dashboard or with *dsh-console rules add*, and try them with
*dsh-console check*. A pattern is a command, a tool or a path:

```
git *                 cargo test *          CI=* make test
echo * > /tmp/*       tool:edit             tool:mcp_*
path:~/notes          path:*.db
```

Words are quoted as in the shell. An unquoted \* stands for any text, slashes too; by itself it stands
for any number of words, or none; there is no other wildcard. A path names a file, or a folder and all in it; a relative one is
taken from the session's folder. A secret is saved as {secret:_HASH_} and matches only that value.
There can be 10,000 rules of 4,096 bytes each. Rules never see the agent's justification.

*Allow* rules cover only what they spell out:

- Each part of a compound command needs a rule, *cd* and wrappers included. _./git_ is not _git_.
- Variables and redirections must be in the pattern, but for 2>&1 and > /dev/null.
- A path rule allows file tools and redirections there, never a command, and no change that a symlink
  inside it leads elsewhere.
- A rule for a folder does not cover a command that leaves it.
- Only a rule with no \* covers high or critical risk. None covers an opaque request, a word known
  only at run time, or a danger that only the disk shows.

*Deny* and *ask* rules read widely:

- They match inside wrappers and substitutions, under any folder or letter case of the program, with
  further arguments, and with short options in any order: rm -rf \* catches sudo /bin/rm x -fr.
- A path rule catches any call that names the path or a link to it. A relative one matches at any depth.
- It also catches a call that deletes, moves, copies, archives or changes the permissions of a whole folder
  above the path. Other work on such a folder, such as *grep -r* or unpacking into it, asks; *ls* and *cd* do
  not. The disk is not searched, so path:.env does not stop a copy of a subfolder that holds one.
- When it cannot be told whether one applies, the request asks, even in a bypass.
- They read the command line only, not what a script or a build goes on to do.

The agent is told which deny rule stopped it. A command of over 2,000 parts and paths is not searched: no
allow rule covers it, and it asks when a deny or ask rule exists. So does an unrecognised program
with over 256 words, any of which could start a command.

# HOOK

*hook.command* is run by _/bin/sh_ in the settings folder for each event whose *alerts.on* switch is set.
It gets one line of JSON, with secrets masked, on standard input; request text is never on its command
line or in its environment. Four run at once, for up to 30 s each, and 1,000 may queue. A request is
passed on once, also across restarts. If the hook failed or was cut short, the next console to start passes
it on again.

The fields are event, at, host, session, title and text, and for a request those of *log --json*. The events
are request, settled, interrupted, race_lost, turn_finished, turn_failed, subagent_started, subagent_ended,
link_lost and login_expired; *watch* also prints link_up, link_down and notice.

A phone push, through your ntfy server, for a request that has waited two minutes:

```
dsh-console config set hook.delay_s 2m
dsh-console config set hook.command \\
  'jq -r ".event, .title // .text" | curl -fsST - https://example.org/dsh'
```

# CLASSIFIER

*classifier.url* is a chat completions endpoint or its base URL. The model gets the tool, its arguments
without the agent's own explanations, the access wanted, the folder, the findings and your latest message,
all masked. Past 32 KiB nothing is sent, and the request asks.

It must reply with a JSON object of exactly verdict (approve or ask) and reason; *classifier.prompt* replaces
the guidance but not that format. Four calls run at once. After a 429, a 5xx, a network fault or a timeout,
calls pause for 0.5 s, doubling up to 60 s. A verdict is remembered for 30 minutes, for the identical call
and message in that session.

The key is the first word that *classifier.key_command* prints, or else the variable. It goes to another
machine only by https. A loopback URL needs none; for another keyless server, empty *classifier.key_variable*.

# SEE ALSO

*dsh-console*(1)
