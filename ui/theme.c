#include "ui/theme.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "ui/canvas.h"

static const struct look looks[STYLE_ROLES] = {
	[STYLE_PLAIN] = {COLOUR_DEFAULT, STYLE_PLAIN},
	[STYLE_MUTED] = {COLOUR_DEFAULT, STYLE_DIM},
	[STYLE_ACCENT] = {COLOUR_CYAN, STYLE_PLAIN},
	[STYLE_HEADING] = {COLOUR_DEFAULT, STYLE_BOLD},
	[STYLE_KEY] = {COLOUR_CYAN, STYLE_BOLD},
	[STYLE_CODE] = {COLOUR_CYAN, STYLE_PLAIN},
	[STYLE_GOOD] = {COLOUR_GREEN, STYLE_PLAIN},
	[STYLE_WARNING] = {COLOUR_YELLOW, STYLE_PLAIN},
	[STYLE_DANGER] = {COLOUR_RED, STYLE_BOLD},
	[STYLE_UNKNOWN] = {COLOUR_MAGENTA, STYLE_PLAIN},
	[STYLE_ADDED] = {COLOUR_GREEN, STYLE_PLAIN},
	[STYLE_REMOVED] = {COLOUR_RED, STYLE_PLAIN},
	[STYLE_ESCAPE] = {COLOUR_MAGENTA, STYLE_REVERSE},
};

static const struct {
	const char *unicode;
	const char *ascii;
} glyphs[] = {
	[GLYPH_ELLIPSIS] = {"…", ">"},    [GLYPH_DOT] = {"·", "-"},
	[GLYPH_BULLET] = {"•", "*"},      [GLYPH_SELECTED] = {"▌", ">"},
	[GLYPH_ON] = {"●", "*"},          [GLYPH_OFF] = {"○", "o"},
	[GLYPH_TICK] = {"✓", "x"},        [GLYPH_CROSS] = {"✗", "!"},
	[GLYPH_NOTE] = {"♪", "@"},        [GLYPH_MINUS] = {"−", "-"},
	[GLYPH_WRAP] = {"↪", "\\"},       [GLYPH_UP] = {"↑", "^"},
	[GLYPH_DOWN] = {"↓", "v"},        [GLYPH_POINTER] = {"▸", ">"},
	[GLYPH_BLOCK] = {"█", "#"},       [GLYPH_THUMB] = {"┃", "#"},
	[GLYPH_ACROSS] = {"─", "-"},      [GLYPH_UPRIGHT] = {"│", "|"},
	[GLYPH_TOP_LEFT] = {"┌", "+"},    [GLYPH_TOP_RIGHT] = {"┐", "+"},
	[GLYPH_BOTTOM_LEFT] = {"└", "+"}, [GLYPH_BOTTOM_RIGHT] = {"┘", "+"},
	[GLYPH_BRANCH] = {"└", "`"},
};

struct word {
	const char *text;
	enum style style;
};

static const struct word risks[] = {
	[RISK_LOW] = {N_("LOW"), STYLE_GOOD},
	[RISK_MEDIUM] = {N_("MEDIUM"), STYLE_WARNING},
	[RISK_UNKNOWN] = {N_("UNKNOWN"), STYLE_UNKNOWN},
	[RISK_HIGH] = {N_("HIGH"), STYLE_DANGER},
	[RISK_CRITICAL] = {N_("CRITICAL"), STYLE_DANGER | STYLE_REVERSE},
};

static const char *const kinds[] = {
	[KIND_APPROVAL] = N_("APPROVAL"),
	[KIND_QUESTION] = N_("QUESTION"),
	[KIND_PLAN] = N_("PLAN"),
	[KIND_SYSTEM] = N_("MAC"),
};

static const struct word outcomes[] = {
	[OUTCOME_PENDING] = {N_("pending"), STYLE_WARNING},
	[OUTCOME_APPROVED] = {N_("approved"), STYLE_GOOD},
	[OUTCOME_REJECTED] = {N_("rejected"), STYLE_REMOVED},
	[OUTCOME_ANSWERED] = {N_("answered"), STYLE_GOOD},
	[OUTCOME_DISMISSED] = {N_("dismissed"), STYLE_MUTED},
	[OUTCOME_CANCELLED] = {N_("cancelled"), STYLE_MUTED},
	[OUTCOME_UNKNOWN] = {N_("unknown"), STYLE_UNKNOWN},
};

static const char *const deciders[] = {
	[BY_USER] = N_("user"),     [BY_RULE] = N_("rule"),       [BY_AUTO] = N_("auto"),
	[BY_BYPASS] = N_("bypass"), [BY_TIMEOUT] = N_("timeout"), [BY_ELSEWHERE] = N_("elsewhere"),
};

struct look theme_look(enum style style)
{
	if (style & STYLE_FADED) {
		return looks[STYLE_MUTED];
	}
	struct look look = looks[style & STYLE_ROLE_MASK];
	look.flags |= style & ~STYLE_ROLE_MASK;
	/* Terminals disagree about text that is both. */
	if (look.flags & STYLE_BOLD) {
		look.flags &= ~STYLE_DIM;
	}
	return look;
}

bool theme_has_unicode(void)
{
	return MB_CUR_MAX > 1;
}

const char *glyph(enum glyph which)
{
	return theme_has_unicode() ? glyphs[which].unicode : glyphs[which].ascii;
}

const char *risk_badge(enum risk_level level)
{
	return tr(risks[level].text);
}

const char *badge_label(enum request_kind kind, enum risk_level level)
{
	return kind == KIND_APPROVAL ? risk_badge(level) : tr(kinds[kind]);
}

const char *verdict_label(enum verdict verdict)
{
	return verdict == VERDICT_APPROVE ? tr("approve") : tr("ask");
}

const char *outcome_label(enum outcome outcome)
{
	return tr(outcomes[outcome].text);
}

const char *decider_label(enum decider by)
{
	return by == BY_NOBODY ? "" : tr(deciders[by]);
}

enum style risk_style(enum risk_level level)
{
	return risks[level].style;
}

enum style badge_style(enum request_kind kind, enum risk_level level)
{
	return kind == KIND_APPROVAL ? risk_style(level) : STYLE_ACCENT;
}

enum style outcome_style(enum outcome outcome)
{
	return outcomes[outcome].style;
}

enum style mode_style(enum mode mode)
{
	return mode == MODE_ASK ? STYLE_PLAIN : mode == MODE_AUTO ? STYLE_ACCENT : STYLE_DANGER;
}

int badge_cols(void)
{
	int cols = 0;
	for (size_t i = 0; i < ARRAY_LEN(risks); i++) {
		cols = MAX(cols, put_cols(tr(risks[i].text)));
	}
	for (size_t i = 0; i < ARRAY_LEN(kinds); i++) {
		cols = MAX(cols, put_cols(tr(kinds[i])));
	}
	return cols;
}
