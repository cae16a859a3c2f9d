/* The project's own functions and those of clients, of which only the names are known. */
#include "risk/inline/code.h"
#include "risk/walk.h"

/* A call whose result is not used is made for what it does. */
static bool is_statement(struct token *name)
{
	const struct token *before = name->operand_start - 1;
	const struct token *after = token_after(name + 1);
	before -= is_word(before, "await");
	before -= is_word(before, "new");
	/* So is each call in a list that is built only to be dropped. */
	if (is_mark(before, "[") && before[-1].kind == TOKEN_BREAK && is_word(after, "for")) {
		return true;
	}
	return (before->kind == TOKEN_BREAK || is_mark(before, "{") || is_mark(before, ")") ||
		is_mark(before, "=>") || (is_mark(before, ":") && !before->parent)) &&
	       (after->kind == TOKEN_BREAK || is_mark(after, "}") ||
		is_word(after + 1, "then|catch|finally"));
}

/* Whether a function is the code's own, or a method is that of a literal, a set or a map. */
static bool is_homemade(struct code *code, const struct token *root, const struct token *name)
{
	if (root->kind != TOKEN_NAME) {
		return root->kind != TOKEN_MARK && name == root + 2;
	}
	const struct binding *binding = binding_next(code, root->text, NULL);
	if (!binding || binding->kind == BOUND_MODULE) {
		return false;
	}
	const struct token *value = binding->kind == BOUND_VALUE ? binding->value.start : NULL;
	if (name == root) {
		return !value || is_mark(token_after(binding->value.start), "=>");
	}
	return value && name == root + 2 &&
	       (value->kind == TOKEN_LITERAL || is_mark(value, "[") || is_mark(value, "{") ||
		is_word(value + is_word(value, "new"), "Set|Map|RegExp|set|dict|list|Counter"));
}

static void rate_unlisted_call(struct code *code, struct token *name)
{
	struct token *root = name->operand_start;
	struct token *last = root;
	const char *qualified = root->kind == TOKEN_NAME ? qualified_name(code, &last) : NULL;
	enum power power = qualified ? power_of_name(code, qualified) : POWER_FOREIGN;
	if ((power != POWER_FOREIGN && power != POWER_CONNECTS && last >= name) ||
	    is_homemade(code, root, name) ||
	    is_word(name, "append|extend|forEach|sort|then|catch|require|import|write_text|keys|"
			  "drop_duplicates") ||
	    (is_word(name, "write") && is_open_file(code, name))) {
		return;
	}
	const char *wording = last == name && qualified ? strrchr(qualified, '.') : NULL;
	wording = wording ? wording + 1 : name->text;
	enum effect effect = effect_of_wording(wording);
	/* Tables and trees have these too. */
	if (is_word(name, "delete|drop|prune") && !is_statement(name) && !is_mark(name + 2, ")") &&
	    !code->uses[POWER_CONNECTS]) {
		effect = E_INLINE_CODE;
	}
	code->uses[POWER_SENDS] |= code->uses[POWER_CONNECTS] &&
				   match("post|put|patch|send*|stor*|upload*|put_object", wording);
	note(code->rater, effect == E_SOUNDS_DANGEROUS ? effect : E_NONE, wording,
	     code->source->span);
	code->uses[POWER_SPAWNS] |=
		match("bash|shell|system|run_command|run_shell|exec_command", wording);
	code->uses[POWER_UNCLEAR] |= effect != E_NONE || is_statement(name);
}

/* Such as `print(settings)` or `settings.dict()`, but not `settings.debug`. */
static bool takes_all_settings(struct code *code, struct token *at)
{
	struct token *last = at;
	const char *name = is_member(at) ? at->text : qualified_name(code, &last);
	return (match("settings|config|Config|*.settings|*.config|*.Config", name) && last == at &&
		!is_mark(at + 1, ".") && !is_mark(at + 1, "(")) ||
	       (is_word(at, "settings") && is_mark(at + 1, ".") && is_mark(at + 3, "("));
}

void foreign_rate(struct code *code, struct token *at)
{
	if (is_mark(at + 1, "(")) {
		rate_unlisted_call(code, at);
	} else if (is_member(at) || qualified_name(code, &(struct token *){at})) {
		/* A project's settings are where its secrets end up. */
		bool is_secret = is_secret_variable(at->text, strlen(at->text));
		note(code->rater, is_secret ? E_SHOWS_SECRET : E_NONE, at->text,
		     code->source->span);
		code->uses[POWER_UNCLEAR] |=
			match_word_in("secret|secrets|password|credentials", at->text) ||
			is_word(at, "database_ur?|*dsn|api_key|*_token") ||
			takes_all_settings(code, at);
	}
}
