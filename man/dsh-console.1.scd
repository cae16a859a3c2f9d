dsh-console(1)

# NAME

dsh-console - approve, reject and answer DeepSeek Harness requests from a terminal

# KEYS

[[ *Key*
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
:  Go back through the list by a page
|  *Right*
:  right
:  Go on through the list by a page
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
