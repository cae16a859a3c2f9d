#include "core/entry.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Takes `text`. */
static char *cut(char *text)
{
	if (text == NULL || text[text_prefix_bytes(text, ENTRY_FIELD_BYTES)] == '\0') {
		return text;
	}
	const size_t kept = text_prefix_bytes(text, ENTRY_FIELD_BYTES);
	char *shorter =
		xasprintf("%.*s… [%zu more bytes not kept]", (int)kept, text, strlen(text) - kept);
	free(text);
	return shorter;
}

/* A new note for text that would hold up the loop if it were masked; else NULL. */
static char *omission(const char *text)
{
	const size_t len = text == NULL ? 0 : strlen(text);
	return len > ENTRY_MASKABLE_BYTES ? xasprintf("[%zu bytes not kept]", len) : NULL;
}

/* A secret that is labelled in one field may turn up bare in another. */
struct secrets {
	const struct masker *masker;
	struct strlist known;
};

struct strlist entry_secrets(const struct request *request, const struct masker *masker)
{
	const struct risk_context context = request_risk_context(request, masker->options, NULL);
	struct strlist known = {0};
	mask_learn(masker, request->user_message, ECHO_DISTINCT, &known);
	mask_learn_arguments(masker, request->arguments, &context, &known);
	const cJSON *answer = request->answers == NULL ? NULL : request->answers->child;
	for (size_t i = 0; answer != NULL && request->kind == KIND_QUESTION;
	     i++, answer = answer->next) {
		const struct question *question = &request->questions.items[i];
		mask_learn_answer(question->header, json_string(answer, "custom"), &known);
		mask_learn_answer(question->text, json_string(answer, "custom"), &known);
	}
	return known;
}

static char *masked(const struct secrets *secrets, const char *text)
{
	char *note = omission(text);
	return note != NULL ? note : cut(mask_text_knowing(secrets->masker, text, &secrets->known));
}

static cJSON *masked_arguments(const struct request *request, const struct secrets *secrets)
{
	const struct masker *masker = secrets->masker;
	if (request->arguments == NULL) {
		return NULL;
	}
	cJSON *bounded = cJSON_CreateObject();
	for (cJSON *item = request->arguments->child; item != NULL; item = item->next) {
		char *note = omission(cJSON_GetStringValue(item));
		if (note != NULL) {
			json_add_string(bounded, item->string, note);
		} else {
			cJSON_AddItemReferenceToObject(bounded, item->string, item);
		}
		free(note);
	}
	const struct risk_context context = request_risk_context(request, masker->options, NULL);
	cJSON *arguments = mask_arguments(masker, bounded, &context, &secrets->known);
	cJSON_Delete(bounded);
	return arguments;
}

static void describe_call(struct entry *entry, const struct request *request,
			  const struct secrets *secrets)
{
	cJSON *arguments = masked_arguments(request, secrets);
	entry->tool = masked(secrets, request->tool);
	/* A file's summary has none of its content, and its counts have to be the real ones. */
	entry->summary = call_file(request->tool, request->arguments) != NULL
				 ? masked(secrets, request->summary)
				 : call_summary(request->tool, arguments,
						request->host == NULL ? NULL : request->host->home);
	entry->arguments = arguments == NULL ? NULL : cut(json_print(arguments));
	cJSON_Delete(arguments);
	entry->justification = masked(secrets, str_or(request->justification, request->reason));
	entry->access = request->access;
	entry->risk = request->rating.level;
	entry->opaque = request->rating.opaque;
	entry->verdict = request_verdict(request);
	struct strlist reasons = request_reasons(request);
	for (size_t i = 0; i < reasons.count; i++) {
		LIST_PUSH(&entry->reasons, masked(secrets, reasons.items[i]));
	}
	strlist_finish(&reasons);
	entry->model = request->model;
	entry->model_name = masked(secrets, request->model_name);
	entry->model_reason = masked(secrets, request->model_reason);
}

static void describe_questions(struct entry *entry, const struct questions *questions,
			       const struct secrets *secrets)
{
	struct buf text = {0};
	for (size_t i = 0; i < questions->count; i++) {
		const struct question *question = &questions->items[i];
		buf_printf(&text, "%s%s", i > 0 ? "\n\n" : "", question->text);
		if (!str_empty(question->detail)) {
			buf_printf(&text, "\n\n%s", question->detail);
		}
		for (size_t j = 0; j < question->option_count; j++) {
			buf_printf(&text, "\n- %s", question->options[j].label);
		}
	}
	entry->summary = questions_summary(questions, secrets->masker, &secrets->known);
	entry->arguments = masked(secrets, text.data);
	buf_finish(&text);
}

struct entry *entry_from_request(const struct request *request, const struct masker *masker)
{
	struct secrets *secrets = &(struct secrets){masker, entry_secrets(request, masker)};
	struct entry *entry = xcalloc(1, sizeof(*entry));
	memcpy(entry->key, request->key, sizeof(entry->key));
	entry->kind = request->kind;
	if (request->host != NULL) {
		entry->host = xstrdup(request->host->key);
	}
	if (request->session != NULL) {
		entry->session = xstrdup(request->session->id);
		entry->title = masked(secrets, request->session->title);
		entry->cwd = masked(secrets, request->session->cwd);
	}
	if (request->kind == KIND_APPROVAL) {
		describe_call(entry, request, secrets);
	} else if (request->kind == KIND_SYSTEM) {
		entry->summary = masked(secrets, request->summary);
	} else {
		describe_questions(entry, &request->questions, secrets);
	}
	entry->user_message = masked(secrets, request->user_message);
	entry->hold = request->hold;
	entry->asked_at_ms = request->asked_at_ms;
	entry->settled_at_ms = request->settled_at_ms;
	entry->intended = request->intended;
	entry->outcome = request->outcome;
	entry->by = request->by;
	entry->note = masked(secrets, request->note);
	strlist_finish(&secrets->known);
	return entry;
}

struct short_id entry_id(const struct entry *entry)
{
	struct short_id id = {{0}};
	memcpy(id.text, entry->key, REQUEST_ID_CHARS);
	return id;
}

cJSON *entry_to_json(const struct entry *entry, bool history)
{
	const bool rated = entry->kind == KIND_APPROVAL;

	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "id", entry_id(entry).text);
	json_add_string(object, "kind", kind_name(entry->kind));
	json_add_string(object, "host", entry->host);
	json_add_string(object, "session", entry->session);
	json_add_string(object, "title", entry->title);
	json_add_string(object, "cwd", entry->cwd);
	json_add_string(object, "tool", entry->tool);
	json_add_string(object, "summary", entry->summary);
	json_add_string(object, "risk", rated ? risk_name(entry->risk) : NULL);
	json_add_string(object, "verdict", rated ? verdict_name(entry->verdict) : NULL);
	cJSON_AddItemToObject(object, "reasons", json_from_strlist(&entry->reasons));
	if (entry->model_reason != NULL) {
		json_add_string(object, "model", entry->model_name);
		json_add_string(object,
				entry->model == MODEL_FAILED ? "model_failure" : "model_reason",
				entry->model_reason);
	}
	json_add_string(object, "asked_at", timestamp_text(entry->asked_at_ms).text);
	if (history) {
		const bool settled = entry->settled_at_ms != 0;
		const struct time_text settled_at = timestamp_text(entry->settled_at_ms);
		json_add_string(object, "settled_at", settled ? settled_at.text : NULL);
		json_add_string(object, "outcome", outcome_name(entry->outcome));
		json_add_string(object, "by", decider_name(entry->by));
		json_add_string(object, "note", entry->note);
	}
	return object;
}

void entry_free(struct entry *entry)
{
	if (entry == NULL) {
		return;
	}
	char *const strings[] = {
		entry->host,         entry->session,    entry->title,        entry->cwd,
		entry->tool,         entry->summary,    entry->arguments,    entry->justification,
		entry->user_message, entry->model_name, entry->model_reason, entry->note,
	};
	for (size_t i = 0; i < ARRAY_LEN(strings); i++) {
		free(strings[i]);
	}
	strlist_finish(&entry->reasons);
	free(entry);
}
