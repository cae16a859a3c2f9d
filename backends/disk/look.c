/* Hands a survey to a worker thread, and puts what it found into words. */
#include "backends/disk/look.h"

#include <stdlib.h>
#include <string.h>

#include "backends/disk/survey.h"
#include "backends/timer.h"
#include "base/i18n.h"
#include "base/path.h"

#define LOOK_LIMIT_MS (5 * SECOND_MS)

enum {
	MAX_NOTES_OF_A_KIND = 8,
};

struct task {
	uv_work_t work;
	struct look *look; /* NULL once it has reported, or the look is closed */
	struct timer *deadline;
	char key[HASH_HEX_BYTES];
	unsigned action_revision;
	char *session;
	struct strlist dsh_homes;
	struct survey survey;

	/* What the survey's context points to. */
	char *workspace;
	char *home;
	struct strlist written;
	struct strlist own_folders;
	struct risk_options options;
};

struct look {
	uv_loop_t *loop;
	struct event_sink sink;
	struct {
		struct task **items;
		size_t count;
		size_t capacity;
	} tasks;
};

struct look *look_new(uv_loop_t *loop, struct event_sink sink)
{
	struct look *look = xmalloc(sizeof(*look));
	*look = (struct look){.loop = loop, .sink = sink};
	return look;
}

static void report(const struct look *look, const char *key, unsigned action_revision,
		   struct disk_view *view)
{
	const struct event event = {.kind = EVENT_LOOKED, .looked = {key, action_revision, view}};
	look->sink.emit(look->sink.context, &event);
}

/* The task itself lives until its worker is done. */
static void detach(struct task *task)
{
	LIST_REMOVE(&task->look->tasks, task);
	task->look = NULL;
	task->survey.stop = true;
	timer_free(task->deadline);
	uv_cancel((uv_req_t *)&task->work);
}

static char *short_name(const struct risk_context *context, const char *path)
{
	size_t len = context->workspace ? strlen(context->workspace) : 0;
	return path_contains(context->workspace, path) && path[len] == '/'
		       ? xstrdup(path + len + 1)
		       : path_abbreviate(path, context->home);
}

static char *removal_note(const char *name, const struct removal *removal)
{
	size_t unsaved = removal->files - removal->kept;
	if (removal->partial) {
		return xasprintf(tr("%s: at least %zu files, too many to count them all"), name,
				 removal->files);
	}
	if (removal->files == 0) {
		return xasprintf(tr("%s: no files"), name);
	}
	if (removal->files == 1) {
		const char *format = !removal->in_git   ? tr("%s: 1 file")
				     : removal->kept    ? tr("%s: 1 file, which is in git")
				     : removal->changed ? tr("%s: 1 file, with changes not in git")
							: tr("%s: 1 file, not in git");
		return xasprintf(format, name);
	}
	if (!removal->in_git) {
		return xasprintf(tr("%s: %zu files"), name, removal->files);
	}
	return unsaved == 0 ? xasprintf(tr("%s: %zu files, all in git"), name, removal->files)
			    : xasprintf(tr("%s: %zu files, %zu not in git"), name, removal->files,
					unsaved);
}

static void note_rest(struct strlist *notes, size_t count)
{
	if (count > MAX_NOTES_OF_A_KIND) {
		LIST_PUSH(notes, xasprintf(tr("and %zu more"), count - MAX_NOTES_OF_A_KIND));
	}
}

static void write_notes(struct survey *survey)
{
	struct strlist *notes = &survey->view.notes;
	for (size_t i = 0; i < MIN(survey->links.count / 2, MAX_NOTES_OF_A_KIND); i++) {
		char *link = short_name(&survey->context, survey->links.items[2 * i]);
		char *target =
			path_abbreviate(survey->links.items[2 * i + 1], survey->context.home);
		LIST_PUSH(notes, xasprintf(tr("%s leads to %s"), link, target));
		free(target);
		free(link);
	}
	note_rest(notes, survey->links.count / 2);
	for (size_t i = 0; i < MIN(survey->removals.count, MAX_NOTES_OF_A_KIND); i++) {
		char *name = short_name(&survey->context, survey->removals.items[i].path);
		LIST_PUSH(notes, removal_note(name, &survey->removals.items[i]));
		free(name);
	}
	note_rest(notes, survey->removals.count);
	static const char *const content_notes[] = {
		[CONTENT_ABSENT] = N_("The file does not exist yet."),
		[CONTENT_SECRET] = N_("The file exists and may hold secrets, so it is not shown."),
		[CONTENT_UNFIT] = N_("The file exists, but is not readable text of up to 1 MiB."),
	};
	if (content_notes[survey->content]) {
		strlist_add(notes, tr(content_notes[survey->content]));
	}
}

static void run_task(uv_work_t *work)
{
	struct task *task = work->data;
	if (survey_finds_session(&task->dsh_homes, task->session)) {
		survey_run(&task->survey);
	}
}

static void end_task(uv_work_t *work, int status)
{
	struct task *task = work->data;
	const struct look *look = task->look;
	(void)status;
	if (look) {
		detach(task);
		write_notes(&task->survey);
		report(look, task->key, task->action_revision, &task->survey.view);
	}
	survey_finish(&task->survey);
	strlist_finish(&task->dsh_homes);
	strlist_finish(&task->written);
	strlist_finish(&task->own_folders);
	strlist_finish(&task->options.secret_paths);
	free(task->session);
	free(task->workspace);
	free(task->home);
	free(task);
}

/* A disk that hangs could be hiding a link, so that is doubt and not an empty view. */
static void on_deadline(void *context)
{
	struct task *task = context;
	const struct look *look = task->look;
	struct disk_view view = {0};
	const struct finding finding = {
		.id = "disk.unanswered",
		.level = RISK_UNKNOWN,
		.opaque = true,
		.reason = N_("The disk did not say in time where its paths lead")};
	rating_add(&view.rating, &finding);
	detach(task);
	report(look, task->key, task->action_revision, &view);
	disk_view_finish(&view);
}

static void copy_context(struct task *task, const struct risk_context *context)
{
	const struct strlist none = {0};
	task->workspace = xstrdup(context->workspace);
	task->home = xstrdup(context->home);
	task->written = strlist_copy(context->written ? context->written : &none);
	task->own_folders = strlist_copy(context->own_folders ? context->own_folders : &none);
	task->options.secret_paths =
		strlist_copy(context->options ? &context->options->secret_paths : &none);
	task->survey.context = (struct risk_context){.workspace = task->workspace,
						     .home = task->home,
						     .access = context->access,
						     .written = &task->written,
						     .own_folders = &task->own_folders,
						     .host_port = context->host_port,
						     .options = &task->options};
}

static bool ends_in_slash(const char *command, size_t len, struct span span)
{
	size_t end = span.end <= len ? span.end : 0;
	while (end > span.start && strchr("\"'.", command[end - 1])) {
		end--;
	}
	return end > span.start && command[end - 1] == '/';
}

static void copy_targets(struct survey *survey, const struct request *request)
{
	const struct rating *rating = &request->rating;
	const char *command = str_or(request_command(request), "");
	size_t len = strlen(command);
	survey->text_level = rating->level;
	for (size_t i = 0; i < rating->paths.count; i++) {
		const struct touched_path *touched = &rating->paths.items[i];
		/* /dev/stdout and /proc/self would be ours, not the command's. */
		if (touched->path[0] != '/' || path_contains("/dev", touched->path) ||
		    path_contains("/proc", touched->path)) {
			continue;
		}
		struct survey_target target = {xstrdup(touched->path), xstrdup(touched->climbing),
					       touched->effect, touched->span,
					       touched->effect == PATH_DELETE &&
						       ends_in_slash(command, len, touched->span)};
		LIST_PUSH(&survey->targets, target);
		if (touched->effect == PATH_WRITE &&
		    (str_equal(request->tool, "write") || str_equal(request->tool, "edit"))) {
			str_set(&survey->replaced_file, touched->path);
		}
	}
}

static void add_dsh_home(struct strlist *homes, const char *base, const char *name)
{
	if (base && base[0] == '/') {
		LIST_PUSH(homes, path_resolve(base, name));
	}
}

void look_start(struct look *look, const struct request *request,
		const struct risk_context *context)
{
	if (!request->host || !request->host->may_be_local || request->rating.paths.count == 0) {
		struct disk_view empty = {0};
		report(look, request->key, request->action_revision, &empty);
		disk_view_finish(&empty);
		return;
	}
	struct task *task = xcalloc(1, sizeof(*task));
	task->work.data = task;
	task->look = look;
	memcpy(task->key, request->key, sizeof(task->key));
	task->action_revision = request->action_revision;
	task->session = xstrdup(request->session->id);
	add_dsh_home(&task->dsh_homes, getenv("DSH_HOME"), ".");
	add_dsh_home(&task->dsh_homes, str_or(context->home, getenv("HOME")), ".dsh");
	copy_context(task, context);
	copy_targets(&task->survey, request);
	task->deadline = timer_new(look->loop, on_deadline, task);
	timer_set(task->deadline, LOOK_LIMIT_MS);
	LIST_PUSH(&look->tasks, task);
	uv_queue_work(look->loop, &task->work, run_task, end_task);
}

void look_close(struct look *look)
{
	if (!look) {
		return;
	}
	for (size_t left = look->tasks.count; left > 0; left--) {
		detach(look->tasks.items[left - 1]);
	}
	free(look->tasks.items);
	free(look);
}
