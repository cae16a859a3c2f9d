/* The cookies that hosts have issued, in logins.json of the state folder. Tokens are never kept. */
#pragma once

#include "backends/dsh/target.h"

#define LOGINS_FILE "logins.json"

/* `struct login l = {0}` is no login. */
struct login {
	char *cookie;          /* name=value */
	char *authority;       /* the Host header with which it is valid */
	int64_t expires_at_ms; /* wall; 0 when the host did not say */
};

/* Reads a Set-Cookie value, which may be NULL. False when it is not fit to send back. */
bool login_from_header(const char *set_cookie, const struct target *target, int64_t now_ms,
		       struct login *login);
/* No login when there is none for the target, or the file cannot be read. */
struct login login_load(const char *state_folder, const struct target *target);
bool login_save(const char *state_folder, const struct target *target, const struct login *login,
		struct error *error);
void login_finish(struct login *login);
