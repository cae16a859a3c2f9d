/* What the parts of a link share. Nothing outside this folder includes it. */
#pragma once

#include "backends/dsh/link.h"
#include "backends/dsh/login.h"
#include "backends/net/ws.h"
#include "backends/timer.h"
#include "base/name_index.h"

enum {
	MESSAGE_MAX_MIB = 256,
	MESSAGE_MAX_BYTES = MESSAGE_MAX_MIB * 1024 * 1024,
};

struct journal;
struct link;
struct order;

/* What differs between the two generations. */
struct protocol {
	const char *generation;
	/* Whether a request can never overtake the log events that it is about. */
	bool keeps_order;
	const char *list_method;
	const char *list_argument; /* NULL: it takes none */
	const char *prompt_method;
	const char *cancel_method;
	const char *request_argument; /* wraps the fields of those two; NULL: they go bare */
	/* Releases differ on a slash command's third argument: the usual one, and the older. */
	const char *attachment_arguments[2];
	const char *wrong_arguments_code;

	void (*open)(struct link *link);
	void (*close)(struct link *link);
	/* Ends in journal_take_page() or journal_read_failed(), as does `read_before`. */
	void (*read_tail)(struct journal *journal, bool follow);
	void (*read_before)(struct journal *journal, int64_t seq, int messages);
	/* Ends in order_answered(). */
	void (*answer)(struct order *order);
};

extern const struct protocol apiproxy_protocol;
extern const struct protocol gateway_protocol;

enum link_phase {
	PHASE_IDLE,
	PHASE_CONNECTING,
	PHASE_REPLAYING,
	PHASE_SETTLING, /* requests that were not replayed are being looked up */
	PHASE_SYNCED,
	PHASE_FAILING,
};

struct link_failure {
	enum link_state state;
	char *cause;
	char *cure;
};

/* All that ends with a connection. */
struct connection {
	const struct protocol *protocol;
	struct ws *socket;      /* the one that requests come on */
	struct ws *host_socket; /* apiproxy's second */
	uint64_t up_at_ms;      /* steady */
	uint64_t pings;
	uint64_t pongs;
	uint64_t bytes_at_ping;
	bool probing;      /* a keep-alive is unanswered */
	bool replay_moved; /* a request was replayed since the last ping */
	bool replay_held;  /* more is to come on another stream */
	bool wants_list;
	bool asked_for_list;
	bool list_is_in; /* and has not been reported yet */
	int fact_reads;
	bool has_mode_plugin;
	struct strlist searched; /* sessions */
	char *presets_json;      /* as last reported */

	char *client_id;
	bool lacks_projections_call;
	uint64_t streams_opened;
	struct {
		struct stream **items;
		size_t count;
		size_t capacity;
	} streams;
	struct {
		struct rpc_call **items;
		size_t count;
		size_t capacity;
	} calls;
	struct {
		struct order **items;
		size_t count;
		size_t capacity;
	} orders;
	struct {
		struct journal **items;
		size_t count;
		size_t capacity;
	} journals;
	struct name_index journals_by_session;
};

struct link {
	uv_loop_t *loop;
	struct http *http;
	struct event_sink sink;
	size_t host;
	struct target target;
	char *state_folder;
	bool one_shot;
	bool wants_sessions;
	char *ca_file;
	bool may_send_login;
	int64_t keepalive_ms;

	struct login login;
	bool login_is_unsaved;
	bool token_is_new; /* just pasted, so its refusal is news */
	struct ssh_tunnel *tunnel;
	bool tunnel_is_suspect;

	enum link_phase phase;
	struct timer *timer; /* its meaning follows the phase */
	struct link_failure failure;
	int64_t backoff_ms;
	struct connection now;
	struct {
		struct pending **items;
		size_t count;
		size_t capacity;
	} pendings;
	struct name_index pendings_by_wire_id;
	struct name_index pendings_by_session;
};

void link_emit(const struct link *link, struct event event);
/* Gives up the connection in the next turn of the loop, so that it is safe in any callback. */
void link_fail(struct link *link, enum link_state state, const char *cause, const char *cure);
/* The same, for a call or socket that failed or got an unexpected status. */
void link_fail_http(struct link *link, const struct http_response *response);
void link_fail_unsupported(struct link *link, const char *what);
void link_fail_login(struct link *link, const char *cause);
/* Starts the tunnel, finds the generation, logs in, and opens the protocol. */
void link_dial(struct link *link);
void link_expect_within(struct link *link, int64_t ms);

/* Requests can be answered from now on, and the replay begins. */
void link_up(struct link *link);
/* What `now.replay_held` was waiting for has come. */
void link_release_replay(struct link *link);
/* Returns the value that `now.pongs` has once all that the host had sent has arrived. */
uint64_t link_ping(struct link *link);
/* Does whatever was waiting for requests to be looked up. */
void link_progress(struct link *link);

/* For ws_handler, with the link as context. */
void link_on_pong(void *context, uint64_t serial);
void link_on_closed(void *context, const struct http_response *why);
/* Shows a warning. Takes `text`. */
void link_warn(const struct link *link, char *text);
void link_report_cut(const struct link *link);
