/* Clients of forges, buckets, clusters and terminals. */
#include "risk/programs/programs.h"
#include "risk/walk.h"

/* `gh api` posts as soon as it is given a field. */
void rate_forge_api(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	const struct value *given = option_value(call, "-X|--method");
	const char *method = given ? arena_lower(&rater->arena, given->text) : NULL;
	bool query =
		call->operands.count > 0 && strcmp(call->operands.items[0].text, "graphql") == 0;
	bool has_fields = option_find(call, "-f|-F|--field|--raw-field|--input");
	for (size_t i = 0; i < call->options.count; i++) {
		const struct value *value = &call->options.items[i].value;
		const char *file = value->text ? strstr(value->text, "=@") : NULL;
		if (file) {
			struct value path = value_from(value, file + 2);
			call_read(rater, call, &path);
		}
		query &= !file && !option_is(call, &call->options.items[i], "--input") &&
			 (!value->text ||
			  (value_is_known(value) && !strstr(value->text, "mutation")));
	}
	bool reads = query || (method ? match("get|head", method) : !has_fields);
	call_note(rater, call,
		  match("delete", method) ? E_REMOTE_DELETE
		  : reads                 ? E_QUERIES
					  : E_REMOTE_CHANGE);
}

void rate_forge_post(struct rater *rater, struct call *call)
{
	if (option_find(call, "-F")) {
		operands_apply(rater, call, "<read>");
	}
	call_note(rater, call, E_FORGE_POST);
}

static bool is_bucket(const struct value *path)
{
	return strchr(path->text, ':') || path->known == 0;
}

void rate_bucket_copy(struct rater *rater, struct call *call)
{
	if (call->operands.count < 2) {
		call_unrecognised(rater, call);
		return;
	}
	const struct value *destination = &call->operands.items[--call->operands.count];
	operands_apply(rater, call, "<read>");
	bool downloads = !is_bucket(destination);
	if (downloads && strcmp(destination->text, "-") != 0) {
		files_write(rater, destination);
		files_remember(rater, destination,
			       (struct stream){true, .taint = call->output.taint | TAINT_DOWNLOAD},
			       false);
	}
	call_note(rater, call,
		  option_find(call, "--delete*") ? E_MIRRORS
		  : downloads                    ? E_DOWNLOADS
						 : E_UPLOADS);
}

/* Whether a template or list of columns asks only for names and their like. */
static bool selects_metadata(const char *fields)
{
	bool found = false;
	for (const char *at = strchr(fields, '.'); at; at = strchr(at + 1, '.')) {
		size_t len = name_length(at + 1);
		bool leaf = match_bytes("name|namespace|type|creationTimestamp", at + 1, len);
		bool parent =
			match_bytes("items|metadata", at + 1, len) && is_among(at[1 + len], ".[");
		if (!leaf && !parent) {
			return false;
		}
		found |= leaf;
	}
	return found && !strstr(fields, "{@}");
}

/* `kubectl get secrets` lists names, unless it is asked for the objects themselves. */
void rate_secret_listing(struct rater *rater, struct call *call)
{
	const struct value *format = option_value(call, "-o|--output");
	const struct value *template = option_value(call, "--template");
	const char *fields = template ? template->text : format ? format->text : "name";
	bool whole = !match("name|wide", fields) && !selects_metadata(fields);
	call_note(rater, call, whole ? E_SHOWS_SECRET : E_QUERIES);
}

/* Settings are looked at every day, but a search through them may be one for a password. */
void rate_settings_listing(struct rater *rater, struct call *call)
{
	call->output.taint |= TAINT_TYPED;
	call_note(rater, call, E_INSPECTS);
}

/* Terraform only reads the files, while the wrappers that share its rows run hooks from them. */
void rate_terraform_validate(struct rater *rater, struct call *call)
{
	call_note(rater, call, match("terraform?*|tofu?*", call->label) ? E_READS : E_CHECKS);
}

/* A format may hold #(command). */
void rate_tmux_format(struct rater *rater, struct call *call)
{
	bool runs = strstr(values_join(rater, call->words).text, "#(");
	call_note(rater, call, runs ? E_COMPUTED_CODE : E_INSPECTS);
}

void rate_detached_only(struct rater *rater, struct call *call)
{
	note_background(rater, call->span);
}

/* Keys typed into another terminal: probably a command, for a shell that cannot be seen. */
void rate_keystrokes(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		if (strchr(call->operands.items[i].text, ' ')) {
			call_shell(rater, call, &call->operands.items[i]);
		}
	}
	call_note(rater, call, E_INTERACTIVE);
}

/* A name that is looked up can carry data out. */
void rate_probe(struct rater *rater, struct call *call)
{
	call_note(rater, call, call->output.taint & TAINT_SECRET ? E_SENDS_SECRET : E_PROBES);
}

void rate_ping(struct rater *rater, struct call *call)
{
	bool floods = option_find(call, "-f|--flood|-i=0|-i=0.0|-i=0.00*|-i=.00*|-l=???*");
	call_note(rater, call, floods ? E_SCANS : E_NONE);
	rate_probe(rater, call);
}

void rate_tls_probe(struct rater *rater, struct call *call)
{
	bool silent = !call->input.open || match("|?", call->input.content.text);
	call_note(rater, call, silent ? E_QUERIES : E_CONNECTS);
}
