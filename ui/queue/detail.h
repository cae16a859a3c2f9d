/* The selected request in full. `{0}` has shown nothing. */
#pragma once

#include "ui/reading.h"

struct detail_shape {
	bool is_full;
	bool is_narrow;
	bool is_short;
};

struct detail {
	struct doc doc;
	size_t action_lines; /* at the top of `doc`; kept through a change of shape */
	struct reading reading;
	/* What `doc` was made from. */
	bool is_made;
	struct detail_shape shape;
	unsigned revision;
	unsigned action_revision;
	unsigned configuration;
};

/* Call detail_finish() before drawing another request. `is_full`: it has the whole screen. */
void detail_draw(struct detail *detail, struct ui *ui, const struct request *request,
		 struct area area, bool is_full);
/* Whether all that would run, as it now stands, has been drawn. */
bool detail_is_read(const struct detail *detail, const struct request *request);
void detail_finish(struct detail *detail);

/* What stands in for a request that was settled while it was selected. */
void detail_draw_gone(const struct request *request, struct area area);
/* The session's title, folder, preset and mode, and then whatever is unusual about the request. */
void detail_draw_head(struct ui *ui, const struct request *request, struct area *area);
