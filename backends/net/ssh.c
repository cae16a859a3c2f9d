#include "backends/net/ssh.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "backends/process.h"
#include "base/i18n.h"
#include "base/str.h"
#include "base/text.h"

#define FOLDER_TEMPLATE "/dsh-console-XXXXXX"
#define SOCKET_NAME "/socket"
#define READY_LINE "dsh-console-tunnel-ready"

enum {
	CAUSE_BYTES = 400,
};

struct ssh_tunnel {
	struct ssh_options options;
	struct process *process;
	char *folder;
	char *socket;
	bool ready;
};

static const char *const fixed_arguments[] = {
	/* A jump host's ssh does not inherit BatchMode, but has neither a terminal nor this. */
	"env", "SSH_ASKPASS_REQUIRE=never", "ssh", "-T", "-a", "-x", "-oBatchMode=yes",
	/* Uses a shared connection that the user has opened, and leaves none behind. */
	"-oControlMaster=no",
	/* A forward in the user's config may well be taken by another of their sessions. */
	"-oExitOnForwardFailure=no", "-oClearAllForwardings=no", "-oRemoteCommand=none",
	"-oConnectTimeout=15", "-oServerAliveInterval=15", "-oServerAliveCountMax=3"};

/* A socket's path is short, and ssh would split it at a colon or expand parts of it. */
static const char *parent_folder(void)
{
	static const char *const variables[] = {"XDG_RUNTIME_DIR", "TMPDIR"};
	const size_t room = sizeof(((struct sockaddr_un *)NULL)->sun_path) -
			    sizeof(FOLDER_TEMPLATE SOCKET_NAME);
	for (size_t i = 0; i < ARRAY_LEN(variables); i++) {
		const char *folder = getenv(variables[i]);
		if (folder && folder[0] == '/' && strlen(folder) < room &&
		    !strpbrk(folder, ":%$\\") && access(folder, W_OK) == 0) {
			return folder;
		}
	}
	return "/tmp";
}

static void on_line(void *context, const char *line)
{
	struct ssh_tunnel *tunnel = context;
	if (!tunnel->ready && strstr(line, READY_LINE)) {
		tunnel->ready = true;
		tunnel->options.ready(tunnel->options.context);
	}
}

static void on_ssh_exit(void *context, const struct process_result *result)
{
	struct ssh_tunnel *tunnel = context;
	tunnel->process = NULL;
	tunnel->ready = false;
	/* Banners and warnings come first, and the reason last. */
	const char *words = result->errors;
	for (const char *next;
	     strlen(words) > CAUSE_BYTES && (next = strchr(words, '\n')) && next[1];) {
		words = next + 1;
	}
	char *cause = text_is_blank(words)
			      ? xasprintf(tr("ssh ended with status %d."), result->status)
			      : text_excerpt(words, CAUSE_BYTES);
	tunnel->options.ended(tunnel->options.context, cause);
	free(cause);
}

static struct strlist command_line(const struct ssh_tunnel *tunnel)
{
	struct strlist argv = {0};
	for (size_t i = 0; i < ARRAY_LEN(fixed_arguments); i++) {
		strlist_add(&argv, fixed_arguments[i]);
	}
	if (tunnel->options.ssh_port) {
		LIST_PUSH(&argv, xasprintf("-p%d", tunnel->options.ssh_port));
	}
	strlist_add(&argv, "-L");
	LIST_PUSH(&argv, xasprintf("%s:127.0.0.1:%d", tunnel->socket, tunnel->options.remote_port));
	strlist_add(&argv, "--");
	strlist_add(&argv, tunnel->options.destination);
	/* `cat` ends with its input, so ssh ends even when this process is killed. */
	strlist_add(&argv, "echo " READY_LINE " && exec cat");
	LIST_PUSH(&argv, NULL);
	return argv;
}

struct ssh_tunnel *ssh_open(uv_loop_t *loop, const struct ssh_options *options, struct error *error)
{
	char *folder = xasprintf("%s" FOLDER_TEMPLATE, parent_folder());
	if (!mkdtemp(folder)) {
		error_set(error, ERROR_FAILED, tr("Cannot create %s: %s."), folder,
			  strerror(errno));
		free(folder);
		return NULL;
	}
	struct ssh_tunnel *tunnel = xcalloc(1, sizeof(*tunnel));
	tunnel->options = *options;
	tunnel->folder = folder;
	tunnel->socket = xasprintf("%s" SOCKET_NAME, folder);
	struct strlist argv = command_line(tunnel);
	const struct process_options process = {.argv = (const char *const *)argv.items,
						.keep_input_open = true,
						.on_line = on_line,
						.on_exit = on_ssh_exit,
						.context = tunnel};
	tunnel->process = process_start(loop, &process, error);
	strlist_finish(&argv);
	if (!tunnel->process) {
		ssh_close(tunnel);
		return NULL;
	}
	return tunnel;
}

const char *ssh_socket(const struct ssh_tunnel *tunnel)
{
	return tunnel && tunnel->ready ? tunnel->socket : NULL;
}

void ssh_close(struct ssh_tunnel *tunnel)
{
	if (!tunnel) {
		return;
	}
	process_stop(tunnel->process);
	unlink(tunnel->socket);
	rmdir(tunnel->folder);
	free(tunnel->socket);
	free(tunnel->folder);
	free(tunnel);
}
