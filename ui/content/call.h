/* A tool call, whole: its command, diff or program, and every other argument that it has. */
#pragma once

#include "core/request.h"
#include "ui/doc.h"

/* All members are borrowed and may be NULL. */
struct call_view {
	const char *tool;
	const cJSON *arguments;
	const char *arguments_text;  /* shown as it is when `arguments` could not be read */
	const struct rating *rating; /* for the places to mark in a command */
	const char *old_content;
	const char *home;
};

struct call_view call_of_request(const struct request *request);
void call_render(struct doc *doc, const struct call_view *call);
/* "wants FULL ACCESS, once" and the like, translated. NULL for ACCESS_UNCHANGED. */
const char *access_wanted_text(enum access access);
