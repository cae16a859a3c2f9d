/* The logical streams that share a new host's one socket. */
#pragma once

#include "backends/dsh/link_state.h"
#include "backends/dsh/raw.h"

/* Either function may cancel any stream. */
struct stream_handler {
	void (*item)(void *context, struct raw value, bool cut);
	/* The host ended it; `error` is absent if all is well. The stream is gone by now. */
	void (*ended)(void *context, struct raw error);
};

/* Takes `arguments`; NULL stands for none. */
struct stream *stream_open(struct link *link, const char *endpoint, cJSON *arguments,
			   const struct stream_handler *handler, void *context);
/* No callback follows. NULL is ignored. */
void stream_cancel(struct stream *stream);

/* For ws_handler, with the link as context. */
void streams_on_message(void *context, const char *text, size_t len, bool cut);
void streams_free(struct link *link);
