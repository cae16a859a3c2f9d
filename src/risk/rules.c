/* Matching a call against the rows of its tool. README.md describes the patterns. */
#include "risk/call.h"
#include "risk/files.h"

/* Placeholders that take the rest of the line as another command's. */
static const char handing_over[] = "<command>|<shell>|<remote>|<contained>|<script>|<run-package>";

struct fit {
	size_t used;             /* operands that the pattern's words took */
	size_t limit;            /* the words from here on are not this tool's */
	const char *placeholder; /* or NULL */
};

static const char *next_term(const char *term)
{
	term = strchr(term, ' ');
	return term ? term + 1 : NULL;
}

static bool term_is(const char *term, const char *choices)
{
	return term && match_bytes(choices, term, strcspn(term, " "));
}

static bool operand_matches(struct rater *rater, const struct call *call, size_t index,
			    const char *term)
{
	const char *text = call->operands.items[index].text;
	return match(term,
		     call->tool->flags & TOOL_ANY_CASE ? arena_lower(&rater->arena, text) : text);
}

static bool condition_holds(struct rater *rater, const struct call *call, const char *term,
			    struct fit fit)
{
	if (*term == '&') {
		for (size_t i = 0; i < call->options.count && rater_spend(rater, 8); i++) {
			const struct option *option = &call->options.items[i];
			if (option->place < fit.limit && !match(term + 1, option->name)) {
				return false;
			}
		}
		return true;
	}
	if (*term == '-') {
		const struct option *option = option_find(call, term);
		return option && option->place < fit.limit;
	}
	for (size_t i = fit.used; i < call->operands.count && rater_spend(rater, 1); i++) {
		if (operand_matches(rater, call, i, term + 1)) {
			return true;
		}
	}
	return false;
}

static bool fits(struct rater *rater, const struct call *call, const struct rule *rule,
		 struct fit *fit)
{
	const char *first = str_empty(rule->pattern) ? NULL : rule->pattern;
	*fit = (struct fit){.limit = call->words.count};
	for (const char *term = first; term; term = next_term(term)) {
		bool more = fit->used < call->operands.count;
		if (*term == '<') {
			fit->placeholder = term;
		} else if (*term == '$' ? more
					: !is_among(*term, "-!~&") &&
						  !(more && operand_matches(rater, call,
									    fit->used++, term))) {
			return false;
		}
	}
	if (term_is(fit->placeholder, handing_over)) {
		if (fit->used == call->operands.count) {
			return false;
		}
		fit->limit = call->places[fit->used];
	} else if (rule->as && fit->used > 0) {
		fit->limit = call->places[fit->used - 1];
	}
	for (const char *term = first; term; term = next_term(term)) {
		bool negated = *term == '!';
		if (is_among(*term, "-!~&") &&
		    condition_holds(rater, call, term + negated, *fit) == negated) {
			return false;
		}
	}
	return true;
}

static bool asks_for_help(const struct call *call)
{
	const struct option *option = option_find(call, "--help|-help|-h");
	if (option && option->role == ROLE_NONE &&
	    (option->name[2] || option->place + 1 == call->words.count)) {
		return true;
	}
	if (call->operands.count == 0) {
		return call->words.count == 2 && option_find(call, "-v|-V|-version|--version");
	}
	return call->places[0] == 1 &&
	       (match("help", call->operands.items[0].text) ||
		(match("version", call->operands.items[0].text) && call->operands.count == 1));
}

/* The last word counts, so every mention has to say yes. */
static bool is_dry_run(const struct call *call)
{
	bool dry = false;
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (match("--dry-run|--dryrun|-dry-run", option->name)) {
			/* npm takes a `false` that follows as the value. */
			bool denied = option->place + 1 < call->words.count &&
				      match("false", call->words.items[option->place + 1].text);
			dry = option->value.text ? match("true|client|server", option->value.text)
						 : !denied;
			if (!dry) {
				return false;
			}
		} else if (match("--no-dry-run|--no-dryrun", option->name)) {
			return false;
		}
	}
	return dry;
}

/* Moves the words that the pattern took from the operands to the label. */
static void consume(struct rater *rater, struct call *call, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const char *text = call->operands.items[i].text;
		call->label = arena_join(&rater->arena, call->label, " ", text);
	}
	call->operands = values_from(call->operands, count);
	call->places += count;
}

static void apply(struct rater *rater, struct call *call, const struct rule *rule, struct fit fit)
{
	bool own = !rule->as && !term_is(fit.placeholder, handing_over) &&
		   !term_is(fit.placeholder, "<task>");
	if ((call->tool->flags & TOOL_HELP) && (own || call->words.count == 2) &&
	    asks_for_help(call)) {
		call_note(rater, call, E_HELP);
		return;
	}
	options_apply(rater, call, fit.limit);
	if (own && (call->tool->flags & TOOL_DRY_RUN) && is_dry_run(call) &&
	    !(rule->effect && (effect_row(rule->effect)->flags & EFFECT_REVEALS))) {
		call_note(rater, call, E_DRY_RUN);
		project_check_origin(rater, call->tool->runs, call->span);
		return;
	}
	struct values rest = fit.used > 0 ? call_words_from(call, fit.used - 1) : call->words;
	consume(rater, call, fit.used);
	if (fit.placeholder) {
		operands_apply(rater, call, fit.placeholder);
	}
	if (rule->as) {
		call_as(rater, call, rule->as, rest);
	} else if (rule->rate) {
		rule->rate(rater, call);
	} else if (rule->effect == E_NONE && !fit.placeholder) {
		call_unrecognised(rater, call);
	}
	call_note(rater, call, rule->effect);
}

/* After an unknown option, the first operand may be its value, and the second the subcommand. */
static void check_shifted(struct rater *rater, const struct call *call)
{
	const struct option *before = NULL;
	for (size_t i = 0; call->operands.count > 1 && i < call->options.count; i++) {
		before = call->options.items[i].place + 1 == call->places[0]
				 ? &call->options.items[i]
				 : before;
	}
	if (!before || before->value.text || before->name[1] != '-' ||
	    (call->tool->flags & TOOL_STOPS)) {
		return;
	}
	struct call shifted = *call;
	shifted.operands = values_from(call->operands, 1);
	shifted.places++;
	struct fit fit;
	for (const struct rule *rule = call->tool->rules; rule && rule->pattern; rule++) {
		if (is_letter(rule->pattern[0]) && fits(rater, &shifted, rule, &fit)) {
			if (rule->effect && effect_row(rule->effect)->level >= RISK_HIGH &&
			    !is_dry_run(call)) {
				note(rater, rule->effect, call->label, call->span);
			}
			return;
		}
	}
}

/* A tool that is taken to build or read may have a subcommand that ships, or print a secret. */
static void check_unlisted(struct rater *rater, struct call *call)
{
	enum effect effect = call->tool->effect;
	if (call->tool->operands && !term_is(call->tool->operands, "<source>")) {
		return;
	}
	if (effect == E_READS || effect == E_GENERATES) {
		operands_apply(rater, call, "<secret>");
	}
	bool builds = effect == E_BUILDS || effect == E_SERVES || effect == E_GENERATES ||
		      effect == E_INSTALLS;
	for (size_t i = 0; builds && i < MIN(call->operands.count, 2); i++) {
		const struct value *word = &call->operands.items[i];
		/* After an option, it is more likely the name of a folder. */
		if (call->places[i] == i + 1 &&
		    match("deploy|deploy:*|*-deploy|publish|unpublish|upload|push|destroy",
			  word->text) &&
		    !is_dry_run(call) && !asks_for_help(call)) {
			note_value(rater, E_SOUNDS_DANGEROUS, word);
		}
	}
}

void rules_apply(struct rater *rater, struct call *call)
{
	struct fit fit;
	check_shifted(rater, call);
	for (const struct rule *rule = call->tool->rules; rule && rule->pattern; rule++) {
		if (fits(rater, call, rule, &fit)) {
			apply(rater, call, rule, fit);
			return;
		}
	}
	check_unlisted(rater, call);
	struct rule otherwise = {call->tool->operands, .effect = call->tool->effect};
	if (!fits(rater, call, &otherwise, &fit)) {
		otherwise = (struct rule){0};
		fit = (struct fit){.limit = call->words.count};
	}
	apply(rater, call, &otherwise, fit);
}
