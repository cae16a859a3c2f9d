/* Calls to a host, with its address, login and envelope. */
#pragma once

#include "backends/dsh/link_state.h"
#include "backends/dsh/raw.h"

enum {
	STATUS_OK = 200,
	STATUS_SEE_OTHER = 303,
	STATUS_UNAUTHORISED = 401,
	STATUS_FORBIDDEN = 403,
	STATUS_NOT_FOUND = 404,
};

enum rpc_state {
	RPC_OK,
	RPC_REFUSED,  /* by the method; see `code` */
	RPC_UNKNOWN,  /* there is no such method */
	RPC_NOT_SENT, /* or turned away before the method ran */
	RPC_LOST,     /* no reply that can be read; it may have had its effect */
};

enum rpc_manner {
	RPC_READ,
	RPC_BULK_READ, /* waits its turn, so that a hundred sessions open no hundred connections */
	RPC_CHANGE,    /* never repeated */
	RPC_OPTIONAL,  /* of a plugin's route, where a 401 says nothing about the login */
	RPC_ANONYMOUS, /* carries no login, and a 401 is the caller's business */
};

/* Borrowed for the callback. */
struct rpc_result {
	enum rpc_state state;
	struct raw body;
	struct raw value;
	struct raw code;
	const char *cause; /* unless RPC_OK */
	const struct http_response *http;
};

/* Once, unless cancelled, and never from inside the function that starts the call. */
typedef void rpc_done(void *context, const struct rpc_result *result);

/* Takes `arguments`; NULL stands for none. */
struct rpc_call *rpc_call(struct link *link, enum rpc_manner manner, const char *method,
			  cJSON *arguments, rpc_done *done, void *context);
/* Without an envelope. Takes `body`; NULL makes a GET. `route` is relative to the host's URL. */
struct rpc_call *rpc_send(struct link *link, enum rpc_manner manner, const char *route, cJSON *body,
			  rpc_done *done, void *context);
/* NULL is ignored. */
void rpc_cancel(struct rpc_call *call);
void rpc_cancel_all(struct link *link);

/* The handler's context is the link. */
struct ws *rpc_open_socket(struct link *link, const char *route, const struct ws_handler *handler);

/* New objects with one member. The first takes `value`, and returns it as it is without a `key`. */
cJSON *rpc_wrap(const char *key, cJSON *value);
cJSON *rpc_object(const char *key, const char *text);
