#include "backends/alert/macos_log.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "base/i18n.h"

#define DIGITS "0123456789"
#define WORD_CHARACTERS DIGITS "._abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static const char *const ADMIN_OPENINGS[] = {"Using modern UI", "SC confirmation dialog detected"};
static const char *const ADMIN_CLOSINGS[] = {
	"ExecuteWithPrivileges", "authorization failed", "authorization denied",
	"user canceled",         "user cancelled",       "user denied",
};

static const struct {
	const char *service;
	const char *name;
} SERVICES[] = {
	{"Accessibility", N_("control of the computer")},
	{"AddressBook", N_("contacts")},
	{"AppleEvents", N_("control of other apps")},
	{"BluetoothAlways", N_("Bluetooth")},
	{"Calendar", N_("calendars")},
	{"Camera", N_("the camera")},
	{"DeveloperTool", N_("developer tools")},
	{"ListenEvent", N_("input monitoring")},
	{"MediaLibrary", N_("the media library")},
	{"Microphone", N_("the microphone")},
	{"Photos", N_("photos")},
	{"PostEvent", N_("sending keystrokes")},
	{"Reminders", N_("reminders")},
	{"ScreenCapture", N_("screen recording")},
	{"SpeechRecognition", N_("speech recognition")},
	{"SystemPolicyAllFiles", N_("the whole disk")},
	{"SystemPolicyAppBundles", N_("changing other apps")},
	{"SystemPolicyAppData", N_("other apps' data")},
	{"SystemPolicyDesktopFolder", N_("the Desktop folder")},
	{"SystemPolicyDocumentsFolder", N_("the Documents folder")},
	{"SystemPolicyDownloadsFolder", N_("the Downloads folder")},
	{"SystemPolicyNetworkVolumes", N_("network volumes")},
	{"SystemPolicyRemovableVolumes", N_("removable volumes")},
};

static bool mentions_any(const char *line, const char *const *phrases, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		size_t len = strlen(phrases[i]);
		for (const char *at = line; len > 0 && *at; at++) {
			if (strncasecmp(at, phrases[i], len) == 0) {
				return true;
			}
		}
	}
	return false;
}

static bool read_field(const char *line, const char *name, char *value, size_t value_bytes)
{
	const char *found = strstr(line, name);
	if (!found) {
		return false;
	}
	found += strlen(name);
	found += str_starts(found, "kTCCService") ? strlen("kTCCService") : 0;
	size_t len = MIN(strspn(found, WORD_CHARACTERS), value_bytes - 1);
	snprintf(value, value_bytes, "%.*s", (int)len, found);
	return len > 0;
}

static struct macos_line parse_privacy(const char *line, const struct strlist *apps)
{
	struct macos_line parsed = {0};
	if (!read_field(line, "msgID=", parsed.id, sizeof(parsed.id))) {
		return parsed;
	}
	/* By position, since the path of an app may hold either word. */
	const char *message = strstr(line, "AUTHREQ_");
	if (str_starts(message, "AUTHREQ_RESULT")) {
		parsed.change = MACOS_CLOSED;
	} else if (str_starts(message, "AUTHREQ_PROMPTING") &&
		   read_field(line, "service=", parsed.service, sizeof(parsed.service)) &&
		   mentions_any(line, (const char *const *)apps->items, apps->count)) {
		parsed.change = MACOS_OPENED;
	}
	return parsed;
}

static struct macos_line parse_admin(const char *line)
{
	struct macos_line parsed = {0};
	if (mentions_any(line, ADMIN_CLOSINGS, ARRAY_LEN(ADMIN_CLOSINGS))) {
		parsed.change = MACOS_CLOSED;
	} else if (mentions_any(line, ADMIN_OPENINGS, ARRAY_LEN(ADMIN_OPENINGS))) {
		size_t len = MIN(strspn(line, DIGITS "-:. "), sizeof(parsed.id) - 1);
		snprintf(parsed.id, sizeof(parsed.id), "%.*s", (int)len, line);
		parsed.change = MACOS_OPENED;
	}
	return parsed;
}

struct macos_line macos_log_parse(enum macos_prompt prompt, const char *line,
				  const struct strlist *apps)
{
	/* The banner repeats the predicate, and with it the words that are looked for. */
	if (str_starts(line, "Filtering the log data")) {
		return (struct macos_line){0};
	}
	return prompt == MACOS_PRIVACY ? parse_privacy(line, apps) : parse_admin(line);
}

char *macos_log_label(enum macos_prompt prompt, const char *service)
{
	if (prompt == MACOS_ADMIN) {
		return xstrdup(tr("macOS asks for an administrator's password"));
	}
	const char *name = service;
	for (size_t i = 0; i < ARRAY_LEN(SERVICES); i++) {
		if (str_equal(service, SERVICES[i].service)) {
			name = tr(SERVICES[i].name);
		}
	}
	return xasprintf(tr("macOS asks for permission: %s"), name);
}
