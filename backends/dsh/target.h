/* Where a host is, from what the user typed. */
#pragma once

#include "core/settings.h"

struct target {
	char *key;  /* the same in every process; localhost, 127.0.0.1 and [::1] are one */
	char *name; /* for people, and valid as --host */
	int port;   /* where DSH listens on its own machine, as far as we can tell */
	bool may_be_local;
	char *token; /* NULL unless given; a secret, which is in no other member */

	char *base_url;        /* ends in a slash */
	char *authority;       /* the Host header, to which the host binds a login */
	char *login_key;       /* names the one listener that may get a login */
	bool exposed;          /* plain HTTP that leaves this machine */
	char *ssh_destination; /* [user@]machine, or NULL */
	int ssh_port;          /* 0: as ssh is configured */
};

/*
 * Reads a URL, `host:port`, `:port`, `ssh://[user@]machine[:sshport][/dshport]` or a name from the
 * settings. After a failure (ERROR_USAGE) there is nothing to finish.
 */
bool target_parse(const char *text, const struct settings *settings, struct target *target,
		  struct error *error);
struct target target_copy(const struct target *target);
void target_finish(struct target *target);

/* The token in a bare token, a URL or the whole line that `dsh web` prints, as a new string. */
bool target_find_token(const char *text, char **token, struct error *error);
