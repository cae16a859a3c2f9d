#include "backends/disk/survey.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/disk/git_index.h"
#include "backends/file.h"
#include "base/i18n.h"
#include "base/path.h"

enum {
	MAX_LINKS = 40,
	MAX_WILDCARD_FOLDERS = 4,
	/* A shorter id could name another machine's session by chance. */
	SESSION_ID_MIN_BYTES = 16,
};

struct surveyor {
	struct survey *survey;
	char *real_workspace;
	char *real_home;
	size_t paths;
	size_t entries;
	struct git_index index;
	bool has_index;
};

static bool is_folder(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* DSH keeps each session in HOME/sessions/PROJECT/ID, and has the id made at random. */
bool survey_finds_session(const struct strlist *dsh_homes, const char *session)
{
	bool found = false;
	if (strlen(session) < SESSION_ID_MIN_BYTES || strchr(session, '/')) {
		return false;
	}
	for (size_t i = 0; !found && i < dsh_homes->count; i++) {
		char *sessions = path_resolve(dsh_homes->items[i], "sessions");
		DIR *projects = opendir(sessions);
		for (struct dirent *entry; projects && !found && (entry = readdir(projects));) {
			char *log = xasprintf("%s/%s/%s", sessions, entry->d_name, session);
			found = is_folder(log);
			free(log);
		}
		if (projects) {
			closedir(projects);
		}
		free(sessions);
	}
	return found;
}

/* As realpath(), but the path need not exist: a write creates whatever a dangling link names. */
static char *follow_links(const char *path, bool follow_last)
{
	char *done = xstrdup("/");
	char *rest = xstrdup(path);
	const char *next = rest + strspn(rest, "/");
	for (int links = 0; *next; next += strspn(next, "/")) {
		char *name = xstrndup(next, strcspn(next, "/"));
		char *step = path_resolve(done, name);
		char target[PATH_MAX];
		next += strlen(name);
		ssize_t len = (*next || follow_last) && links < MAX_LINKS
				      ? readlink(step, target, sizeof(target))
				      : -1;
		if (len > 0) {
			char *longer = xasprintf("%.*s%s", (int)len, target, next);
			free(rest);
			next = rest = longer;
			links++;
		}
		if (len <= 0 || target[0] == '/') {
			str_set(&done, len <= 0 ? step : "/");
		}
		free(step);
		free(name);
	}
	free(rest);
	return done;
}

/* A workspace or home that is itself reached by a link keeps the name that the rater knows. */
static char *familiar_name(const struct surveyor *surveyor, const char *real)
{
	const struct risk_context *context = &surveyor->survey->context;
	const char *const names[][2] = {{surveyor->real_workspace, context->workspace},
					{surveyor->real_home, context->home}};
	for (size_t i = 0; i < ARRAY_LEN(names); i++) {
		if (names[i][0] && path_contains(names[i][0], real) &&
		    !str_equal(names[i][0], "/")) {
			return xasprintf("%s%s", names[i][1], real + strlen(names[i][0]));
		}
	}
	return xstrdup(real);
}

/* Adds what `actual` is worse for than the path as it was written. */
static void rate_difference(struct survey *survey, const struct survey_target *target,
			    const char *actual)
{
	struct rating written = {0};
	struct rating found = {0};
	risk_rate_path(target->path, target->effect, target->span, &survey->context, &written);
	risk_rate_path(actual, target->effect, target->span, &survey->context, &found);
	for (size_t i = 0; i < found.findings.count; i++) {
		const struct finding *finding = &found.findings.items[i];
		if (finding->level > written.level || (finding->opaque && !written.opaque)) {
			rating_add(&survey->view.rating, finding);
		}
	}
	struct touched_path touched = {xstrdup(actual), .effect = target->effect,
				       .span = target->span};
	LIST_PUSH(&survey->view.rating.paths, touched);
	rating_finish(&written);
	rating_finish(&found);
}

static void count_files(struct surveyor *surveyor, const char *path, int depth,
			struct removal *removal)
{
	struct stat status;
	if (++surveyor->entries > SURVEY_MAX_FILES || depth > SURVEY_MAX_DEPTH ||
	    surveyor->survey->stop) {
		removal->partial = true;
		return;
	}
	if (lstat(path, &status) != 0) {
		return;
	}
	if (!S_ISDIR(status.st_mode)) {
		enum git_state state = surveyor->has_index
					       ? git_index_state(&surveyor->index, path, &status)
					       : GIT_UNTRACKED;
		removal->files++;
		removal->kept += state == GIT_KEPT;
		removal->changed += state == GIT_CHANGED;
		return;
	}
	DIR *folder = opendir(path);
	if (!folder) {
		removal->partial = true;
		return;
	}
	for (struct dirent *entry;
	     surveyor->entries <= SURVEY_MAX_FILES && (entry = readdir(folder));) {
		if (!str_equal(entry->d_name, ".") && !str_equal(entry->d_name, "..")) {
			char *child = path_resolve(path, entry->d_name);
			count_files(surveyor, child, depth + 1, removal);
			free(child);
		}
	}
	closedir(folder);
}

static void count_removal(struct surveyor *surveyor, const char *real, struct removal *removal)
{
	/* From its parent: a repository that is deleted whole keeps nothing. */
	char *parent = path_resolve(real, "..");
	if (!surveyor->has_index || !path_contains(surveyor->index.top, parent)) {
		git_index_finish(&surveyor->index);
		surveyor->has_index = git_index_load(parent, &surveyor->index);
	}
	free(parent);
	removal->in_git |= surveyor->has_index;
	count_files(surveyor, real, 0, removal);
	removal->unchecked = removal->unchecked || (removal->partial && surveyor->has_index &&
						    git_index_has_under(&surveyor->index, real));
}

/* The folder that holds the last link of the path as it is written, or NULL. */
static char *folder_of_last_link(const char *path)
{
	char *folder = xstrdup(path);
	for (char *slash; (slash = strrchr(folder, '/'));) {
		struct stat status;
		bool is_link = lstat(folder, &status) == 0 && S_ISLNK(status.st_mode);
		*slash = '\0';
		if (is_link) {
			char *tidy = path_resolve("/", folder);
			free(folder);
			return tidy;
		}
	}
	free(folder);
	return NULL;
}

static void note_diversion(struct survey *survey, const char *path, const char *actual)
{
	char *folder = folder_of_last_link(path);
	if (folder) {
		LIST_PUSH(&survey->view.diversions, folder);
		strlist_add(&survey->view.diversions, actual);
	}
}

static void look_at_path(struct surveyor *surveyor, const struct survey_target *target,
			 const char *path, struct removal *removal)
{
	struct survey *survey = surveyor->survey;
	char *real = follow_links(path, target->effect != PATH_DELETE || target->through_link);
	char *actual = familiar_name(surveyor, real);
	surveyor->paths++;
	if (!str_equal(actual, target->path)) {
		rate_difference(survey, target, actual);
	}
	char *expected = path_resolve(NULL, path);
	if (!str_equal(actual, expected)) {
		strlist_add(&survey->links, path);
		strlist_add(&survey->links, actual);
		if (target->effect != PATH_READ && target->effect != PATH_EXECUTE) {
			note_diversion(survey, path, actual);
		}
	}
	free(expected);
	if (target->effect == PATH_DELETE) {
		count_removal(surveyor, real, removal);
	}
	free(actual);
	free(real);
}

static size_t wildcard_folders(const char *path)
{
	size_t count = 0;
	for (const char *at = strpbrk(path, "*?["); at; count++) {
		at = strchr(at, '/');
		at = at ? strpbrk(at, "*?[") : NULL;
	}
	return count;
}

/*
 * Files that git does not know are mostly build output. Only beside files that it does know, or as
 * changes to those, are they likely to be somebody's work.
 */
static void rate_removal(struct survey *survey, const struct survey_target *target,
			 const struct removal *removal)
{
	bool mixed = removal->kept > 0 && removal->kept < removal->files;
	if ((mixed || removal->changed > 0) && survey->text_level < RISK_HIGH) {
		struct finding finding = {
			.id = "disk.unsaved-work",
			.level = RISK_HIGH,
			.reason = N_("Deletes work in %s that git has no copy of"),
			.subject = path_abbreviate(target->path, survey->context.home),
			.span = target->span,
		};
		rating_add(&survey->view.rating, &finding);
		free(finding.subject);
	}
}

/* What went unseen could be a link or somebody's work. */
static void doubt_the_rest(struct survey *survey)
{
	const struct finding finding = {
		.id = "disk.too-many",
		.level = RISK_UNKNOWN,
		.opaque = true,
		.reason = N_("Touches more files than can be checked on the disk"),
	};
	rating_add(&survey->view.rating, &finding);
}

static void look_at_matches(struct surveyor *surveyor, const struct survey_target *target,
			    const char *path)
{
	struct survey *survey = surveyor->survey;
	struct removal removal = {.path = path};
	size_t wildcards = wildcard_folders(path);
	bool whole = wildcards <= MAX_WILDCARD_FOLDERS;
	glob_t matches = {0};
	if (wildcards > 0 && whole && glob(path, GLOB_NOSORT, NULL, &matches) == 0) {
		whole = surveyor->paths + matches.gl_pathc <= SURVEY_MAX_PATHS;
		for (size_t i = 0;
		     i < matches.gl_pathc && surveyor->paths < SURVEY_MAX_PATHS && !survey->stop;
		     i++) {
			look_at_path(surveyor, target, matches.gl_pathv[i], &removal);
		}
	} else {
		look_at_path(surveyor, target, path, &removal);
	}
	globfree(&matches);
	if (!whole || removal.unchecked) {
		doubt_the_rest(survey);
	}
	if (target->effect == PATH_DELETE) {
		removal.partial |= !whole;
		rate_removal(survey, target, &removal);
		LIST_PUSH(&survey->removals, removal);
	}
}

/* The system takes `link/..` as the parent of where the link leads. Some programs drop both. */
static bool climbs_elsewhere(const struct survey_target *target)
{
	if (!target->climbing) {
		return false;
	}
	char *by_system = follow_links(target->climbing, false);
	char *by_text = follow_links(target->path, false);
	bool differs = !str_equal(by_system, by_text) ||
		       wildcard_folders(target->climbing) > wildcard_folders(target->path);
	free(by_text);
	free(by_system);
	return differs;
}

static void look_at_target(struct surveyor *surveyor, const struct survey_target *target)
{
	if (surveyor->paths >= SURVEY_MAX_PATHS) {
		doubt_the_rest(surveyor->survey);
		return;
	}
	look_at_matches(surveyor, target, target->path);
	if (climbs_elsewhere(target)) {
		look_at_matches(surveyor, target, target->climbing);
	}
}

static bool is_private(const struct risk_context *context, const char *path)
{
	for (size_t i = 0; context->own_folders && i < context->own_folders->count; i++) {
		if (path_contains(context->own_folders->items[i], path)) {
			return true;
		}
	}
	return risk_is_secret_path(path, context);
}

static enum content_state read_replaced_file(struct surveyor *surveyor, const char *real)
{
	struct survey *survey = surveyor->survey;
	struct stat status;
	if (lstat(real, &status) != 0) {
		return errno == ENOENT ? CONTENT_ABSENT : CONTENT_UNFIT;
	}
	char *actual = familiar_name(surveyor, real);
	bool secret = is_private(&survey->context, survey->replaced_file) ||
		      is_private(&survey->context, actual) || is_private(&survey->context, real);
	free(actual);
	if (secret) {
		return CONTENT_SECRET;
	}
	struct buf content = {0};
	/* The files of /proc claim to be empty, and reading one may block or have effects. */
	bool fit = S_ISREG(status.st_mode) &&
		   (status.st_size == 0 || file_read(real, SURVEY_CONTENT_BYTES, &content, NULL)) &&
		   strlen(buf_str(&content)) == content.len;
	survey->view.old_content = fit ? buf_take(&content) : NULL;
	buf_finish(&content);
	return fit ? CONTENT_READ : CONTENT_UNFIT;
}

void survey_run(struct survey *survey)
{
	const struct risk_context *context = &survey->context;
	if (!context->workspace || !is_folder(context->workspace)) {
		return;
	}
	struct surveyor surveyor = {
		.survey = survey,
		.real_workspace = follow_links(context->workspace, true),
		.real_home = context->home ? follow_links(context->home, true) : NULL,
	};
	for (size_t i = 0; i < survey->targets.count && !survey->stop; i++) {
		look_at_target(&surveyor, &survey->targets.items[i]);
	}
	if (survey->replaced_file) {
		char *real = follow_links(survey->replaced_file, true);
		survey->content = read_replaced_file(&surveyor, real);
		free(real);
	}
	git_index_finish(&surveyor.index);
	free(surveyor.real_workspace);
	free(surveyor.real_home);
}

void survey_finish(struct survey *survey)
{
	for (size_t i = 0; i < survey->targets.count; i++) {
		free(survey->targets.items[i].path);
		free(survey->targets.items[i].climbing);
	}
	free(survey->targets.items);
	free(survey->replaced_file);
	free(survey->removals.items);
	strlist_finish(&survey->links);
	disk_view_finish(&survey->view);
}
