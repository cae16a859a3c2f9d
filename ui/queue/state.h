/* The Queue's own state, for selection.c and queue.c. */
#pragma once

#include "ui/queue/detail.h"
#include "ui/queue/idle.h"
#include "ui/queue/list.h"
#include "ui/queue/queue.h"

enum {
	PLACEHOLDER_MS = 3000,
};

/* A request and what was true of it when a key last could have been meant for it. */
struct selection {
	struct request *request; /* a reference; NULL when there are no rows */
	unsigned action_revision;
	bool was_answerable;
	bool needed_person;
	bool is_acknowledged;
	int64_t since_ms;
	int64_t gone_until_ms; /* 0 unless it is a placeholder */
};

struct queue {
	struct ui *ui;
	struct request_list rows;   /* borrowed, and good until the console next changes */
	struct request_list marked; /* references */
	char *filter;
	size_t filtered_out;
	struct selection selection;
	struct cursor cursor;
	bool is_full;
	bool is_anchored; /* until then the selection follows the top row */
	struct detail detail;
	struct feed latest; /* decisions, for the idle view */
};

/* The user moves the selection. False when it is not a movement. */
bool queue_move(struct queue *queue, enum action action);
/* What was settled while another screen showed needs no placeholder. */
void queue_forget_gone(struct queue *queue);
void queue_set_filter(struct queue *queue, const char *text);
void queue_toggle_mark(struct queue *queue);
void queue_clear_marks(struct queue *queue);
/* NULL when there is none, or only a placeholder. */
struct request *queue_selected(const struct queue *queue);
