#include "core/question.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/text.h"

static void read_intent(const cJSON *intent, struct question *question)
{
	const char *kind = json_string(intent, "kind");
	const char *approve = json_string(intent, "approve");
	const char *reject = json_string(intent, "reject");
	if (approve != NULL && str_equal(kind, "plan-review")) {
		question->intent = INTENT_PLAN;
	} else if (approve != NULL && reject != NULL && str_equal(kind, "approval")) {
		question->intent = INTENT_APPROVAL;
	} else {
		return;
	}
	question->approve_label = xstrdup(approve);
	question->reject_label = xstrdup(reject);
	question->subject = xstrdup(json_string(json_get(intent, "subject"), "name"));
}

static struct question read_question(const cJSON *item)
{
	struct question question = {
		.id = xstrdup(json_string(item, "id")),
		.header = xstrdup(json_string(item, "header")),
		.text = xstrdup(json_string(item, "question")),
		.detail = xstrdup(json_string(item, "detail")),
		.multiple = json_true(item, "multiSelect"),
	};
	const cJSON *options = json_array(item, "options");
	question.options = xcalloc((size_t)cJSON_GetArraySize(options), sizeof(*question.options));
	for (const cJSON *option = options == NULL ? NULL : options->child; option != NULL;
	     option = option->next) {
		if (json_string(option, "label") != NULL) {
			question.options[question.option_count++] = (struct option_text){
				.label = xstrdup(json_string(option, "label")),
				.description = xstrdup(json_string(option, "description")),
			};
		}
	}
	read_intent(json_get(item, "intent"), &question);
	return question;
}

bool questions_parse(const cJSON *array, struct questions *questions)
{
	*questions = (struct questions){0};
	for (const cJSON *item = array != NULL && cJSON_IsArray(array) ? array->child : NULL;
	     item != NULL; item = item->next) {
		if (json_string(item, "id") == NULL || json_string(item, "question") == NULL) {
			questions_finish(questions);
			return false;
		}
		LIST_PUSH(questions, read_question(item));
	}
	return questions->count > 0;
}

void questions_finish(struct questions *questions)
{
	for (size_t i = 0; i < questions->count; i++) {
		struct question *question = &questions->items[i];
		for (size_t j = 0; j < question->option_count; j++) {
			free(question->options[j].label);
			free(question->options[j].description);
		}
		free(question->options);
		free(question->id);
		free(question->header);
		free(question->text);
		free(question->detail);
		free(question->approve_label);
		free(question->reject_label);
		free(question->subject);
	}
	free(questions->items);
	*questions = (struct questions){0};
}

static bool offers(const struct question *question, const char *label)
{
	for (size_t i = 0; i < question->option_count; i++) {
		if (str_equal(question->options[i].label, label)) {
			return true;
		}
	}
	return label != NULL && (str_equal(question->approve_label, label) ||
				 str_equal(question->reject_label, label));
}

bool answers_add_text(struct answers *answers, const struct question *question, const char *text,
		      struct error *error)
{
	struct answer answer = {0};
	bool ok = true;
	cJSON *list = question->option_count > 0 ? json_parse(text, strlen(text), NULL) : NULL;
	if (text[0] != '\0' && offers(question, text)) {
		strlist_add(&answer.selected, text);
	} else if (list != NULL && cJSON_IsArray(list)) {
		for (const cJSON *item = list->child; ok && item != NULL; item = item->next) {
			ok = cJSON_IsString(item);
			strlist_add(&answer.selected, cJSON_GetStringValue(item));
		}
	} else if (!text_is_blank(text)) {
		answer.custom = xstrdup(text);
	}
	cJSON_Delete(list);
	if (!ok) {
		strlist_finish(&answer.selected);
		return error_set(error, ERROR_USAGE,
				 tr("%s is not a list of labels; write it like [\"a\",\"b\"]"),
				 text);
	}
	LIST_PUSH(answers, answer);
	return true;
}

static bool refuse_label(const struct question *question, const char *label, struct error *error)
{
	struct buf labels = {0};
	for (size_t i = 0; i < question->option_count; i++) {
		buf_printf(&labels, "%s\"%s\"", i > 0 ? ", " : "", question->options[i].label);
	}
	error_set(error, ERROR_USAGE, tr("\"%s\" is not an option; choose from %s"), label,
		  buf_str(&labels));
	buf_finish(&labels);
	return false;
}

static bool check_answer(const struct answer *answer, const struct question *question,
			 struct error *error)
{
	const struct strlist *selected = &answer->selected;
	for (size_t i = 0; i < selected->count; i++) {
		const struct strlist earlier = {.items = selected->items, .count = i};
		if (!offers(question, selected->items[i])) {
			return refuse_label(question, selected->items[i], error);
		}
		if (strlist_has(&earlier, selected->items[i])) {
			return error_set(error, ERROR_USAGE,
					 tr("\"%s\" is chosen twice; give it once"),
					 selected->items[i]);
		}
	}
	const bool has_text = !text_is_blank(answer->custom);
	if (question->intent == INTENT_APPROVAL && (has_text || selected->count != 1)) {
		return refuse_label(question, str_or(answer->custom, ""), error);
	}
	if (!question->multiple && selected->count + has_text > 1) {
		return error_set(error, ERROR_USAGE,
				 tr("\"%s\" takes one answer; give one label, or text"),
				 question->text);
	}
	return true;
}

bool answers_check(const struct answers *answers, const struct questions *questions,
		   struct error *error)
{
	if (answers->count != questions->count) {
		return error_set(
			error, ERROR_USAGE,
			tr("%zu answer(s) for %zu question(s); give one for each, '' to skip"),
			answers->count, questions->count);
	}
	for (size_t i = 0; i < answers->count; i++) {
		if (!check_answer(&answers->items[i], &questions->items[i], error)) {
			return false;
		}
	}
	return true;
}

cJSON *answers_to_json(const struct answers *answers, const struct questions *questions)
{
	cJSON *array = cJSON_CreateArray();
	for (size_t i = 0; i < answers->count; i++) {
		cJSON *item = cJSON_CreateObject();
		json_add_string(item, "id", questions->items[i].id);
		cJSON_AddItemToObject(item, "selected",
				      json_from_strlist(&answers->items[i].selected));
		/* Even an empty `custom` would turn the approval of a plan into feedback. */
		if (!text_is_blank(answers->items[i].custom)) {
			json_add_string(item, "custom", answers->items[i].custom);
		}
		cJSON_AddItemToArray(array, item);
	}
	return array;
}

char *answers_text(const struct answers *answers)
{
	struct buf out = {0};
	for (size_t i = 0; i < answers->count; i++) {
		const struct answer *answer = &answers->items[i];
		buf_add_str(&out, i > 0 ? "; " : "");
		for (size_t j = 0; j < answer->selected.count; j++) {
			buf_printf(&out, "%s%s", j > 0 ? ", " : "", answer->selected.items[j]);
		}
		if (!text_is_blank(answer->custom)) {
			buf_printf(&out, "%s%s", answer->selected.count > 0 ? ", " : "",
				   answer->custom);
		} else if (answer->selected.count == 0) {
			buf_add_str(&out, "(skipped)");
		}
	}
	return buf_take(&out);
}

void answers_finish(struct answers *answers)
{
	for (size_t i = 0; i < answers->count; i++) {
		strlist_finish(&answers->items[i].selected);
		free(answers->items[i].custom);
	}
	free(answers->items);
	*answers = (struct answers){0};
}
