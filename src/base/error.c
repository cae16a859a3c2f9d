#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

bool error_set(struct error *error, enum error_kind kind, const char *format, ...)
{
	if (error == NULL) {
		return false;
	}
	va_list arguments;
	va_start(arguments, format);
	char *text = xvasprintf(format, arguments);
	va_end(arguments);
	const size_t kept = text_prefix_bytes(text, sizeof(error->message) - sizeof("..."));
	error->kind = kind;
	snprintf(error->message, sizeof(error->message), "%.*s%s", (int)kept, text,
		 text[kept] == '\0' ? "" : "...");
	free(text);
	return false;
}
