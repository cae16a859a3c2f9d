/* The filters of History's log, and the pickers that set them. */
#pragma once

#include "core/ledger.h"
#include "ui/screen.h"

/* Owns its strings. `{0}` lets everything through. */
struct history_filter {
	char *text;
	char *session;
	char *session_label;
	unsigned sets[FACET_DECIDER + 1];
	unsigned changes; /* grows with each */
};

/* Borrows from the filter. */
struct ledger_filter history_filter_query(const struct history_filter *filter);
/* Whether any filter but the text is set. */
bool history_filter_narrows(const struct history_filter *filter);
void history_filter_put(const struct history_filter *filter, struct area *line);
void history_filter_offers(struct offers *offers);
/* Opens the picker that the action asks for. The sessions of `entries` are offered first. */
bool history_filter_act(struct history_filter *filter, struct ui *ui, enum action action,
			const struct entry_list *entries);
/* Clears all but the text. */
void history_filter_clear(struct history_filter *filter);
