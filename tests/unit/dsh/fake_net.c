#include "fake_net.h"

#include <stdlib.h>
#include <string.h>

#include "backends/dsh/link_state.h"

bool http_is_loopback(const char *host)
{
	return str_equal(host, "127.0.0.1");
}

struct http_call *http_start(struct http *http, const struct http_request *request)
{
	struct http_call *call = xmalloc(sizeof(*call));
	*call = (struct http_call){http, xstrdup(request->url), xstrdup(request->json), *request};
	buf_printf(&http->sent, "%s %s\n", request->url, str_or(request->json, ""));
	LIST_PUSH(&http->calls, call);
	return call;
}

void http_cancel(struct http_call *call)
{
	for (size_t i = 0; call && i < call->http->calls.count; i++) {
		if (call->http->calls.items[i] == call) {
			LIST_DROP(&call->http->calls, i);
			free(call->url);
			free(call->json);
			free(call);
			return;
		}
	}
}

struct ws *ws_open(uv_loop_t *loop, struct http *http, const struct http_request *request,
		   const struct ws_handler *handler)
{
	(void)loop;
	struct ws *ws = xmalloc(sizeof(*ws));
	*ws = (struct ws){.http = http, .handler = handler, .context = request->context};
	http->sockets[str_ends(request->url, "events.host")] = ws;
	return ws;
}

void ws_free(struct ws *ws)
{
	if (ws) {
		ws->http->sockets[ws == ws->http->sockets[1]] = NULL;
		free(ws);
	}
}

void ws_send(struct ws *ws, const char *text)
{
	buf_printf(&ws->http->sent, "%s\n", text);
}

void ws_ping(struct ws *ws, uint64_t serial)
{
	ws->pinged = serial;
}

uint64_t ws_received_bytes(const struct ws *ws)
{
	return ws->ponged;
}

static void note_request_event(struct buf *log, const struct event *event)
{
	static const char *const results[] = {"delivered", "too-late", "refused", "lost"};
	switch (event->kind) {
	case EVENT_OPENED:
		buf_printf(log, "opened %s %s\n", str_or(event->opened.tool, "-"),
			   str_or(event->opened.arguments, "-"));
		break;
	case EVENT_EVIDENCE:
		buf_printf(log, "evidence %s\n", str_or(event->evidence.arguments, "-"));
		break;
	case EVENT_CONTEXT:
		buf_add_str(log, "context\n");
		break;
	case EVENT_WITHDRAWN:
		buf_add_str(log, "withdrawn\n");
		break;
	case EVENT_CLOSED:
		buf_printf(log, "closed %s%s\n", outcome_name(event->closed.outcome),
			   event->closed.interrupted ? " interrupted" : "");
		break;
	case EVENT_REPLIED:
		buf_printf(log, "replied %s\n", results[event->replied.result]);
		break;
	case EVENT_TIMED:
		buf_add_str(log, event->timed.remaining_ms ? "counting\n" : "expired\n");
		break;
	default:
		break;
	}
}

static void note_event(void *context, const struct event *event)
{
	struct buf *log = &((struct http *)context)->events;
	if (event->kind == EVENT_USER_MESSAGE) {
		buf_printf(log, "user %s\n", event->message.text);
	} else if (event->kind == EVENT_HOST_DECIDED) {
		buf_printf(log, "host %s %s\n", outcome_name(event->host_decided.outcome),
			   str_or(event->host_decided.arguments, "-"));
	} else if (event->kind == EVENT_TURN_ENDED) {
		buf_printf(log, "turn %s\n", event->turn.reason);
	} else if (event->kind == EVENT_SESSION && event->session.title) {
		buf_printf(log, "title %s\n", event->session.title);
	} else if (event->kind == EVENT_SESSION && event->session.plugin_mode) {
		buf_printf(log, "plugin %s %s\n", event->session.id, event->session.plugin_mode);
	} else if (event->kind == EVENT_HOST_FACTS && event->facts.plugin_mode) {
		buf_printf(log, "plugin default %s\n", event->facts.plugin_mode);
	} else if (event->kind == EVENT_SEARCHED) {
		buf_add_str(log, event->searched.whole ? "searched\n" : "searched in part\n");
	} else if (event->kind == EVENT_TOOL_CALLED && str_equal(event->call.tool, "write")) {
		buf_printf(log, "wrote %s\n", event->call.arguments);
	} else if (event->kind == EVENT_SYNCED) {
		buf_add_str(log, "synced\n");
	} else if (event->kind == EVENT_LINK && event->link.state == LINK_UNSUPPORTED) {
		buf_add_str(log, "unsupported\n");
	} else {
		note_request_event(log, event);
	}
}

static char *with_quotes(char *text)
{
	for (char *at = text; (at = strchr(at, '\''));) {
		*at = '"';
	}
	return text;
}

void fake_frame(struct http *net, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = with_quotes(xvasprintf(format, arguments));
	va_end(arguments);
	net->sockets[0]->handler->message(net->sockets[0]->context, text, strlen(text), false);
	free(text);
}

struct http_call *fake_call(const struct http *net, const char *route)
{
	for (size_t i = 0; i < net->calls.count; i++) {
		if (str_ends(net->calls.items[i]->url, route)) {
			return net->calls.items[i];
		}
	}
	return NULL;
}

void fake_finish(struct http_call *call, const struct http_response *response)
{
	const struct http_request request = call->request;
	http_cancel(call);
	request.done(request.context, response);
}

void fake_reply(struct http_call *call, int status, const char *body)
{
	char *text = with_quotes(xstrdup(body));
	fake_finish(call,
		    &(struct http_response){.status = status, .body = text, .len = strlen(text)});
	free(text);
}

void fake_value(struct http_call *call, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *value = xvasprintf(format, arguments);
	va_end(arguments);
	char *body = xasprintf("{'result':{'ok':true,'value':%s}}", value);
	fake_reply(call, 200, body);
	free(body);
	free(value);
}

void fake_settle(struct http *net)
{
	for (struct ws *ws = net->sockets[0]; ws && ws->ponged < ws->pinged;) {
		ws->ponged = ws->pinged;
		ws->handler->pong(ws->context, ws->ponged);
	}
	uv_run(&net->loop, UV_RUN_NOWAIT);
}

void fake_drop(struct http *net)
{
	const struct http_response why = {.failure = HTTP_BROKEN, .cause = "cut"};
	net->sockets[0]->handler->closed(net->sockets[0]->context, &why);
	uv_run(&net->loop, UV_RUN_NOWAIT);
}

void fake_reconnect(struct http *net, bool gateway)
{
	struct link *link = net->port.self;
	net->port.ops->retry(link);
	link->login_is_unsaved = true;
	str_set(&link->login.cookie, "dsh-auth=1");
	str_set(&link->login.authority, "127.0.0.1:1");
	fake_reply(fake_call(net, "host.describe"), gateway ? 401 : 200, "{'result':{'ok':true}}");
	for (size_t i = 0; i < ARRAY_LEN(net->sockets) && net->sockets[i]; i++) {
		net->sockets[i]->handler->opened(link);
	}
	if (gateway) {
		fake_frame(
			net,
			"{'type':'item','streamId':'s1','value':{'type':'ready','clientId':'c'}}");
		fake_frame(net, "{'type':'item','streamId':'s2','value':{'type':'baseline'}}");
	}
}

struct http *fake_start(bool gateway)
{
	struct http *net = xcalloc(1, sizeof(*net));
	struct settings *settings = settings_new();
	struct target target;
	/* No keep-alive may come between the steps of a test on a slow machine. */
	settings->hosts.keepalive_ms = DAY_MS;
	target_parse(":1", settings, &target, NULL);
	uv_loop_init(&net->loop);
	net->port = link_new(&(struct link_options){.loop = &net->loop,
						    .http = net,
						    .target = &target,
						    .sink = {note_event, net},
						    .state_folder = "/dev/null",
						    .settings = settings});
	target_finish(&target);
	settings_free(settings);
	fake_reconnect(net, gateway);
	fake_settle(net);
	buf_truncate(&net->events, 0);
	buf_truncate(&net->sent, 0);
	return net;
}

void fake_stop(struct http *net)
{
	net->port.ops->close(net->port.self);
	uv_run(&net->loop, UV_RUN_DEFAULT);
	if (uv_loop_close(&net->loop) != 0 || net->calls.count > 0) {
		abort();
	}
	free(net->calls.items);
	buf_finish(&net->sent);
	buf_finish(&net->events);
	free(net);
}
