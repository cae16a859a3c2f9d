#include "backends/dsh/link.h"

#include <stdlib.h>
#include <strings.h>

#include "backends/dsh/facts.h"
#include "backends/dsh/journal.h"
#include "backends/dsh/order.h"
#include "backends/dsh/pending.h"
#include "backends/dsh/rpc.h"
#include "backends/dsh/search.h"
#include "backends/dsh/timed.h"
#include "backends/net/ssh.h"
#include "base/i18n.h"

enum {
	FIRST_BACKOFF_MS = 250,
	MAX_BACKOFF_MS = 10000,
	STABLE_AFTER_MS = 2000, /* a link that drops sooner goes on backing off */
	MAX_REPLAY_PINGS = 100, /* on a host that never stops asking */
};

void link_emit(const struct link *link, struct event event)
{
	event.host = link->host;
	link->sink.emit(link->sink.context, &event);
}

static bool is_up(const struct link *link)
{
	return link->phase == PHASE_REPLAYING || link->phase == PHASE_SETTLING ||
	       link->phase == PHASE_SYNCED;
}

static void report(const struct link *link, enum link_state state, int64_t retry_in_ms)
{
	const struct protocol *protocol = link->now.protocol;
	link_emit(link,
		  (struct event){EVENT_LINK,
				 .link = {.state = state,
					  .cause = link->failure.cause,
					  .cure = link->failure.cure,
					  .retry_in_ms = retry_in_ms,
					  .generation = protocol ? protocol->generation : NULL,
					  .login_expires_at_ms = link->login.expires_at_ms}});
}

void link_expect_within(struct link *link, int64_t ms)
{
	if (link->phase != PHASE_FAILING) {
		timer_set(link->timer, ms);
	}
}

void link_fail(struct link *link, enum link_state state, const char *cause, const char *cure)
{
	if (link->phase == PHASE_IDLE || link->phase == PHASE_FAILING) {
		return;
	}
	if (is_up(link) && uv_now(link->loop) - link->now.up_at_ms >= STABLE_AFTER_MS) {
		link->backoff_ms = FIRST_BACKOFF_MS;
	}
	link->phase = PHASE_FAILING;
	link->failure = (struct link_failure){state, xstrdup(cause), xstrdup(cure)};
	timer_set(link->timer, 0);
}

void link_on_closed(void *context, const struct http_response *why)
{
	link_fail_http(context, why);
}

void link_warn(const struct link *link, char *text)
{
	link_emit(link, (struct event){EVENT_NOTICE, .notice = {NOTICE_WARNING, text}});
	free(text);
}

void link_report_cut(const struct link *link)
{
	link_warn(link,
		  xasprintf(tr("%s sent a message of more than %d MiB. Only its start was read."),
			    link->target.name, MESSAGE_MAX_MIB));
}

static void hang_up(struct link *link)
{
	link->phase = PHASE_IDLE;
	rpc_cancel_all(link);
	orders_abandon(link);
	pendings_suspend(link);
	journals_free(link);
	if (link->now.protocol) {
		link->now.protocol->close(link);
	}
	ws_free(link->now.socket);
	free(link->now.presets_json);
	strlist_finish(&link->now.searched);
	link->now = (struct connection){0};
}

static void forget_failure(struct link *link)
{
	str_set(&link->failure.cause, NULL);
	str_set(&link->failure.cure, NULL);
}

static void go_down(struct link *link)
{
	hang_up(link);
	const bool retries = !link->one_shot && link->failure.state != LINK_LOGIN_NEEDED;
	const int64_t delay_ms = retries ? link->backoff_ms : NEVER;
	link->backoff_ms = MIN(link->backoff_ms * 2, MAX_BACKOFF_MS);
	timer_set(link->timer, delay_ms);
	report(link, link->failure.state, delay_ms);
	forget_failure(link);
}

uint64_t link_ping(struct link *link)
{
	ws_ping(link->now.socket, ++link->now.pings);
	return link->now.pings;
}

/* Old hosts never ping, and TCP's own keep-alive ends at the mouth of a tunnel. */
static void keep_alive(struct link *link)
{
	const uint64_t bytes = link->now.socket ? ws_received_bytes(link->now.socket) : 0;
	if (link->phase == PHASE_CONNECTING ||
	    (link->now.probing && bytes == link->now.bytes_at_ping)) {
		link->tunnel_is_suspect = true;
		link_fail(link, LINK_DOWN, tr("The host does not answer."),
			  tr("Check the network, any tunnel, and that DSH is not suspended."));
		return;
	}
	link->now.probing = true;
	link->now.bytes_at_ping = bytes;
	link_ping(link);
	link_expect_within(link, link->keepalive_ms);
}

static void on_timer(void *context)
{
	struct link *link = context;
	if (link->phase == PHASE_FAILING) {
		go_down(link);
	} else if (link->phase == PHASE_IDLE) {
		link->phase = PHASE_CONNECTING;
		link_dial(link);
	} else {
		/* A stream that stays silent must not hold up the rest for ever. */
		link->now.replay_held = false;
		keep_alive(link);
	}
}

void link_up(struct link *link)
{
	if (link->phase != PHASE_CONNECTING) {
		return;
	}
	link->phase = PHASE_REPLAYING;
	link->now.up_at_ms = uv_now(link->loop);
	link->now.wants_list |= !link->one_shot || link->wants_sessions;
	link->token_is_new = false;
	report(link, LINK_UP, NEVER);
	keep_alive(link);
}

void link_progress(struct link *link)
{
	if (link->phase == PHASE_SETTLING && !pendings_any_lost(link)) {
		link->phase = PHASE_SYNCED;
		link_emit(link, (struct event){.kind = EVENT_SYNCED});
	}
	/* A host with many sessions serves nothing else while it lists them. */
	if (link->phase == PHASE_SYNCED && link->now.wants_list && !link->now.asked_for_list &&
	    !pendings_await_evidence(link)) {
		link->now.asked_for_list = true;
		facts_read_all(link);
	}
}

/*
 * Nothing marks the end of a replay. The host writes it without a pause, so it is over once a ping
 * has made the round trip with no request in between.
 */
static void check_replay(struct link *link)
{
	struct connection *now = &link->now;
	if (link->phase != PHASE_REPLAYING || now->pongs != now->pings || now->replay_held) {
		return;
	}
	if (now->replay_moved && now->pings < MAX_REPLAY_PINGS) {
		now->replay_moved = false;
		link_ping(link);
		return;
	}
	link->phase = PHASE_SETTLING;
	pendings_look_for_lost(link);
	link_progress(link);
}

void link_release_replay(struct link *link)
{
	link->now.replay_held = false;
	check_replay(link);
}

void link_on_pong(void *context, uint64_t serial)
{
	struct link *link = context;
	if (!is_up(link) || serial <= link->now.pongs || serial > link->now.pings) {
		return;
	}
	link->now.pongs = serial;
	if (link->now.probing) {
		link->now.probing = false;
		link_emit(link, (struct event){.kind = EVENT_ALIVE});
	}
	orders_confirm(link);
	check_replay(link);
}

static void connect_now(struct link *link)
{
	hang_up(link);
	forget_failure(link);
	link->backoff_ms = FIRST_BACKOFF_MS;
	link->phase = PHASE_CONNECTING;
	report(link, LINK_CONNECTING, NEVER);
	link_dial(link);
}

/* Every command that is given a token stores a new login, and few of those are worth a reconnect.
 */
static bool was_renewed(const struct link *link)
{
	struct login stored = login_load(link->state_folder, &link->target);
	const bool renewed = stored.expires_at_ms > link->login.expires_at_ms + HOUR_MS;
	login_finish(&stored);
	return renewed;
}

static void retry(void *self)
{
	struct link *link = self;
	if (link->phase == PHASE_IDLE || link->phase == PHASE_FAILING ||
	    (is_up(link) && link->login.cookie && was_renewed(link))) {
		connect_now(link);
	}
}

bool link_login(void *self, const char *url_or_token, struct error *error)
{
	struct link *link = self;
	char *token = NULL;
	if (!target_find_token(url_or_token, &token, error)) {
		return false;
	}
	free(link->target.token);
	link->target.token = token;
	link->token_is_new = true;
	connect_now(link);
	return true;
}

static void reply(void *self, const struct reply *reply)
{
	order_reply(self, reply, is_up(self));
}

static void command(void *self, const struct host_command *command)
{
	order_command(self, command, is_up(self));
}

static void hold(void *self, const char *wire_id, bool held)
{
	struct pending *pending = pending_find(self, wire_id);
	if (pending) {
		timed_hold(pending, held);
	}
}

static void search(void *self, const char *session)
{
	if (is_up(self)) {
		search_start(self, session);
	} else {
		link_emit(self, (struct event){EVENT_SEARCHED, .searched = {session, false}});
	}
}

static void ignore_event(void *context, const struct event *event)
{
	(void)context;
	(void)event;
}

static void close_link(void *self)
{
	struct link *link = self;
	link->sink.emit = ignore_event;
	hang_up(link);
	pendings_free(link);
	forget_failure(link);
	ssh_close(link->tunnel);
	timer_free(link->timer);
	login_finish(&link->login);
	target_finish(&link->target);
	free(link->state_folder);
	free(link->ca_file);
	free(link);
}

void link_configure(void *self, const struct settings *settings)
{
	struct link *link = self;
	const struct target *target = &link->target;
	const struct strlist *allowed = &settings->hosts.plain_http;
	str_set(&link->ca_file, settings->hosts.ca_file);
	link->keepalive_ms = settings->hosts.keepalive_ms;
	link->may_send_login = !target->exposed;
	for (size_t i = 0; i < allowed->count; i++) {
		link->may_send_login |= strcasecmp(allowed->items[i], target->authority) == 0 ||
					strcasecmp(allowed->items[i], target->key) == 0;
	}
}

struct host_port link_new(const struct link_options *options)
{
	static const struct host_ops ops = {.start = retry,
					    .reply = reply,
					    .command = command,
					    .hold = hold,
					    .search = search,
					    .retry = retry,
					    .close = close_link};
	struct link *link = xmalloc(sizeof(*link));
	*link = (struct link){.loop = options->loop,
			      .http = options->http,
			      .sink = options->sink,
			      .host = options->host,
			      .target = target_copy(options->target),
			      .state_folder = xstrdup(options->state_folder),
			      .one_shot = options->one_shot,
			      .wants_sessions = options->wants_sessions,
			      .timer = timer_new(options->loop, on_timer, link)};
	link_configure(link, options->settings);
	return (struct host_port){&ops, link};
}
