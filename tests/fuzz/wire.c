/*
 * A host that says anything. Each line of the input is one happening, chosen by its first byte, and
 * the input's first byte picks the generation.
 */
#include <stdlib.h>
#include <string.h>

#include "../unit/dsh/fake_net.h"
#include "backends/dsh/pending.h"
#include "fuzz.h"

static void act_as_user(struct http *net, char what)
{
	const struct link *link = net->port.self;
	if (link->pendings.count == 0) {
		return;
	}
	char *wire_id = xstrdup(link->pendings.items[0]->wire_id);
	cJSON *answers = cJSON_CreateArray();
	if (what == 'h' || what == 'H') {
		net->port.ops->hold(net->port.self, wire_id, what == 'H');
	} else {
		net->port.ops->reply(net->port.self,
				     &(struct reply){wire_id, (enum reply_kind)(what & 3), answers,
						     what & 4 ? "why" : NULL});
	}
	cJSON_Delete(answers);
	free(wire_id);
}

static void play(struct http *net, bool gateway, char what, const char *text, size_t len)
{
	const struct ws *socket = net->sockets[what == 's' && !gateway];
	if (!socket) {
		fake_reconnect(net, gateway);
	} else if (what == 'f' || what == 'F' || what == 's') {
		socket->handler->message(socket->context, text, len, what == 'F');
	} else if ((what == 'r' || what == 'R') && net->calls.count > 0) {
		char *body = xstrndup(text, len);
		fake_finish(net->calls.items[net->calls.count - 1],
			    &(struct http_response){.status = what == 'r' ? 200 : 404,
						    .body = body,
						    .len = strlen(body)});
		free(body);
	} else if (what == 'p') {
		fake_settle(net);
	} else if (what == 'S') {
		net->port.ops->search(net->port.self, "s");
	} else if (what == 'd') {
		fake_drop(net);
	} else if (strchr("01234567hH", what)) {
		act_as_user(net, what);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const bool gateway = size > 0 && data[0] == 'g';
	struct http *net = fake_start(gateway);
	bool approved = false;
	const char *end = (const char *)data + size;
	for (const char *line = (const char *)data; line < end;) {
		const char *line_end = memchr(line, '\n', (size_t)(end - line));
		line_end = line_end ? line_end : end;
		if (line < line_end) {
			approved |= line[0] == '0' || line[0] == '4' || line[0] == '\0';
			play(net, gateway, line[0], line + 1, (size_t)(line_end - line - 1));
		}
		line = line_end + (line_end < end);
	}
	/* Nothing that a host says makes the link approve. */
	if (!approved && (strstr(buf_str(&net->sent), "\"outcome\":\"allowed-once\"") ||
			  strstr(buf_str(&net->sent), "\"value\":\"allowed-once\""))) {
		abort();
	}
	fake_stop(net);
	return 0;
}
