#include "backends/dsh/facts.h"

#include <stdlib.h>
#include <string.h>

#include "backends/dsh/timed.h"
#include "base/i18n.h"

#define PLUGIN_ROUTE "approval-mode"

enum {
	SEQ_STALE = -2, /* below any live seq */
};

static void report_host(const struct link *link, struct facts_event facts)
{
	link_emit(link, (struct event){EVENT_HOST_FACTS, .facts = facts});
}

static void report(const struct journal *journal, struct session_event session)
{
	session.id = journal->session;
	link_emit(journal->link, (struct event){EVENT_SESSION, .session = session});
}

void facts_take_host(const struct link *link, struct raw home, struct raw default_model)
{
	char *folder = raw_text(home);
	char *model = raw_text(default_model);
	report_host(link, (struct facts_event){.home = folder, .default_model = model});
	free(folder);
	free(model);
}

static void take_presets(struct link *link, struct raw options)
{
	char *json = raw_is_array(options) ? raw_copy(options) : NULL;
	if (!json || str_equal(json, link->now.presets_json)) {
		free(json);
		return;
	}
	free(link->now.presets_json);
	link->now.presets_json = json;
	struct presets presets = {0};
	for (struct raw option = raw_first(options); option.at; option = raw_next(option)) {
		const struct raw value = raw_get(option, "value");
		char *text = raw_is(value, "custom") ? NULL : raw_text(value);
		if (text) {
			const struct preset preset = {text, raw_text(raw_get(option, "name")),
						      raw_text(raw_get(option, "description"))};
			LIST_PUSH(&presets, preset);
		}
	}
	report_host(link, (struct facts_event){.presets = &presets});
	presets_finish(&presets);
}

static bool is_news(struct journal *journal, enum fact fact, int64_t seq)
{
	if (seq < journal->fact_seq[fact]) {
		return false;
	}
	journal->fact_seq[fact] = seq;
	return true;
}

static void take_text(struct journal *journal, enum fact fact, struct raw value, int64_t seq)
{
	char *text = raw_text(value);
	if (text && is_news(journal, fact, seq)) {
		journal->has_folder |= fact == FACT_FOLDER;
		report(journal, (struct session_event){.title = fact == FACT_TITLE ? text : NULL,
						       .preset = fact == FACT_PRESET ? text : NULL,
						       .cwd = fact == FACT_FOLDER ? text : NULL});
	}
	free(text);
}

void facts_take_folder(struct journal *journal, struct raw cwd)
{
	/* Where it started, which a later change of folder overrules. */
	take_text(journal, FACT_FOLDER, cwd, SEQ_UNKNOWN);
}

void facts_take_projection(struct journal *journal, struct raw key, struct raw value, int64_t seq)
{
	if (raw_is(key, "title")) {
		take_text(journal, FACT_TITLE, value, seq);
	} else if (raw_is(key, "workingDirectory")) {
		take_text(journal, FACT_FOLDER, value, seq);
	} else if (raw_is(key, "permissions")) {
		take_presets(journal->link, raw_get(value, "options"));
		take_text(journal, FACT_PRESET, raw_get(value, "currentValue"), seq);
	} else if (raw_is(key, "subagent")) {
		free(journal->child_mode);
		journal->child_mode = raw_text(raw_get(value, "mode"));
		take_text(journal, FACT_TITLE, raw_get(value, "label"), SEQ_UNKNOWN);
	} else if (raw_is(key, "userQuestions") && journal->live == TRI_YES && seq != SEQ_STALE &&
		   is_news(journal, FACT_QUESTIONS, seq)) {
		timed_take_projection(journal, value);
	}
}

static int64_t seq_of(struct raw block)
{
	return raw_is(raw_get(block, "kind"), "cached")
		       ? SEQ_STALE
		       : raw_int(raw_get(block, "asOfSeq"), SEQ_STALE);
}

void facts_take_projections(struct journal *journal, struct raw block)
{
	const int64_t seq = seq_of(block);
	for (struct raw key = raw_first(raw_get(block, "values")); key.at;
	     key = raw_next(raw_value_of(key))) {
		facts_take_projection(journal, key, raw_value_of(key), seq);
	}
}

void facts_take_baseline(struct journal *journal, struct raw block)
{
	if (journal->reported_seq == SEQ_UNKNOWN && seq_of(block) != SEQ_STALE) {
		journal->reported_seq = seq_of(block);
	}
	facts_take_projections(journal, block);
}

/* A command takes the end of the list to mean that presets and modes are known too. */
static void end_read(struct link *link)
{
	struct connection *now = &link->now;
	now->fact_reads--;
	if (now->list_is_in && (now->fact_reads == 0 || !link->wants_sessions) &&
	    link->phase != PHASE_FAILING) {
		now->list_is_in = false;
		link_emit(link, (struct event){.kind = EVENT_SESSIONS_LISTED});
	}
}

static void on_plugin_mode(void *context, const struct rpc_result *result);

static void read_plugin_mode(struct link *link, const char *session)
{
	if (session && session[strspn(session, "abcdefghijklmnopqrstuvwxyz0123456789-_")]) {
		return; /* not an id that can stand in a URL as it is */
	}
	char *route =
		xasprintf(PLUGIN_ROUTE "%s%s", session ? "?session=" : "", str_or(session, ""));
	link->now.fact_reads++;
	rpc_send(link, RPC_OPTIONAL, route, NULL, on_plugin_mode, link);
	free(route);
}

/* Only ever read: setting the plugin's mode damages live sessions on some hosts. */
static void on_plugin_mode(void *context, const struct rpc_result *result)
{
	struct link *link = context;
	char *mode = raw_is_true(raw_get(result->body, "ok"))
			     ? raw_text(raw_get(result->body, "mode"))
			     : NULL;
	char *session = raw_text(raw_get(result->body, "session"));
	if (mode && session) {
		link_emit(link, (struct event){EVENT_SESSION,
					       .session = {.id = session, .plugin_mode = mode}});
	} else if (mode) {
		report_host(link, (struct facts_event){.plugin_mode = mode});
	}
	if (mode && !link->now.has_mode_plugin) {
		link->now.has_mode_plugin = true;
		for (size_t i = 0; i < link->now.journals.count; i++) {
			read_plugin_mode(link, link->now.journals.items[i]->session);
		}
	}
	free(mode);
	free(session);
	end_read(link);
}

void facts_take_remote_event(struct link *link, struct raw name, struct raw arguments)
{
	if (raw_is(name, "settings/document-updated") &&
	    raw_is(raw_first(arguments), PLUGIN_ROUTE)) {
		link->now.has_mode_plugin = false;
		read_plugin_mode(link, NULL);
	}
}

void facts_mark_live(struct journal *journal)
{
	if (journal->live != TRI_YES) {
		journal->live = TRI_YES;
		report(journal, (struct session_event){.live = TRI_YES});
	}
}

static void take_row(struct journal *journal, struct raw row)
{
	char *parent = raw_text(raw_get(row, "parentSessionId"));
	const bool subagent = raw_is(raw_get(row, "origin"), "subagent");
	const enum tristate running = raw_is_true(raw_get(row, "running")) ? TRI_YES : TRI_NO;
	str_set(&journal->parent, subagent ? parent : NULL);
	report(journal,
	       (struct session_event){.parent_id = parent,
				      .subagent = subagent ? TRI_YES : TRI_NO,
				      .running = journal->running ? journal->running : running,
				      .live = journal->live == TRI_YES ? TRI_YES : TRI_NO,
				      .updated_at_ms = raw_int(raw_get(row, "updatedAt"), 0)});
	free(parent);
	facts_take_folder(journal, raw_get(row, "cwd"));
	facts_take_baseline(journal, raw_get(row, "projections"));
}

void facts_take_added(struct link *link, struct raw row)
{
	struct journal *journal = journal_named(link, raw_get(row, "sessionId"));
	if (!journal) {
		return;
	}
	journal->live = TRI_YES;
	take_row(journal, row);
	if (journal->reported_seq == SEQ_UNKNOWN && raw_is_true(raw_get(row, "blank"))) {
		journal->reported_seq = -1;
	}
}

void facts_take_running(struct link *link, struct raw session, struct raw running)
{
	struct journal *journal = journal_named(link, session);
	if (!journal) {
		return;
	}
	journal->running = raw_is_true(running) ? TRI_YES : TRI_NO;
	if (journal->running == TRI_YES) {
		facts_mark_live(journal);
		if (link->now.has_mode_plugin) {
			read_plugin_mode(link, journal->session);
		}
	}
	report(journal, (struct session_event){.running = journal->running,
					       .updated_at_ms = timer_wall_ms()});
	if (journal->running == TRI_NO && !link->now.protocol->keeps_order && !link->one_shot) {
		journal->wants_sweep = true;
		journal_advance(journal);
	}
}

void facts_take_removed(struct link *link, struct raw session)
{
	struct journal *journal = journal_named(link, session);
	if (!journal) {
		return;
	}
	journal->live = journal->running = TRI_NO;
	report(journal, (struct session_event){.live = TRI_NO, .running = TRI_NO});
	journals_forget_unloaded(link);
}

static void take_listed(struct link *link, struct raw row)
{
	char *id = raw_text(raw_get(row, "sessionId"));
	if (!id) {
		return;
	}
	struct journal *journal = journal_find(link, id);
	if (!journal &&
	    (raw_is_true(raw_get(row, "running")) || raw_is_true(raw_get(row, "agentAvailable")))) {
		journal = journal_ensure(link, id);
		journal->live = TRI_YES;
	}
	/* Stored sessions can be thousands, and nothing about them needs keeping. */
	struct journal passing;
	journal_init(&passing, link, id);
	take_row(journal ? journal : &passing, row);
	journal_finish(&passing);
	free(id);
}

bool facts_take_list(struct link *link, struct raw reply)
{
	const struct raw rows = raw_get(reply, "items");
	for (struct raw row = raw_first(rows); row.at; row = raw_next(row)) {
		take_listed(link, row);
	}
	return raw_is_array(rows);
}

struct rpc_call *facts_ask_for_list(struct link *link, rpc_done *done, void *context)
{
	const struct protocol *protocol = link->now.protocol;
	return rpc_call(link, RPC_READ, protocol->list_method,
			rpc_wrap(protocol->list_argument, cJSON_CreateObject()), done, context);
}

static void on_listed(void *context, const struct rpc_result *result)
{
	struct link *link = context;
	if (!facts_take_list(link, result->value)) {
		char *text =
			xasprintf(tr("The sessions could not be listed: %s"),
				  str_or(result->cause,
					 tr("Unsupported host: its reply cannot be understood.")));
		/* Without the list, a person can still answer requests. */
		if (link->wants_sessions) {
			link_fail(link, LINK_DOWN, text,
				  tr("Look at what DSH itself has printed."));
			free(text);
		} else {
			link_warn(link, text);
		}
	}
	link->now.list_is_in = true;
	end_read(link);
}

static void on_presets(void *context, const struct rpc_result *result)
{
	take_presets(context, raw_get(result->value, "options"));
	end_read(context);
}

void facts_read_presets(struct link *link)
{
	link->now.fact_reads++;
	rpc_call(link, RPC_READ, "permissionPresets/catalog", NULL, on_presets, link);
}

void facts_read_all(struct link *link)
{
	link->now.fact_reads++;
	facts_ask_for_list(link, on_listed, link);
	if (!link->one_shot || link->wants_sessions) {
		read_plugin_mode(link, NULL);
		if (link->now.protocol == &gateway_protocol) {
			facts_read_presets(link);
		}
	}
}
