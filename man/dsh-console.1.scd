dsh-console(1)

# NAME

dsh-console - approve, reject and answer DeepSeek Harness requests from a terminal

# SYNOPSIS

*dsh-console* [*--host* _TARGET_]... [*--until-empty*]

*dsh-console* [*--host* _TARGET_]... [*--json*] _COMMAND_ [_ARGUMENT_]...

# DESCRIPTION

DeepSeek Harness (DSH) stops whenever its agent needs a decision. *dsh-console* attaches to one or
more DSH hosts, shows every approval, question and plan that waits, rates the risk, alerts until
someone comes, and takes the answer. Nothing is installed in DSH. To begin, with *dsh web* running:

```
dsh-console login    # paste the URL that dsh web printed
dsh-console          # the dashboard; ? lists the keys
```

Doubt means ask: no error, limit or failure approves anything, and quitting, crashing or losing the
link sends no decision. Settings and the syntax of rules are in *dsh-console*(5).

# OPTIONS

Options may stand before or after the command. *--* ends them.

*--host* _TARGET_
	A URL (with or without its token), _host_:_port_, :_port_,
	ssh://[_user_@]_machine_[:_sshport_][/_dshport_], or a name from *hosts.named*. Repeat it for
	several hosts. The default is *DSH_CONSOLE_HOST*, then *hosts.default*, then 127.0.0.1:3080.

*--json*
	Print JSON Lines. See *JSON*.

*--until-empty*
	Close the dashboard once its queue has held a request and has emptied again. With nothing waiting,
	it stays open.

*-h*, *--help*, *-V*, *--version*
	Describe the program or a command; print the version.

# DASHBOARD

Every screen shows the state of the link and the number waiting. Warnings stand under the top line;
*!* opens them.

Queue
	Oldest first, with the selected request in full: a command with its risky part marked, an edit
	or write as a diff, a question as a form, a plan as rendered Markdown with nothing hidden.
	Control and invisible characters appear as codes, and every cut is marked. A request that a
	restart of the host swept away stays, as interrupted, until *n* acknowledges it.

	In a question's form, choose with the arrows or a number, tick with Space, and go on with Enter.
	Esc keeps a half-written answer or reason until the dashboard exits. Enter alone does not send a
	reopened form; press another key first, such as Right.

Sessions
	State, title, folder, preset and mode, with subagents under their parent. A subagent cannot be
	stopped, messaged or given a preset; use its parent. Background jobs survive a stopped turn.

History
	Tab goes through the ledger, the report and the rules. The ledger opens with what happened
	since your last look, and includes what the host settled without asking.

Settings
	Every setting and key binding, with its help and default. Space flips a switch and Enter edits.

# KEYS

|[ *Key*
:[ *Action name*
:< *What it does*
|  *y*
:  approve
:  Approve once; pages on while lines are unseen
|  *Y*
:  confirm
:  Second step, for high risk or missing arguments
|  *n*
:  reject
:  Reject; dismiss a question
|  *N*
:  reject_with_reason
:  Reject with a reason; on a plan, keep planning
|  *A*
:  always
:  Always allow: preview and edit a rule
|  *Space*
:  mark
:  Mark, to approve or reject several at once
|  *z*
:  snooze
:  Snooze the alerts, for one request or all
|  *m*
:  mode
:  Set the mode and preset
|  *x*
:  stop
:  Stop the turn
|  *S*
:  message
:  Send a message
|  *k Up*
:  up
:  Move up
|  *j Down*
:  down
:  Move down
|  *Left*
:  left
:  Page back through the list; full-screen, previous request
|  *Right*
:  right
:  Page on through the list; full-screen, next request
|  *PgUp Ctrl-b*
:  page_up
:  Scroll up
|  *PgDn Ctrl-f*
:  page_down
:  Scroll down
|  *g Home*
:  top
:  Jump to the start
|  *G End*
:  end
:  Jump to the end
|  *Tab*
:  next
:  Next page, question or field
|  *Shift-Tab*
:  previous
:  Previous page, question or field
|  *Enter*
:  open
:  Open full-screen, or open the form
|  *Esc*
:  back
:  Go back; clear the marks or the filter
|  *s*
:  by_session
:  History: filter by session
|  *r*
:  by_risk
:  History: filter by risk
|  *o*
:  by_outcome
:  History: filter by outcome
|  *b*
:  by_decider
:  History: filter by who decided
|  *d*
:  remove
:  History: remove the rule
|  *d*
:  reset
:  Settings: reset to the default
|  *p*
:  play
:  Settings: play the sound
|  */*
:  filter
:  Filter the list
|  *1*
:  queue
:  Queue
|  *2*
:  sessions
:  Sessions
|  *3*
:  history
:  History
|  *4*
:  settings
:  Settings
|  *R*
:  retry
:  Reconnect now
|  *L*
:  login
:  Log in to a host
|  *!*
:  review
:  Read and answer the warnings at the top
|  *?*
:  help
:  Help
|  *q*
:  quit
:  Quit; nothing is decided

## Deliberate keys

In a split, people type into the wrong pane, so *yarn build* and Enter must change nothing:

- A printable key other than movement acts only when it stands alone for *input.hold_ms*. An arrow
  commits it early; any other key, Enter too, cancels it.
- A key that means nothing where it lands is typing. Typing closes pickers, and locks all but
  movement for *input.quiet_ms*.
- A form or picker is not submitted if the keys since it opened had no pause of *input.hold_ms*.
  Pause, then press Enter again.
- A form, picker or confirmation pauses after 30 seconds without a key, or when the terminal loses
  focus (in tmux, with *focus-events* on). It keeps what you entered and ignores every key but Space
  alone, which resumes it, and Esc, which closes it. Help and the login never pause.
- Arrivals never move the selection. When the request on screen changes by itself, deciding is off
  for *input.arm_ms*.
- A key that is held down decides at most once.
- While part of a request has not been on screen, *y* scrolls to it; *G* counts it all as seen.
- Pastes, focus events and clicks never decide.
- With requests marked, *y* or *n* acts on them all after a summary. Those that need *Y* are not
  approved in a batch.

On a phone or a very slow link, raise *input.hold_ms*. Inside a form keys act at once, text fields
edit like readline, and only Enter submits. Ctrl-c quits, Ctrl-z suspends and Ctrl-l redraws. The setting
*keys.*_NAME_ rebinds an action.

# COMMANDS

Commands never prompt. An _ID_ is the same in every process, and a unique start of it is enough, for
a session too. A _TIME_ is a duration such as 45s, 1h30m, 7d or forever; a _WHEN_ is a duration ago or
a local date such as 2027-01-31. Tables are cut to fit a terminal, with a mark, but not in a pipe.

*list*
	What waits, oldest first. If one of several hosts is out of reach, the rest are listed and the
	exit status is 3.

*show* _ID_
	One request, with every argument, neither cut nor masked.

*approve* _ID_ [*--force*]
	Approve once, or accept a plan. *--force* stands for the dashboard's second step. This and the
	next two commands wait for the host's outcome, and exit with 4 if another answer came first.

*reject* _ID_ [*--reason* _TEXT_]
	Reject, or dismiss a question. The agent receives the reason; a plan goes back with it as
	feedback.

*answer* _ID_ _ANSWER_...
	One for each question: an exact label, a JSON array of labels, free text, or '' to skip. Text
	sends a plan back as feedback.

*sessions*
	The sessions, with their state, mode, preset and folder.

*mode* (*--session* _ID_ | *--default*) [_MODE_] [*--for* _TIME_]
	Print or set a mode; see *MODES*. The word *default* as _MODE_ makes a session follow the default.

*preset* *--session* _ID_ [_PRESET_]
	Print or switch DSH's own preset, at once, even to one with no sandbox.

*rules list*
	The rules, with their numbers.

*rules add* (*allow*|*ask*|*deny*) _PATTERN_ [*--session* _ID_ | *--folder* _DIR_] [*--for* _TIME_]
	Add a rule, by default everywhere and for good. *--access* unchanged, workspace or full (the
	default) caps the sandbox that it allows.

*rules remove* _N_
	Remove a rule. Numbers are never reused.

*rules suggest* [*--since* _WHEN_]
	Up to 20 rules that would each have saved at least 3 of your approvals in the last 30 days, and
	would have approved nothing that you rejected. It adds none.

*check* [*--cwd* _DIR_] [*--home* _DIR_] [*--full-access*] (_COMMAND_ | *--batch*)
	Rate one quoted shell command as if it ran in the workspace *--cwd*, and name the rule that would
	apply. It runs nothing and needs no host. *--batch* reads a JSON object with a *command* on each
	line, and answers each at once with a line of JSON; a bad line is rated unknown, with an *error*.

*watch*
	The dashboard's engine with no screen: modes, rules, alerts, and a line for each event. It does
	not ask before a bypass or timeout settles what was already waiting. If its output is not read, it
	carries on, and later says how many lines it dropped.

*status* [*--tmux*]
	How much waits on each host, and whether a console is running for it. See *EXAMPLES*.

*log*
	The ledger, oldest first: the latest 50 entries on a terminal and all elsewhere, or *--limit* _N_.
	Filter with *--session*, *--since* _WHEN_, *--search* _TEXT_, and *--risk*, *--outcome* or *--by*, which
	take values between commas. *--csv* is safe to open in a spreadsheet.

*log prune* *--before* _WHEN_
	Remove older entries for good, but for those that still wait. Nothing is removed unasked.

*report*
	What was settled without you, by you and elsewhere, why you were asked, how long agents waited,
	and a chart by hour of the day. *--since* _WHEN_ shortens the period.

*login* [_URL_]
	Log in with the URL that *dsh web* prints. Left out, it is read from standard input, which keeps
	the token out of the shell's history. With *--host*, only its token is used.

*doctor* [*--alert*]
	Check each host and the ledger, and give the cure for each failure. *--alert* instead fires every
	alert channel and names what is missing.

*config list*
	Every setting, with the default beside those that differ.

*config get* _KEY_
	One value.

*config set* _KEY_ _VALUE_
	Change a setting. A list is items between commas or a JSON array; seconds may be a duration.

*config unset* _KEY_
	Restore the default, or remove a misspelt key.

*complete* *--* _WORD_...
	What may stand for the last word. The bash, zsh and fish completions call it.

# RISK

The badge comes from the tool's arguments, read offline, and never from the agent's justification. A
command is parsed as bash would parse it, and followed through substitutions, *cd*, simple variables and
wrappers such as *sudo*, *xargs*, *sh -c* and *ssh*. Each program is rated by what it does and where: deleting
_build/_ is medium, _src/_ high, and your home critical. The worst finding sets the badge.

|[ *Risk*
:[ *Verdict*
:< *Meaning*
|  low
:  approve
:  reads, builds, tests
|  medium
:  approve
:  changes that can be undone: installs, downloads, a push to a working branch
|  high
:  ask
:  can lose work, expose secrets, run remote code, or change something shared
|  critical
:  ask
:  wide or irreversible loss, secrets sent away, tampering with DSH or this console
|  unknown
:  ask
:  an unrecognised program, or _opaque_: unparsed, computed at run time, or missing

Also opaque are inline code that is not plainly harmless, PowerShell, run_code, and a push that names no
branch. With full access a build or test is medium, a background job asks, and running a script, Makefile
or hook that the agent itself wrote is opaque. Other scripts of the project are trusted unread, unless named
like deploy or publish: *make test* is as safe as the Makefile. What a subagent wrote counts only if a
running console saw it. Inline Python or Node that writes plainly named files is rated like a redirection.

When the host is on loopback without ssh and the session's log is on this disk (under *DSH_HOME* or
_~/.dsh_), the console also follows symlinks, compares a write with the file that it replaces, and counts
what a delete would remove. This can only raise a rating, and runs nothing from the workspace.

With *classifier.enabled*, a model adds its own verdict and reason. It can turn approve into ask and
can clear an unrecognised program, but never high, critical or opaque. Any failure means ask.

# MODES

A session has DSH's _preset_, which sets its sandbox, and the console's _mode_.

|[ *Mode*
:< *Settled without you*
|  ask
:  only what your rules cover; the default
|  auto
:  also every approval whose verdict is approve
|  bypass-except-escalation
:  also every approval that does not widen the sandbox
|  bypass
:  every approval

Deny rules come first, then ask rules, allow rules and the mode. Even in a bypass, missing arguments
ask, and so does an opaque command when a deny or ask rule exists. Questions and plans always go to a
person. A bypass ends after 8 hours unless given another time. A dashboard that starts asks once before
a bypass or timeout settles what was already waiting. A subagent is a session of its own: its parent's
mode and session rules do not apply to it.

Modes and rules belong to this machine, act only while a dashboard or *watch* runs, and see only what DSH
asks about. They stop approving if the ledger cannot be written. Of several consoles on one host, one
decides, and another takes over if it exits or hangs.

DSH's optional preset that is also named auto has *no sandbox*; under it every approval counts as
widening the sandbox. The plugin dsh-approval-mode acts before the console is asked; its mode is shown,
and never set.

# HOSTS

The console detects the protocol: apiproxy (DSH up to 0.1.1, no login) or gateway (later releases). It
retries a lost link after 0.25 s, doubling up to 10 s; commands try once.

A login keeps the host's cookie and never the token. The cookie gives full control of the agent, usually
lasts 30 days, and goes only to the address that issued it: over plain HTTP to another machine only if
that is in *hosts.plain_http*. For a tunnel, log in with *dsh-console login --host :4000*.

An ssh:// target runs your own *ssh*(1), so your configuration, keys and jump hosts apply, and forwards
through a socket in a private folder. It never prompts: *ssh* _machine_ must work without a question, with
a shell and forwarding allowed. After "Permission denied" it waits 3 minutes, so that the server does not ban
you. An https:// target is verified against the system's authorities or
*hosts.ca_file*. Proxy variables apply, but never to loopback or ssh.

# ALERTS

Alerts come at 0, 25, 45, 60 and 70 s, then every 5 s, and every 5 minutes after ten; they stop when
nothing waits. What a rule or mode settles is silent. Every dashboard rings its own terminal; one console
does the rest. A channel that fails is reported once and holds up no other.

Sound
	The chimes approval, high-risk, question and finished, a system sound's name, or a file. The player
	is afplay, pw-play, paplay or aplay (WAV only, at full volume). None is used over SSH.

Terminal
	The bell, the count in the title, and one notification sequence (OSC 9, 99 or 777) with no command
	or path in it. In tmux the bell flags a hidden window; the title needs *set -g set-titles on*, and
	notifications *set -g allow-passthrough all* (before tmux 3.4, *on*, for visible panes only).

Desktop
	One notification for each request, withdrawn when it is settled. *desktop.details* adds the command
	and a Reject button, and Approve for low or medium risk shown whole. Any program that can drive your
	notification server can press them. On macOS there are no buttons and no withdrawal.

Hook
	A command of yours gets each event as JSON; see *dsh-console*(5).

macOS prompts
	From an administrator's account, the console follows *log stream* for DSH's privacy prompts and for
	admin password sheets, and queues them as "answer this on the Mac". If DSH was started from a
	terminal, add that terminal to *macos.apps*.

# JSON

Fields may be added. JSON and commands' output are always in English. Times are ISO 8601, in UTC.

*list*
	id, kind (approval, question, plan), host, session, title, cwd, tool, summary, risk, verdict,
	reasons, asked_at. Secrets are masked.

*show*
	Those, with user_message, and either arguments, justification and needs_force, or questions. The
	action is not masked.

*log*, *approve*, *reject*, *answer*
	Those of *list*, with settled_at, note, outcome (pending, approved, rejected, answered, dismissed,
	cancelled, unknown) and by (user, rule, auto, bypass, timeout, elsewhere).

*check*
	risk, verdict, reasons, findings (their stable ids), opaque, rule, ruling (approve, ask, reject).

*sessions*
	id, host, title, cwd, state (waiting, running, idle, stored), waiting, preset, mode, plugin_mode,
	parent, updated_at.

*status*
	host, link, waiting, high_risk, oldest_asked_at, console, cause. Counts are null unless link is up.

*watch*
	As for hooks, in *dsh-console*(5).

A decision is on disk before it is sent, and the outcome is the host's word; unknown means that no console
saw the end. A console is named in by only once the host has confirmed its answer. If it died or lost the
link first, and the outcome is the one that it wanted, by is null: the answer may have been its own or
another client's. The note still gives its rule or reason.

# EXAMPLES

A count in tmux's status line, and prefix-A for a popup (tmux 3.2 or later):

```
set -g status-interval 2
set -g status-right '#(dsh-console status --tmux)'
bind A display-popup -E -w 90% -h 80% 'dsh-console --until-empty'
```

It reads "DSH ok", "DSH 3 waiting" (with "!" for high or critical risk), "DSH offline", "DSH no answer" or
"DSH login needed". The count comes from a running console. With none, the host is asked, unless that needs ssh, and
"no console" is added. A console that hangs is believed for at most *hosts.keepalive_s* and 5 s.

Unattended, as _~/.config/systemd/user/dsh-console.service_:

```
[Unit]
Description=DSH approvals

[Service]
ExecStart=/usr/local/bin/dsh-console watch
Restart=on-failure

[Install]
WantedBy=default.target
```

ExecStart is the path that *command -v dsh-console* prints. The service does not see your shell's
variables, so name the host in the settings. Start it with *systemctl --user enable --now dsh-console*; it
ends at logout unless you run *loginctl enable-linger*. Then let it settle the routine for an evening, and
see what it did:

```
dsh-console rules add deny 'git push *'
dsh-console mode --default auto --for 4h
dsh-console log --by auto --since 4h
```

# SECURITY

The agent is not trusted, but ratings, rules and auto mode guard against accidents, not against a
hostile agent.

## What the console protects against

- Stray typing, pastes and a request that changes under your finger. See *Deliberate keys*.
- Text that would control the terminal or hide part of an action. It appears as codes.
- A misleading justification, which no rating, rule or model sees.
- The agent running the console. The dashboard, *watch* and every command that decides or changes
  anything refuse to run in DSH's agent shell, and nothing is loaded from a workspace.
- The agent editing the console's files. When a workspace contains them the screen says so, and outside
  changes that loosen policy or set a command or URL wait for confirmation.
- Secrets in the ledger, or sent to a model, hook or notification. These are masked: values under names
  such as TOKEN, passwords in the options and operands of well-known programs, answers that a script or
  you give to a prompt for one, sentences such as "the password is", known token shapes, private keys,
  and what is written to a secret path. A secret found in one field is masked in the request's others.

## What it does not

- An agent that calls the host's API itself. DSH's sandbox stops writes, but not reads or the network,
  so the agent can read the stored login and unset *DSH_SHELL*.
- What DSH runs without asking, and what an approved script goes on to do.
- A secret with no telling name, place or shape.
- Other programs that run as you. They can read and change the console's files.

# EXIT STATUS

|[ *Status*
:< *Meaning*
|  0
:  done
|  1
:  failed or refused
|  2
:  usage, or bad settings
|  3
:  host unreachable, or login needed
|  4
:  no such request, or already settled

# ENVIRONMENT

*DSH_CONSOLE_HOST*
	The host, when *--host* is not given.

*DSH_SHELL*
	Set by DSH in its agent's shell; see *SECURITY*.

*DSH_HOME*
	Where a DSH on this machine keeps its sessions.

*NO_COLOR*
	Turns colour off.

*LANGUAGE*, *LC_ALL*, *LC_MESSAGES*, *LANG*
	Choose English or Simplified Chinese when *language* is auto. No locale has to be installed.

*SSH_CONNECTION*, *SSH_CLIENT*, *SSH_TTY*
	When one is set, no sound is played.

*XDG_CONFIG_HOME*, *XDG_STATE_HOME*
	By default _~/.config_ and _~/.local/state_.

# FILES

_$XDG_CONFIG_HOME/dsh-console/config.json_
	The settings.

_$XDG_STATE_HOME/dsh-console/_
	Private to you: _ledger.db_ (SQLite), _policy.json_ (modes and rules), _logins.json_ (delete it to
	forget every login), _mask.key_ (under which secrets are hashed), _status/_ and _sounds/_. A ledger or
	policy that is damaged, or from a newer release, is reported and never overwritten; move it away.

# LIMITS

Past a limit the console says so and carries on; it does not reconnect.

|[ *Of*
:< *Limit*
|  A message from the host
:  256 MiB; past that the request shows with its arguments missing
|  JSON nesting
:  200 levels; deeper arguments are opaque
|  A command
:  1 MiB, 64 levels of nesting and 40 MiB of working memory, then opaque; 100 findings
|  Waiting requests
:  10,000; past that an alarm shows, and *list* and *status* exit with 1
|  A field in the ledger
:  64 KiB, then cut with a mark
|  Search of a session's log
:  256 MiB or 20 s; past that, running project code is opaque
|  A diff
:  1,000 changed lines, then shown as replaced
|  A plan
:  256 KiB, then shown as written
|  A look at the disk
:  5 s, 10,000 paths and 4 wildcard levels, then opaque; it compares files of 1 MiB, and counts 20,000
|  Files that an agent wrote
:  20,000 a session; past that, running project code is opaque
|  A line of *check --batch*
:  8 MiB

There is no native Windows build, and no way to log in to DSH's desktop app. The apiproxy protocol was
tested against a real DSH, and the gateway protocol only against a stand-in. Nothing has run on a Mac. The
classifier was tested against a scripted server: no real model was measured. Notification sequences were
tested through tmux only.

# SEE ALSO

*dsh-console*(5), *dsh-console-zh*(7), *ssh*(1), *tmux*(1)
