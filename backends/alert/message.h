/* The words of a notification. Pure. */
#pragma once

#include "core/effect.h"

enum {
	/* Notification servers cut longer text at a place that we cannot know. */
	MESSAGE_COMMAND_BYTES = 120,
};

/* Owns its text, which is translated and free of control characters but newlines in the body. */
struct message {
	char *title;
	char *body;
	bool urgent;
	bool offers_reject;
	bool offers_approve;
};

/* Without `details` it has no buttons, and nothing written by the agent or the user. */
struct message message_compose(const struct happening *happening, bool details);
void message_finish(struct message *message);
