#include "ui/screens/history_entry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "base/path.h"
#include "core/ledger.h"
#include "ui/content/call.h"
#include "ui/content/markdown.h"
#include "ui/screens/panes.h"

/* The widths from which a row has room for more. */
enum {
	COLS_FOR_DECIDER = 36,
	COLS_FOR_WORDS = 64,
	COLS_FOR_TOOL = 90,
	COLS_FOR_SESSION = 100,
	COLS_FOR_DATE = 110,
	WORD_COLS = 9,
	TOOL_COLS = 6,
};

enum {
	MAX_REASON_BYTES = 400,
};

static enum glyph outcome_glyph(enum outcome outcome)
{
	switch (outcome) {
	case OUTCOME_APPROVED:
	case OUTCOME_ANSWERED:
		return GLYPH_TICK;
	case OUTCOME_REJECTED:
		return GLYPH_CROSS;
	case OUTCOME_PENDING:
		return GLYPH_OFF;
	default:
		return GLYPH_MINUS;
	}
}

void history_entry_put(struct area line, const struct entry *entry, int64_t now_ms, bool fresh)
{
	bool today = str_equal(local_time_text(entry->asked_at_ms, "%F").text,
			       local_time_text(now_ms, "%F").text);
	bool rated = entry->kind == KIND_APPROVAL;
	int cols = line.cols;
	const char *format = cols >= COLS_FOR_DATE ? "%m-%d %H:%M" : today ? "%H:%M" : "%m-%d";

	put(&line, fresh ? STYLE_KEY : STYLE_MUTED,
	    local_time_text(entry->asked_at_ms, format).text);
	put_column(&line, 2, STYLE_KEY, fresh ? glyph(GLYPH_BULLET) : "");
	if (cols >= COLS_FOR_WORDS) {
		put_cell(&line, WORD_COLS, outcome_style(entry->outcome),
			 outcome_label(entry->outcome));
		put_cell(&line, WORD_COLS, entry->by == BY_USER ? STYLE_PLAIN : STYLE_ACCENT,
			 decider_label(entry->by));
		struct area badge = area_take_left(&line, badge_cols() + 2);
		put(&badge, badge_style(entry->kind, entry->risk),
		    badge_label(entry->kind, entry->risk));
	} else {
		put_column(&line, 2, outcome_style(entry->outcome),
			   glyph(outcome_glyph(entry->outcome)));
		put_cell(&line, cols >= COLS_FOR_DECIDER ? TOOL_COLS : 0,
			 entry->by == BY_USER ? STYLE_PLAIN : STYLE_ACCENT,
			 decider_label(entry->by));
		put(&line, STYLE_DANGER, rated && entry->risk >= RISK_HIGH ? "! " : NULL);
	}
	put_cell(&line, cols >= COLS_FOR_TOOL ? TOOL_COLS : 0, STYLE_MUTED,
		 rated ? entry->tool : "");
	if (cols >= COLS_FOR_SESSION) {
		struct area session = area_take_right(&line, cols / 5);

		area_take_right(&line, 2);
		put(&session, STYLE_MUTED, entry->title);
	}
	put(&line, STYLE_PLAIN, entry->summary);
}

static const char *who_settled(const struct entry *entry)
{
	static const char *const sentences[] = {
		[BY_NOBODY] = N_("No console saw how it ended."),
		[BY_USER] = N_("You decided this."),
		[BY_RULE] = N_("One of your rules decided this."),
		[BY_AUTO] = N_("Auto mode decided this."),
		[BY_BYPASS] = N_("A bypass decided this."),
		[BY_TIMEOUT] = N_("Nobody answered in time."),
		[BY_ELSEWHERE] = N_("DSH itself, a plugin or another client settled this."),
	};

	if (entry->outcome == OUTCOME_PENDING) {
		return entry->intended == OUTCOME_PENDING
			       ? tr("Nobody has decided yet.")
			       : tr("DSH has not confirmed the decision yet.");
	}
	if (entry->outcome == OUTCOME_CANCELLED) {
		return tr("DSH withdrew the request.");
	}
	if (entry->by == BY_NOBODY && entry->outcome != OUTCOME_UNKNOWN) {
		return tr("A console gave this answer, but never heard whether its own was the one "
			  "that counted.");
	}
	return tr(sentences[entry->by]);
}

static void add_outcome(struct doc *doc, const struct entry *entry)
{
	doc_line(doc, WRAP_WORDS);
	doc_add(doc, outcome_style(entry->outcome) | STYLE_BOLD, outcome_label(entry->outcome));
	doc_format(doc, STYLE_MUTED, " %s ", glyph(GLYPH_DOT));
	doc_add(doc, STYLE_PLAIN, who_settled(entry));
	if (entry->intended != OUTCOME_PENDING && entry->intended != entry->outcome) {
		doc_line(doc, WRAP_WORDS);
		doc_format(doc, STYLE_WARNING, tr("The decision in this console was: %s"),
			   outcome_label(entry->intended));
	}
}

static void add_action(struct doc *doc, const struct entry *entry, const char *home)
{
	if (entry->kind == KIND_PLAN && entry->arguments) {
		markdown_render(doc, entry->arguments);
	} else if (entry->kind != KIND_APPROVAL || !entry->arguments) {
		doc_paragraph(doc, STYLE_PLAIN, str_or(entry->arguments, entry->summary));
	} else {
		cJSON *arguments = json_parse(entry->arguments, strlen(entry->arguments), NULL);

		call_render(doc, &(struct call_view){
					 .tool = entry->tool,
					 .arguments = cJSON_IsObject(arguments) ? arguments : NULL,
					 .arguments_text = entry->arguments,
					 .home = home,
				 });
		cJSON_Delete(arguments);
	}
}

/* The ledger keeps a reason in English with its subject filled in, so look for the subject. */
static void add_reason(struct doc *doc, const char *reason)
{
	size_t len = strlen(reason);
	bool searches =
		len < MAX_REASON_BYTES && tr(reason) == reason && !str_equal(tr("Risk"), "Risk");

	for (size_t start = 0; searches && start < len; start += strcspn(reason + start, " ") + 1) {
		for (size_t end = start; end < len;) {
			char english[MAX_REASON_BYTES + 2];

			end += 1 + strcspn(reason + end + 1, " ,:;");
			snprintf(english, sizeof(english), "%.*s%%s%s", (int)start, reason,
				 reason + end);
			const char *translated = tr(english);
			const char *place = strstr(translated, "%s");
			if (translated != english && place) {
				doc_add_bytes(doc, STYLE_PLAIN, translated,
					      (size_t)(place - translated));
				doc_add_bytes(doc, STYLE_PLAIN, reason + start, end - start);
				doc_add(doc, STYLE_PLAIN, place + strlen("%s"));
				return;
			}
		}
	}
	doc_add(doc, STYLE_PLAIN, tr(reason));
}

static void add_judgement(struct doc *doc, const struct entry *entry)
{
	static const char *const accesses[] = {
		[ACCESS_WORKSPACE] = N_("write access to the workspace"),
		[ACCESS_FULL] = N_("full access, with no sandbox"),
	};

	doc_fact(doc, tr("Risk"), risk_style(entry->risk), risk_badge(entry->risk));
	for (size_t i = 0; i < entry->reasons.count; i++) {
		doc_add(doc, STYLE_PLAIN, i == 0 ? "  " : "\n");
		add_reason(doc, entry->reasons.items[i]);
	}
	doc_fact(doc, tr("Verdict"), STYLE_PLAIN, verdict_label(entry->verdict));
	if (entry->model_reason) {
		doc_format(doc, STYLE_PLAIN, " %s ", glyph(GLYPH_DOT));
		doc_format(doc, STYLE_PLAIN,
			   entry->model == MODEL_FAILED ? tr("no verdict from %s: %s") : "%s: %s",
			   str_or(entry->model_name, tr("the model")), entry->model_reason);
	}
	if (entry->access != ACCESS_UNCHANGED) {
		doc_fact(doc, tr("Wanted"), STYLE_PLAIN, tr(accesses[entry->access]));
	}
}

void history_entry_describe(struct doc *doc, const struct entry *entry,
			    const struct console *console)
{
	const char *home = home_of_host(console, entry->host);
	char *folder = path_abbreviate(str_or(entry->cwd, ""), home);

	add_outcome(doc, entry);
	doc_gap(doc);
	add_action(doc, entry, home);
	doc_gap(doc);
	doc_fact(doc, entry->outcome == OUTCOME_ANSWERED ? tr("Answer") : tr("Note"), STYLE_PLAIN,
		 entry->note);
	if (entry->kind == KIND_APPROVAL) {
		add_judgement(doc, entry);
	}
	doc_fact(doc, tr("Asked at"), STYLE_PLAIN,
		 local_time_text(entry->asked_at_ms, "%F %T").text);
	if (entry->settled_at_ms >= entry->asked_at_ms && entry->outcome != OUTCOME_UNKNOWN) {
		doc_format(doc, STYLE_MUTED, " %s ", glyph(GLYPH_DOT));
		doc_format(doc, STYLE_MUTED, tr("waited %s"),
			   wait_text(entry->settled_at_ms - entry->asked_at_ms).text);
	}
	doc_fact(doc, tr("Session"), STYLE_PLAIN, str_or(entry->title, entry->session));
	doc_fact(doc, tr("Folder"), STYLE_PLAIN, folder);
	doc_fact(doc, tr("Agent says"), STYLE_PLAIN, entry->justification);
	doc_fact(doc, tr("You asked"), STYLE_PLAIN, entry->user_message);
	doc_fact(doc, tr("Host"), STYLE_PLAIN, entry->host);
	doc_label(doc, tr("Id"));
	doc_format(doc, STYLE_PLAIN, "%.*s", REQUEST_ID_CHARS, entry->key);
	free(folder);
}
