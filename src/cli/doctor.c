#include <stdlib.h>

#include "base/buf.h"
#include "cli/commands.h"
#include "cli/connect.h"
#include "cli/doctor_alert.h"
#include "cli/output.h"
#include "cli/profile.h"
#include "ui/keys.h"

enum {
	LABEL_COLS = 22,
};

static const struct {
	const char *word;
	enum tint tint;
} results[] = {
	[ALERT_CHECK_OK] = {"ok", TINT_NONE},
	[ALERT_CHECK_OFF] = {"off", TINT_DIM},
	[ALERT_CHECK_WARNING] = {"warning", TINT_YELLOW},
	[ALERT_CHECK_FAILED] = {"failed", TINT_RED},
};

struct findings {
	bool json;
	const char *host; /* NULL for this machine */
	bool failed;
};

static void report(void *context, const char *name, enum alert_check result, const char *text)
{
	struct findings *findings = context;
	findings->failed |= result == ALERT_CHECK_FAILED;
	if (findings->json) {
		cJSON *object = cJSON_CreateObject();
		json_add_string(object, "host", findings->host);
		json_add_string(object, "check", name);
		json_add_string(object, "result", results[result].word);
		json_add_string(object, "text", text);
		print_json(object);
		return;
	}
	char *label = xasprintf("  %-8s%s", results[result].word, name);
	print_field(label, LABEL_COLS, results[result].tint, text);
	free(label);
}

/* Takes `text`. */
static void report_new(struct findings *findings, const char *name, enum alert_check result,
		       char *text)
{
	report(findings, name, result, text);
	free(text);
}

static void begin(struct findings *findings, const char *host)
{
	findings->host = host;
	if (!findings->json) {
		print_heading(str_or(host, "This machine"));
	}
}

static void report_failure(struct findings *findings, const char *name, const struct host *host)
{
	const char *cause = str_or(host->cause, "It did not answer in time.");
	report_new(findings, name, ALERT_CHECK_FAILED,
		   xasprintf("%s%s %s", cause, str_ends(cause, ".") ? "" : ".",
			     str_or(host->cure, "Check that DSH is not stuck, and try again.")));
}

static void check_login(struct findings *findings, const struct host *host)
{
	const int64_t left_ms = host->login_expires_at_ms - app_now().wall_ms;
	if (host->state == LINK_LOGIN_NEEDED) {
		report_failure(findings, "login", host);
	} else if (host->login_expires_at_ms == 0) {
		report(findings, "login", ALERT_CHECK_OK,
		       str_equal(host->generation, "gateway") ? "Logged in." : "None is needed.");
	} else if (left_ms > LOGIN_WARNING_MS) {
		report_new(findings, "login", ALERT_CHECK_OK,
			   xasprintf("Logged in until %.10s.",
				     timestamp_text(host->login_expires_at_ms).text));
	} else {
		report_new(
			findings, "login", ALERT_CHECK_WARNING,
			xasprintf("It expires in %s. Renew it: run `dsh-console login --host %s` "
				  "and paste the URL that `dsh web` printed.",
				  duration_text(left_ms).text, host->name));
	}
}

static void check_presets(struct findings *findings, const struct host *host)
{
	struct buf names = {0};
	for (size_t i = 0; i < host->presets.count; i++) {
		const char *value = host->presets.items[i].value;
		buf_printf(&names, "%s%s%s", i > 0 ? ", " : "", value,
			   preset_lacks_sandbox(value) ? " (no sandbox)" : "");
	}
	report(findings, "presets", names.len > 0 ? ALERT_CHECK_OK : ALERT_CHECK_OFF,
	       str_or(names.data, "This host lists them only with a session. Start one in DSH."));
	buf_finish(&names);
	if (host->plugin_mode) {
		const bool asks = str_equal(host->plugin_mode, "ask");
		report_new(
			findings, "plugin", asks ? ALERT_CHECK_OK : ALERT_CHECK_WARNING,
			xasprintf("dsh-approval-mode is set to %s.%s", host->plugin_mode,
				  asks ? ""
				       : " It approves calls before any console is asked. Change "
					 "that in DSH's web page."));
	}
}

static void check_host(struct findings *findings, const struct host *host)
{
	const bool is_ready = cli_host_answered(host) && host->listed;
	begin(findings, host->name);
	if (!is_ready && host->state != LINK_LOGIN_NEEDED && host->state != LINK_UNSUPPORTED) {
		report_failure(findings, "reachable", host);
		return;
	}
	report(findings, "reachable", ALERT_CHECK_OK, "It answers.");
	if (host->state == LINK_UNSUPPORTED) {
		report_failure(findings, "generation", host);
		return;
	}
	report(findings, "generation", ALERT_CHECK_OK,
	       str_equal(host->generation, "apiproxy") ? "apiproxy (DSH up to 0.1.1)"
						       : "gateway (DSH 0.1.2 and later)");
	check_login(findings, host);
	if (is_ready) {
		check_presets(findings, host);
	}
}

static bool check_hosts(const struct invocation *call, struct error *error)
{
	const struct app_options options = {.role = ROLE_COMMAND,
					    .targets = &call->targets,
					    .wants_sessions = true,
					    .check_settings = keys_check_settings};
	struct app *app = app_new(&options, error);
	if (!app) {
		return false;
	}
	cli_wait(app, NEED_SESSIONS, CONNECT_WAIT_MS);
	const struct console *console = app_console(app);
	struct findings findings = {.json = call->json};
	for (size_t i = 0; i < console->hosts.count; i++) {
		check_host(&findings, console->hosts.items[i]);
	}
	const enum error_kind kind = findings.failed ? ERROR_UNREACHABLE : ERROR_FAILED;
	begin(&findings, NULL);
	report(&findings, "ledger", app_store(app) ? ALERT_CHECK_OK : ALERT_CHECK_FAILED,
	       app_store(app) ? app_folders(app)->state : str_or(console->ledger_failure, ""));
	app_free(app);
	return !findings.failed || error_set(error, kind, "%s", "");
}

static bool check_alerts(const struct invocation *call, struct error *error)
{
	struct profile profile;
	if (!profile_load(&profile, error)) {
		return false;
	}
	struct findings findings = {.json = call->json};
	begin(&findings, NULL);
	doctor_alert(profile.settings, &profile.folders,
		     (struct alert_check_sink){report, &findings});
	profile_finish(&profile);
	return !findings.failed || error_set(error, ERROR_FAILED, "%s", "");
}

static bool run(const struct invocation *call, struct error *error)
{
	return cli_flag(call, "alert") ? check_alerts(call, error) : check_hosts(call, error);
}

const struct command command_doctor = {
	.name = "doctor",
	.usage = "[--alert]",
	.summary = "check each host, or every way of alerting",
	.help = "Says for each host whether it answers, which protocol it speaks, how long the "
		"login lasts and which presets it has, and for each failure what to do.",
	.options = {{"alert", NULL, "fire every alert channel instead"}},
	.run = run,
};
