/* The queue of calls to the model: its key, its limits and its pauses. */
#include "backends/classifier/classifier.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "backends/classifier/memory.h"
#include "backends/net/http.h"
#include "backends/process.h"
#include "backends/timer.h"
#include "base/i18n.h"
#include "base/text.h"

#define FIRST_PAUSE_MS INT64_C(500)
#define LONGEST_PAUSE_MS MINUTE_MS

enum {
	MAX_CALLS = 4,
	REPLY_MAX_BYTES = 256 * 1024,
	/* A call waits out a pause only while that leaves most of its time for the answer. */
	PAUSE_SHARE_OF_TIMEOUT = 3,
};

struct job {
	struct classifier *classifier;
	char key[HASH_HEX_BYTES];
	char identity[HASH_HEX_BYTES];
	char *model;
	char *body;
	int64_t timeout_ms;
	struct timer *deadline;
	struct http_call *call; /* NULL while it queues */
};

/* Where calls go. When these settings change, all that was learnt about it is dropped. */
struct endpoint {
	char *url;
	char *key_variable;
	char *key_command;
	char *key; /* NULL until it is fetched; empty when there is none to send */
	struct process *fetching_key;
	int64_t pause_ms;
	int64_t paused_until_ms; /* the loop's time */
	char *pause_cause;
};

struct classifier {
	uv_loop_t *loop;
	struct http *http;
	struct event_sink sink;
	struct masker masker;
	struct endpoint endpoint;
	struct verdict_memory memory;
	struct timer *wake;
	struct {
		struct job **items; /* oldest first */
		size_t count;
		size_t capacity;
	} jobs;
};

static void report(const struct classifier *classifier, const char *key, const char *model,
		   const struct verdict_reply *reply)
{
	const struct event event = {.kind = EVENT_VERDICT,
				    .verdict = {key, reply->state, model, reply->reason}};
	classifier->sink.emit(classifier->sink.context, &event);
}

static void job_free(struct job *job)
{
	struct classifier *classifier = job->classifier;
	LIST_REMOVE(&classifier->jobs, job);
	http_cancel(job->call);
	timer_free(job->deadline);
	free(job->model);
	free(job->body);
	free(job);
	timer_set(classifier->wake, 0);
}

static void job_end(struct job *job, const struct verdict_reply *reply)
{
	report(job->classifier, job->key, job->model, reply);
	job_free(job);
}

/* Takes `cause`. */
static void job_fail(struct job *job, char *cause)
{
	job_end(job, &(struct verdict_reply){MODEL_FAILED, cause});
	free(cause);
}

static void fail_all(struct classifier *classifier, const char *cause)
{
	for (size_t left = classifier->jobs.count; left > 0; left--) {
		job_fail(classifier->jobs.items[left - 1], xstrdup(cause));
	}
}

static void back_off(struct classifier *classifier, const char *cause)
{
	struct endpoint *endpoint = &classifier->endpoint;
	int64_t now_ms = (int64_t)uv_now(classifier->loop);
	/* Calls that fail together count as one failure. */
	if (now_ms >= endpoint->paused_until_ms) {
		endpoint->pause_ms =
			MIN(MAX(endpoint->pause_ms * 2, FIRST_PAUSE_MS), LONGEST_PAUSE_MS);
		endpoint->paused_until_ms = now_ms + endpoint->pause_ms;
	}
	str_set(&endpoint->pause_cause, cause);
}

/* The service's words go to the screen and the ledger. */
static void tidy_reason(const struct classifier *classifier, struct verdict_reply *reply)
{
	const char *key = classifier->endpoint.key;
	char *quoted = str_empty(key) ? NULL : strstr(reply->reason, key);
	for (; quoted; quoted = strstr(quoted + strlen(key), key)) {
		memset(quoted, '*', strlen(key));
	}
	char *masked = mask_text(&classifier->masker, reply->reason);
	free(reply->reason);
	reply->reason = text_excerpt(masked, VERDICT_REASON_BYTES);
	free(masked);
}

static void on_response(void *context, const struct http_response *response)
{
	struct job *job = context;
	struct classifier *classifier = job->classifier;
	struct verdict_reply reply = {.state = MODEL_FAILED};
	job->call = NULL;
	if (response->failure == HTTP_ANSWERED) {
		reply = verdict_read(response->status, response->body, response->len);
	} else {
		reply.reason = xasprintf(tr("the call failed: %s"), response->cause);
	}
	tidy_reason(classifier, &reply);
	if (response->status == 401 || response->status == 403) {
		str_set(&classifier->endpoint.key, NULL);
	}
	if (response->failure != HTTP_ANSWERED || response->status == 429 ||
	    response->status >= 500) {
		back_off(classifier, reply.reason);
	} else {
		classifier->endpoint.pause_ms = 0;
	}
	verdict_remember(&classifier->memory, job->identity, &reply, timer_wall_ms());
	job_end(job, &reply);
	free(reply.reason);
}

static void on_deadline(void *context)
{
	struct job *job = context;
	struct classifier *classifier = job->classifier;
	const char *format = classifier->endpoint.fetching_key
				     ? tr("classifier.key_command timed out after %s")
				     : tr("timed out after %s");
	char *cause = xasprintf(format, duration_text(job->timeout_ms).text);
	if (job->call) {
		back_off(classifier, cause);
	}
	job_fail(job, cause);
}

/* Keeps the first line of `text` as the key, or fails every call with the reason. */
static void take_key(struct classifier *classifier, const char *text)
{
	struct endpoint *endpoint = &classifier->endpoint;
	bool local = http_url_is_loopback(classifier->http, endpoint->url);
	bool from_command = !str_empty(endpoint->key_command);
	text += strspn(text, " \t\r\n");
	size_t len = strcspn(text, " \t\r\n");
	char *cause = NULL;
	if (len == 0 && from_command) {
		cause = xstrdup(tr("classifier.key_command printed no key"));
	} else if (len == 0 && !local && !str_empty(endpoint->key_variable)) {
		cause = xasprintf(tr("no key: set %s or classifier.key_command"),
				  endpoint->key_variable);
	} else if (len > 0 && !local &&
		   strncasecmp(endpoint->url, "https:", strlen("https:")) != 0) {
		cause = xstrdup(
			tr("a key goes to another machine only by https; check classifier.url"));
	}
	if (cause) {
		fail_all(classifier, cause);
		free(cause);
	} else {
		endpoint->key = xstrndup(text, len);
	}
}

static void on_key_printed(void *context, const struct process_result *result)
{
	struct classifier *classifier = context;
	classifier->endpoint.fetching_key = NULL;
	if (result->status != 0 || result->timed_out) {
		char *cause = xasprintf(tr("classifier.key_command failed with status %d"),
					result->status);
		fail_all(classifier, cause);
		free(cause);
		return;
	}
	take_key(classifier, result->output);
	timer_set(classifier->wake, 0);
}

static void fetch_key(struct classifier *classifier)
{
	struct endpoint *endpoint = &classifier->endpoint;
	if (str_empty(endpoint->key_command)) {
		take_key(classifier, str_or(getenv(endpoint->key_variable), ""));
		return;
	}
	const char *const argv[] = {"/bin/sh", "-c", endpoint->key_command, NULL};
	const struct process_options options = {
		.argv = argv, .cwd = "/", .on_exit = on_key_printed, .context = classifier};
	struct error error;
	endpoint->fetching_key = process_start(classifier->loop, &options, &error);
	if (!endpoint->fetching_key) {
		fail_all(classifier, error.message);
	}
}

static void job_send(struct job *job)
{
	const struct endpoint *endpoint = &job->classifier->endpoint;
	char *authorization = str_empty(endpoint->key)
				      ? NULL
				      : xasprintf("Authorization: Bearer %s", endpoint->key);
	char *url = verdict_endpoint(endpoint->url);
	const char *const headers[] = {authorization, NULL};
	const struct http_request request = {.url = url,
					     .headers = headers,
					     .json = job->body,
					     .max_bytes = REPLY_MAX_BYTES,
					     .done = on_response,
					     .context = job};
	job->call = http_start(job->classifier->http, &request);
	free(url);
	free(authorization);
}

/* Ends a queued job that needs no call, or cannot have one in time. */
static bool job_ends_unsent(struct job *job, int64_t pause_left_ms)
{
	struct classifier *classifier = job->classifier;
	const struct verdict_reply *known =
		verdict_recall(&classifier->memory, job->identity, timer_wall_ms());
	if (known) {
		job_end(job, known);
		return true;
	}
	if (pause_left_ms * PAUSE_SHARE_OF_TIMEOUT > job->timeout_ms) {
		job_fail(job, xasprintf(tr("not asked for another %s, after: %s"),
					duration_text(pause_left_ms + SECOND_MS - 1).text,
					classifier->endpoint.pause_cause));
		return true;
	}
	return false;
}

static void advance(void *context)
{
	struct classifier *classifier = context;
	struct endpoint *endpoint = &classifier->endpoint;
	int64_t pause_left_ms = endpoint->paused_until_ms - (int64_t)uv_now(classifier->loop);
	for (size_t i = classifier->jobs.count; i-- > 0;) {
		/* Only those next in line, so that a long queue costs little at each step. */
		if (!classifier->jobs.items[i]->call && (i < MAX_CALLS || pause_left_ms > 0)) {
			job_ends_unsent(classifier->jobs.items[i], pause_left_ms);
		}
	}
	if (classifier->jobs.count == 0) {
		process_stop(endpoint->fetching_key);
		endpoint->fetching_key = NULL;
		return;
	}
	if (pause_left_ms > 0) {
		timer_set(classifier->wake, pause_left_ms);
		return;
	}
	if (!endpoint->key && !endpoint->fetching_key) {
		fetch_key(classifier);
	}
	for (size_t i = 0; endpoint->key && i < MIN(classifier->jobs.count, MAX_CALLS); i++) {
		if (!classifier->jobs.items[i]->call) {
			job_send(classifier->jobs.items[i]);
		}
	}
}

static void endpoint_finish(struct endpoint *endpoint)
{
	process_stop(endpoint->fetching_key);
	free(endpoint->url);
	free(endpoint->key_variable);
	free(endpoint->key_command);
	free(endpoint->key);
	free(endpoint->pause_cause);
	*endpoint = (struct endpoint){0};
}

static void follow_settings(struct classifier *classifier, const struct settings *settings)
{
	struct endpoint *endpoint = &classifier->endpoint;
	if (str_equal(endpoint->url, settings->classifier.url) &&
	    str_equal(endpoint->key_variable, settings->classifier.key_variable) &&
	    str_equal(endpoint->key_command, settings->classifier.key_command)) {
		return;
	}
	fail_all(classifier, tr("the classifier's settings changed"));
	endpoint_finish(endpoint);
	endpoint->url = xstrdup(settings->classifier.url);
	endpoint->key_variable = xstrdup(settings->classifier.key_variable);
	endpoint->key_command = xstrdup(settings->classifier.key_command);
}

static void cancel(void *self, const char *key)
{
	struct classifier *classifier = self;
	for (size_t i = 0; i < classifier->jobs.count; i++) {
		if (str_equal(classifier->jobs.items[i]->key, key)) {
			job_free(classifier->jobs.items[i]);
			return;
		}
	}
}

static void rate(void *self, const struct request *request, const struct masker *masker,
		 const struct risk_context *context, const struct settings *settings)
{
	struct classifier *classifier = self;
	cancel(classifier, request->key);
	follow_settings(classifier, settings);
	classifier->masker.key = masker->key;

	struct error error;
	const char *model = str_or(settings->classifier.model, request->host->default_model);
	char *evidence = NULL;
	if (str_empty(model)) {
		error_set(&error, ERROR_FAILED, "%s",
			  tr("the host names no default model: set classifier.model"));
	} else {
		evidence = verdict_evidence(request, masker, context, &error);
	}
	if (!evidence) {
		report(classifier, request->key, model,
		       &(struct verdict_reply){MODEL_FAILED, error.message});
		return;
	}
	struct job *job = xmalloc(sizeof(*job));
	*job = (struct job){.classifier = classifier,
			    .model = xstrdup(model),
			    .body = verdict_question(model, settings->classifier.prompt, evidence),
			    .timeout_ms = settings->classifier.timeout_ms,
			    .deadline = timer_new(classifier->loop, on_deadline, job)};
	free(evidence);
	memcpy(job->key, request->key, sizeof(job->key));
	const char *const asked[] = {request->host->key, request->session->id,
				     settings->classifier.url, job->body};
	hash_strings(asked, ARRAY_LEN(asked), job->identity);
	LIST_PUSH(&classifier->jobs, job);
	timer_set(job->deadline, job->timeout_ms);
	if (!job_ends_unsent(job, 0)) {
		timer_set(classifier->wake, 0);
	}
}

static void close_classifier(void *self)
{
	struct classifier *classifier = self;
	for (size_t left = classifier->jobs.count; left > 0; left--) {
		job_free(classifier->jobs.items[left - 1]);
	}
	endpoint_finish(&classifier->endpoint);
	verdict_memory_finish(&classifier->memory);
	timer_free(classifier->wake);
	free(classifier->jobs.items);
	free(classifier);
}

struct classifier_port classifier_new(uv_loop_t *loop, struct http *http, struct event_sink sink)
{
	static const struct classifier_ops ops = {rate, cancel, close_classifier};
	struct classifier *classifier = xmalloc(sizeof(*classifier));
	*classifier = (struct classifier){.loop = loop,
					  .http = http,
					  .sink = sink,
					  .wake = timer_new(loop, advance, classifier)};
	return (struct classifier_port){&ops, classifier};
}
