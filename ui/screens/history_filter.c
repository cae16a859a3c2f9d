#include "ui/screens/history_filter.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "core/session_tree.h"
#include "ui/dialog.h"

#define BIT(value) (1U << (value))

enum {
	MAX_SESSIONS = 200,
	MAX_OPTIONS = 9,
};

/* An option without a label is one value, under that value's own name. The first is "any". */
static const struct facet_menu {
	const char *title;
	struct option {
		unsigned set;
		const char *label;
	} options[MAX_OPTIONS];
} menus[] = {
	[FACET_RISK] = {N_("Filter by risk"),
			{{0, N_("any risk")},
			 {BIT(RISK_HIGH) | BIT(RISK_CRITICAL), N_("high or critical")},
			 {.set = BIT(RISK_CRITICAL)},
			 {.set = BIT(RISK_HIGH)},
			 {.set = BIT(RISK_UNKNOWN)},
			 {.set = BIT(RISK_MEDIUM)},
			 {.set = BIT(RISK_LOW)}}},
	[FACET_OUTCOME] = {N_("Filter by outcome"),
			   {{0, N_("any outcome")},
			    {.set = BIT(OUTCOME_APPROVED)},
			    {.set = BIT(OUTCOME_REJECTED)},
			    {.set = BIT(OUTCOME_ANSWERED)},
			    {.set = BIT(OUTCOME_DISMISSED)},
			    {.set = BIT(OUTCOME_CANCELLED)},
			    {.set = BIT(OUTCOME_UNKNOWN)},
			    {.set = BIT(OUTCOME_PENDING)}}},
	[FACET_DECIDER] = {N_("Filter by who decided"),
			   {{0, N_("anyone")},
			    {BIT(BY_RULE) | BIT(BY_AUTO) | BIT(BY_BYPASS) | BIT(BY_TIMEOUT),
			     N_("anything automatic")},
			    {.set = BIT(BY_USER)},
			    {.set = BIT(BY_RULE)},
			    {.set = BIT(BY_AUTO)},
			    {.set = BIT(BY_BYPASS)},
			    {.set = BIT(BY_TIMEOUT)},
			    {.set = BIT(BY_ELSEWHERE)}}},
};

struct pick {
	struct history_filter *filter;
	enum ledger_facet facet;
	struct strlist sessions; /* after "any", as are the labels */
	struct strlist labels;
};

static const char *option_label(enum ledger_facet facet, const struct option *option)
{
	unsigned value = 0;

	if (option->label) {
		return tr(option->label);
	}
	while (BIT(value) != option->set) {
		value++;
	}
	return facet == FACET_RISK      ? risk_badge(value)
	       : facet == FACET_OUTCOME ? outcome_label(value)
					: decider_label(value);
}

struct ledger_filter history_filter_query(const struct history_filter *filter)
{
	return (struct ledger_filter){
		.session = filter->session,
		.text = str_or(filter->text, NULL),
		.risks = filter->sets[FACET_RISK],
		.outcomes = filter->sets[FACET_OUTCOME],
		.deciders = filter->sets[FACET_DECIDER],
	};
}

bool history_filter_narrows(const struct history_filter *filter)
{
	return filter->session || filter->sets[FACET_RISK] || filter->sets[FACET_OUTCOME] ||
	       filter->sets[FACET_DECIDER];
}

static void put_chip(struct area *line, const char *text)
{
	put(line, STYLE_PLAIN, " ");
	put_format(line, STYLE_ACCENT | STYLE_REVERSE, " %s ", text);
}

void history_filter_put(const struct history_filter *filter, struct area *line)
{
	put(line, STYLE_MUTED, tr("Only"));
	for (enum ledger_facet facet = 0; facet < ARRAY_LEN(menus); facet++) {
		for (const struct option *option = &menus[facet].options[1]; option->set;
		     option++) {
			if (option->set == filter->sets[facet]) {
				put_chip(line, option_label(facet, option));
			}
		}
	}
	if (filter->session) {
		put_chip(line, filter->session_label);
	}
}

void history_filter_offers(struct offers *offers)
{
	offer(offers, ACTION_BY_SESSION, tr("session"));
	offer(offers, ACTION_BY_RISK, tr("risk"));
	offer(offers, ACTION_BY_OUTCOME, tr("outcome"));
	offer(offers, ACTION_BY_DECIDER, tr("decider"));
}

static void release(void *context)
{
	struct pick *pick = context;

	strlist_finish(&pick->sessions);
	strlist_finish(&pick->labels);
	free(pick);
}

static void choose_option(struct ui *ui, void *context, size_t index)
{
	const struct pick *pick = context;

	(void)ui;
	pick->filter->sets[pick->facet] = menus[pick->facet].options[index].set;
	pick->filter->changes++;
}

static void pick_option(struct history_filter *filter, struct ui *ui, enum ledger_facet facet)
{
	struct pick *pick = xcalloc(1, sizeof(*pick));
	struct choice choices[MAX_OPTIONS];
	size_t count = 0;

	*pick = (struct pick){.filter = filter, .facet = facet};
	for (const struct option *option = menus[facet].options; count == 0 || option->set;
	     option++) {
		choices[count++] = (struct choice){.label = option_label(facet, option),
						   .current = option->set == filter->sets[facet]};
	}
	dialog_pick(ui, &(struct picker){
				.head = {.title = tr(menus[facet].title),
					 .context = pick,
					 .release = release},
				.choices = choices,
				.count = count,
				.choose = choose_option,
			});
}

static void choose_session(struct ui *ui, void *context, size_t index)
{
	const struct pick *pick = context;

	(void)ui;
	str_set(&pick->filter->session, index > 0 ? pick->sessions.items[index - 1] : NULL);
	str_set(&pick->filter->session_label, index > 0 ? pick->labels.items[index - 1] : NULL);
	pick->filter->changes++;
}

static void add_session(struct pick *pick, const char *id, const char *label)
{
	if (id && pick->sessions.count < MAX_SESSIONS && !strlist_has(&pick->sessions, id)) {
		strlist_add(&pick->sessions, id);
		strlist_add(&pick->labels, str_or(label, id));
	}
}

static void pick_session(struct history_filter *filter, struct ui *ui,
			 const struct entry_list *entries)
{
	struct pick *pick = xcalloc(1, sizeof(*pick));
	struct session_rows rows = session_tree(ui_console(ui));
	struct choice choices[1 + MAX_SESSIONS] = {
		{.label = tr("any session"), .current = !filter->session}};

	pick->filter = filter;
	for (size_t i = 0; i < entries->count; i++) {
		add_session(pick, entries->items[i]->session, entries->items[i]->title);
	}
	for (size_t i = 0; i < rows.count; i++) {
		add_session(pick, rows.items[i].session->id, session_label(rows.items[i].session));
	}
	for (size_t i = 0; i < pick->sessions.count; i++) {
		choices[1 + i].label = pick->labels.items[i];
		choices[1 + i].current = str_equal(pick->sessions.items[i], filter->session);
	}
	dialog_pick(ui, &(struct picker){
				.head = {.title = tr("Filter by session"),
					 .context = pick,
					 .release = release},
				.choices = choices,
				.count = 1 + pick->sessions.count,
				.choose = choose_session,
			});
	free(rows.items);
}

bool history_filter_act(struct history_filter *filter, struct ui *ui, enum action action,
			const struct entry_list *entries)
{
	switch (action) {
	case ACTION_BY_SESSION:
		pick_session(filter, ui, entries);
		return true;
	case ACTION_BY_RISK:
		pick_option(filter, ui, FACET_RISK);
		return true;
	case ACTION_BY_OUTCOME:
		pick_option(filter, ui, FACET_OUTCOME);
		return true;
	case ACTION_BY_DECIDER:
		pick_option(filter, ui, FACET_DECIDER);
		return true;
	default:
		return false;
	}
}

void history_filter_clear(struct history_filter *filter)
{
	free(filter->session);
	free(filter->session_label);
	*filter = (struct history_filter){.text = filter->text, .changes = filter->changes + 1};
}
