/* The link to one host: finds its generation, logs in, connects, and reconnects. */
#pragma once

#include "backends/dsh/target.h"
#include "backends/net/http.h"
#include "ports.h"

/* The link copies what it needs. Only the loop and `http` must outlive it. */
struct link_options {
	uv_loop_t *loop;
	struct http *http;
	const struct target *target;
	size_t host;
	struct event_sink sink;
	const char *state_folder;
	const struct settings *settings;
	/*
	 * A command: it never retries, keeps no watch on turns or on what the host decides alone,
	 * and asks for the list of sessions only when a request needs its folder.
	 */
	bool one_shot;
	bool wants_sessions; /* a command that needs the whole list, and the host's presets */
};

/* Close the port before `http`. After `close`, no event follows. */
struct host_port link_new(const struct link_options *options);
/* Takes changed settings, for the next connection. */
void link_configure(void *self, const struct settings *settings);
/* Starts a login with a pasted URL or token. EVENT_LINK tells how it went. */
bool link_login(void *self, const char *url_or_token, struct error *error);
