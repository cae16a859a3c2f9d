/* Keeping the settings and the policy in step with their files, and doubting changes to them. */
#include <stdlib.h>
#include <string.h>

#include "app/state.h"
#include "backends/config.h"
#include "backends/dsh/login.h"
#include "backends/file.h"
#include "backends/policy_file.h"
#include "backends/store/store.h"
#include "base/i18n.h"
#include "base/path.h"
#include "core/policy_changes.h"
#include "core/settings_table.h"

enum {
	/* An editor may empty the file, or remove it, before it writes the new one. */
	EDITOR_SETTLE_MS = 50,
};

static bool restamp(const char *path, struct file_stamp *stamp)
{
	uv_fs_t request;
	struct file_stamp current = {0};
	if (uv_fs_stat(NULL, &request, path, NULL) == 0) {
		const uv_stat_t *status = &request.statbuf;
		current = (struct file_stamp){status->st_ino, status->st_size,
					      status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
	}
	uv_fs_req_cleanup(&request);
	const bool changed = memcmp(&current, stamp, sizeof(current)) != 0;
	*stamp = current;
	return changed;
}

static void use_settings(struct app *app, struct settings *settings)
{
	struct settings *old = app->config.settings;
	app->config.settings = settings;
	console_configure(app->console, settings, app->config.policy, app_now(), &app->effects);
	app_spread_settings(app);
	if (!strlist_equal(&old->hosts.targets, &settings->hosts.targets)) {
		app_notice(app, NOTICE_INFO, tr("The list of hosts applies from the next start."));
	}
	settings_free(old);
}

static void put_policy_in_force(struct app *app, struct policy *policy)
{
	app->config.policy = policy;
	console_configure(app->console, app->config.settings, policy, app_now(), &app->effects);
}

static void use_policy(struct app *app, struct policy *policy)
{
	struct policy *old = app->config.policy;
	put_policy_in_force(app, policy);
	policy_free(old);
	policy_free(app->config.trusted_policy);
	app->config.trusted_policy = NULL;
}

/* The file may also hold the end of a bypass, so while it is in doubt everything asks. */
static void suspend_policy(struct app *app)
{
	if (app->config.trusted_policy == NULL) {
		app->config.trusted_policy = app->config.policy;
		put_policy_in_force(app, policy_in_doubt());
	}
}

static void describe_held(struct app *app)
{
	struct app_config *config = &app->config;
	struct buf text = {0};
	struct strlist keys = {0};
	if (config->held_settings != NULL) {
		settings_sensitive_changes(config->settings, config->held_settings, &keys);
	}
	for (size_t i = 0; i < keys.count; i++) {
		const char *member = NULL;
		const struct setting *row = setting_find(keys.items[i], &member, NULL);
		char *value = row == NULL ? NULL : setting_text(config->held_settings, row, member);
		buf_printf(&text, "%s = %s\n", keys.items[i], str_or(value, "\"\""));
		free(value);
	}
	strlist_finish(&keys);
	if (config->held_policy != NULL) {
		policy_describe_changes(config->trusted_policy, config->held_policy,
					app_now().wall_ms, &text);
	}
	buf_truncate(&text, text.len - (text.len > 0));
	const bool held = config->held_settings != NULL || config->held_policy != NULL;
	const bool is_news = held && !str_equal(config->held_text, buf_str(&text));
	str_set(&config->held_text, held ? buf_str(&text) : NULL);
	buf_finish(&text);
	app->own_revision++;
	if (is_news && app->console->role == ROLE_WATCH) {
		char *notice =
			xasprintf("An agent's workspace holds the console's own files, so this "
				  "change is not in force. If it is yours, restart watch: %s",
				  config->held_text);
		app_notice(app, NOTICE_WARNING, notice);
		free(notice);
	}
}

static void report_failure(struct app *app, char **slot, const char *failure)
{
	if (failure != NULL && !str_equal(*slot, failure)) {
		app_notice(app, NOTICE_WARNING, failure);
	}
	str_set(slot, failure);
}

static void reload_settings(struct app *app, bool trusted)
{
	struct app_config *config = &app->config;
	struct error error = {0};
	struct settings *settings = config_load(&app->folders, config->check, &error);
	report_failure(app, &config->settings_failure, settings == NULL ? error.message : NULL);
	settings_free(config->held_settings);
	config->held_settings = NULL;
	struct strlist keys = {0};
	if (settings != NULL && !trusted && app->console->exposing_session != NULL) {
		settings_sensitive_changes(config->settings, settings, &keys);
	}
	if (keys.count > 0) {
		config->held_settings = settings;
	} else if (settings != NULL) {
		use_settings(app, settings);
	}
	strlist_finish(&keys);
	describe_held(app);
}

static void reload_policy(struct app *app)
{
	struct app_config *config = &app->config;
	struct error error = {0};
	struct policy *policy = policy_file_load(&app->folders, &error);
	const struct policy *trusted =
		config->trusted_policy != NULL ? config->trusted_policy : config->policy;
	report_failure(app, &config->policy_failure, policy == NULL ? error.message : NULL);
	policy_free(config->held_policy);
	config->held_policy = NULL;
	if (policy == NULL || (app->console->exposing_session != NULL &&
			       policy_loosens(trusted, policy, app_now().wall_ms))) {
		config->held_policy = policy;
		suspend_policy(app);
	} else {
		use_policy(app, policy);
	}
	describe_held(app);
}

static void refresh_policy(struct app *app)
{
	if (restamp(app->config.policy_path, &app->config.policy_stamp)) {
		reload_policy(app);
	}
}

void config_refresh(void *context)
{
	struct app *app = context;
	refresh_policy(app);
	if (restamp(app->config.settings_path, &app->config.settings_stamp)) {
		reload_settings(app, false);
	}
}

bool config_init(struct app *app, struct error *error)
{
	struct app_config *config = &app->config;
	config->settings_path = config_path(&app->folders);
	config->policy_path = path_resolve(app->folders.state, POLICY_FILE_NAME);
	restamp(config->settings_path, &config->settings_stamp);
	restamp(config->policy_path, &config->policy_stamp);
	config->settings = config_load(&app->folders, config->check, error);
	struct error failure = {0};
	config->policy = policy_file_load(&app->folders, &failure);
	if (config->policy == NULL) {
		config->policy = policy_in_doubt();
		config->policy_failure = xstrdup(failure.message);
	}
	return config->settings != NULL;
}

static void on_folder_changed(uv_fs_event_t *watcher, const char *name, int events, int status)
{
	(void)events;
	(void)status;
	struct app *app = watcher->data;
	if (str_starts(name, STORE_FILE_NAME)) {
		ledger_touched(app);
	} else if (str_equal(name, LOGINS_FILE)) {
		app_retry(app);
	} else {
		refresh_policy(app);
		timer_set(app->config.settle_timer, EDITOR_SETTLE_MS);
	}
}

static void watch_folder(struct app *app, const char *folder)
{
	uv_fs_event_t *watcher = &app->config.watchers[app->config.watcher_count++];
	uv_fs_event_init(&app->loop, watcher);
	watcher->data = app;
	file_make_folder(folder, NULL);
	const int status = uv_fs_event_start(watcher, on_folder_changed, folder, 0);
	if (status != 0) {
		char *text = xasprintf(tr("Changes in %s will not apply at once: %s"), folder,
				       uv_strerror(status));
		app_notice(app, NOTICE_WARNING, text);
		free(text);
	}
}

void config_watch(struct app *app)
{
	struct app_config *config = &app->config;
	config->settle_timer = timer_new(&app->loop, config_refresh, app);
	watch_folder(app, app->folders.state);
	watch_folder(app, app->folders.config);
	char *real = realpath(config->settings_path, NULL);
	if (real != NULL && !str_equal(real, config->settings_path)) {
		char *folder = path_resolve(real, "..");
		watch_folder(app, folder);
		strlist_add(&app->console->own_folders, real);
		free(folder);
	}
	free(real);
	if (config->policy_failure != NULL) {
		app_notice(app, NOTICE_WARNING, config->policy_failure);
	}
	config_refresh(app);
}

void config_unwatch(struct app *app)
{
	for (size_t i = 0; i < app->config.watcher_count; i++) {
		uv_close((uv_handle_t *)&app->config.watchers[i], NULL);
	}
	timer_free(app->config.settle_timer);
}

void config_finish(struct app *app)
{
	struct app_config *config = &app->config;
	settings_free(config->settings);
	settings_free(config->held_settings);
	policy_free(config->policy);
	policy_free(config->trusted_policy);
	policy_free(config->held_policy);
	free(config->held_text);
	free(config->settings_failure);
	free(config->policy_failure);
	free(config->settings_path);
	free(config->policy_path);
}

/* Saving over a held change would take it in unseen. */
static bool may_save(struct app *app, struct error *error)
{
	config_refresh(app);
	return app->config.held_text == NULL ||
	       error_set(error, ERROR_FAILED, "%s",
			 tr("First accept or undo the change that was made outside the console."));
}

bool app_change_policy(struct app *app, const struct policy_change *change, struct error *error)
{
	if (!may_save(app, error)) {
		return false;
	}
	struct policy *policy = policy_file_change(&app->folders, change, &app->console->masker,
						   app_now().wall_ms, error);
	if (policy != NULL) {
		use_policy(app, policy);
		refresh_policy(app);
	}
	return policy != NULL;
}

bool app_change_setting(struct app *app, const char *key, const char *value, struct error *error)
{
	if (!may_save(app, error) ||
	    !config_set(&app->folders, key, value, app->config.check, error)) {
		return false;
	}
	restamp(app->config.settings_path, &app->config.settings_stamp);
	reload_settings(app, true);
	return true;
}

const char *app_config_failure(const struct app *app)
{
	return str_or(app->config.policy_failure, app->config.settings_failure);
}

const char *app_held_change(const struct app *app)
{
	return app->config.held_text;
}

static bool undo_settings(struct app *app, struct error *error)
{
	const struct app_config *config = &app->config;
	struct strlist keys = {0};
	settings_sensitive_changes(config->settings, config->held_settings, &keys);
	bool ok = true;
	for (size_t i = 0; ok && i < keys.count; i++) {
		const char *member = NULL;
		const struct setting *row = setting_find(keys.items[i], &member, error);
		char *value = row == NULL ? NULL : setting_text(config->settings, row, member);
		ok = row != NULL &&
		     config_set(&app->folders, keys.items[i], value, config->check, error);
		free(value);
	}
	strlist_finish(&keys);
	return ok;
}

void app_resolve_held_change(struct app *app, bool accept)
{
	struct app_config *config = &app->config;
	struct error error = {0};
	if (config->held_settings != NULL && accept) {
		use_settings(app, config->held_settings);
		config->held_settings = NULL;
	}
	if (config->held_policy != NULL && accept) {
		use_policy(app, config->held_policy);
		config->held_policy = NULL;
	}
	if ((config->held_settings != NULL && !undo_settings(app, &error)) ||
	    (config->held_policy != NULL &&
	     !policy_file_save(&app->folders, config->trusted_policy, &error))) {
		app_notice(app, NOTICE_WARNING, error.message);
	}
	config_refresh(app);
	describe_held(app);
}
