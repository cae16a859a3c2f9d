#include "ui/guard.h"

#include "ui/input.h"

static void lock(struct guard *guard, const struct settings *settings, int64_t now_ms)
{
	guard->locked_until_ms = now_ms + MAX(settings->input.quiet_ms, settings->input.hold_ms);
}

void guard_note_text(struct guard *guard, const struct settings *settings, int64_t now_ms)
{
	guard->crowded_until_ms = now_ms + settings->input.hold_ms;
}

/* However short the hold, a key that may be repeating waits long enough to meet the next repeat. */
static int64_t hold_ms(const struct guard *guard, const struct settings *settings, uint32_t code,
		       int64_t now_ms)
{
	const bool is_unguarded = settings->input.hold_ms == 0 && settings->input.arm_ms == 0;
	const bool may_repeat = code == guard->last_command && now_ms < guard->repeat_until_ms;
	return MAX(settings->input.hold_ms, may_repeat && !is_unguarded ? GUARD_REPEAT_GAP_MS : 0);
}

struct guard_ruling guard_key(struct guard *guard, const struct settings *settings, uint32_t code,
			      enum key_role role, int64_t now_ms)
{
	const uint32_t held = guard->held;
	guard->held = 0;
	if (key_is_arrow(code)) {
		guard->crowded_until_ms = 0;
		return (struct guard_ruling){.commits = held != 0, .acts = role == KEY_MOVES};
	}
	const bool is_text = key_is_printable(code) || code == KEY_RETURN || code == KEY_TAB;
	const bool is_locked = now_ms < guard->locked_until_ms && (is_text || role != KEY_MOVES);
	const bool is_crowded = role == KEY_COMMANDS && now_ms < guard->crowded_until_ms;
	if (held != 0 || is_locked || is_crowded || role == KEY_STRAYS) {
		lock(guard, settings, now_ms);
		return (struct guard_ruling){.cancelled = is_crowded && !is_locked ? code : held,
					     .is_typing = true,
					     .acts = role == KEY_MOVES};
	}
	if (role != KEY_COMMANDS) {
		if (is_text) {
			guard_note_text(guard, settings, now_ms);
		}
		return (struct guard_ruling){.acts = true};
	}
	const int64_t wait_ms = hold_ms(guard, settings, code, now_ms);
	guard->last_command = code;
	guard->repeat_until_ms = now_ms + GUARD_REPEAT_DELAY_MS;
	guard->held = wait_ms > 0 ? code : 0;
	guard->commit_ms = now_ms + wait_ms;
	return (struct guard_ruling){.holds = wait_ms > 0, .acts = wait_ms == 0};
}

bool guard_expire(struct guard *guard, int64_t now_ms)
{
	if (now_ms < guard_deadline_ms(guard)) {
		return false;
	}
	guard->held = 0;
	return true;
}

int64_t guard_deadline_ms(const struct guard *guard)
{
	return guard->held == 0 ? NEVER : guard->commit_ms;
}
