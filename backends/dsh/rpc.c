#include "backends/dsh/rpc.h"

#include <stdlib.h>
#include <string.h>

#include "backends/net/ssh.h"
#include "base/i18n.h"

enum {
	CALL_TIMEOUT_MS = 30000,
	MAX_BULK_READS = 8,
};

struct rpc_call {
	struct link *link;
	enum rpc_manner manner;
	char *route;
	char *json;
	struct http_call *http; /* NULL while it waits its turn */
	rpc_done *done;
	void *context;
};

struct address {
	char *url;
	char *headers[3];
	struct http_request request;
};

static void address_init(struct address *address, const struct link *link, const char *route,
			 bool anonymous)
{
	const bool logged_in = !anonymous && link->login.cookie;
	*address = (struct address){
		.url = xasprintf("%s%s", link->target.base_url, route),
		.headers = {xasprintf("Host: %s",
				      logged_in ? link->login.authority : link->target.authority),
			    logged_in ? xasprintf("Cookie: %s", link->login.cookie) : NULL},
	};
	address->request = (struct http_request){
		.url = address->url,
		.headers = (const char *const *)address->headers,
		.timeout_ms = CALL_TIMEOUT_MS,
		.max_bytes = MESSAGE_MAX_BYTES,
		.ca_file = link->ca_file,
		/* Never this machine's own port in place of a tunnel that has just ended. */
		.unix_socket = link->target.ssh_destination
				       ? str_or(ssh_socket(link->tunnel), "/dev/null")
				       : NULL,
	};
}

static void address_finish(struct address *address)
{
	free(address->url);
	free(address->headers[0]);
	free(address->headers[1]);
}

struct ws *rpc_open_socket(struct link *link, const char *route, const struct ws_handler *handler)
{
	struct address address;
	address_init(&address, link, route, false);
	address.request.context = link;
	struct ws *socket = ws_open(link->loop, link->http, &address.request, handler);
	address_finish(&address);
	return socket;
}

/* Returns the cause as a new string, or NULL. */
static char *interpret(const struct http_response *response, struct rpc_result *result)
{
	result->state = RPC_LOST;
	if (response->failure != HTTP_ANSWERED) {
		if (response->failure == HTTP_UNREACHABLE || response->failure == HTTP_UNTRUSTED) {
			result->state = RPC_NOT_SENT;
		}
		return xstrdup(response->cause);
	}
	result->body = raw_start(response->body, response->len);
	const struct raw outcome = raw_get(result->body, "result");
	const struct raw ok = raw_get(outcome, "ok");
	if (response->status == STATUS_OK && raw_is_true(ok)) {
		result->state = RPC_OK;
		result->value = raw_get(outcome, "value");
		return NULL;
	}
	if (raw_is_false(ok)) {
		result->state = RPC_REFUSED;
		result->code = raw_get(outcome, "error.code");
		char *message = raw_text(raw_get(outcome, "error.message"));
		return message ? message : xstrdup(tr("The host gave no reason."));
	}
	if (response->status == STATUS_OK) {
		return xstrdup(tr("Unsupported host: its reply cannot be understood."));
	}
	if (response->status / 100 == 4) {
		result->state = response->status == STATUS_NOT_FOUND ? RPC_UNKNOWN : RPC_NOT_SENT;
	}
	return xasprintf(tr("The host answered with HTTP status %d."), response->status);
}

static void on_response(void *context, const struct http_response *response);

static void start(struct rpc_call *call)
{
	struct address address;
	address_init(&address, call->link, call->route, call->manner == RPC_ANONYMOUS);
	address.request.json = call->json;
	address.request.at_most_once = call->manner == RPC_CHANGE;
	address.request.done = on_response;
	address.request.context = call;
	call->http = http_start(call->link->http, &address.request);
	address_finish(&address);
}

static void start_bulk_reads(const struct link *link)
{
	size_t seen = 0;
	for (size_t i = 0; i < link->now.calls.count && seen < MAX_BULK_READS; i++) {
		struct rpc_call *call = link->now.calls.items[i];
		if (call->manner == RPC_BULK_READ) {
			seen++;
			if (!call->http) {
				start(call);
			}
		}
	}
}

static void forget(struct rpc_call *call)
{
	LIST_REMOVE(&call->link->now.calls, call);
	free(call->route);
	free(call->json);
	free(call);
}

static void on_response(void *context, const struct http_response *response)
{
	const struct rpc_call call = *(struct rpc_call *)context;
	forget(context);
	if (response->status == STATUS_UNAUTHORISED && call.manner != RPC_ANONYMOUS &&
	    call.manner != RPC_OPTIONAL) {
		link_fail_http(call.link, response);
	}
	struct rpc_result result = {.http = response};
	char *cause = interpret(response, &result);
	result.cause = cause;
	if (call.done) {
		call.done(call.context, &result);
	}
	free(cause);
	start_bulk_reads(call.link);
}

struct rpc_call *rpc_send(struct link *link, enum rpc_manner manner, const char *route, cJSON *body,
			  rpc_done *done, void *context)
{
	struct rpc_call *call = xmalloc(sizeof(*call));
	*call = (struct rpc_call){.link = link,
				  .manner = manner,
				  .route = xstrdup(route),
				  .json = body ? json_print(body) : NULL,
				  .done = done,
				  .context = context};
	cJSON_Delete(body);
	LIST_PUSH(&link->now.calls, call);
	if (manner == RPC_BULK_READ) {
		start_bulk_reads(link);
	} else {
		start(call);
	}
	return call;
}

struct rpc_call *rpc_call(struct link *link, enum rpc_manner manner, const char *method,
			  cJSON *arguments, rpc_done *done, void *context)
{
	cJSON *body = rpc_object("type", "client-request");
	/* HTTP pairs a reply with its call, so the id is only there to be echoed. */
	json_add_string(body, "rpcId", "dsh-console");
	json_add_string(body, "method", method);
	cJSON_AddItemToObject(body, "payload",
			      rpc_wrap(strchr(method, '/') ? "args" : NULL,
				       arguments ? arguments : cJSON_CreateObject()));
	char *route = xasprintf("api/%s", method);
	struct rpc_call *call = rpc_send(link, manner, route, body, done, context);
	free(route);
	return call;
}

void rpc_cancel(struct rpc_call *call)
{
	if (call) {
		const struct link *link = call->link;
		http_cancel(call->http);
		forget(call);
		start_bulk_reads(link);
	}
}

void rpc_cancel_all(struct link *link)
{
	for (size_t i = link->now.calls.count; i-- > 0;) {
		http_cancel(link->now.calls.items[i]->http);
		forget(link->now.calls.items[i]);
	}
	free(link->now.calls.items);
}

cJSON *rpc_wrap(const char *key, cJSON *value)
{
	if (!key) {
		return value;
	}
	cJSON *object = cJSON_CreateObject();
	cJSON_AddItemToObject(object, key, value);
	return object;
}

cJSON *rpc_object(const char *key, const char *text)
{
	return rpc_wrap(key, cJSON_CreateString(text));
}
