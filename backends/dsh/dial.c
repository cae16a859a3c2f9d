/* From a target to an open protocol, and the cause and cure of each way in which that fails. */
#include <stdlib.h>
#include <string.h>

#include "backends/dsh/facts.h"
#include "backends/dsh/rpc.h"
#include "backends/net/ssh.h"
#include "base/i18n.h"

enum {
	CONNECT_TIMEOUT_MS = 10000,
	SSH_TIMEOUT_MS = 30000,
	SSH_DENIED_BACKOFF_MS = 180000,
};

/* Takes both strings. */
static void fail_with(struct link *link, enum link_state state, char *cause, char *cure)
{
	link_fail(link, state, cause, cure);
	free(cause);
	free(cure);
}

void link_fail_login(struct link *link, const char *cause)
{
	fail_with(link, LINK_LOGIN_NEEDED, xstrdup(cause),
		  xasprintf(tr("Run `dsh-console login --host %s` and paste the URL that `dsh web` "
			       "printed."),
			    link->target.name));
}

void link_fail_unsupported(struct link *link, const char *what)
{
	fail_with(link, LINK_UNSUPPORTED,
		  xasprintf(tr("Unsupported host: its reply to %s cannot be understood."), what),
		  xstrdup(tr("Check that the address is DSH's. If it is, update dsh-console.")));
}

static void fail_expired(struct link *link)
{
	struct login stored = login_load(link->state_folder, &link->target);
	const bool has_another = stored.cookie && !str_equal(stored.cookie, link->login.cookie);
	login_finish(&stored);
	link->login_is_unsaved = false;
	const char *cause = tr("The login has expired or is no longer accepted.");
	if (has_another && !link->one_shot) {
		link_fail(link, LINK_DOWN, cause, NULL);
	} else {
		link_fail_login(link, cause);
	}
}

static void fail_status(struct link *link, int status)
{
	if (status == STATUS_UNAUTHORISED) {
		fail_expired(link);
	} else if (status == STATUS_FORBIDDEN) {
		fail_with(link, LINK_DOWN,
			  xstrdup(tr("The host refuses to be called by this name.")),
			  xasprintf(tr("Start DSH with `--trusted-host %s`, or reach it through "
				       "ssh://."),
				    link->target.authority));
	} else {
		fail_with(link, LINK_DOWN,
			  xasprintf(tr("The host answered with HTTP status %d."), status),
			  xstrdup(tr("DSH may still be starting. If this lasts, check the address "
				     "and any proxy in front of it.")));
	}
}

static char *cure_for_silence(const struct target *target)
{
	if (target->ssh_destination) {
		return xasprintf(
			tr("Check that `dsh web` runs on port %d of that machine, and that "
			   "its sshd allows forwarding."),
			target->port);
	}
	return xstrdup(target->may_be_local
			       ? tr("Start DSH with `dsh web`, or name another host with --host.")
			       : tr("Check the address, the network, and that DSH is running."));
}

void link_fail_http(struct link *link, const struct http_response *response)
{
	if (response->failure == HTTP_ANSWERED) {
		fail_status(link, response->status);
		return;
	}
	if (response->failure == HTTP_UNTRUSTED) {
		fail_with(link, LINK_DOWN,
			  xasprintf(tr("No secure connection could be made: %s"), response->cause),
			  xstrdup(tr("If the certificate is your own, name its authority with "
				     "`dsh-console config set hosts.ca_file FILE`.")));
		return;
	}
	link->tunnel_is_suspect |= response->failure != HTTP_BROKEN;
	char *cause = link->phase == PHASE_CONNECTING
			      ? xasprintf(tr("Cannot reach the host: %s"), response->cause)
			      : xstrdup(tr("The connection was lost."));
	fail_with(link, LINK_DOWN, cause, cure_for_silence(&link->target));
}

static void open_protocol(struct link *link, const struct protocol *protocol)
{
	link->now.protocol = protocol;
	protocol->open(link);
}

static void open_gateway(struct link *link, const char *cause_without_login)
{
	if (!link->login_is_unsaved) {
		login_finish(&link->login);
		link->login = login_load(link->state_folder, &link->target);
	}
	if (link->login.cookie) {
		open_protocol(link, &gateway_protocol);
	} else {
		link_fail_login(link, cause_without_login);
	}
}

static void keep_login(struct link *link, const struct login *login)
{
	login_finish(&link->login);
	link->login = *login;
	struct error error;
	link->login_is_unsaved = !login_save(link->state_folder, &link->target, login, &error);
	if (link->login_is_unsaved) {
		link_warn(link, xasprintf(tr("The login could not be saved: %s"), error.message));
	}
}

static void on_exchanged(void *context, const struct rpc_result *result)
{
	struct link *link = context;
	const struct http_response *response = result->http;
	if (response->status != STATUS_SEE_OTHER && response->status != STATUS_UNAUTHORISED) {
		link_fail_http(link, response);
		return;
	}
	str_set(&link->target.token, NULL);
	const char *refused = tr("The host refused the token. DSH makes a new one at each start.");
	struct login login;
	if (response->status == STATUS_UNAUTHORISED) {
		if (link->token_is_new && link->one_shot) {
			link_fail_login(link, refused);
			return;
		}
		/* A bad paste must not cost a dashboard the login that it has. */
		if (link->token_is_new) {
			link_warn(link, xstrdup(refused));
		}
		open_gateway(link, refused);
	} else if (login_from_header(response->cookie, &link->target, timer_wall_ms(), &login)) {
		keep_login(link, &login);
		open_protocol(link, &gateway_protocol);
	} else {
		link_fail_unsupported(link, "login");
	}
}

static void log_in(struct link *link)
{
	if (!link->may_send_login) {
		fail_with(
			link, LINK_LOGIN_NEEDED,
			xstrdup(tr("This host needs a login, which plain HTTP would show to the "
				   "network.")),
			xasprintf(tr("Use https:// or ssh://, or allow it with `dsh-console config "
				     "set hosts.plain_http %s`."),
				  link->target.authority));
	} else if (link->target.token) {
		char *route = xasprintf("?token=%s", link->target.token);
		rpc_send(link, RPC_ANONYMOUS, route, NULL, on_exchanged, link);
		free(route);
	} else {
		open_gateway(link, tr("This host needs a login."));
	}
}

/* Only the old generation has this method, and only the new one wants a login first. */
static void on_described(void *context, const struct rpc_result *result)
{
	struct link *link = context;
	if (result->state == RPC_OK) {
		login_finish(&link->login);
		facts_take_host(link, raw_get(result->value, "home"),
				raw_get(result->value, "model"));
		open_protocol(link, &apiproxy_protocol);
	} else if (result->http->status == STATUS_UNAUTHORISED) {
		log_in(link);
	} else if (result->http->status == STATUS_OK && result->http->failure == HTTP_ANSWERED) {
		link_fail_unsupported(link, "host.describe");
	} else {
		link_fail_http(link, result->http);
	}
}

static void detect(void *context)
{
	struct link *link = context;
	if (link->phase == PHASE_CONNECTING) {
		link_expect_within(link, CONNECT_TIMEOUT_MS);
		rpc_call(link, RPC_ANONYMOUS, "host.describe", NULL, on_described, link);
	}
}

static void on_tunnel_ended(void *context, const char *cause)
{
	struct link *link = context;
	const struct target *target = &link->target;
	char *command = target->ssh_port ? xasprintf("ssh -p %d %s", target->ssh_port,
						     target->ssh_destination)
					 : xasprintf("ssh %s", target->ssh_destination);
	fail_with(link, LINK_DOWN, xstrdup(cause),
		  xasprintf(tr("Make `%s` work without a prompt: accept the host key once, and "
			       "load your key with ssh-add."),
			    command));
	free(command);
	/* Servers ban an address that fails to log in a few times in ten minutes. */
	if (strstr(cause, "Permission denied")) {
		link->backoff_ms = SSH_DENIED_BACKOFF_MS;
	}
}

void link_dial(struct link *link)
{
	if (!link->target.ssh_destination ||
	    (ssh_socket(link->tunnel) && !link->tunnel_is_suspect)) {
		detect(link);
		return;
	}
	const struct ssh_options options = {.destination = link->target.ssh_destination,
					    .ssh_port = link->target.ssh_port,
					    .remote_port = link->target.port,
					    .ready = detect,
					    .ended = on_tunnel_ended,
					    .context = link};
	struct error error;
	ssh_close(link->tunnel);
	link->tunnel_is_suspect = false;
	link_expect_within(link, SSH_TIMEOUT_MS);
	link->tunnel = ssh_open(link->loop, &options, &error);
	if (!link->tunnel) {
		on_tunnel_ended(link, error.message);
	}
}
