#include "backends/alert/hook.h"

#include <stdlib.h>

#include "backends/process.h"
#include "backends/timer.h"
#include "base/i18n.h"

struct call {
	char *input;
	char *request_key; /* NULL unless it calls for a person */
	char *claim;
	int64_t claim_ms;
	bool outlives_us; /* the host would tell the next console of it again */
	int64_t since_ms; /* by the loop's clock */
};

struct run {
	struct hook *hook;
	struct process *process;
	char *claim; /* to keep for good if the run works; may be NULL */
};

struct hook {
	uv_loop_t *loop;
	const struct folders *folders;
	const struct settings *settings;
	struct arbiter arbiter;
	struct channel_listener listener;
	struct timer *timer;
	struct {
		struct call *items;
		size_t count;
		size_t capacity;
	} calls;
	struct run runs[HOOK_MAX_RUNNING];
};

static void drop_call(struct hook *hook, size_t index)
{
	struct call *call = &hook->calls.items[index];
	free(call->input);
	free(call->request_key);
	free(call->claim);
	LIST_DROP(&hook->calls, index);
}

static void drop_calls(struct hook *hook)
{
	while (hook->calls.count > 0) {
		drop_call(hook, hook->calls.count - 1);
	}
}

static void report_failure(struct hook *hook, const char *cause)
{
	channel_failed(hook->listener,
		       tr("The hook failed (%s). Try it with: dsh-console doctor --alert"), cause);
}

static void on_run_exit(void *context, const struct process_result *result)
{
	struct run *run = context;
	run->process = NULL;
	timer_set(run->hook->timer, 0);
	if (result->status == 0 && !result->timed_out) {
		if (run->claim) {
			run->hook->arbiter.claim(run->hook->arbiter.context, run->claim, NEVER);
		}
		channel_worked(run->hook->listener);
		return;
	}
	char *cause = channel_exit_text("hook.command", result);
	report_failure(run->hook, cause);
	free(cause);
}

static void start_run(struct hook *hook, struct run *run, const struct call *call)
{
	const char *argv[] = {"/bin/sh", "-c", hook->settings->hook.command, NULL};
	/* The console may have been started in a workspace, where the agent writes. */
	struct process_options options = {
		.argv = argv,
		.cwd = hook->folders->config,
		.input = call->input,
		.timeout_ms = HOOK_LIMIT_MS,
		.on_exit = on_run_exit,
		.context = run,
	};
	struct error error = {0};
	run->hook = hook;
	str_set(&run->claim, call->outlives_us ? call->claim : NULL);
	run->process = process_start(hook->loop, &options, &error);
	if (!run->process) {
		report_failure(hook, error.message);
	}
}

static struct run *idle_run(struct hook *hook)
{
	for (size_t i = 0; i < HOOK_MAX_RUNNING; i++) {
		if (!hook->runs[i].process) {
			return &hook->runs[i];
		}
	}
	return NULL;
}

/* One start in each turn of the loop, so that a long queue delays no key. */
static void run_next_due(void *context)
{
	struct hook *hook = context;
	struct run *run = idle_run(hook);
	int64_t next_ms = NEVER;
	for (size_t i = 0; run && i < hook->calls.count; i++) {
		const struct call *call = &hook->calls.items[i];
		int64_t delay_ms = call->request_key ? hook->settings->hook.delay_ms : 0;
		int64_t left_ms = delay_ms - ((int64_t)uv_now(hook->loop) - call->since_ms);
		next_ms = MIN(next_ms, left_ms);
		if (left_ms > 0) {
			continue;
		}
		/* Claimed only now, so that it runs even if the console that saw it first quit. */
		if (hook->arbiter.claim(hook->arbiter.context, call->claim, call->claim_ms)) {
			start_run(hook, run, call);
		}
		drop_call(hook, i);
		break;
	}
	timer_set(hook->timer, next_ms == NEVER ? NEVER : MAX(next_ms, 0));
}

static void queue_call(struct hook *hook, const struct happening *happening)
{
	int64_t wall_ms = timer_wall_ms();
	cJSON *json = happening_to_json(happening, wall_ms);
	char *line = json_print(json);
	struct call call = {
		.input = xasprintf("%s\n", line),
		.claim = channel_claim_name("hook", happening),
		.claim_ms = channel_claim_ms(happening),
		.since_ms = (int64_t)uv_now(hook->loop),
	};
	if (happening->kind == HAPPENING_REQUEST && happening->entry) {
		int64_t asked_at_ms = happening->entry->asked_at_ms;
		call.request_key = xstrdup(happening->entry->key);
		call.outlives_us = happening->entry->kind != KIND_SYSTEM;
		call.since_ms -= asked_at_ms > 0 ? MAX(wall_ms - asked_at_ms, 0) : 0;
	}
	LIST_PUSH(&hook->calls, call);
	timer_set(hook->timer, 0);
	free(line);
	cJSON_Delete(json);
}

void hook_announce(struct hook *hook, const struct happening *happening)
{
	const char *ended = channel_ended_key(happening);
	for (size_t i = hook->calls.count; ended && i-- > 0;) {
		if (str_equal(hook->calls.items[i].request_key, ended)) {
			drop_call(hook, i);
		}
	}
	if (!happening->alerts || !hook_is_on(hook->settings)) {
		return;
	}
	if (hook->calls.count < HOOK_MAX_QUEUED) {
		queue_call(hook, happening);
	} else {
		channel_failed(hook->listener,
			       tr("%d events wait for the hook, so newer ones are left out."),
			       HOOK_MAX_QUEUED);
	}
}

bool hook_is_on(const struct settings *settings)
{
	return settings->alerts.enabled && settings->hook.enabled &&
	       !str_empty(settings->hook.command);
}

void hook_configure(struct hook *hook, const struct settings *settings)
{
	hook->settings = settings;
	if (!hook_is_on(settings)) {
		drop_calls(hook);
	}
	timer_set(hook->timer, hook->calls.count > 0 ? 0 : NEVER);
}

struct hook *hook_new(uv_loop_t *loop, const struct folders *folders, struct arbiter arbiter,
		      struct channel_listener listener)
{
	struct hook *hook = xmalloc(sizeof(*hook));
	*hook = (struct hook){
		.loop = loop, .folders = folders, .arbiter = arbiter, .listener = listener};
	hook->timer = timer_new(loop, run_next_due, hook);
	return hook;
}

void hook_free(struct hook *hook)
{
	for (size_t i = 0; i < HOOK_MAX_RUNNING; i++) {
		process_stop(hook->runs[i].process);
		free(hook->runs[i].claim);
	}
	drop_calls(hook);
	free(hook->calls.items);
	timer_free(hook->timer);
	free(hook);
}
