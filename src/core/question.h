/* Questions as the host asks them, and answers as it must get them. */
#pragma once

#include "base/json.h"

enum question_intent {
	INTENT_NONE,
	INTENT_PLAN,     /* `approve_label` accepts the plan in `detail` */
	INTENT_APPROVAL, /* exactly one label, and no free text */
};

struct option_text {
	char *label;
	char *description;
};

/* Ids and labels may be empty or repeat, so both go by index. `id` and `text` are never NULL. */
struct question {
	char *id;
	char *header;
	char *text;
	char *detail; /* Markdown */
	struct option_text *options;
	size_t option_count;
	bool multiple;
	enum question_intent intent;
	char *approve_label;
	char *reject_label;
	char *subject;
};

struct questions {
	struct question *items;
	size_t count;
	size_t capacity;
};

/* No label and no text skips the question. */
struct answer {
	struct strlist selected;
	char *custom;
};

/* One for each question, in order. */
struct answers {
	struct answer *items;
	size_t count;
	size_t capacity;
};

/* False, with nothing to free, when `array` is not a list of questions. */
bool questions_parse(const cJSON *array, struct questions *questions);
void questions_finish(struct questions *questions);

/* Appends the answer that a command line gives: a label, a JSON array of labels, text, or "". */
bool answers_add_text(struct answers *answers, const struct question *question, const char *text,
		      struct error *error);
/* The checks that old hosts make and new hosts leave to us. */
bool answers_check(const struct answers *answers, const struct questions *questions,
		   struct error *error);
/* The `answers` array of both protocols. */
cJSON *answers_to_json(const struct answers *answers, const struct questions *questions);
/* A new line of text for the ledger. */
char *answers_text(const struct answers *answers);
void answers_finish(struct answers *answers);
