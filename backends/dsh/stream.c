#include "backends/dsh/stream.h"

#include <inttypes.h>
#include <stdlib.h>

#include "backends/dsh/rpc.h"

struct stream {
	struct link *link;
	char *id;
	const struct stream_handler *handler;
	void *context;
};

/* The host closes the whole socket over a key too many or too few. */
static cJSON *frame_new(const struct stream *stream, const char *type)
{
	cJSON *frame = rpc_object("type", type);
	json_add_string(frame, "streamId", stream->id);
	return frame;
}

static void send_frame(const struct stream *stream, cJSON *frame)
{
	char *text = json_print(frame);
	ws_send(stream->link->now.socket, text);
	free(text);
	cJSON_Delete(frame);
}

struct stream *stream_open(struct link *link, const char *endpoint, cJSON *arguments,
			   const struct stream_handler *handler, void *context)
{
	struct stream *stream = xmalloc(sizeof(*stream));
	*stream = (struct stream){link, xasprintf("s%" PRIu64, ++link->now.streams_opened), handler,
				  context};
	LIST_PUSH(&link->now.streams, stream);
	cJSON *frame = frame_new(stream, "open");
	json_add_string(frame, "endpoint", endpoint);
	cJSON_AddItemToObject(frame, "payload",
			      rpc_wrap("args", arguments ? arguments : cJSON_CreateObject()));
	send_frame(stream, frame);
	return stream;
}

static void stream_free(struct stream *stream)
{
	LIST_REMOVE(&stream->link->now.streams, stream);
	free(stream->id);
	free(stream);
}

void stream_cancel(struct stream *stream)
{
	if (stream) {
		send_frame(stream, frame_new(stream, "cancel"));
		stream_free(stream);
	}
}

void streams_on_message(void *context, const char *text, size_t len, bool cut)
{
	const struct link *link = context;
	const struct raw frame = raw_start(text, len);
	const struct raw id = raw_get(frame, "streamId");
	const struct raw type = raw_get(frame, "type");
	if (cut) {
		link_report_cut(link);
	}
	for (size_t i = 0; i < link->now.streams.count; i++) {
		const struct stream stream = *link->now.streams.items[i];
		if (!raw_is(id, stream.id)) {
			continue;
		}
		if (raw_is(type, "item")) {
			stream.handler->item(stream.context, raw_get(frame, "value"), cut);
		} else if (raw_is(type, "end") || raw_is(type, "error")) {
			stream_free(link->now.streams.items[i]);
			stream.handler->ended(stream.context, raw_get(frame, "error"));
		}
		return;
	}
}

void streams_free(struct link *link)
{
	for (size_t i = link->now.streams.count; i-- > 0;) {
		stream_free(link->now.streams.items[i]);
	}
	free(link->now.streams.items);
}
