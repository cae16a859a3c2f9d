#include "backends/dsh/target.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "backends/net/http.h"
#include "base/i18n.h"

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
#define BLANKS " \t\r\n"
#define LOOPBACK "127.0.0.1"

enum {
	DSH_PORT = 3080,
	HTTP_PORT = 80,
	HTTPS_PORT = 443,
	MAX_PORT = 65535,
	MAX_TOKEN_BYTES = 512,
};

/* The address in `text`, which may be the whole line that `dsh web` prints, as a new string. */
static char *address_in(const char *text)
{
	static const char *const lead_ins[] = {"\xef\xbb\xbf", "dsh web:"};
	for (size_t i = 0; i < ARRAY_LEN(lead_ins); i++) {
		text += strspn(text, BLANKS);
		text += str_starts(text, lead_ins[i]) ? strlen(lead_ins[i]) : 0;
	}
	text += strspn(text, BLANKS);
	const char *aside = strstr(text, " (LAN:");
	size_t len = aside ? (size_t)(aside - text) : strlen(text);
	while (len > 0 && strchr(BLANKS, text[len - 1])) {
		len--;
	}
	return xstrndup(text, len);
}

static char *token_at(const char *text)
{
	const size_t len = strspn(text, ALPHANUMERIC "-_");
	const bool whole = len > 0 && len <= MAX_TOKEN_BYTES && strchr("&#" BLANKS, text[len]);
	return whole ? xstrndup(text, len) : NULL;
}

static const char *token_parameter(const char *url)
{
	const char *name = strstr(url, "?token=");
	name = name ? name : strstr(url, "&token=");
	return name ? name + strlen("?token=") : NULL;
}

static bool no_token(struct error *error)
{
	return error_set(error, ERROR_USAGE, "%s",
			 tr("That holds no login token. Use the whole URL that `dsh web` printed, "
			    "which ends in ?token=…"));
}

bool target_find_token(const char *text, char **token, struct error *error)
{
	char *address = address_in(text);
	const char *parameter = token_parameter(address);
	*token = parameter                  ? token_at(parameter)
		 : strpbrk(address, BLANKS) ? NULL
					    : token_at(address);
	free(address);
	return *token || no_token(error);
}

static bool read_port(const char *text, int *port)
{
	const size_t digits = strspn(text, "0123456789");
	const long number = strtol(text, NULL, 10);
	if (digits == 0 || text[digits] || number < 1 || number > MAX_PORT) {
		return false;
	}
	*port = (int)number;
	return true;
}

/* Nothing that ssh, or a shell in a ProxyCommand, could read as more than a name. */
static bool is_plain_name(const char *name, const char *punctuation)
{
	for (const char *at = name; *at; at++) {
		if (!strchr(ALPHANUMERIC, *at) && !strchr(punctuation, *at)) {
			return false;
		}
	}
	return name[0] && name[0] != '-';
}

/* Cuts `text` at the first `separator`, and returns what followed, or NULL. */
static char *split(char *text, char separator)
{
	char *at = strchr(text, separator);
	if (at) {
		*at++ = '\0';
	}
	return at;
}

/* Cuts "name:port" or "[name]:port" apart, and returns the name, or NULL. The port is optional. */
static char *split_machine(char *text, int *port)
{
	char *name = text[0] == '[' ? text + 1 : text;
	char *after_name = name == text ? text : split(name, ']');
	const char *digits = after_name ? split(after_name, ':') : NULL;
	const bool good = after_name && (name == text || !after_name[0]) &&
			  is_plain_name(name, "._-:") && (!digits || read_port(digits, port));
	return good ? name : NULL;
}

static bool parse_ssh(char *rest, struct target *target)
{
	const char *dsh_port = split(rest, '/');
	target->port = DSH_PORT;
	if (!str_empty(dsh_port)) {
		split((char *)dsh_port, '/');
		if (!read_port(dsh_port, &target->port)) {
			return false;
		}
	}
	target->name = target->port == DSH_PORT ? xasprintf("ssh://%s", rest)
						: xasprintf("ssh://%s/%d", rest, target->port);
	target->key = xasprintf("ssh://%s/%d", rest, target->port);

	char *at_sign = strrchr(rest, '@');
	if (at_sign) {
		*at_sign = '\0';
	}
	const char *machine = split_machine(at_sign ? at_sign + 1 : rest, &target->ssh_port);
	if (!machine || (at_sign && !is_plain_name(rest, "._-@"))) {
		return false;
	}
	target->ssh_destination = at_sign ? xasprintf("%s@%s", rest, machine) : xstrdup(machine);
	target->authority = xasprintf(LOOPBACK ":%d", target->port);
	target->base_url = xasprintf("http://%s/", target->authority);
	target->login_key = xstrdup(target->key);
	return true;
}

/* One spelling for each machine, as a new string: its name is part of the ledger's keys. */
static char *usual_spelling(const char *machine)
{
	struct in_addr ipv4;
	struct in6_addr ipv6;
	char text[INET6_ADDRSTRLEN];
	if (inet_aton(machine, &ipv4)) {
		return xstrdup(inet_ntop(AF_INET, &ipv4, text, sizeof(text)));
	}
	if (inet_pton(AF_INET6, machine, &ipv6) == 1) {
		return xasprintf("[%s]", inet_ntop(AF_INET6, &ipv6, text, sizeof(text)));
	}
	char *name = strchr(machine, ':') ? NULL : xstrdup(machine);
	for (char *at = name; at && *at; at++) {
		*at = (char)tolower((unsigned char)*at);
	}
	return name;
}

static void name_http(struct target *target, bool tls, const char *host, char *prefix)
{
	for (size_t len = strlen(prefix); len > 0 && prefix[len - 1] == '/'; len--) {
		prefix[len - 1] = '\0';
	}
	const char *scheme = tls ? "https" : "http";
	const int port = target->port;
	const char *listener = str_equal(host, "localhost") ? LOOPBACK : host;
	target->may_be_local = http_is_loopback(host);
	target->exposed = !tls && !target->may_be_local;
	target->authority = port == (tls ? HTTPS_PORT : HTTP_PORT) ? xstrdup(host)
								   : xasprintf("%s:%d", host, port);
	target->base_url = xasprintf("%s://%s%s/", scheme, target->authority, prefix);
	target->login_key = xasprintf("%s://%s:%d%s", scheme, listener, port, prefix);
	target->key =
		xasprintf("%s:%d%s", str_equal(host, "[::1]") ? LOOPBACK : listener, port, prefix);
	target->name = tls ? xasprintf("https://%s%s", target->authority, prefix)
			   : xasprintf("%s:%d%s", host, port, prefix);
}

/* What follows `scheme` at the start of `address`, or NULL. */
static char *after_scheme(char *address, const char *scheme)
{
	return strncasecmp(address, scheme, strlen(scheme)) == 0 ? address + strlen(scheme) : NULL;
}

static bool parse_http(char *address, struct target *target)
{
	char *secure = after_scheme(address, "https://");
	char *rest = secure ? secure : after_scheme(address, "http://");
	target->port = secure ? HTTPS_PORT : rest ? HTTP_PORT : 0;
	char *text = xasprintf("%s%s", address[0] == ':' ? LOOPBACK : "", rest ? rest : address);
	char *prefix = xasprintf("/%s", str_or(split(text, '/'), ""));
	const char *machine = split_machine(text, &target->port);
	char *host = machine ? usual_spelling(machine) : NULL;
	/* A lone word is a mistyped name, or a token that must not go to a name server. */
	const bool good = host && target->port != 0 && is_plain_name(prefix, "/._-~%+@:,=");
	if (good) {
		name_http(target, secure != NULL, host, prefix);
	}
	free(host);
	free(prefix);
	free(text);
	return good;
}

static bool parse_address(char *address, struct target *target, struct error *error)
{
	const char *parameter = token_parameter(address);
	if (parameter && !(target->token = token_at(parameter))) {
		return no_token(error);
	}
	address[strcspn(address, "?#")] = '\0';
	char *over_ssh = after_scheme(address, "ssh://");
	if (over_ssh ? parse_ssh(over_ssh, target) : parse_http(address, target)) {
		return true;
	}
	/* The text is not quoted, as it may hold a password or be a token. */
	return error_set(error, ERROR_USAGE, "%s",
			 tr("That host is not valid. Give an http:// or https:// URL, HOST:PORT, "
			    ":PORT, ssh://[USER@]MACHINE[:SSHPORT][/DSHPORT] or a name from "
			    "hosts.named."));
}

bool target_parse(const char *text, const struct settings *settings, struct target *target,
		  struct error *error)
{
	const struct setting_pair *named = NULL;
	for (size_t i = 0; i < settings->hosts.named.count; i++) {
		if (strcasecmp(settings->hosts.named.items[i].name, text) == 0) {
			named = &settings->hosts.named.items[i];
		}
	}
	*target = (struct target){0};
	char *address = address_in(named ? named->value : text);
	const bool parsed = parse_address(address, target, error);
	free(address);
	if (!parsed) {
		target_finish(target);
		if (named && error) {
			error_set(error, ERROR_USAGE, "hosts.named.%s: %s", named->name,
				  error->message);
		}
	} else if (named) {
		str_set(&target->name, named->name);
	}
	return parsed;
}

struct target target_copy(const struct target *target)
{
	struct target copy = *target;
	copy.key = xstrdup(target->key);
	copy.name = xstrdup(target->name);
	copy.token = xstrdup(target->token);
	copy.base_url = xstrdup(target->base_url);
	copy.authority = xstrdup(target->authority);
	copy.login_key = xstrdup(target->login_key);
	copy.ssh_destination = xstrdup(target->ssh_destination);
	return copy;
}

void target_finish(struct target *target)
{
	free(target->key);
	free(target->name);
	free(target->token);
	free(target->base_url);
	free(target->authority);
	free(target->login_key);
	free(target->ssh_destination);
	*target = (struct target){0};
}
