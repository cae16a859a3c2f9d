/* The running console: the core, its back ends and the loop that joins them. */
#pragma once

#include <uv.h>

#include "backends/folders.h"
#include "core/console.h"

struct app;
struct store;

struct app_options {
	enum console_role role;
	const struct strlist *targets; /* from --host; when empty, the defaults apply */
	bool wants_sessions;           /* a command that needs the whole list */
	/* May be NULL. A further check on settings, for names that only the caller knows. */
	bool (*check_settings)(const struct settings *settings, struct error *error);
};

/* Any function may be NULL. They may call app_send(). */
struct app_observer {
	/* The console or the ledger changed. At most once in a turn of the loop. */
	void (*changed)(void *context);
	/* An alert is due. Every dashboard rings its own terminal. */
	void (*ring)(void *context);
	void (*announce)(void *context, const struct happening *happening);
	/* New settings are in force. */
	void (*configured)(void *context);
	void *context;
};

/* Reads settings and state, and connects to nothing yet. NULL on failure. */
struct app *app_new(const struct app_options *options, struct error *error);
/* Sends no decision. Handles that the caller put on the loop must be closing by now. */
void app_free(struct app *app);
void app_observe(struct app *app, const struct app_observer *observer);
void app_connect(struct app *app);

/* Runs the loop until app_quit(), or SIGINT, SIGTERM or SIGHUP. */
void app_run(struct app *app);
/* The same, until `done` holds. False when the time ran out or the app quit first. */
bool app_run_until(struct app *app, bool (*done)(const struct console *console, void *context),
		   void *context, int64_t timeout_ms);
void app_quit(struct app *app);
/* Call before the process stops itself, so that another console takes over at once. */
void app_suspend(struct app *app);

uv_loop_t *app_loop(struct app *app);
struct instant app_now(void);
const struct console *app_console(const struct app *app);
const struct folders *app_folders(const struct app *app);
/* NULL when the ledger could not be opened; console.ledger_failure says why. */
struct store *app_store(struct app *app);
/* Grows whenever this or another console writes the ledger. */
unsigned app_ledger_revision(const struct app *app);

void app_send(struct app *app, const struct event *event);
/* These save, apply at once, and reach every other running console. */
bool app_change_policy(struct app *app, const struct policy_change *change, struct error *error);
bool app_change_setting(struct app *app, const char *key, const char *value, struct error *error);

/* Why the settings or policy file on disk is not in force, or NULL. */
const char *app_config_failure(const struct app *app);
/* A change on disk that an agent could have made and that waits for the user, or NULL. */
const char *app_held_change(const struct app *app);
void app_resolve_held_change(struct app *app, bool accept);

/* Logs in with a URL or token that the user pasted. The link's state shows the result. */
bool app_login(struct app *app, size_t host, const char *url, struct error *error);
/* Tries every link that is down, now. */
void app_retry(struct app *app);
void app_play(struct app *app, enum chime_sound sound);
