/* What things look like. Only the terminal's own eight colours, so any background suits. */
#pragma once

#include <stdbool.h>

#include "core/terms.h"
#include "risk/risk.h"

/* One role, to which any of the flags may be added with `|`. */
enum style {
	STYLE_PLAIN,
	STYLE_MUTED, /* labels, rules and whatever may be overlooked */
	STYLE_ACCENT,
	STYLE_HEADING,
	STYLE_KEY,
	STYLE_CODE,
	STYLE_GOOD,
	STYLE_WARNING,
	STYLE_DANGER,
	STYLE_UNKNOWN,
	STYLE_ADDED,
	STYLE_REMOVED,
	STYLE_ESCAPE, /* the spelling of a hidden character */
	STYLE_ROLES,
	STYLE_ROLE_MASK = 0xff,

	STYLE_BOLD = 1 << 8,
	STYLE_ITALIC = 1 << 9,
	STYLE_UNDERLINE = 1 << 10,
	STYLE_REVERSE = 1 << 11,
	STYLE_DIM = 1 << 12,
	STYLE_MARKED = 1 << 13,     /* a document puts a row of carets under it */
	STYLE_FADED = 1 << 14,      /* behind a dialog; overrides all else */
	STYLE_NUMBER_ONE = 1 << 15, /* times the digit, if any, that those carets start with */
	STYLE_NUMBER_MASK = 15 * STYLE_NUMBER_ONE,
};

enum {
	STYLE_MAX_NUMBER = 9,
};

/* In the terminal's order, after the default. */
enum colour {
	COLOUR_DEFAULT = -1,
	COLOUR_RED = 1,
	COLOUR_GREEN,
	COLOUR_YELLOW,
	COLOUR_BLUE,
	COLOUR_MAGENTA,
	COLOUR_CYAN,
};

struct look {
	enum colour colour;
	enum style flags;
};

/* Each is one column wide. */
enum glyph {
	GLYPH_ELLIPSIS,
	GLYPH_DOT, /* between facts */
	GLYPH_BULLET,
	GLYPH_SELECTED,
	GLYPH_ON,
	GLYPH_OFF,
	GLYPH_TICK,
	GLYPH_CROSS,
	GLYPH_NOTE,
	GLYPH_MINUS,
	GLYPH_WRAP,
	GLYPH_UP,
	GLYPH_DOWN,
	GLYPH_POINTER,
	GLYPH_BLOCK,
	GLYPH_THUMB,
	GLYPH_ACROSS,
	GLYPH_UPRIGHT,
	GLYPH_TOP_LEFT,
	GLYPH_TOP_RIGHT,
	GLYPH_BOTTOM_LEFT,
	GLYPH_BOTTOM_RIGHT,
	GLYPH_BRANCH,
};

struct look theme_look(enum style style);
/* Whether the locale can show more than ASCII. */
bool theme_has_unicode(void);
const char *glyph(enum glyph which);

/* Translated words, and the style that goes with each. */
const char *risk_badge(enum risk_level level);
/* An approval goes by its risk, and anything else by its kind. */
const char *badge_label(enum request_kind kind, enum risk_level level);
const char *verdict_label(enum verdict verdict);
const char *outcome_label(enum outcome outcome);
const char *decider_label(enum decider by);
enum style risk_style(enum risk_level level);
enum style badge_style(enum request_kind kind, enum risk_level level);
enum style outcome_style(enum outcome outcome);
enum style mode_style(enum mode mode);
/* The columns of the widest badge. */
int badge_cols(void);
