#include "ui/frame/link_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "ui/modal.h"

bool link_is_first_try(const struct host *host)
{
	return host->state == LINK_CONNECTING && !host->was_up && host->cause == NULL;
}

/* NULL when there is none, or when the dashboard has a shorter way. */
static const char *cure_of(const struct host *host)
{
	return strstr(str_or(host->cure, ""), "dsh-console login") != NULL ? NULL : host->cure;
}

static char *state_text(const struct host *host)
{
	const char *format = host->state == LINK_LOGIN_NEEDED ? tr("%s needs a login")
			     : host->state == LINK_UNSUPPORTED
				     ? tr("%s is not a DSH that this version can use")
			     : link_is_first_try(host) ? tr("Connecting to %s")
						       : tr("%s is offline");
	return xasprintf(format, host->name);
}

static char *next_step_text(struct ui *ui, const struct host *host)
{
	if (host->state == LINK_LOGIN_NEEDED && cure_of(host) == NULL) {
		return xasprintf(tr("Paste the URL that `dsh web` printed, or press %s."),
				 ui_key(ui, ACTION_LOGIN).text);
	}
	if (host->state == LINK_CONNECTING) {
		return xstrdup(tr("Trying now."));
	}
	if (host->retry_at_ms == NEVER) {
		return xasprintf(tr("Press %s to try again."), ui_key(ui, ACTION_RETRY).text);
	}
	return xasprintf(tr("Retrying in %s."),
			 ui_countdown(ui, host->retry_at_ms - ui_now(ui).steady_ms).text);
}

char *link_brief_text(struct ui *ui, const struct host *host)
{
	char *state = state_text(host);
	char *next = next_step_text(ui, host);
	char *more = xasprintf(tr("Press %s for more."), ui_key(ui, ACTION_REVIEW).text);
	char *text = xasprintf("%s %s %s %s", state, glyph(GLYPH_DOT), next, more);
	free(more);
	free(next);
	free(state);
	return text;
}

void link_explain(struct doc *doc, struct ui *ui, const struct host *host)
{
	char *state = state_text(host);
	doc_add(doc, link_is_first_try(host) ? STYLE_HEADING : STYLE_DANGER, state);
	free(state);
	if (link_is_first_try(host)) {
		return;
	}
	const char *const parts[] = {host->cause, cure_of(host)};
	for (size_t i = 0; i < ARRAY_LEN(parts); i++) {
		if (!str_empty(parts[i])) {
			doc_format(doc, STYLE_PLAIN, "\n%s", parts[i]);
		}
	}
	char *next = next_step_text(ui, host);
	doc_format(doc, STYLE_BOLD, "\n%s", next);
	free(next);
}
