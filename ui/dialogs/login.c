#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

bool login_expires_soon(const struct ui *ui, const struct host *host)
{
	return host->login_expires_at_ms != 0 &&
	       host->login_expires_at_ms - ui_now(ui).wall_ms < LOGIN_WARNING_MS;
}

bool login_is_asked_for(const struct ui *ui)
{
	const struct console *console = ui_console(ui);
	for (size_t i = 0; i < console->hosts.count; i++) {
		if (console->hosts.items[i]->state == LINK_LOGIN_NEEDED) {
			return true;
		}
	}
	return false;
}

static bool log_in(struct ui *ui, void *context, const char *text, struct error *error)
{
	const struct host *host = context;
	return ui_ports(ui)->login(ui_ports(ui)->context, host->index, text, error);
}

static void ask_for_url(struct ui *ui, struct host *host, const char *pasted)
{
	struct doc body = {0};
	doc_paragraph(&body, STYLE_PLAIN,
		      tr("Paste the URL that `dsh web` printed. Its token is hidden here, and is "
			 "not kept."));
	char *title = xasprintf(tr("Log in to %s"), host->name);
	char *text = xstrndup(pasted, strcspn(pasted, "\r\n"));
	dialog_prompt(ui, &(struct prompt){{title, body, .context = host},
					   text,
					   tr("log in"),
					   true,
					   .submit = log_in});
	/* The URL has to be fetched from another window, and nothing else logs in. */
	ui_never_pause(ui);
	free(text);
	free(title);
}

static void choose_host(struct ui *ui, void *context, size_t index)
{
	ask_for_url(ui, ui_console(ui)->hosts.items[index], context);
}

void dialog_login(struct ui *ui, const char *pasted)
{
	const struct console *console = ui_console(ui);
	if (console->hosts.count == 1) {
		ask_for_url(ui, console->hosts.items[0], pasted);
		return;
	}
	struct choice *choices = xcalloc(console->hosts.count, sizeof(*choices));
	for (size_t i = 0; i < console->hosts.count; i++) {
		const struct host *host = console->hosts.items[i];
		const bool needs_one =
			host->state == LINK_LOGIN_NEEDED || login_expires_soon(ui, host);
		choices[i] = (struct choice){host->name, needs_one ? tr("login needed") : NULL,
					     .current = needs_one};
	}
	dialog_pick(ui, &(struct picker){{tr("Log in to which host?"), .context = xstrdup(pasted),
					  .release = free},
					 choices,
					 console->hosts.count,
					 choose_host});
	free(choices);
}
