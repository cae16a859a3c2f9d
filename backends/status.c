#include "backends/status.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/file.h"
#include "backends/process.h"

#define DRAFT ".new"

enum {
	STATUS_MAX_BYTES = 256 * 1024,
	/* How late a keep-alive may be before its console counts as hung. */
	GRACE_MS = 5000,
};

struct status status_of(const struct console *console)
{
	struct status status = {0};
	for (size_t i = 0; i < console->hosts.count; i++) {
		const struct host *host = console->hosts.items[i];
		bool replaying = host->state == LINK_UP && !host->synced;
		struct status_host row = {.key = xstrdup(host->key),
					  .name = xstrdup(host->name),
					  .state = replaying ? LINK_CONNECTING : host->state};
		LIST_PUSH(&status, row);
	}
	for (size_t i = 0; i < console->queue.count; i++) {
		const struct request *request = console->queue.items[i];
		if (!request->host || request->host->index >= status.count ||
		    !request_waits(request)) {
			continue;
		}
		struct status_host *row = &status.items[request->host->index];
		row->waiting++;
		row->dangerous += request->rating.level >= RISK_HIGH;
		if (row->oldest_at_ms == 0 || request->asked_at_ms < row->oldest_at_ms) {
			row->oldest_at_ms = request->asked_at_ms;
		}
	}
	return status;
}

bool status_equal(const struct status *a, const struct status *b)
{
	bool equal = a->count == b->count;
	for (size_t i = 0; equal && i < a->count; i++) {
		const struct status_host *x = &a->items[i];
		const struct status_host *y = &b->items[i];
		equal = str_equal(x->key, y->key) && x->state == y->state &&
			x->waiting == y->waiting && x->dangerous == y->dangerous &&
			x->oldest_at_ms == y->oldest_at_ms;
	}
	return equal;
}

const struct status_host *status_find(const struct status *status, const char *key)
{
	for (size_t i = 0; i < status->count; i++) {
		if (str_equal(status->items[i].key, key)) {
			return &status->items[i];
		}
	}
	return NULL;
}

void status_finish(struct status *status)
{
	for (size_t i = 0; i < status->count; i++) {
		free(status->items[i].key);
		free(status->items[i].name);
	}
	free(status->items);
	*status = (struct status){0};
}

static char *status_folder(const struct folders *folders)
{
	return xasprintf("%s/status", folders->state);
}

static char *own_path(const struct folders *folders, const char *suffix)
{
	return xasprintf("%s/status/%ld%s", folders->state, (long)getpid(), suffix);
}

static char *status_text(const struct console *console, int64_t now_ms)
{
	int64_t until_ms = now_ms + console->settings->hosts.keepalive_ms + GRACE_MS;
	cJSON *root = cJSON_CreateObject();
	cJSON_AddNumberToObject(root, "from", (double)now_ms);
	cJSON_AddNumberToObject(root, "until", (double)until_ms);
	cJSON *hosts = cJSON_AddArrayToObject(root, "hosts");
	struct status status = status_of(console);
	for (size_t i = 0; i < status.count; i++) {
		const struct status_host *row = &status.items[i];
		cJSON *host = cJSON_CreateObject();
		json_add_string(host, "key", row->key);
		json_add_string(host, "name", row->name);
		cJSON_AddNumberToObject(host, "state", row->state);
		cJSON_AddNumberToObject(host, "waiting", (double)row->waiting);
		cJSON_AddNumberToObject(host, "dangerous", (double)row->dangerous);
		cJSON_AddNumberToObject(host, "oldest", (double)row->oldest_at_ms);
		cJSON_AddItemToArray(hosts, host);
	}
	status_finish(&status);
	char *text = json_print(root);
	cJSON_Delete(root);
	return text;
}

/* Not file_replace(): this is worthless after a crash, and must not wait for the disk. */
static bool write_new(const char *path, const char *text)
{
	int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
	if (file < 0) {
		return false;
	}
	bool written = write(file, text, strlen(text)) == (ssize_t)strlen(text);
	return close(file) == 0 && written;
}

void status_publish(const struct folders *folders, const struct console *console,
		    struct instant now)
{
	char *folder = status_folder(folders);
	char *draft = own_path(folders, DRAFT);
	char *path = own_path(folders, "");
	char *text = status_text(console, now.wall_ms);
	bool written = write_new(draft, text) ||
		       (file_make_folder(folder, NULL) && write_new(draft, text));
	/* ext4 flushes a file that is renamed over another, which would stall the loop. */
	unlink(path);
	if (!written || rename(draft, path) != 0) {
		unlink(draft);
	}
	free(text);
	free(path);
	free(draft);
	free(folder);
}

void status_withdraw(const struct folders *folders)
{
	char *path = own_path(folders, "");
	unlink(path);
	free(path);
}

/* Stopped, or dead and not yet reaped. Without /proc, its file's own deadline has to tell. */
static bool is_halted(long pid)
{
	char *path = xasprintf("/proc/%ld/stat", pid);
	int file = open(path, O_RDONLY | O_CLOEXEC);
	free(path);
	if (file < 0) {
		return false;
	}
	char line[128] = "";
	const char *name_end = read(file, line, sizeof(line) - 1) > 0 ? strrchr(line, ')') : NULL;
	close(file);
	return str_starts(name_end, ") T") || str_starts(name_end, ") Z");
}

/* Consoles that are up agree, so one that is up is preferred only to one that is not. */
static void merge_host(struct status *status, const cJSON *host)
{
	const char *key = json_string(host, "key");
	int64_t state = json_int(host, "state", -1);
	if (!key || state < LINK_CONNECTING || state > LINK_UNSUPPORTED) {
		return;
	}
	size_t index = 0;
	while (index < status->count && !str_equal(status->items[index].key, key)) {
		index++;
	}
	if (index >= status->count) {
		struct status_host added = {
			.key = xstrdup(key),
			.name = xstrdup(str_or(json_string(host, "name"), key))};
		LIST_PUSH(status, added);
	}
	struct status_host *row = &status->items[index];
	if (row->state != LINK_UP) {
		row->state = (enum link_state)state;
		row->waiting = (size_t)MAX(json_int(host, "waiting", 0), 0);
		row->dangerous = (size_t)MAX(json_int(host, "dangerous", 0), 0);
		row->oldest_at_ms = json_int(host, "oldest", 0);
	}
}

/* False when there is no such file, or it is half written. */
static bool merge_file(struct status *status, const char *path, int64_t now_ms)
{
	struct buf text = {0};
	cJSON *root = file_read(path, STATUS_MAX_BYTES, &text, NULL)
			      ? json_parse(buf_str(&text), text.len, NULL)
			      : NULL;
	if (json_int(root, "from", NEVER) <= now_ms + GRACE_MS &&
	    now_ms <= json_int(root, "until", 0)) {
		const cJSON *hosts = json_array(root, "hosts");
		const cJSON *host;
		cJSON_ArrayForEach(host, hosts)
		{
			merge_host(status, host);
		}
	}
	bool whole = root != NULL;
	cJSON_Delete(root);
	buf_finish(&text);
	return whole;
}

/* While a file is being replaced there is only its draft, which may have its name a moment later.
 */
static void merge_console(struct status *status, const char *folder, long pid, int64_t now_ms)
{
	static const char *const suffixes[] = {"", DRAFT, ""};
	bool merged = false;
	for (size_t i = 0; !merged && i < ARRAY_LEN(suffixes); i++) {
		char *path = xasprintf("%s/%ld%s", folder, pid, suffixes[i]);
		merged = merge_file(status, path, now_ms);
		free(path);
	}
}

struct status status_read(const struct folders *folders, int64_t now_wall_ms)
{
	struct status status = {0};
	char *folder = status_folder(folders);
	DIR *listing = opendir(folder);
	for (struct dirent *file; listing && (file = readdir(listing));) {
		char *end;
		long pid = strtol(file->d_name, &end, 10);
		if (pid <= 0 || (*end != '\0' && !str_equal(end, DRAFT))) {
			continue;
		}
		char *path = xasprintf("%s/%s", folder, file->d_name);
		if (!process_exists(pid)) {
			unlink(path);
		} else if (!is_halted(pid)) {
			merge_console(&status, folder, pid, now_wall_ms);
		}
		free(path);
	}
	if (listing) {
		closedir(listing);
	}
	free(folder);
	return status;
}
