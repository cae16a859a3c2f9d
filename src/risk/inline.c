/*
 * Inline Python, JavaScript and the like. Code is harmless only when all that it imports, calls
 * and takes from a powerful module is on a list. The other lists only give a danger its name.
 */
#include "risk/inline.h"

#include "risk/programs/programs.h"
#include "risk/walk.h"

static const char harmless_modules[] =
	"json|sys|os|re|math|time|datetime|random|string|collections|itertools|functools|"
	"textwrap|platform|pprint|csv|hashlib|base64|uuid|statistics|decimal|fractions|ast|yaml|"
	"tomllib|toml|pathlib|glob|struct|unicodedata|difflib|typing|sysconfig|site|secrets|"
	"calendar|xml|plistlib|html|heapq|bisect|enum|dataclasses|fs|path|util|crypto|url|assert|"
	"inspect|node:fs|node:path|node:os|node:util|node:crypto|*.json";
static const char keywords[] =
	"if|elif|else|for|while|in|not|and|or|is|return|with|assert|except|lambda|function|catch|"
	"switch|typeof|of|yield|unless|async|import|as";
static const char harmless_calls[] =
	"print|pprint|len|range|str|int|float|bool|list|dict|set|tuple|sorted|reversed|sum|min|"
	"max|abs|round|enumerate|zip|map|filter|any|all|repr|type|isinstance|hasattr|dir|hex|bin|"
	"ord|chr|pow|divmod|next|iter|bytes|format|open|exit|load|loads|dump|dumps|safe_load|"
	"safe_load_all|parse|get|items|keys|values|read|readline|readlines|read_text|read_bytes|"
	"strip|lstrip|rstrip|split|splitlines|join|lower|upper|title|startswith|endswith|replace|"
	"count|index|find|append|extend|add|update|pop|sort|encode|decode|match|search|findall|"
	"finditer|sub|group|groups|sqrt|floor|ceil|log|sin|cos|factorial|time|sleep|now|today|"
	"utcnow|isoformat|strftime|fromtimestamp|timedelta|random|randint|choice|uuid4|token_hex|"
	"token_urlsafe|md5|sha1|sha256|hexdigest|b64encode|b64decode|Counter|defaultdict|"
	"most_common|mean|median|reader|DictReader|Path|exists|is_file|is_dir|isfile|isdir|glob|"
	"rglob|iterdir|listdir|walk|getcwd|cwd|getsize|basename|dirname|abspath|home|expanduser|"
	"resolve|stat|cpu_count|getpid|python_version|platform|machine|get_paths|is_available|"
	"getsitepackages|require|error|warn|table|stringify|entries|forEach|reduce|slice|"
	"includes|indexOf|trim|toString|toFixed|toUpperCase|toLowerCase|startsWith|endsWith|"
	"padEnd|padStart|push|test|some|every|Number|String|Boolean|Date|Set|Map|parseInt|"
	"parseFloat|isArray|toISOString|readFileSync|existsSync|readdirSync|statSync|randomUUID|"
	"randomBytes|createHash|digest|from|on|cpus|arch|substring|repeat|concat|flat|has|"
	"timestamp|date|datetime|strptime|total_seconds|charCodeAt|codePointAt|fromCharCode|"
	"trunc|toLocaleString|getTime|isInteger|reverse|at|fill|findIndex|lastIndexOf|matchAll|"
	"replaceAll|trimStart|trimEnd|charAt|Array|Object|RegExp|URL|Error|encodeURIComponent|"
	"decodeURIComponent|btoa|atob|normalize|relative|extname|homedir|tmpdir|hostname|zfill|"
	"ljust|rjust|center|rsplit|partition|isdigit|isalpha|capitalize|setdefault|copy|insert|"
	"frozenset|callable|id|hash|oct|ascii|chain|product|combinations|permutations|groupby|"
	"dedent|fullmatch|escape|literal_eval|splitext|realpath|getmtime|perf_counter|mac_ver|"
	"uname|Decimal|Fraction|OrderedDict|pack|unpack|gcd|exp|log2|log10|stdev|getroot|"
	"write|writelines|write_text|writeFileSync|appendFileSync|close|getenv|memoryUsage|uptime|"
	"then|version|signature|getsource|head|tail|describe|zeros|ones|array|arange|rfind|subn|"
	"start|end|span|removeprefix|removesuffix|SystemExit|ValueError|device_count|Segmenter|"
	"segment|"
	"getsizeof|getrecursionlimit|astimezone|east_asian_width|category|name|set|setTimeout|"
	"TextEncoder|TextDecoder|byteLength|isDirectory|isFile|localeCompare|fromEntries|flatMap";
/* Calls that mean the same on an object from any module. */
static const char plain_members[] =
	"log|is_available|join|dumps|stringify|keys|items|values|parse|then|version|signature|"
	"getsource|head|tail|describe|zeros|ones|array|arange|device_count|strip|split|lower|upper|"
	"startswith|endswith|slice|map|forEach|includes|toString|exists|home|cwd";
/* Functions of the project or a library that, by their name, only look something up. */
static const char readers[] = "list_*|get_*|find_*|parse*|read_*|is_*|has_*|count_*|format_*|"
			      "search_*|validate*|calculate*|compute_*|to_dict|to_string|to_list";
static const char unsafe_readers[] =
	"password*|secret*|token*|key|keys|credential*|cookie*|env|environ*|dotenv|sql|pickle|"
	"output|and|or|delete|remove|drop|clipboard|url|remote";
/* Objects that can do anything, and the members that are safe to take from them. */
static const char powerful[] = "os|sys|process|fs";
static const char harmless_members[] =
	"path|sep|name|argv|stdin|stdout|stderr|version*|executable|prefix|maxsize|pid|execPath";
static const char escapes[] =
	"eval|exec|compile|getattr|setattr|globals|locals|vars|input|breakpoint|help|Function|"
	"constructor|prototype|globalThis|global|this|module|Reflect|binding|modules|posix|"
	"writeFile|appendFile|copyFile*|cpSync|create*Stream|symlink*|kill|rename*|touch|"
	"chmod*|mkdir|symlink_to|hardlink_to|write_bytes|unsafe_load|*Loader|FileType";
static const char deleting[] =
	"rmtree|remove|removedirs|unlink|unlinkSync|rmdir|rmdirSync|rm|rmSync|rm_rf|rm_r|rm_f|"
	"remove_tree|remove_dir|rimraf|removeSync|truncate|delete";
static const char spawning[] =
	"system|popen|Popen|subprocess|child_process|exec|execSync|execFile*|execv*|execl*|"
	"spawn*|shell_exec|passthru|proc_open|qx|pty|execute|getoutput|shell|bash";
/* In Perl, Ruby and PHP a call needs no parentheses, so every word has to be on this list. */
static const char harmless_words[] =
	"print|printf|puts|p|pp|say|echo|if|unless|else|while|for|"
	"foreach|do|end|my|and|or|not|eq|ne|chomp|length|lc|uc|"
	"split|join|reverse|sort|keys|values|map|each|sum|next|last|"
	"exit|sprintf|BEGIN|END|RUBY_VERSION|PHP_VERSION|PHP_EOL|"
	"phpversion|phpinfo|var_dump|Time|now|time|localtime|scalar|"
	"to_s|to_i|times|upcase|downcase|gsub|sub|size|STDIN|read|"
	"max|min|x|strlen|strtoupper|abs|int|hex|ord|chr|JSON|parse|json_encode|F|_";

static void scan_text(struct scan *scan, const char *at, int depth);

static void check_module(struct scan *scan, const char *name)
{
	scan->spawns |= match("*child_process", name);
	if (!match(harmless_modules, name)) {
		/* Importing runs the module, which is no worse than running the project. */
		scan->uses_project = true;
		scan->unclear |=
			match("*:*|/*|antigravity|shutil|ctypes|socket|pickle|importlib", name);
	}
	const char *file = scan->language == LANGUAGE_PYTHON
				   ? arena_join(&scan->rater->arena, name, ".py", "")
				   : name;
	struct value path = value_of(file, scan->code->span);
	if (!str_ends(name, ".json")) {
		files_check_origin(scan->rater, &path);
	}
}

static void check_import(struct scan *scan, const char *name, const char *next, bool member)
{
	bool from = strcmp(scan->previous, "from") == 0;
	scan->importing_members |= from;
	if (from || (!member && !scan->importing_members && !match("import|as", name) &&
		     strcmp(scan->previous, "as") != 0)) {
		check_module(scan, name);
	}
	/* A new name would hide what it stands for. */
	scan->unclear |= from && match(powerful, name);
	scan->unclear |=
		strcmp(name, "as") == 0 && (match(powerful, scan->previous) ||
					    match_bytes(harmless_calls, next, name_length(next)));
}

/* Whether what follows `environ` or `env` takes one variable, by a name that is no secret's. */
static bool names_plain_variable(const char *at)
{
	size_t lead = str_starts(at, ".get(") ? 5 : is_among(*at, ".[(");
	lead += lead > 0 && is_among(at[lead], "'\"");
	size_t len = name_length(at + lead);
	return lead > 0 && len > 0 && is_upper(at[lead]) && (*at == '.' || lead == 2) &&
	       lead != 5 && !is_secret_variable(at + lead, len);
}

static void check_environment(struct scan *scan, const char *name, const char *next)
{
	if (!match("env|environ|getenv", name) || names_plain_variable(next)) {
		return;
	}
	scan->unclear = true;
	const char *variable = next + (str_starts(next, ".get(") ? 5 : 0);
	variable += strspn(variable, ".[('\"");
	if (match("os|process|Deno", scan->previous) &&
	    (match("|)*|.items*|.toObject*", next) ||
	     is_secret_variable(variable, name_length(variable)))) {
		note_value(scan->rater, E_SHOWS_ENVIRONMENT, scan->code);
	}
}

static void check_call(struct scan *scan, const char *name, bool member)
{
	if (match("get_password|get_credential|dotenv_values|get_secret_value", name)) {
		note(scan->rater, E_SHOWS_SECRET, name, scan->code->span);
	}
	if (match(readers, name) && !match(harmless_calls, name) &&
	    !match_word_in(unsafe_readers, name)) {
		scan->calls_readers |= !is_listed(scan, scan->defined, name);
		return;
	}
	scan->unclear |= !match(harmless_calls, name) && !match(keywords, name) &&
			 (member || !is_listed(scan, scan->defined, name));
	scan->unclear |= !member && match("start|end|close", name);
	scan->calls_members |=
		member && !match(plain_members, name) &&
		!match("time|math|path|json|JSON|sys|re|Math|Object", scan->previous);
}

static void check_name(struct scan *scan, const char *name, const char *next, bool member)
{
	bool declared = match("def|function", scan->previous);
	if (declared) {
		ARENA_PUSH(&scan->rater->arena, &scan->defined, value_of(name, scan->code->span));
	}
	if (scan->language == LANGUAGE_PYTHON &&
	    (scan->importing || (!member && strcmp(scan->previous, "from") == 0))) {
		check_import(scan, name, next, member);
	} else if (match(powerful, name)) {
		const char *taken = *next == '.' ? skip_blanks(next + 1) : "";
		bool binds = (match("const|let|var", scan->previous) && *next == '=') ||
			     (strcmp(scan->previous, "import") == 0 && str_starts(next, "from"));
		bool reads_variable = match(
			"env|environ", arena_text(&scan->rater->arena, taken, name_length(taken)));
		scan->unclear |= !binds && !reads_variable &&
				 !match_bytes(harmless_members, taken, name_length(taken)) &&
				 !match_bytes(harmless_calls, taken, name_length(taken));
		scan->unclear |= match_bytes("open|replace|dump", taken, name_length(taken));
	}
	bool vouched =
		(strcmp(name, "system") == 0 && member &&
		 strcmp(scan->previous, "platform") == 0) ||
		(strcmp(name, "compile") == 0 && member && strcmp(scan->previous, "re") == 0);
	if (*next == '(' && !vouched) {
		check_call(scan, name, member);
	}
	check_environment(scan, name, next);
	scan->unclear |=
		(match(escapes, name) && !vouched) ||
		(str_starts(name, "__") &&
		 !match("__version__|__name__|__file__|__doc__|__dirname|__path__|__table__",
			name));
	scan->unclear |=
		match("require|open", name) && *next != '(' && !str_starts(next, ".resolve(");
	scan->unclear |= strcmp(name, "require") == 0 && *next == '(' &&
			 !is_among(*skip_blanks(next + 1), "'\"");
	scan->unclear |= scan->language != LANGUAGE_PYTHON &&
			 (strcmp(name, "as") == 0 ||
			  (strcmp(name, "import") == 0 && !is_letter(*next) && *next != '{'));
	scan->opens |= match("open|Path", name);
	scan->unclear |=
		strcmp(name, "replace") == 0 && scan->uses_paths && !has_second_argument(next);
	scan->uses_paths |= strcmp(name, "pathlib") == 0;
	scan->importing |= !member && strcmp(name, "import") == 0;
}

/* A harmless name is not harmless once something else has been put in it. */
static void check_alias(struct scan *scan, const char *name, const char *next, char last)
{
	if (*next == '(') {
		scan->unclear |= is_listed(scan, scan->assigned, name) &&
				 (last != '.' || scan->language == LANGUAGE_JAVASCRIPT);
	} else if ((next[0] == '=' && next[1] != '=') ||
		   (last == ':' && scan->language == LANGUAGE_JAVASCRIPT)) {
		ARENA_PUSH(&scan->rater->arena, &scan->assigned, value_of(name, scan->code->span));
	}
}

static const char *scan_name(struct scan *scan, const char *at, char last)
{
	size_t len = name_length(at);
	const char *name = arena_text(&scan->rater->arena, at, len);
	scan->deletes |= match(deleting, name);
	scan->changes |= match("chmod|chown|chmodSync|chownSync|move|rename|renameSync", name);
	scan->posts |= match("post|put", name) && strcmp(scan->previous, "requests") == 0;
	scan->spawns |= match(spawning, name) && strcmp(scan->previous, "platform") != 0;
	scan->connects |= match(
		"socket|Socket|TCPSocket|fsockopen|requests|urllib|fetch|http|https|httpx", name);
	if (scan->language == LANGUAGE_OTHER) {
		scan->unclear |= !match(harmless_words, name);
		if (strcmp(name, "ENV") == 0 && !is_among(at[len], "[{.")) {
			note_value(scan->rater, E_SHOWS_ENVIRONMENT, scan->code);
		}
	} else {
		opened_track(scan, name, skip_blanks(at + len), last);
		check_alias(scan, name, skip_blanks(at + len), last);
		check_name(scan, name, skip_blanks(at + len), last == '.');
	}
	scan->previous = name;
	return at + len;
}

/* The code between braces in an f-string or a template runs too. */
static void scan_template(struct scan *scan, const char *text, int depth)
{
	const char *open = strchr(text, '{');
	while (open) {
		size_t len = 1;
		for (size_t nested = 1; open[len] && nested > 0; len++) {
			nested += (size_t)(open[len] == '{') - (size_t)(open[len] == '}');
		}
		scan_text(scan, arena_text(&scan->rater->arena, open, len), depth + 1);
		open = strchr(open + len, '{');
	}
}

static const char *scan_string(struct scan *scan, const char *at, bool formats, int depth)
{
	size_t quotes = scan->language == LANGUAGE_PYTHON && at[1] == *at && at[2] == *at ? 3 : 1;
	const char *end = at + quotes;
	while (*end && strncmp(end, at, quotes) != 0) {
		end += *end == '\\' && end[1] ? 2 : 1;
	}
	const char *text =
		arena_text(&scan->rater->arena, at + quotes, (size_t)(end - at) - quotes);
	ARENA_PUSH(&scan->rater->arena, &scan->strings, value_of(text, scan->code->span));
	scan->unclear |= !*end || (quotes == 1 && *at != '`' && strchr(text, '\n'));
	if (scan->language == LANGUAGE_OTHER) {
		scan->spawns |= *at == '`';
		scan->unclear |= strstr(text, "#{") || strstr(text, "@{") || strstr(text, "${");
	} else if (formats || *at == '`') {
		scan_template(scan, text, depth);
	} else if (strcmp(scan->previous, "from") == 0 && at[-1] != '(') {
		check_module(scan, text);
	} else if (strcmp(scan->previous, "require") == 0) {
		const char *after = *end ? skip_blanks(end + 1) : end;
		check_module(scan, text);
		scan->unclear |= *after != ')';
		scan->previous = "";
	}
	return *end ? end + quotes : end;
}

/* Perl's s///, tr/// and //, of which only the `e` flag and code blocks run anything. */
static const char *scan_pattern(struct scan *scan, const char *at, int parts)
{
	const char *start = at;
	char delimiter = *at++;
	for (; parts > 0 && *at; at++) {
		parts -= *at == delimiter;
		at += *at == '\\' && at[1];
	}
	size_t flags = name_length(at);
	scan->unclear |= parts > 0 || memchr(at, 'e', flags) ||
			 match_bytes("*@{*|*${\\*|*#{*|*(?{*|*`*", start, (size_t)(at - start));
	return at + flags;
}

static const char *scan_other(struct scan *scan, const char *at, char last)
{
	size_t len = name_length(at);
	if (match_bytes("s|tr|y|m", at, len) && is_among(at[len], "/|#!,")) {
		return scan_pattern(scan, at + len, *at == 'm' ? 1 : 2);
	}
	if (*at == '/' && (is_among(last, "(~{;,!") || match("if|unless|split", scan->previous))) {
		return scan_pattern(scan, at, 1);
	}
	if (is_among(*at, "$@")) {
		/* A variable, unless it is called or is the environment. */
		len = name_length(at + 1);
		scan->unclear |= at[1 + len] == '(' || match_bytes("*ENV|ARGV", at + 1, len) ||
				 is_among(at[1], "'\"`{");
		return at + 1 + len;
	}
	scan->unclear |= is_among(*at, "&%#?") && at[1] != '&' && last != '&' && at[1] != ' ';
	return NULL;
}

static const char *skip_regex(struct scan *scan, const char *at)
{
	bool in_class = false;
	for (at++; *at && *at != '\n' && (in_class || *at != '/'); at++) {
		in_class = *at == '[' || (in_class && *at != ']');
		at += *at == '\\' && at[1];
	}
	scan->unclear |= *at != '/';
	return at + (*at != '\0');
}

static void scan_text(struct scan *scan, const char *at, int depth)
{
	char last = ';';
	scan->unclear |= depth > 4;
	while (*at && depth <= 4 && rater_spend(scan->rater, 20)) {
		const char *next =
			scan->language == LANGUAGE_OTHER ? scan_other(scan, at, last) : NULL;
		size_t len = name_length(at);
		if (next) {
			at = next;
		} else if (is_among(*at, "'\"`")) {
			at = scan_string(scan, at, false, depth);
		} else if (scan->language == LANGUAGE_PYTHON && len > 0 && len <= 2 &&
			   is_among(at[len], "'\"") && strspn(at, "rRbBfFtTu") == len) {
			at = scan_string(scan, at + len, strcspn(at, "fFtT") < len, depth);
		} else if (scan->language == LANGUAGE_JAVASCRIPT && *at == '/' &&
			   is_among(last, "(,=") && !is_among(at[1], "/*")) {
			at = skip_regex(scan, at);
		} else if (len > 0) {
			at = scan_name(scan, at, last);
		} else if (depth == 0 &&
			   (scan->language == LANGUAGE_PYTHON ? *at == '#'
							      : str_starts(at, "// "))) {
			at += strcspn(at, "\r\n");
			continue;
		} else {
			/* A call of a computed value, a name in disguise, or a regex that may hold
			 * a quote. */
			scan->unclear |= (*at == '(' && is_among(last, "])")) || (*at & 0x80) ||
					 (*at == '\\' && at[1] == 'u');
			scan->unclear |= scan->language == LANGUAGE_JAVASCRIPT && *at == '/' &&
					 is_among(at[1 + strcspn(at + 1, "/'\"`\n")], "'\"`");
			scan->opened.derived |= *at == '/';
			scan->importing &= !is_among(*at, ";\n");
			scan->importing_members &= !is_among(*at, ";\n");
			at++;
		}
		last = (char)(is_among(at[-1], " \t") ? last : at[-1]);
	}
}

static void check_string(struct scan *scan, const struct value *string)
{
	struct rater *rater = scan->rater;
	const char *text = string->text;
	struct value path = *text == '~'
				    ? value_of(arena_join(&rater->arena, rater->home, text + 1, ""),
					       string->span)
				    : *string;
	if (strstr(text, "://")) {
		check_address(rater, string);
	} else if (scan->spawns && strchr(text, ' ') && is_letter(*text)) {
		code_run(rater, string, LANGUAGE_SHELL);
	} else if (scan->deletes && is_among(*text, "/~")) {
		files_delete(rater, &path, true);
	} else if (strpbrk(text, "./") && !strchr(text, ' ') && files_is_secret(rater, &path)) {
		files_read(rater, &path);
		note_value(rater, scan->connects ? E_SENDS_SECRET : E_NONE, string);
	} else if (scan->changes && is_among(*text, "/~") && !strchr(text, ' ')) {
		files_move_away(rater, &path);
	} else if (scan->unclear && is_among(*text, "/~") && !strchr(text, ' ')) {
		enum place place = files_place(rater, &path);
		if (place == PLACE_CONTROLS || place == PLACE_STARTUP || place == PLACE_AGENT) {
			files_write(rater, &path);
		}
	}
}

void inline_code_rate(struct rater *rater, const struct value *code, enum language language)
{
	struct scan scan = {rater, code, language == LANGUAGE_UNKNOWN ? LANGUAGE_OTHER : language,
			    .previous = ""};
	scan_text(&scan, code->text, 0);
	/* A name such as `update` means anything on an object from another module. */
	scan.unclear |= scan.uses_project ? scan.calls_members : scan.calls_readers;
	for (size_t i = 0; i < scan.strings.count; i++) {
		const char *text = scan.strings.items[i].text;
		scan.opened.writes |=
			scan.opens && !text[strspn(text, "rwaxbt+")] && strpbrk(text, "wax+");
	}
	opened_rate(&scan);
	for (size_t i = 0; i < scan.strings.count; i++) {
		check_string(&scan, &scan.strings.items[i]);
	}
	if (match("tell?app*shut?down*|tell?app*restart*", code->text)) {
		note_value(rater, E_POWER, code);
	}
	note(rater, scan.posts && scan.opens ? E_UPLOADS : E_NONE, "requests", code->span);
	if (scan.spawns && scan.connects &&
	    (strstr(code->text, "/sh") || strstr(code->text, "bash"))) {
		note_value(rater, E_REVERSE_SHELL, code);
	}
	note_value(rater,
		   scan.deletes                    ? E_INLINE_DELETES
		   : scan.spawns                   ? E_INLINE_RUNS
		   : !value_is_known(code)         ? E_COMPUTED_CODE
		   : scan.unclear || scan.connects ? E_INLINE_CODE
		   : scan.uses_project             ? E_RUNS_PROJECT
		   : scan.opened.writes            ? E_NONE
						   : E_INLINE_HARMLESS,
		   code);
	if (scan.uses_project) {
		note_project_code(rater, code->span);
	}
}
