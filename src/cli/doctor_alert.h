/* `doctor --alert`: fires every channel and says what stands in its way. */
#pragma once

#include "backends/folders.h"
#include "core/settings.h"

enum alert_check {
	ALERT_CHECK_OK,
	ALERT_CHECK_OFF,     /* switched off, or not for this machine */
	ALERT_CHECK_WARNING, /* something is missing */
	ALERT_CHECK_FAILED,
};

/* `text` names the cause and the cure, and may quote outside text. */
struct alert_check_sink {
	void (*report)(void *context, const char *name, enum alert_check result, const char *text);
	void *context;
};

/* Runs a loop of its own until every channel has had its turn. Needs no host. */
void doctor_alert(const struct settings *settings, const struct folders *folders,
		  struct alert_check_sink sink);
