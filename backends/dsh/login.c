#include "backends/dsh/login.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/file.h"
#include "base/duration.h"
#include "base/path.h"

enum {
	MAX_FILE_BYTES = 1024 * 1024,
	MAX_HEADER_BYTES = 4096,
};

static bool fits_header(const char *text)
{
	for (const char *at = text; at && *at; at++) {
		if (*at <= ' ' || *at > '~') {
			return false;
		}
	}
	return text && text[0] && strlen(text) <= MAX_HEADER_BYTES;
}

static bool keep_if_fit(struct login *login)
{
	if (!fits_header(login->cookie) || !fits_header(login->authority)) {
		login_finish(login);
	}
	return login->cookie;
}

bool login_from_header(const char *set_cookie, const struct target *target, int64_t now_ms,
		       struct login *login)
{
	set_cookie = str_or(set_cookie, "");
	const char *max_age = strcasestr(set_cookie, "; Max-Age=");
	const int64_t age_s = max_age ? strtoll(strchr(max_age, '=') + 1, NULL, 10) : 0;
	*login = (struct login){
		.cookie = xstrndup(set_cookie, strcspn(set_cookie, ";")),
		.authority = xstrdup(target->authority),
		.expires_at_ms = age_s > 0 && age_s < INT32_MAX ? now_ms + age_s * SECOND_MS : 0,
	};
	return keep_if_fit(login);
}

/* A damaged file counts as empty: logging in again is the cure, and must be able to replace it. */
static cJSON *read_logins(const char *path)
{
	struct buf text = {0};
	cJSON *logins = file_read(path, MAX_FILE_BYTES, &text, NULL)
				? json_parse(buf_str(&text), text.len, NULL)
				: NULL;
	buf_finish(&text);
	if (cJSON_IsObject(logins)) {
		return logins;
	}
	cJSON_Delete(logins);
	return cJSON_CreateObject();
}

struct login login_load(const char *state_folder, const struct target *target)
{
	char *path = path_resolve(state_folder, LOGINS_FILE);
	cJSON *logins = read_logins(path);
	const cJSON *stored = json_get(logins, target->login_key);
	struct login login = {.cookie = xstrdup(json_string(stored, "cookie")),
			      .authority = xstrdup(json_string(stored, "authority")),
			      .expires_at_ms = json_int(stored, "expires_at_ms", 0)};
	keep_if_fit(&login);
	cJSON_Delete(logins);
	free(path);
	return login;
}

bool login_save(const char *state_folder, const struct target *target, const struct login *login,
		struct error *error)
{
	int lock = -1;
	if (!file_make_folder(state_folder, error) ||
	    !file_lock_folder(state_folder, &lock, error)) {
		return false;
	}
	char *path = path_resolve(state_folder, LOGINS_FILE);
	cJSON *logins = read_logins(path);
	cJSON_DeleteItemFromObjectCaseSensitive(logins, target->login_key);
	cJSON *stored = cJSON_AddObjectToObject(logins, target->login_key);
	json_add_string(stored, "cookie", login->cookie);
	json_add_string(stored, "authority", login->authority);
	cJSON_AddNumberToObject(stored, "expires_at_ms", (double)login->expires_at_ms);
	char *text = json_print_pretty(logins);
	const bool saved = file_replace(path, text, strlen(text), error);
	close(lock);
	free(text);
	cJSON_Delete(logins);
	free(path);
	return saved;
}

void login_finish(struct login *login)
{
	free(login->cookie);
	free(login->authority);
	*login = (struct login){0};
}
