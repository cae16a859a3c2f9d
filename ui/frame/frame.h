/* What surrounds every screen: header, banners, filter, message and footer. */
#pragma once

#include "ui/doc.h"
#include "ui/screen.h"

void frame_draw(struct ui *ui, struct area area);
void header_draw(struct ui *ui, struct area line);

/* Draws what needs attention at the top of `*area`, and takes those rows off it. */
void banners_draw(struct ui *ui, struct area *area, bool with_links);
void banners_offer(struct ui *ui, struct offers *offers);
/* Opens the first banner that needs an answer, or else all of them to read. */
void banners_review(struct ui *ui);

/* Whether nothing has gone wrong yet, so that there is nothing to warn of. */
bool link_is_first_try(const struct host *host);
/* The host's cure, unless the dashboard has a shorter way. May be NULL. */
const char *link_cure(const struct host *host);
/* New sentences: that a link is not up and why, and what happens next. */
char *link_trouble_text(const struct host *host);
char *link_next_step_text(struct ui *ui, const struct host *host);

void filter_edit(struct ui *ui);
void filter_clear(struct ui *ui);
/* Takes a row off the bottom of `*area` while a filter is set or being typed. */
void filter_draw(struct ui *ui, struct area *area);
