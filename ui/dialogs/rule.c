/* "Always allow": the rules that a request suggests, to edit and bound before they are saved. */
#include <stdlib.h>

#include "base/i18n.h"
#include "base/text.h"
#include "core/rule_advice.h"
#include "ui/dialogs/box.h"
#include "ui/dialogs/dialogs.h"
#include "ui/modal.h"

enum {
	LABEL_COLS = 8,
	MAX_CHOICES = 4,
};

enum option {
	OPTION_MATCH,
	OPTION_SCOPE,
	OPTION_EXPIRY,
	OPTION_COUNT,
};

enum scope {
	SCOPE_FOLDER,
	SCOPE_SESSION,
	SCOPE_HOST,
};

static const struct {
	const char *label;
	size_t count;
	const char *choices[MAX_CHOICES];
} options[OPTION_COUNT] = {
	[OPTION_MATCH] = {N_("Match"), 2, {N_("exactly this"), N_("similar too")}},
	[OPTION_SCOPE] = {N_("Where"),
			  3,
			  {N_("this folder"), N_("this session"), N_("any folder")}},
	[OPTION_EXPIRY] = {N_("For"), 4, {N_("no end"), N_("1 hour"), N_("8 hours"), N_("7 days")}},
};

static const int64_t lifetimes_ms[MAX_CHOICES] = {NEVER, HOUR_MS, 8 * HOUR_MS, 7 * DAY_MS};

struct editor {
	struct box box;
	struct subject subject;
	struct proposal proposal;
	struct field patterns[PROPOSAL_MAX_RULES];
	size_t count;
	enum option first_option; /* there is nothing to match when no wider pattern is offered */
	size_t chosen[OPTION_COUNT];
	struct cursor focus; /* over the patterns, then the options */
	struct scroll scroll;
	bool is_shown; /* it has been painted */
};

/* They borrow their strings. A pattern that the user emptied is left out. */
struct draft_rules {
	struct rule items[PROPOSAL_MAX_RULES];
	size_t count;
};

static struct draft_rules drafts_of(const struct editor *editor)
{
	const int64_t lifetime_ms = lifetimes_ms[editor->chosen[OPTION_EXPIRY]];
	const size_t scope = editor->chosen[OPTION_SCOPE];
	struct draft_rules drafts = {0};
	for (size_t i = 0; i < editor->count; i++) {
		struct rule rule = editor->proposal.rules.items[i].rule;
		rule.pattern = editor->patterns[i].text.data;
		rule.session = scope == SCOPE_SESSION ? editor->subject.request->session->id : NULL;
		rule.folder = scope == SCOPE_HOST ? NULL : rule.folder;
		rule.expires_at_ms =
			lifetime_ms == NEVER ? NEVER : ui_now(editor->box.ui).wall_ms + lifetime_ms;
		if (!text_is_blank(rule.pattern)) {
			drafts.items[drafts.count++] = rule;
		}
	}
	return drafts;
}

static bool check_drafts(const struct draft_rules *drafts, struct error *error)
{
	for (size_t i = 0; i < drafts->count; i++) {
		if (!rule_check(&drafts->items[i], error)) {
			return false;
		}
	}
	return drafts->count > 0 ||
	       error_set(error, ERROR_USAGE, "%s",
			 tr("Write something first, or press Esc to go back."));
}

static bool covers(const struct editor *editor, const struct draft_rules *drafts,
		   const struct request *request)
{
	const struct console *console = ui_console(editor->box.ui);
	return request->kind == KIND_APPROVAL && request_waits(request) &&
	       rule_drafts_cover(console->policy, drafts->items, drafts->count, request,
				 &console->masker, ui_now(editor->box.ui).wall_ms);
}

/* The waiting requests, besides the one in hand, that saving would approve. */
static size_t count_others(const struct editor *editor, const struct draft_rules *drafts)
{
	const struct request_list *queue = &ui_console(editor->box.ui)->queue;
	size_t count = 0;
	for (size_t i = 0; i < queue->count; i++) {
		count += queue->items[i] != editor->subject.request &&
			 covers(editor, drafts, queue->items[i]);
	}
	return count;
}

/* Saving would approve the request, which must not be a way round the second step. */
static bool check_editor(const struct editor *editor, const struct draft_rules *drafts,
			 struct error *error)
{
	const struct subject *subject = &editor->subject;
	if (!check_drafts(drafts, error)) {
		return false;
	}
	const bool is_as_seen = subject->request->action_revision == subject->action_revision;
	return (is_as_seen && !request_needs_second_step(subject->request)) ||
	       !covers(editor, drafts, subject->request) ||
	       error_set(error, ERROR_FAILED, "%s",
			 tr("This would approve a request that is risky or has changed. Go back "
			    "and decide it by itself."));
}

static struct doc preview(const struct editor *editor)
{
	const struct draft_rules drafts = drafts_of(editor);
	struct error error = {0};
	struct doc doc = {0};
	if (!check_editor(editor, &drafts, &error)) {
		doc_paragraph(&doc, STYLE_DANGER, error.message);
		return doc;
	}
	const size_t others = count_others(editor, &drafts);
	const bool approves = covers(editor, &drafts, editor->subject.request);
	doc_paragraph(&doc, approves ? STYLE_GOOD : STYLE_WARNING,
		      approves ? tr("Saving also approves this request.")
			       : tr("Saving does not approve this request."));
	if (others > 0) {
		doc_add(&doc, STYLE_PLAIN, " ");
		doc_format(&doc, STYLE_WARNING | STYLE_BOLD,
			   others == 1 ? tr("It approves %zu other that waits.")
				       : tr("It approves %zu others that wait."),
			   others);
	}
	for (size_t i = 0; i < drafts.count; i++) {
		char *text = rule_describe(&drafts.items[i], editor->subject.request->host->home,
					   ui_now(editor->box.ui).wall_ms);
		doc_paragraph(&doc, STYLE_PLAIN, text);
		free(text);
	}
	if (editor->proposal.withheld != NULL) {
		doc_paragraph(&doc, STYLE_WARNING, editor->proposal.withheld);
	}
	doc_gap(&doc);
	doc_paragraph(&doc, STYLE_MUTED, tr(policy_reach()));
	return doc;
}

static size_t row_count(const struct editor *editor)
{
	return editor->count + OPTION_COUNT - editor->first_option;
}

static enum option option_at(const struct editor *editor, size_t row)
{
	return (enum option)(row - editor->count + editor->first_option);
}

static void draw_option(const struct editor *editor, struct area line, enum option option)
{
	put_column(&line, LABEL_COLS, STYLE_MUTED, tr(options[option].label));
	int cols = 0;
	for (size_t i = 0; i < options[option].count; i++) {
		cols += put_cols(tr(options[option].choices[i])) + 4;
	}
	const bool all_fit = cols <= line.cols;
	for (size_t i = 0; i < options[option].count; i++) {
		const char *label = tr(options[option].choices[i]);
		const bool is_chosen = i == editor->chosen[option];
		if (all_fit) {
			put_format(&line, is_chosen ? STYLE_ACCENT : STYLE_MUTED, "%s %s  ",
				   glyph(is_chosen ? GLYPH_ON : GLYPH_OFF), label);
		} else if (is_chosen) {
			put_format(&line, STYLE_ACCENT, "< %s >", label);
		}
	}
}

static int row_height(const struct editor *editor, size_t row, int cols)
{
	return row < editor->count ? box_field_rows(&editor->patterns[row], cols - LABEL_COLS) : 1;
}

static void draw_row(const struct editor *editor, struct area area, size_t row)
{
	const bool has_focus = row == editor->focus.index;
	struct area line = area;
	if (row < editor->count) {
		put_column(&line, LABEL_COLS, STYLE_MUTED, tr("Allow"));
		box_draw_field(&editor->patterns[row], line, has_focus);
	} else {
		draw_option(editor, line, option_at(editor, row));
	}
	if (has_focus) {
		area_select(area_row(box_widen(area), 0));
	}
}

static void draw(void *self, struct area area)
{
	struct editor *editor = self;
	const int cols = box_cols(area);
	struct doc below = preview(editor);
	int rows = 0;
	for (size_t row = 0; row < row_count(editor); row++) {
		rows += row_height(editor, row, cols);
	}
	struct area inside =
		box_draw(&editor->box, area, (size_t)rows + 1 + doc_rows(&below, cols));
	const bool is_tight = rows + 2 > inside.rows;
	struct area form = area_take_top(&inside, is_tight ? inside.rows - 2 : rows);
	cursor_fit(&editor->focus, row_count(editor),
		   is_tight ? form.rows : (int)row_count(editor));
	const struct area whole = box_widen(form);
	for (size_t row = editor->focus.scroll.top; row < row_count(editor); row++) {
		draw_row(editor, area_take_top(&form, is_tight ? 1 : row_height(editor, row, cols)),
			 row);
	}
	area_scrollbar(whole, editor->focus.scroll.top, row_count(editor));
	area_fill(area_take_top(&inside, 1), STYLE_MUTED, glyph(GLYPH_ACROSS));
	doc_view(&below, box_widen(inside), &editor->scroll);
	doc_finish(&below);
}

static void offers(void *self, struct offers *offers)
{
	const struct editor *editor = self;
	offer(offers, ACTION_OPEN, tr("save"));
	offer(offers, ACTION_BACK, tr("cancel"));
	offer(offers, ACTION_NEXT, tr("next field"));
	if (editor->focus.index >= editor->count) {
		offer(offers, ACTION_RIGHT, tr("change"));
	}
}

static void save(struct editor *editor)
{
	const struct draft_rules drafts = drafts_of(editor);
	struct error error = {0};
	bool ok = check_editor(editor, &drafts, &error);
	for (size_t i = 0; ok && i < drafts.count; i++) {
		const struct policy_change change = {.kind = POLICY_ADD_RULE,
						     .rule = drafts.items[i]};
		ok = ui_change_policy(editor->box.ui, &change, &error);
	}
	if (ok) {
		ui_close(editor->box.ui);
		ui_say(editor->box.ui, NOTICE_INFO, "%s",
		       tr("Saved. History lists the rules, and removes them."));
	} else {
		ui_say(editor->box.ui, NOTICE_WARNING, "%s", error.message);
	}
}

static void fill_patterns(struct editor *editor)
{
	for (size_t i = 0; i < editor->count; i++) {
		const struct proposed_rule *proposed = &editor->proposal.rules.items[i];
		const char *wider = editor->chosen[OPTION_MATCH] > 0 ? proposed->wider : NULL;
		field_set(&editor->patterns[i], str_or(wider, proposed->rule.pattern));
	}
}

static void change_option(struct editor *editor, bool forwards)
{
	const enum option option = option_at(editor, editor->focus.index);
	const size_t count = options[option].count;
	editor->chosen[option] = (editor->chosen[option] + (forwards ? 1 : count - 1)) % count;
	if (option == OPTION_MATCH) {
		fill_patterns(editor);
	}
}

static void act(void *self, enum action action)
{
	struct editor *editor = self;
	const size_t rows = row_count(editor);
	size_t *focus = &editor->focus.index;
	if (action == ACTION_OPEN && editor->is_shown && ui_may_submit(editor->box.ui)) {
		save(editor);
	} else if (action == ACTION_BACK) {
		ui_close(editor->box.ui);
	} else if (action == ACTION_NEXT || action == ACTION_DOWN) {
		*focus = (*focus + 1) % rows;
	} else if (action == ACTION_PREVIOUS || action == ACTION_UP) {
		*focus = (*focus + rows - 1) % rows;
	} else if ((action == ACTION_LEFT || action == ACTION_RIGHT) && *focus >= editor->count) {
		change_option(editor, action == ACTION_RIGHT);
	} else {
		scroll_act(&editor->scroll, action);
	}
}

static bool take_key(void *self, const struct key *key)
{
	struct editor *editor = self;
	editor->is_shown |= ui_scene_is_painted(editor->box.ui);
	if (editor->focus.index < editor->count) {
		return box_field_key(editor->box.ui, &editor->patterns[editor->focus.index], key);
	}
	if (key->code == ' ') {
		change_option(editor, true);
	}
	return key->code == ' ';
}

static void destroy(void *self)
{
	struct editor *editor = self;
	request_set_typing(editor->box.ui, editor->subject.request, false);
	for (size_t i = 0; i < editor->count; i++) {
		field_finish(&editor->patterns[i]);
	}
	proposal_finish(&editor->proposal);
	request_unref(editor->subject.request);
	box_finish(&editor->box);
	free(editor);
}

void dialog_rule(struct ui *ui, struct request *request)
{
	static const struct modal_ops ops = {draw, offers, act, take_key, NULL, destroy, false};
	const struct console *console = ui_console(ui);
	struct proposal proposal = {0};
	rule_propose(console->policy, request, &console->masker, ui_now(ui).wall_ms, &proposal);
	if (proposal.rules.count == 0) {
		ui_say(ui, NOTICE_WARNING, "%s",
		       str_or(proposal.withheld, tr("There is no rule to offer for this.")));
		proposal_finish(&proposal);
		return;
	}
	struct editor *editor = xmalloc(sizeof(*editor));
	*editor = (struct editor){.subject = {request_ref(request), request->action_revision},
				  .proposal = proposal,
				  .count = MIN(proposal.rules.count, PROPOSAL_MAX_RULES),
				  .first_option = OPTION_SCOPE};
	for (size_t i = 0; i < editor->count; i++) {
		if (proposal.rules.items[i].wider != NULL) {
			editor->first_option = OPTION_MATCH;
		}
	}
	/* Not on a pattern, where a stray letter would change the rule. */
	editor->focus.index = editor->count;
	fill_patterns(editor);
	box_init(&editor->box, ui, &(struct dialog_head){.title = tr("Always allow")});
	request_set_typing(ui, request, true);
	ui_open(ui, &ops, editor);
}
