/* What surrounds every screen: header, banners, filter, message and footer. */
#pragma once

#include "ui/screen.h"

void frame_draw(struct ui *ui, struct area area);
void header_draw(struct ui *ui, struct area line);

/* Draws what needs attention at the top of `*area`, and takes those rows off it. */
void banners_draw(struct ui *ui, struct area *area, bool with_links);
void banners_offer(struct ui *ui, struct offers *offers);
/* Opens the first banner that needs an answer, or else all of them to read. */
void banners_review(struct ui *ui);

void filter_edit(struct ui *ui);
void filter_clear(struct ui *ui);
/* Takes a row off the bottom of `*area` while a filter is set or being typed. */
void filter_draw(struct ui *ui, struct area *area);
