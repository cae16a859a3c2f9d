/* The rules in force, and those that would have saved the user the most interruptions. */
#include <stdlib.h>

#include "base/i18n.h"
#include "core/rule_advice.h"
#include "ui/dialog.h"
#include "ui/modal.h"
#include "ui/screens/feed.h"
#include "ui/screens/history.h"
#include "ui/screens/panes.h"

enum {
	STUDIED_ENTRIES = 2000,
	DETAIL_ROWS = 6,
	COLS_FOR_BOUNDS = 64,
	NUMBER_COLS = 4,
	EFFECT_COLS = 9,
};

struct rule_row {
	const struct rule *rule;
	size_t saved; /* 0 unless it is only a suggestion */
};

struct rules_page {
	struct ui *ui;
	char *filter;
	struct feed feed;
	unsigned answers;
	size_t rules_version; /* of the policy that the suggestions were made for */
	struct suggestions suggestions;
	struct {
		struct rule_row *items;
		size_t count;
		size_t capacity;
	} rows; /* borrow from the policy, so they are listed anew for each use */
	struct cursor cursor;
};

static void study(struct rules_page *self)
{
	const struct console *console = ui_console(self->ui);
	struct entry_list *entries = &self->feed.page.entries;
	struct rule_advisor *advisor =
		rule_advisor_new(console->policy, &console->masker, home_of_host(console, NULL),
				 ui_now(self->ui).wall_ms);

	for (size_t i = 0; i < entries->count; i++) {
		rule_advisor_add(advisor, entries->items[i]);
	}
	suggestions_finish(&self->suggestions);
	self->suggestions = rule_advisor_finish(advisor);
	entry_list_finish(entries);
}

/* Once for each visit and each change of the rules, so that rows do not move under the user. */
static void refresh_suggestions(struct rules_page *self)
{
	const struct policy *policy = ui_console(self->ui)->policy;
	/* Grows with each rule that is added, and with each that is removed. */
	size_t version = 2 * (size_t)policy->last_rule_number - policy->rules.count;

	if (version != self->rules_version) {
		self->rules_version = version;
		suggestions_finish(&self->suggestions);
		self->suggestions = (struct suggestions){0};
		feed_restart(&self->feed);
	}
	if (!self->feed.current) {
		self->answers = self->feed.answers;
		feed_keep(&self->feed, &(struct ledger_query){.filter.deciders = 1U << BY_USER,
							      .limit = STUDIED_ENTRIES});
	}
	if (self->answers != self->feed.answers) {
		self->answers = self->feed.answers;
		study(self);
	}
}

static void add_row(struct rules_page *self, const struct rule *rule, size_t saved)
{
	const char *texts[] = {rule->pattern, rule_effect_name(rule->effect), rule->folder};

	if (rule->expires_at_ms > ui_now(self->ui).wall_ms &&
	    filter_matches(self->filter, texts, ARRAY_LEN(texts))) {
		LIST_PUSH(&self->rows, ((struct rule_row){rule, saved}));
	}
}

/* Lists the rows, and returns the selected one or NULL. */
static const struct rule_row *list_rows(struct rules_page *self)
{
	const struct policy *policy = ui_console(self->ui)->policy;

	self->rows.count = 0;
	for (size_t i = 0; i < policy->rules.count; i++) {
		add_row(self, &policy->rules.items[i], 0);
	}
	for (size_t i = 0; i < self->suggestions.count; i++) {
		add_row(self, &self->suggestions.items[i].rule, self->suggestions.items[i].saved);
	}
	self->cursor.index = MIN(self->cursor.index, MAX(self->rows.count, 1) - 1);
	return self->rows.count > 0 ? &self->rows.items[self->cursor.index] : NULL;
}

static char *bounds_text(struct ui *ui, const struct rule *rule)
{
	return rule_bounds_text(rule, home_of_host(ui_console(ui), rule->host), ui_now(ui).wall_ms);
}

static enum style effect_style(enum rule_effect effect)
{
	return effect == RULE_ALLOW ? STYLE_GOOD
	       : effect == RULE_ASK ? STYLE_WARNING
				    : STYLE_DANGER;
}

static void draw_row(void *context, size_t index, struct area line)
{
	const struct rules_page *self = context;
	const struct rule_row *row = &self->rows.items[index];
	bool roomy = line.cols >= COLS_FOR_BOUNDS;
	struct area number = area_take_left(&line, roomy ? NUMBER_COLS : 0);
	char *note = row->saved ? xasprintf(tr("would have saved %zu interruptions"), row->saved)
				: bounds_text(self->ui, row->rule);

	if (row->saved) {
		put_cell(&line, EFFECT_COLS, STYLE_ACCENT, tr("suggested"));
	} else {
		put_format(&number, STYLE_MUTED, "%u", row->rule->number);
		put_cell(&line, EFFECT_COLS, effect_style(row->rule->effect),
			 rule_effect_name(row->rule->effect));
	}
	put_cell(&line, roomy ? line.cols / 2 : line.cols, STYLE_PLAIN, row->rule->pattern);
	put(&line, STYLE_MUTED, roomy ? note : NULL);
	if (row->rule->expires_at_ms != NEVER) {
		ui_countdown(self->ui, row->rule->expires_at_ms - ui_now(self->ui).wall_ms);
	}
	free(note);
}

static struct doc describe(struct ui *ui, const struct rule_row *row)
{
	char *bounds = bounds_text(ui, row->rule);
	struct doc doc = {0};

	doc_line(&doc, WRAP_CODE);
	doc_format(&doc, effect_style(row->rule->effect) | STYLE_BOLD, "%s ",
		   rule_effect_name(row->rule->effect));
	doc_hang(&doc);
	doc_add(&doc, STYLE_PLAIN, row->rule->pattern);
	doc_fact(&doc, tr("Applies"), STYLE_PLAIN, bounds);
	if (row->saved) {
		doc_line(&doc, WRAP_WORDS);
		doc_format(&doc, STYLE_ACCENT,
			   tr("This rule would have saved you %zu interruptions."), row->saved);
	} else if (row->rule->created_at_ms > 0) {
		doc_fact(&doc, tr("Added"), STYLE_PLAIN,
			 local_time_text(row->rule->created_at_ms, "%F %H:%M").text);
	}
	doc_gap(&doc);
	doc_paragraph(&doc, STYLE_MUTED, tr(policy_reach()));
	free(bounds);
	return doc;
}

static void draw(void *context, struct area area)
{
	struct rules_page *self = context;

	refresh_suggestions(self);
	const struct rule_row *selected = list_rows(self);
	if (!selected && !str_empty(self->filter)) {
		panes_message(area, STYLE_PLAIN, tr("No rule matches the filter."), NULL);
	} else if (!selected) {
		panes_message(area, STYLE_PLAIN, tr("There are no rules yet."),
			      tr("Make one with \"always\" on a request, or with `dsh-console "
				 "rules add`. "
				 "What you keep approving is suggested here."));
	} else {
		struct panes panes = panes_split(area, self->rows.count, DETAIL_ROWS);
		struct doc doc = describe(self->ui, selected);

		panes_list(panes.list, &self->cursor, self->rows.count, draw_row, self);
		doc_view(&doc, panes.detail, NULL);
		doc_finish(&doc);
	}
}

static void apply_change(struct ui *ui, void *context)
{
	const struct policy_change *change = context;
	struct error error = {0};

	if (!ui_change_policy(ui, change, &error)) {
		ui_say(ui, NOTICE_WARNING, "%s", error.message);
	} else {
		ui_say(ui, NOTICE_INFO,
		       change->kind == POLICY_ADD_RULE ? tr("Added the rule: %s")
						       : tr("Removed the rule: %s"),
		       change->rule.pattern);
	}
}

static void release_change(void *context)
{
	struct policy_change *change = context;

	rule_finish(&change->rule);
	free(change);
}

/* The dialog keeps its own copy, so it acts on the rule that it shows whatever the list does. */
static void confirm_change(struct ui *ui, const struct rule_row *row)
{
	struct policy_change *change = xcalloc(1, sizeof(*change));
	struct rule *rule = &change->rule;

	change->kind = row->saved ? POLICY_ADD_RULE : POLICY_REMOVE_RULE;
	*rule = *row->rule;
	rule->pattern = xstrdup(rule->pattern);
	rule->host = xstrdup(rule->host);
	rule->session = xstrdup(rule->session);
	rule->folder = xstrdup(rule->folder);
	dialog_confirm(ui, &(struct confirmation){
				   .head = {.title = row->saved ? tr("Add this rule?")
								: tr("Remove this rule?"),
					    .body = describe(ui, row),
					    .dangerous = rule->effect != RULE_ALLOW,
					    .context = change,
					    .release = release_change},
				   .verb = row->saved ? tr("add") : tr("remove"),
				   .accept = apply_change,
			   });
}

static void offers(void *context, struct offers *offers)
{
	const struct rule_row *row = list_rows(context);

	if (row && row->saved) {
		offer(offers, ACTION_OPEN, tr("add"));
	} else if (row) {
		offer(offers, ACTION_REMOVE, tr("remove"));
	}
}

static bool act(void *context, enum action action)
{
	struct rules_page *self = context;
	const struct rule_row *row = list_rows(self);

	if (row && action == (row->saved ? ACTION_OPEN : ACTION_REMOVE)) {
		confirm_change(self->ui, row);
		return true;
	}
	return cursor_act(&self->cursor, action);
}

static void enter(void *context)
{
	struct rules_page *self = context;

	feed_restart(&self->feed);
}

static void filter(void *context, const char *text)
{
	struct rules_page *self = context;

	str_set(&self->filter, text);
}

static void *create(struct ui *ui)
{
	struct rules_page *self = xcalloc(1, sizeof(*self));

	self->ui = self->feed.ui = ui;
	return self;
}

static void destroy(void *context)
{
	struct rules_page *self = context;

	feed_finish(&self->feed);
	suggestions_finish(&self->suggestions);
	free(self->rows.items);
	free(self->filter);
	free(self);
}

const struct screen_ops history_rules_page = {
	.create = create,
	.destroy = destroy,
	.enter = enter,
	.draw = draw,
	.offers = offers,
	.act = act,
	.filter = filter,
};
