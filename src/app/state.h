/* What the parts of the application share. Only src/app/ includes this. */
#pragma once

#include "app.h"
#include "backends/status.h"
#include "backends/timer.h"
#include "ports.h"

enum {
	WATCHED_FOLDERS = 3, /* state, settings, and where a symlinked settings file lives */
};

/* Tells a file from the one that replaces it. All zeros when there is none. */
struct file_stamp {
	uint64_t inode;
	uint64_t size;
	int64_t changed_s;
	int64_t changed_ns;
};

struct app_config {
	bool (*check)(const struct settings *settings, struct error *error);
	struct settings *settings;
	struct policy *policy;         /* in force: an empty one while the file's is in doubt */
	struct policy *trusted_policy; /* the last that was accepted, while it is not in force */
	struct settings *held_settings;
	struct policy *held_policy;
	char *held_text;
	char *settings_failure;
	char *policy_failure;
	char *settings_path;
	char *policy_path;
	struct file_stamp settings_stamp;
	struct file_stamp policy_stamp;
	uv_fs_event_t watchers[WATCHED_FOLDERS];
	size_t watcher_count;
	struct timer *settle_timer;
};

struct app_ledger {
	struct store *store;
	struct error failure;
	int64_t retry_at_ms; /* steady; until then every use fails at once */
	unsigned revision;
	struct timer *changed_timer;
	bool change_pending;
	bool written;    /* by us, since the revision grew */
	int64_t version; /* of the writes of others */
	struct {
		struct entry **items; /* not stored yet, oldest first */
		size_t count;
		size_t capacity;
	} deferred;
	struct timer *retry_timer;
};

/* A request that another console is having rated. */
struct awaited_verdict {
	struct request *request;
	int64_t until_ms; /* steady */
};

enum chores {
	CHORES_DONE,
	CHORES_PUT_OFF,
	CHORES_DUE,
};

struct app {
	uv_loop_t loop;
	uv_prepare_t before_wait;
	uv_signal_t signals[4];
	struct timer *deadline;
	struct timer *time_limit;
	int64_t armed_deadline_ms;
	struct folders folders;
	struct console *console;
	struct effects effects;
	struct app_observer observer;
	unsigned shown_revision;
	unsigned own_revision; /* grows with changes that the console does not know of */
	bool behind;           /* events were reported since the console last took a whole step */
	bool quit;
	bool out_of_time;
	bool (*done)(const struct console *console, void *context);
	void *done_context;

	struct app_config config;
	struct app_ledger ledger;
	struct http *http;
	struct host_port *hosts; /* by the host's index */
	bool *unswept;           /* the same: it has synced since its rows were last checked */
	struct classifier_port classifier;
	struct notifier_port notifier;
	struct look *look;
	struct {
		struct awaited_verdict *items;
		size_t count;
		size_t capacity;
	} awaited;
	struct timer *awaited_timer;
	struct status published;
	bool status_overdue; /* its file must be written, even with the same counts */
	struct timer *chores_timer;
	enum chores chores;
};

/* app.c */

/* A dashboard or `watch`, and not a command. */
bool app_is_engine(const struct app *app);
/* Hands the settings in force to everything that keeps any. */
void app_spread_settings(struct app *app);

/* config.c */

bool config_init(struct app *app, struct error *error);
void config_watch(struct app *app);
/* Reads whichever file has changed on disk. */
void config_refresh(void *context);
void config_unwatch(struct app *app);
void config_finish(struct app *app);

/* effects.c */

/* Carries out all effects, and those that they lead to. */
void effects_run(struct app *app);

/* ledger.c */

void ledger_init(struct app *app);
/* Takes the entry. */
void ledger_store(struct app *app, struct entry *entry);
void ledger_record(struct app *app, const struct request *request, const struct entry *entry);
void ledger_retract(struct app *app, const struct request *request);
/* Names the decider of a settled request where that was another console of this user. */
void ledger_credit(struct app *app, struct entry *entry);
void ledger_told(struct app *app, const struct request *request);
/* Closes the rows that a dead console left pending, for each host that is `unswept`. */
void ledger_sweep(struct app *app);
/* True also when the ledger fails: better done twice than not at all. */
bool ledger_claim(void *app, const char *name, int64_t duration_ms);
/* Some console has written the ledger, or is about to finish doing so. */
void ledger_touched(struct app *app);
void ledger_finish(struct app *app);

/* loop.c */

void loop_init(struct app *app);
/* The sink of every back end: app_send(), with alerts and deadlines left to the end of the turn. */
void app_report(void *context, const struct event *event);
void app_notice(struct app *app, enum notice_level level, const char *text);
/* Waits until every handle has closed, so all others must be closing by now. */
void loop_finish(struct app *app);

/* verdicts.c */

void verdicts_request(struct app *app, struct request *request);
void verdicts_forget(struct app *app, const struct request *request);
/* Takes the verdicts that other consoles have stored, and asks for those that are overdue. */
void verdicts_collect(void *context);
/* For a command, which asks no model itself. */
void verdicts_recall(struct app *app);
void verdicts_finish(struct app *app);
