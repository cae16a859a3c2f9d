#include "desk.h"

#include "../screens/render.h"
#include "ui/term/term.h"

enum {
	PAUSE_MS = 1100,
};

static void step(void *context, const struct event *event)
{
	struct desk *desk = context;
	console_step(desk->console, event, desk->now, &desk->effects);
}

static void send_event(void *context, const struct event *event)
{
	struct desk *desk = context;
	if (event->kind == EVENT_COMMAND) {
		static const char *const names[] = {"stop", "message", "preset"};
		buf_printf(&desk->changes, "%s %s;", names[event->command.kind],
			   str_or(event->command.text, event->command.session));
	} else if (event->kind == EVENT_SNOOZE) {
		buf_printf(&desk->changes, "snooze %s;", event->snooze.key == NULL ? "all" : "one");
	}
	step(desk, event);
}

static bool change_policy(void *context, const struct policy_change *change, struct error *error)
{
	struct desk *desk = context;
	if (change->kind == POLICY_ADD_RULE) {
		buf_printf(&desk->changes, "rule %s;", change->rule.pattern);
	} else {
		buf_printf(&desk->changes, "mode %s;", mode_name(change->mode.mode));
	}
	const bool ok = policy_apply(desk->policy, change, &desk->console->masker,
				     desk->now.wall_ms, error);
	console_configure(desk->console, desk->settings, desk->policy, desk->now, &desk->effects);
	return ok;
}

static bool change_setting(void *context, const char *key, const char *value, struct error *error)
{
	(void)error;
	buf_printf(&((struct desk *)context)->changes, "set %s=%s;", key, str_or(value, ""));
	return true;
}

static bool login(void *context, size_t host, const char *url, struct error *error)
{
	(void)error;
	buf_printf(&((struct desk *)context)->changes, "login %zu %s;", host, url);
	return true;
}

static const char *no_failure(void *context)
{
	(void)context;
	return NULL;
}

static const char *held_change(void *context)
{
	return ((struct desk *)context)->held_change;
}

static void resolve_held_change(void *context, bool accept)
{
	struct desk *desk = context;
	desk->held_change = NULL;
	buf_add_str(&desk->changes, accept ? "accepted change;" : "refused change;");
}

static unsigned no_revision(void *context)
{
	(void)context;
	return 0;
}

static void quit(void *context)
{
	buf_add_str(&((struct desk *)context)->changes, "quit;");
}

static void ignore(void *context)
{
	(void)context;
}

static void answer_as_host(struct desk *desk, const struct request *request)
{
	buf_printf(&desk->changes, "%s %s", outcome_name(request->intended), request->wire_id);
	if (request->answers != NULL) {
		char *answers = json_print(request->answers);
		buf_printf(&desk->changes, " %s", answers);
		free(answers);
	} else if (request->by == BY_USER && request->note != NULL) {
		buf_printf(&desk->changes, " %s", request->note);
	}
	buf_add_char(&desk->changes, ';');
	step(desk, &(struct event){EVENT_REPLIED, .replied = {.wire_id = request->wire_id}});
	step(desk, &(struct event){EVENT_CLOSED, .closed = {.wire_id = request->wire_id,
							    .outcome = request->intended}});
}

static void settle(struct desk *desk)
{
	for (size_t i = 0; i < desk->effects.count; i++) {
		const struct effect effect = desk->effects.items[i];
		if (effect.kind == EFFECT_RECORD) {
			step(desk, &(struct event){EVENT_RECORDED,
						   .recorded = {.key = effect.request->key}});
		} else if (effect.kind == EFFECT_SEARCH) {
			step(desk, &(struct event){EVENT_SEARCHED, .searched = {"s", true}});
		} else if (effect.kind == EFFECT_REPLY) {
			answer_as_host(desk, effect.request);
		}
	}
	if (desk->effects.count > 0) {
		ui_invalidate(desk->ui);
	}
	effects_finish(&desk->effects);
	if (desk->is_painting && !desk->is_stalled) {
		desk->is_painting = false;
		ui_painted(desk->ui, desk->now);
	}
	if (ui_needs_frame(desk->ui) && !desk->is_painting) {
		ui_draw(desk->ui, canvas_reset(&desk->canvas, desk->cols, desk->rows), desk->now);
		desk->is_painting = desk->is_stalled;
		if (!desk->is_stalled) {
			ui_painted(desk->ui, desk->now);
		}
	}
}

void desk_event(struct desk *desk, struct event event)
{
	step(desk, &event);
	ui_invalidate(desk->ui);
	settle(desk);
}

static void connect_host(struct desk *desk)
{
	struct preset items[] = {{.value = xstrdup("workspace-write")},
				 {.value = xstrdup("danger-full-access")}};
	const struct presets presets = {items, ARRAY_LEN(items), ARRAY_LEN(items)};
	desk_event(desk, (struct event){EVENT_LINK, .link = {LINK_UP, .retry_in_ms = NEVER,
							     .generation = "apiproxy"}});
	desk_event(desk, (struct event){EVENT_HOST_FACTS,
					.facts = {.home = "/home/me", .presets = &presets}});
	desk_event(desk,
		   (struct event){EVENT_SESSION, .session = {"s", "Fix the login test",
							     "/home/me/api", "workspace-write",
							     .running = TRI_YES, .live = TRI_YES}});
	desk_event(desk, (struct event){.kind = EVENT_SESSIONS_LISTED});
	desk_event(desk, (struct event){.kind = EVENT_SYNCED});
	free(items[0].value);
	free(items[1].value);
}

struct desk *desk_new(int cols, int rows)
{
	struct desk *desk = xmalloc(sizeof(*desk));
	term_choose_locale();
	*desk = (struct desk){settings_new(), policy_new(), .cols = cols, .rows = rows,
			      .now = {DAY_MS, 20000 * DAY_MS}};
	desk->settings->look_at_disk = false;
	desk->console =
		console_new(ROLE_DASHBOARD, desk->settings, desk->policy, &(struct hash_key){{1}});
	console_add_host(desk->console, "box:3080", "box");
	const struct ui_ports ports = {
		.send = send_event,
		.change_policy = change_policy,
		.change_setting = change_setting,
		.config_failure = no_failure,
		.held_change = held_change,
		.resolve_held_change = resolve_held_change,
		.login = login,
		.retry = ignore,
		.ledger_revision = no_revision,
		.quit = quit,
		.suspend = ignore,
		.refresh = ignore,
		.wake = ignore,
		.context = desk,
	};
	desk->ui = ui_new(desk->console, &ports, desk->now);
	connect_host(desk);
	return desk;
}

void desk_free(struct desk *desk)
{
	ui_free(desk->ui);
	effects_finish(&desk->effects);
	console_free(desk->console);
	policy_free(desk->policy);
	settings_free(desk->settings);
	canvas_finish(&desk->canvas);
	buf_finish(&desk->changes);
	free(desk->screen);
	free(desk);
}

static void open_request(struct desk *desk, struct opened_event opened)
{
	opened.session = "s";
	step(desk, &(struct event){EVENT_OPENED, .opened = opened});
	desk_event(desk, (struct event){EVENT_CONTEXT, .wire_id = opened.wire_id});
}

void desk_raise(struct desk *desk, const char *id, const char *tool, const char *arguments)
{
	open_request(
		desk,
		(struct opened_event){
			id, .tool = tool, .arguments = arguments,
			.reason = "escalate sandbox to danger-full-access: It needs the network."});
}

void desk_raise_bash(struct desk *desk, const char *id, const char *command)
{
	cJSON *arguments = cJSON_CreateObject();
	json_add_string(arguments, "command", command);
	char *text = json_print(arguments);
	desk_raise(desk, id, "bash", text);
	free(text);
	cJSON_Delete(arguments);
}

void desk_ask(struct desk *desk, const char *id, const char *questions)
{
	cJSON *array = json_parse(questions, strlen(questions), NULL);
	assert_non_null(array);
	open_request(desk, (struct opened_event){id, .is_question = true, .questions = array});
	cJSON_Delete(array);
}

void desk_close(struct desk *desk, const char *id, enum outcome outcome)
{
	desk_event(desk,
		   (struct event){EVENT_CLOSED, .closed = {.wire_id = id, .outcome = outcome}});
}

void desk_wait(struct desk *desk, int64_t ms)
{
	const int64_t end_ms = desk->now.steady_ms + ms;
	settle(desk);
	while (desk->now.steady_ms < end_ms) {
		const int64_t due_ms =
			MIN(ui_deadline_ms(desk->ui), console_deadline_ms(desk->console));
		const int64_t next_ms = MAX(MIN(due_ms, end_ms), desk->now.steady_ms + 1);
		desk->now.wall_ms += next_ms - desk->now.steady_ms;
		desk->now.steady_ms = next_ms;
		if (console_deadline_ms(desk->console) <= next_ms) {
			step(desk, &(struct event){.kind = EVENT_DEADLINE});
		}
		ui_tick(desk->ui, desk->now);
		settle(desk);
	}
}

void desk_send(struct desk *desk, const char *bytes)
{
	ui_input(desk->ui, bytes, strlen(bytes), desk->now);
	settle(desk);
}

void desk_press(struct desk *desk, const char *bytes)
{
	desk_wait(desk, PAUSE_MS);
	desk_send(desk, bytes);
	desk_wait(desk, PAUSE_MS);
}

void desk_type(struct desk *desk, const char *text, int64_t gap_ms)
{
	for (; *text != '\0'; text++) {
		desk_send(desk, (char[]){*text, '\0'});
		desk_wait(desk, gap_ms);
	}
}

const char *desk_screen(struct desk *desk)
{
	free(desk->screen);
	desk->screen = canvas_text(&desk->canvas);
	return desk->screen;
}

bool desk_shows(struct desk *desk, const char *text)
{
	return strstr(desk_screen(desk), text) != NULL;
}
