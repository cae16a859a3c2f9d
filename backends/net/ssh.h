/* A port of another machine's loopback, brought to a private socket by the user's own ssh. */
#pragma once

#include <uv.h>

#include "base/error.h"

struct ssh_tunnel;

struct ssh_options {
	const char *destination;
	int ssh_port; /* 0: as ssh is configured */
	int remote_port;
	void (*ready)(void *context);
	/* With ssh's own words. The tunnel must still be closed. */
	void (*ended)(void *context, const char *cause);
	void *context;
};

/* Never prompts. NULL on failure. */
struct ssh_tunnel *ssh_open(uv_loop_t *loop, const struct ssh_options *options,
			    struct error *error);
/* The socket's path once the tunnel is ready and until it ends, else NULL. Takes NULL. */
const char *ssh_socket(const struct ssh_tunnel *tunnel);
/* Ends ssh and removes the socket. No callback follows. NULL is ignored. */
void ssh_close(struct ssh_tunnel *tunnel);
