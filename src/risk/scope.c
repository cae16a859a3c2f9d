#include "risk/scope.h"

#include "base/path.h"
#include "risk/places.h"

enum {
	MAX_FOLDERS = 8,
};

/* What the usual environment holds; `~` stands for the home folder. */
static const struct {
	const char *names;
	const char *typical;
} environment[] = {
	{"TMPDIR|TMP|TEMP|RUNNER_TEMP", "/tmp/"},
	{"RANDOM|SECONDS|UID|EUID|PPID|BASHPID|LINENO|EPOCHSECONDS|$|!|#", "4242"},
	{"DSH_HOME", "~/.dsh"},
	{"XDG_CONFIG_HOME", "~/.config"},
	{"XDG_STATE_HOME", "~/.local/state"},
	{"XDG_DATA_HOME", "~/.local/share"},
	{"XDG_CACHE_HOME", "~/.cache"},
	{"ZDOTDIR", "~"},
	{"GOPATH", "~/go"},
	{"CARGO_HOME", "~/.cargo"},
	{"NVM_DIR", "~/.nvm"},
	{"CODEX_HOME", "~/.codex"},
	{"CLAUDE_CONFIG_DIR", "~/.claude"},
	{"KUBECONFIG", "~/.kube/config"},
	{"GOOGLE_APPLICATION_CREDENTIALS", "~/.config/gcloud/credentials.json"},
	{"AWS_SHARED_CREDENTIALS_FILE|AWS_WEB_IDENTITY_TOKEN_FILE", "~/.aws/credentials"},
	{"GNUPGHOME", "~/.gnupg"},
	{"DOCKER_CONFIG", "~/.docker"},
	{"PGPASSFILE", "~/.pgpass"},
	{"HISTFILE", "~/.bash_history"},
};

static struct scope *push(struct rater *rater, enum scope_kind kind, const char *name)
{
	struct scope *scope = arena_alloc(&rater->arena, sizeof(*scope));
	*scope = (struct scope){.kind = kind, .name = name, .next = rater->scope};
	scope->folders = rater->scope->folders;
	rater->scope = scope;
	return scope;
}

static struct values only(struct rater *rater, struct value value)
{
	struct value *item = arena_alloc(&rater->arena, sizeof(*item));
	*item = value;
	return (struct values){item, 1, 1};
}

void scope_set_folders(struct rater *rater, struct folders folders)
{
	struct folders *copy = arena_alloc(&rater->arena, sizeof(*copy));
	*copy = folders;
	push(rater, SCOPE_FOLDER, "")->folders = copy;
}

void scope_init(struct rater *rater)
{
	/* Every list ends in this, which changes nothing. */
	static const struct scope bottom = {SCOPE_FOLDER, .name = ""};
	rater->scope = &bottom;
	struct value workspace = value_of(rater->workspace, (struct span){0});
	scope_set_folders(rater, (struct folders){.choices = only(rater, workspace)});
}

void scope_new_shell(struct rater *rater, struct values parameters)
{
	push(rater, SCOPE_NEW_SHELL, "");
	scope_set(rater, "@", parameters, false);
}

static const struct scope *find(struct rater *rater, enum scope_kind kind, const char *name,
				size_t len, bool *inherited)
{
	*inherited = false;
	for (const struct scope *at = rater->scope; at->next && rater_spend(rater, 2);
	     at = at->next) {
		*inherited |= at->kind == SCOPE_NEW_SHELL;
		if (at->kind == kind && strncmp(at->name, name, len) == 0 && !at->name[len]) {
			return at;
		}
	}
	return NULL;
}

static bool get_environment(struct rater *rater, const char *name, size_t len, struct value *value)
{
	struct values folders = rater->scope->folders->choices;
	if (match_bytes("HOME", name, len)) {
		*value = value_of(rater->home, (struct span){0});
		return true;
	}
	if (match_bytes("PWD", name, len) && folders.count == 1) {
		*value = folders.items[0];
		return true;
	}
	const char *typical =
		match_bytes("USER|LOGNAME", name, len) ? path_name(rater->home) : NULL;
	for (size_t i = 0; !typical && i < ARRAY_LEN(environment); i++) {
		if (match_bytes(environment[i].names, name, len)) {
			typical = environment[i].typical;
		}
	}
	if (typical && *typical == '~') {
		typical = arena_join(&rater->arena, rater->home, typical + 1, "");
	}
	*value = value_of(typical ? typical : "", (struct span){0});
	value->computed = true;
	return typical != NULL;
}

bool scope_get(struct rater *rater, const char *name, size_t len, struct values *values)
{
	bool inherited;
	const struct scope *found = find(rater, SCOPE_VARIABLE, name, len, &inherited);
	if (found) {
		*values = found->values;
		return found->exported || !inherited;
	}
	struct value value;
	if (!get_environment(rater, name, len, &value)) {
		return false;
	}
	*values = only(rater, value);
	return true;
}

void scope_set(struct rater *rater, const char *name, struct values values, bool exported)
{
	struct scope *scope = push(rater, SCOPE_VARIABLE, name);
	scope->values = values;
	scope->exported = exported;
}

void scope_set_one(struct rater *rater, const char *name, struct value value, bool exported)
{
	/* Arithmetic can change a number without being followed. */
	value.computed |= is_number(value.text);
	scope_set(rater, name, only(rater, value), exported);
}

void scope_forget(struct rater *rater, const char *name, unsigned taint)
{
	struct value value =
		value_unknown(arena_join(&rater->arena, "$", name, ""), (struct span){0});
	value.taint = taint;
	scope_set_one(rater, name, value, true);
}

void scope_define(struct rater *rater, struct function *function, bool uncertain)
{
	struct scope *scope = push(rater, SCOPE_FUNCTION, function->node->name);
	scope->function = function;
	scope->uncertain = uncertain;
}

struct function *scope_function(struct rater *rater, const char *name, bool *uncertain)
{
	const struct scope *found =
		rater->functions ? find(rater, SCOPE_FUNCTION, name, strlen(name), uncertain)
				 : NULL;
	if (!found) {
		return NULL;
	}
	*uncertain |= found->uncertain;
	return found->function;
}

static bool holds(struct values values, const char *text)
{
	for (size_t i = 0; i < values.count; i++) {
		if (strcmp(values.items[i].text, text) == 0) {
			return true;
		}
	}
	return false;
}

void scope_change_folder(struct rater *rater, const struct value *path, bool unchecked)
{
	struct values from = rater->scope->folders->choices;
	struct folders to = {.previous = from, .unchecked = unchecked};
	size_t count = path->text[0] == '/' ? 1 : from.count;
	for (size_t i = 0; i < count && path->known > 0; i++) {
		const char *base = path->text[0] == '/' ? "/" : from.items[i].text;
		struct value folder = value_of(place_resolve(rater, base, path), path->span);
		folder.computed = path->computed;
		folder.glob = path->glob || !value_is_known(path);
		if (!holds(to.choices, folder.text)) {
			ARENA_PUSH(&rater->arena, &to.choices, folder);
		}
	}
	scope_set_folders(rater, to);
}

void scope_widen_folders(struct rater *rater, const struct scope *other)
{
	if (other->folders == rater->scope->folders) {
		return;
	}
	struct folders both = *rater->scope->folders;
	struct values more = other->folders->choices;
	both.choices.capacity =
		both.choices.count; /* the items are shared: copy on the first push */
	both.previous = (struct values){0};
	both.unchecked |= other->folders->unchecked;
	bool known = both.choices.count > 0 && more.count > 0;
	for (size_t i = 0; i < more.count; i++) {
		rater_spend(rater, more.items[i].known);
		if (!holds(both.choices, more.items[i].text)) {
			ARENA_PUSH(&rater->arena, &both.choices, more.items[i]);
		}
	}
	if (!known || both.choices.count > MAX_FOLDERS) {
		both.choices = (struct values){0};
	}
	scope_set_folders(rater, both);
}

/* Returns whether a known value was lost. */
static bool blur_variable(struct rater *rater, const struct scope *change)
{
	struct values before = {0};
	bool had = scope_get(rater, change->name, strlen(change->name), &before);
	unsigned taint = 0;
	for (size_t i = 0; i < change->values.count; i++) {
		taint |= change->values.items[i].taint;
	}
	if (had && before.count == 1 && change->values.count == 1) {
		const struct value *old = &before.items[0];
		const char *text = change->values.items[0].text;
		rater_spend(rater, old->known);
		bool covered = (old->known == 0 && !value_is_known(old)) ||
			       strcmp(old->text, text) == 0 ||
			       (is_number(old->text) && is_number(text));
		if (covered && (taint & ~old->taint) == 0) {
			return false;
		}
		taint |= old->taint;
	}
	scope_forget(rater, change->name, taint);
	return had;
}

bool scope_blur(struct rater *rater, const struct scope *mark, bool whole)
{
	const struct scope *last = rater->scope;
	bool lost = false;
	rater->scope = mark;
	for (const struct scope *at = last; at != mark && rater_spend(rater, 10); at = at->next) {
		if (at->kind == SCOPE_VARIABLE) {
			lost |= blur_variable(rater, at);
		} else if (at->kind == SCOPE_FUNCTION) {
			scope_define(rater, at->function, true);
		} else if (!whole) {
			scope_widen_folders(rater, at);
		}
	}
	scope_widen_folders(rater, last);
	return lost || rater->scope->folders->choices.count != mark->folders->choices.count;
}
