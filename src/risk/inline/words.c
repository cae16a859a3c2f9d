/*
 * Perl, Ruby, PHP and the rest. A call needs no brackets there, so the code is harmless only when
 * every word is on a list. The other lists only give a danger its name.
 */
#include "risk/inline/code.h"

// clang-format off
static const char harmless_words[] =
	/* In most of them. */
	"if|unless|else|elsif|elseif|then|while|until|for|foreach|in|do|end|and|or|not|next|last|"
	"return|true|false|nil|null|print|printf|sprintf|format|exit|length|split|join|reverse|"
	"sort|keys|values|map|each|sum|max|min|abs|int|hex|oct|ord|chr|sqrt|log|exp|floor|ceil|"
	"round|rand|time|sleep|push|pop|shift|unshift|index|pack|unpack|count|uniq|first|JSON|_|F|"
	"x|"
	/* Perl */
	"my|our|local|use|strict|warnings|say|die|warn|eq|ne|lt|gt|le|ge|cmp|chomp|chop|lc|uc|"
	"ucfirst|lcfirst|substr|rindex|scalar|defined|undef|exists|grep|eof|pos|quotemeta|"
	"localtime|gmtime|strftime|BEGIN|END|STDIN|STDOUT|STDERR|decode_json|encode_json|Dumper|"
	/* Ruby */
	"puts|p|pp|gets|RUBY_*|Time|Date|Math|YAML|CSV|Base64|SecureRandom|Digest|SHA256|MD5|ARGF|"
	"now|today|to_?|to_sym|to_json|to_yaml|times|upcase|downcase|capitalize|gsub|sub|tr|size|"
	"read|readlines|lines|chars|bytes|strip|parse|generate|pretty_generate|load_file|"
	"safe_load*|inspect|class|each_*|with_index|flat_map|select|reject|find|reduce|inject|"
	"sort_by|group_by|min_by|max_by|tally|flatten|compact|zip|take|dig|scan|match|include|"
	"empty|any|all|key|start_with|end_with|ljust|rjust|uuid|hexdigest|*code64|iso8601|exist|"
	"basename|dirname|begin|rescue|abort|case|when|Hash|Array|String|Integer|Float|ParserError|"
	/* PHP */
	"echo|as|fn|function|array|isset|PHP_*|JSON_*|php|phpversion|php_ini_loaded_file|var_dump|"
	"var_export|print_r|strlen|strto*|str_re*|str_pad|str_contains|strpos|trim|implode|"
	"explode|json_??code|json_last_error*|base64_??code|bin2hex|random_bytes|md5|sha1|hash|"
	"date|password_hash|PASSWORD_*|number_format|preg_match*|in_array|array_keys|array_values|"
	"array_sum|array_merge|range|ini_get|extension_loaded|get_loaded_extensions|*_exists|"
	/* R, Julia and Lua */
	"c|cat|paste|paste0|mean|median|sd|summary|head|nrow|ncol|seq|sessionInfo|packageVersion|"
	"R|version|string|println|VERSION|versioninfo|_VERSION|math|pairs|ipairs|tostring|tonumber";
/* Ruby's, after a dot. */
static const char harmless_methods[] =
	"fetch|filter|filter_map|collect|detect|find_*|transform_*|values_at|fetch_values|has_key|"
	"slice|except|merge|invert|partition|none|one|nil|is_a|drop|take_while|drop_while|"
	"minmax|sample|shuffle|dump|pretty_inspect|tap|then|sum|to_set|chunk*|center|lstrip|rstrip|"
	"squeeze|succ|even|odd|zero|positive|negative|message|headers|with_object|tally_by";
static const char harmless_modules[] = "json|yaml|csv|set|time|date|base64|digest|securerandom|pp";
/* The same work as these tools' commands in other languages. */
static const char project_words[] =
	"devtools|testthat|lintr|styler|roxygen2|renv|test|test_dir|test_file|check|document|"
	"load_all|lint*|style_pkg|roxygenise|restore|using|Pkg|instantiate|precompile|status|"
	"resolve";

static const struct {
	const char *words;
	enum power power;
} dangers[] = {
	{"unlink|rmdir|rmtree|remove_tree|rm|rm_r|rm_rf|rm_f|remove|remove_dir|remove_entry*|"
	 "truncate|delete", POWER_DELETES},
	{"system|system2|exec|popen*|spawn|qx|shell|shell_exec|passthru|proc_open|pcntl_exec|"
	 "execute|"
	 "Open3|PTY|run|cmd|bash", POWER_SPAWNS},
	{"chmod*|chown*|rename|move|mv|symlink", POWER_CHANGES},
	{"kill|posix_kill", POWER_KILLS},
	{"eval|instance_eval|source|include_string", POWER_EVALUATES},
	{"decode_base64|decode64|base64_decode|gzinflate", POWER_DECODES},
	{"socket|Socket|TCPSocket|fsockopen|stream_socket_client|HTTP|LWP|URI|curl_init|download|"
	 "url|PDO|mysqli*|DBI", POWER_CONNECTS},
	{"write|binwrite|file_put_contents|writeLines", POWER_WRITES},
};
// clang-format on

static bool is_variable(struct code *code, struct token *name)
{
	const struct token *bar = name - 1;
	while ((bar->kind == TOKEN_NAME || is_mark(bar, ",") || is_mark(bar, "(") ||
		is_mark(bar, ")")) &&
	       rater_spend(code->rater, 2)) {
		bar--;
	}
	bool parameter = is_mark(bar, "|") && (is_mark(bar - 1, "{") || is_word(bar - 1, "do"));
	if (is_member(name) || is_upper(name->text[0]) || is_mark(name + 1, "(") ||
	    name[1].kind == TOKEN_STRING) {
		return false;
	}
	if (parameter ||
	    (is_mark(name - 1, "=>") && name[1].kind == TOKEN_BREAK &&
	     is_word(name - 2, "rescue|*Error")) ||
	    (is_mark(name + 1, "=") && !is_mark(name->parent, "("))) {
		binding_add(code, name, (struct binding){0});
	}
	return binding_next(code, name->text, NULL) != NULL;
}

/* Perl's `$seen{word}` and `word => 1`, and Ruby's `{word: 1}`. */
static bool is_hash_key(const struct token *name)
{
	return is_mark(name + 1, "=>") ||
	       (is_mark(name + 1, ":") && is_mark(name->parent, "{") &&
		(name - 1 == name->parent || is_mark(name - 1, ",")) &&
		name[2].kind != TOKEN_NAME) ||
	       (is_mark(name - 1, "{") && is_mark(name + 1, "}") &&
		(name[-2].text[0] == '$' || is_mark(name - 2, "->")));
}

/* R's `rm(x)` forgets a variable, and Julia's deletes a file. Only R assigns with an arrow. */
static bool forgets_variable(struct code *code, const struct token *name)
{
	return is_word(name, "rm") && !is_member(name) && is_mark(name + 1, "(") &&
	       name[2].kind == TOKEN_NAME && is_mark(name + 3, ")") &&
	       rater_spend(code->rater, strlen(code->source->text)) &&
	       strstr(code->source->text,
		      arena_join(&code->rater->arena, name[2].text, " <- ", ""));
}

/* Words that are harmless only in one use. */
static bool is_harmless_here(struct code *code, const struct token *name)
{
	return (is_word(name, "File") &&
		is_word(name + 2, "read|readlines|foreach|exist|basename|size")) ||
	       (is_word(name, "require") && name[1].kind == TOKEN_STRING &&
		match(harmless_modules, name[1].text)) ||
	       (is_member(name) && is_word(name, harmless_methods)) ||
	       (is_member(name) && is_word(name, "load") && is_word(name - 2, "JSON")) ||
	       (is_word(name, "symbolize_names|headers|aliases|chomp") && is_mark(name + 1, ":")) ||
	       (is_mark(name - 1, ":") && is_mark(name - 2, "[") && name[-3].kind == TOKEN_NAME &&
		is_mark(name + 1, "]") && binding_next(code, name[-3].text, NULL)) ||
	       (is_word(name, "ARGV") && is_mark(name + 1, "[") && is_mark(name + 4, ")")) ||
	       (is_word(name, "delete") && name[1].text[0] == '$') ||
	       forgets_variable(code, name) ||
	       (is_word(name, "close") && is_word(name + 1, "ARGV")) ||
	       (is_word(name, "ARGV") && is_word(name - 1, "close")) ||
	       (is_word(name, "file_get_contents|array_map") && name[2].kind == TOKEN_STRING &&
		!is_mark(name + 3, ".") &&
		(is_word(name, "array_map") ? match(harmless_words, name[2].text)
					    : !strchr(name[2].text, ':')));
}

static void rate_environment(struct code *code, const struct token *name)
{
	const struct token *key = name + 2 + (is_word(name + 2, "fetch") ? 2 : 0);
	bool keyed = key[-1].partner && key[-1].partner > key;
	if (keyed && key->kind != TOKEN_STRING && !is_hash_key(key)) {
		code->uses[POWER_UNCLEAR] = true;
	} else {
		environment_rate(code, keyed ? key->text : NULL);
	}
}

static void name_danger(struct code *code, const char *word)
{
	for (size_t i = 0; i < ARRAY_LEN(dangers); i++) {
		code->uses[dangers[i].power] |= match(dangers[i].words, word);
	}
}

static void rate_word(struct code *code, struct token *name)
{
	if (is_word(name, "ENV|getenv")) {
		rate_environment(code, name);
	} else if (!is_hash_key(name) && !is_harmless_here(code, name)) {
		name_danger(code, name->text);
		bool is_project = is_word(name, project_words);
		/* In PHP, `include` runs a file. */
		bool listed = is_word(name, harmless_words) &&
			      (is_member(name) || !is_word(name, "include|load_file"));
		code->uses[POWER_FOREIGN] |= is_project;
		code->uses[POWER_UNCLEAR] |= !is_project && !listed && !is_variable(code, name);
		if (is_word(name, "*_all|drop*|destroy*|flush*") &&
		    effect_of_wording(name->text) == E_SOUNDS_DANGEROUS) {
			note(code->rater, E_SOUNDS_DANGEROUS, name->text, code->source->span);
		}
	}
}

/* Strings and patterns can hold code, and variables of the environment. */
static void rate_text(struct code *code, const struct token *token)
{
	const char *text = token->text;
	for (const char *at = text; (at = strstr(at, "$ENV{")); at++) {
		const char *key = at + strlen("$ENV{");
		environment_rate(code, name_length(key) > 0 ? arena_text(&code->rater->arena, key,
									 name_length(key))
							    : NULL);
	}
	for (const char *at = text; (at = strstr(at, "${")); at++) {
		code->uses[POWER_UNCLEAR] |=
			at[2 + name_length(at + 2) + strspn(at + 2, "0123456789")] != '}';
	}
	code->uses[POWER_UNCLEAR] |= match("*@{*|*#{*|*(?{*|*(??{*|*{$*(*", text);
	/* To open such a name runs it. */
	code->uses[POWER_UNCLEAR] |=
		token->kind == TOKEN_STRING &&
		((*text == '|' && text[1] &&
		  (is_word(token - 1, "read*|foreach") || is_word(token - 2, "read*|foreach"))));
	/* PHP calls a function by its name in a string. */
	if (token->kind == TOKEN_STRING && is_word(token - 2, "array_*|call_user_func*")) {
		name_danger(code, text);
	}
}

static void rate_other_token(struct code *code, struct token *at)
{
	if (match("$ENV|%ENV|$_ENV|$_SERVER", at->text) && at->kind == TOKEN_LITERAL) {
		rate_environment(code, at);
	} else if (at->kind != TOKEN_MARK) {
		rate_text(code, at);
	}
	bool is_value = at->kind == TOKEN_STRING || is_mark(at, "]") || is_mark(at, ")") ||
			is_mark(at, "->") || (at->kind == TOKEN_LITERAL && at->text[0] == '$');
	/* Ruby's %x(...) and %w(...) quote what follows. */
	bool quotes = at->kind == TOKEN_LITERAL && match("%x|%w|%W|%q|%Q|%r|%i|%s", at->text) &&
		      at[1].kind == TOKEN_MARK && !is_among(at[1].text[0], ")},=");
	code->uses[POWER_SPAWNS] |= quotes && at->text[1] == 'x';
	code->uses[POWER_UNCLEAR] |=
		quotes || (is_value && is_mark(at + 1, "(")) ||
		(at->kind == TOKEN_LITERAL && match("@ARGV|$", at->text)) ||
		(str_equal(at->text, "$ARGV") && is_mark(token_after(at + 1), "=")) ||
		(is_mark(at, "&") && at[1].text[0] == '$') || is_mark(at, "#") ||
		/* awk's redirections, and quoting that the tokens do not follow. */
		(at->kind == TOKEN_MARK && match(">|<|%", at->text) &&
		 at[1].kind == TOKEN_STRING) ||
		(is_mark(at, "|") && at[1].kind == TOKEN_STRING && at[-1].kind != TOKEN_NAME);
}

void words_rate(struct code *code)
{
	for (struct token *at = code->tokens.start;
	     at < code->tokens.end && rater_spend(code->rater, 40); at++) {
		if (at->kind == TOKEN_NAME) {
			rate_word(code, at);
		} else {
			rate_other_token(code, at);
		}
	}
	code->reads_unseen = true;
}
