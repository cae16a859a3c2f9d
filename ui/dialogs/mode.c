/* The picker for the console's mode and DSH's preset, and the questions that follow it. */
#include <stdlib.h>

#include "base/i18n.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

enum {
	REQUESTS_LISTED = 10,
};

enum step {
	STEP_NONE,
	STEP_MODE,
	STEP_FOLLOW_DEFAULT,
	STEP_EDIT_DEFAULT,
	STEP_PRESET,
};

struct change {
	enum step step;
	const struct session *session; /* NULL for the default mode */
	enum mode mode;
	int64_t duration_ms;
	char *preset;
	struct strlist listed; /* the keys of the requests that its confirmation names */
};

struct menu {
	struct {
		struct choice *items;
		size_t count;
		size_t capacity;
	} choices;
	struct {
		struct change *items;
		size_t count;
		size_t capacity;
	} changes;
	struct strlist strings;
};

static struct menu *menu_new(void)
{
	return xcalloc(1, sizeof(struct menu));
}

static void menu_free(void *context)
{
	struct menu *menu = context;
	free(menu->choices.items);
	free(menu->changes.items);
	strlist_finish(&menu->strings);
	free(menu);
}

static char *menu_keep(struct menu *menu, char *text)
{
	LIST_PUSH(&menu->strings, text);
	return text;
}

static void menu_add(struct menu *menu, struct choice choice, struct change change)
{
	LIST_PUSH(&menu->choices, choice);
	LIST_PUSH(&menu->changes, change);
}

static void menu_open(struct ui *ui, struct menu *menu, const char *title, struct doc body,
		      void (*choose)(struct ui *ui, void *context, size_t index))
{
	dialog_pick(ui, &(struct picker){{title, body, .context = menu, .release = menu_free},
					 menu->choices.items,
					 menu->choices.count,
					 choose});
}

static struct change *change_copy(const struct change *change)
{
	struct change *copy = xmalloc(sizeof(*copy));
	*copy = *change;
	copy->preset = xstrdup(change->preset);
	return copy;
}

static void change_free(void *context)
{
	struct change *change = context;
	free(change->preset);
	strlist_finish(&change->listed);
	free(change);
}

static void apply(struct ui *ui, void *context)
{
	const struct change *change = context;
	if (change->step == STEP_PRESET) {
		session_command(ui, change->session, COMMAND_PRESET, change->preset);
		return;
	}
	const bool ends = change->duration_ms != NEVER;
	const struct policy_change edit = {
		.kind = change->step == STEP_MODE ? POLICY_SET_MODE : POLICY_CLEAR_MODE,
		.mode = {change->session != NULL ? change->session->id : NULL, change->mode,
			 ends ? ui_now(ui).wall_ms + change->duration_ms : NEVER},
	};
	struct error error = {0};
	if (!ui_change_policy(ui, &edit, &error)) {
		ui_say(ui, NOTICE_WARNING, "%s", error.message);
	} else if (change->session == NULL) {
		ui_say(ui, NOTICE_INFO, tr("The default mode is now %s."), mode_name(change->mode));
	} else {
		ui_say(ui, NOTICE_INFO, tr("The session's mode is now %s."),
		       mode_name(change->mode));
	}
}

static bool would_approve(struct ui *ui, const struct change *change, const struct request *request)
{
	const struct console *console = ui_console(ui);
	const int64_t now_ms = ui_now(ui).wall_ms;
	if (!request_waits(request) || request->session == NULL) {
		return false;
	}
	const struct mode_setting *own =
		policy_mode_setting(console->policy, request->session->id, now_ms);
	const bool is_affected = change->session != NULL
					 ? str_equal(request->session->id, change->session->id)
					 : own == NULL || own->session == NULL;
	return is_affected &&
	       policy_judge(console->policy, change->mode, request, &console->masker, now_ms)
			       .action == RULING_APPROVE;
}

/* A risky request that has come since would be approved without having been named. */
static bool list_is_stale(struct ui *ui, void *context)
{
	const struct change *change = context;
	const struct request_list *queue = &ui_console(ui)->queue;
	for (size_t i = 0; i < queue->count; i++) {
		const struct request *request = queue->items[i];
		if (request_needs_second_step(request) &&
		    !strlist_has(&change->listed, request->key) &&
		    would_approve(ui, change, request)) {
			return true;
		}
	}
	return false;
}

static void add_waiting(struct doc *body, struct ui *ui, struct change *change)
{
	const struct request_list *queue = &ui_console(ui)->queue;
	size_t count = 0;
	doc_gap(body);
	for (size_t i = 0; i < queue->count; i++) {
		if (!would_approve(ui, change, queue->items[i])) {
			continue;
		}
		if (count == 0) {
			doc_paragraph(body, STYLE_BOLD,
				      tr("These are waiting, and will be approved at once:"));
		}
		if (count++ < REQUESTS_LISTED || request_needs_second_step(queue->items[i])) {
			request_add_line(body, queue->items[i]);
			strlist_add(&change->listed, queue->items[i]->key);
		}
	}
	if (count == 0) {
		doc_paragraph(body, STYLE_PLAIN,
			      tr("Nothing that is waiting now will be approved."));
	} else if (count > REQUESTS_LISTED) {
		doc_line(body, WRAP_WORDS);
		doc_format(body, STYLE_BOLD, tr("Not all are listed: there are %zu."), count);
	}
}

static void confirm_mode(struct ui *ui, const struct change *chosen)
{
	struct change *change = change_copy(chosen);
	struct doc body = {0};
	doc_paragraph(&body, STYLE_HEADING,
		      change->session != NULL ? session_label(change->session)
					      : tr("Every session without a mode of its own"));
	doc_paragraph(&body, STYLE_PLAIN, tr(mode_consequence(change->mode)));
	add_waiting(&body, ui, change);
	doc_gap(&body);
	doc_paragraph(&body, STYLE_MUTED, tr(policy_reach()));
	char *title = change->duration_ms == NEVER
			      ? xasprintf(tr("Switch to %s?"), mode_name(change->mode))
			      : xasprintf(tr("Switch to %s for %s?"), mode_name(change->mode),
					  duration_text(change->duration_ms).text);
	dialog_confirm(ui, &(struct confirmation){
				   .head = {title, body, mode_is_bypass(change->mode), change,
					    change_free, list_is_stale},
				   .verb = tr("switch"),
				   .second_step = mode_is_bypass(change->mode),
				   .accept = apply,
			   });
	free(title);
}

static void choose_duration(struct ui *ui, void *context, size_t index)
{
	confirm_mode(ui, &((struct menu *)context)->changes.items[index]);
}

static void ask_duration(struct ui *ui, struct change change)
{
	static const struct {
		const char *label;
		int64_t ms;
	} durations[] = {
		{N_("30 minutes"), 30 * MINUTE_MS},
		{N_("2 hours"), 2 * HOUR_MS},
		{N_("8 hours"), BYPASS_DEFAULT_MS},
		{N_("Until I change it"), NEVER},
	};
	struct menu *menu = menu_new();
	for (size_t i = 0; i < ARRAY_LEN(durations); i++) {
		change.duration_ms = durations[i].ms;
		const bool is_usual = durations[i].ms == mode_default_ms(change.mode);
		menu_add(menu, (struct choice){tr(durations[i].label), .current = is_usual},
			 change);
	}
	const char *title =
		menu_keep(menu, xasprintf(tr("%s: for how long?"), mode_name(change.mode)));
	menu_open(ui, menu, title, (struct doc){0}, choose_duration);
}

static void confirm_preset(struct ui *ui, const struct change *change)
{
	struct doc body = {0};
	doc_paragraph(&body, STYLE_HEADING, session_label(change->session));
	doc_gap(&body);
	doc_paragraph(&body, STYLE_DANGER,
		      tr("This preset has no sandbox: the agent can change anything that its "
			 "account can."));
	doc_paragraph(
		&body, STYLE_PLAIN,
		preset_never_asks(change->preset)
			? tr("DSH will ask nothing, so your rules and modes will have no effect.")
			: tr("It is DSH's own preset, not this console's auto mode."));
	char *title = xasprintf(tr("Switch the preset to %s?"), change->preset);
	dialog_confirm(ui, &(struct confirmation){
				   .head = {title, body, true, change_copy(change),
					    .release = change_free},
				   .verb = tr("switch"),
				   .second_step = true,
				   .accept = apply,
			   });
	free(title);
}

static void choose(struct ui *ui, void *context, size_t index)
{
	struct change *change = &((struct menu *)context)->changes.items[index];
	if (change->step == STEP_EDIT_DEFAULT) {
		dialog_mode(ui, NULL);
	} else if (change->step == STEP_PRESET) {
		if (preset_lacks_sandbox(change->preset)) {
			confirm_preset(ui, change);
		} else {
			apply(ui, change);
		}
	} else if (change->mode == MODE_ASK) {
		apply(ui, change);
	} else if (change->step == STEP_FOLLOW_DEFAULT) {
		confirm_mode(ui, change);
	} else {
		ask_duration(ui, *change);
	}
}

static void add_modes(struct menu *menu, struct ui *ui, const struct session *session)
{
	const struct policy *policy = ui_console(ui)->policy;
	const int64_t now_ms = ui_now(ui).wall_ms;
	const enum mode usual = policy_mode(policy, NULL, now_ms);
	const struct mode_setting *own =
		policy_mode_setting(policy, session != NULL ? session->id : NULL, now_ms);
	const bool follows = session != NULL && (own == NULL || own->session == NULL);
	if (session != NULL) {
		menu_add(menu,
			 (struct choice){tr("Mode: what this console settles for you"),
					 .heading = true},
			 (struct change){0});
		const char *label =
			menu_keep(menu, xasprintf(tr("follow the default (%s)"), mode_name(usual)));
		menu_add(
			menu,
			(struct choice){label, tr(mode_consequence(usual)), .current = follows},
			(struct change){STEP_FOLLOW_DEFAULT, session, usual, .duration_ms = NEVER});
	}
	for (enum mode mode = MODE_ASK; mode <= MODE_BYPASS; mode++) {
		const bool is_current = !follows && mode == (own != NULL ? own->mode : MODE_ASK);
		menu_add(menu,
			 (struct choice){mode_name(mode), tr(mode_consequence(mode)),
					 mode_is_bypass(mode) ? STYLE_REMOVED : STYLE_PLAIN,
					 .current = is_current},
			 (struct change){STEP_MODE, session, mode, .duration_ms = NEVER});
	}
	if (session != NULL) {
		menu_add(menu,
			 (struct choice){.label = tr("change the default..."),
					 .note = tr("Sets the mode of every session without a mode "
						    "of its own.")},
			 (struct change){.step = STEP_EDIT_DEFAULT});
	}
}

static void add_presets(struct menu *menu, const struct session *session)
{
	const struct presets *presets = &session->host->presets;
	if (presets->count == 0 || session->host->state != LINK_UP) {
		return;
	}
	menu_add(menu, (struct choice){tr("Preset: DSH's own sandbox"), .heading = true},
		 (struct change){0});
	for (size_t i = 0; i < presets->count; i++) {
		const struct preset *preset = &presets->items[i];
		const bool is_open = preset_lacks_sandbox(preset->value);
		char *value = menu_keep(menu, xstrdup(preset->value));
		const char *label =
			is_open ? menu_keep(menu, xasprintf(tr("%s (NO SANDBOX)"), value)) : value;
		menu_add(menu,
			 (struct choice){label, preset->description,
					 is_open ? STYLE_REMOVED : STYLE_PLAIN,
					 .current = str_equal(value, session->preset)},
			 (struct change){STEP_PRESET, session, .preset = value});
	}
}

void dialog_mode(struct ui *ui, const struct session *session)
{
	struct menu *menu = menu_new();
	struct doc body = {0};
	add_modes(menu, ui, session);
	if (session != NULL) {
		add_presets(menu, session);
		if (preset_never_asks(session->preset)) {
			doc_paragraph(
				&body, STYLE_WARNING | STYLE_BOLD,
				tr("Under this preset DSH never asks, so modes have no effect."));
		}
		const char *plugin_mode = str_or(session->plugin_mode, session->host->plugin_mode);
		if (plugin_mode != NULL) {
			doc_line(&body, WRAP_WORDS);
			doc_format(&body, STYLE_WARNING,
				   tr("dsh-approval-mode is set to %s, and acts before this "
				      "console is asked."),
				   plugin_mode);
		}
	}
	doc_paragraph(&body, STYLE_MUTED, tr(policy_reach()));
	menu_open(ui, menu, session != NULL ? session_label(session) : tr("Default mode"), body,
		  choose);
}
