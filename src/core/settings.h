/* Every setting, from one table. The comment beside a member is its key and default. */
#pragma once

#include "base/json.h"
#include "risk/risk.h"

struct setting_pair {
	char *name;
	char *value;
};

struct setting_map {
	struct setting_pair *items;
	size_t count;
	size_t capacity;
};

struct setting_durations {
	int64_t *items; /* milliseconds */
	size_t count;
	size_t capacity;
};

enum language {
	LANGUAGE_AUTO,
	LANGUAGE_EN,
	LANGUAGE_ZH,
};

enum osc_kind {
	OSC_AUTO,
	OSC_NONE,
	OSC_9,
	OSC_777,
	OSC_99,
};

enum timeout_action {
	TIMEOUT_REJECT,
	TIMEOUT_APPROVE,
};

/* Strings are never NULL; "" means not set. Keys that end in `_s` are held in milliseconds. */
struct settings {
	enum language language;  /* language: auto */
	char *trace_file;        /* trace_file: "" */
	struct setting_map keys; /* keys.ACTION: key names, separated by spaces */
	struct {
		struct strlist targets;    /* hosts.default: [] */
		struct setting_map named;  /* hosts.named.NAME: a target */
		char *ca_file;             /* hosts.ca_file: "" */
		struct strlist plain_http; /* hosts.plain_http: host:port that may get a login */
		int64_t keepalive_ms;      /* hosts.keepalive_s: 20 */
	} hosts;
	struct {
		int64_t hold_ms;  /* input.hold_ms: 300 */
		int64_t arm_ms;   /* input.arm_ms: 400 */
		int64_t quiet_ms; /* input.quiet_ms: 600 */
	} input;
	struct {
		bool enabled;                     /* alerts.enabled: true */
		struct setting_durations cadence; /* alerts.cadence_s: [0, 25, 45, 60, 70] */
		int64_t repeat_ms;                /* alerts.repeat_s: 5 */
		int64_t slow_after_ms;            /* alerts.slow_after_s: 600; 0 for never */
		int64_t slow_repeat_ms;           /* alerts.slow_repeat_s: 300 */
		int64_t snooze_ms;                /* alerts.snooze_s: 600 */
		struct {
			bool approval;      /* alerts.on.approval: true */
			bool question;      /* alerts.on.question: true; plans too */
			bool turn_failed;   /* alerts.on.turn_failed: true */
			bool link_lost;     /* alerts.on.link_lost: true */
			bool login_expired; /* alerts.on.login_expired: true */
			bool turn_finished; /* alerts.on.turn_finished: false */
			bool subagent;      /* alerts.on.subagent: false */
			bool result;        /* alerts.on.result: false */
		} on;
	} alerts;
	struct {
		bool enabled;    /* sound.enabled: true */
		char *approval;  /* sound.approval: "approval"; ours, the system's or a file */
		char *high_risk; /* sound.high_risk: "high-risk" */
		char *question;  /* sound.question: "question" */
		char *finished;  /* sound.finished: "finished" */
		int64_t volume;  /* sound.volume: 100 (per cent) */
		int64_t chimes;  /* sound.chimes: 2 (1 to 4) */
	} sound;
	struct {
		bool bell;                  /* terminal.bell: true */
		enum osc_kind notification; /* terminal.notification: auto */
		bool title;                 /* terminal.title: true */
	} terminal;
	struct {
		bool enabled; /* desktop.enabled: true */
		bool details; /* desktop.details: false; the command, and buttons */
	} desktop;
	struct {
		bool enabled;     /* hook.enabled: true */
		char *command;    /* hook.command: "" */
		int64_t delay_ms; /* hook.delay_s: 0 */
	} hook;
	struct {
		bool privacy;           /* macos.privacy: true on a Mac, false elsewhere */
		int64_t privacy_cap_ms; /* macos.privacy_cap_s: 600; 0 for none */
		bool admin;             /* macos.admin: true on a Mac, false elsewhere */
		int64_t admin_cap_ms;   /* macos.admin_cap_s: 180 */
		struct strlist apps;    /* macos.apps: ["com.deepseek.dsh", "DeepSeek Harness"] */
	} macos;
	/* risk.danger_patterns, .protected_branches, .secret_paths and .routine_programs */
	struct risk_options risk;
	bool look_at_disk; /* risk.look_at_disk: true */
	bool tell_agent;   /* modes.tell_agent: true */
	struct {
		bool enabled;       /* classifier.enabled: false */
		char *url;          /* classifier.url: DeepSeek's */
		char *model;        /* classifier.model: "", which is the host's default */
		char *key_variable; /* classifier.key_variable: "DEEPSEEK_API_KEY" */
		char *key_command;  /* classifier.key_command: "" */
		int64_t timeout_ms; /* classifier.timeout_s: 15 */
		char *prompt;       /* classifier.prompt: "", which is the built-in one */
	} classifier;
	struct {
		int64_t after_ms;           /* timeout.after_s: 0, which is off */
		enum timeout_action action; /* timeout.action: reject */
		struct strlist tools;       /* timeout.tools: ["*"] */
	} timeout;
};

/* The defaults. */
struct settings *settings_new(void);
void settings_free(struct settings *settings);
/* The defaults under a file's text, or NULL with an error that names the line or key. */
struct settings *settings_parse(const char *text, size_t len, struct error *error);
/*
 * Appends the keys by which `next` is looser than `current` or sets a command, file or URL. Such a
 * change waits for confirmation when an agent could have made it.
 */
void settings_sensitive_changes(const struct settings *current, const struct settings *next,
				struct strlist *keys);
