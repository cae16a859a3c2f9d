#include "core/effect.h"

#include <stdlib.h>

const char *happening_name(enum happening_kind kind)
{
	static const char *const names[] = {
		[HAPPENING_REQUEST] = "request",
		[HAPPENING_SETTLED] = "settled",
		[HAPPENING_INTERRUPTED] = "interrupted",
		[HAPPENING_RACE_LOST] = "race_lost",
		[HAPPENING_TURN_FINISHED] = "turn_finished",
		[HAPPENING_TURN_FAILED] = "turn_failed",
		[HAPPENING_SUBAGENT_STARTED] = "subagent_started",
		[HAPPENING_SUBAGENT_ENDED] = "subagent_ended",
		[HAPPENING_LINK_UP] = "link_up",
		[HAPPENING_LINK_DOWN] = "link_down",
		[HAPPENING_LINK_LOST] = "link_lost",
		[HAPPENING_LOGIN_EXPIRED] = "login_expired",
		[HAPPENING_NOTICE] = "notice",
	};
	return names[kind];
}

cJSON *happening_to_json(const struct happening *happening, int64_t now_ms)
{
	cJSON *object = cJSON_CreateObject();
	json_add_string(object, "event", happening_name(happening->kind));
	json_add_string(object, "at", timestamp_text(now_ms).text);
	if (happening->entry == NULL) {
		json_add_string(object, "host", happening->host);
		json_add_string(object, "session", happening->session);
		json_add_string(object, "title", happening->title);
	} else {
		cJSON *fields = entry_to_json(happening->entry, true);
		while (fields->child != NULL) {
			cJSON *field = cJSON_DetachItemViaPointer(fields, fields->child);
			cJSON_AddItemToObject(object, field->string, field);
		}
		cJSON_Delete(fields);
	}
	json_add_string(object, "text", happening->text);
	return object;
}

void effect_finish(struct effect *effect)
{
	request_unref(effect->request);
	entry_free(effect->entry);
	free(effect->session);
	free(effect->text);
	free(effect->chime.claim);
	free(effect->happening.host);
	free(effect->happening.session);
	free(effect->happening.title);
	free(effect->happening.text);
	*effect = (struct effect){0};
}

void effects_finish(struct effects *effects)
{
	for (size_t i = 0; i < effects->count; i++) {
		effect_finish(&effects->items[i]);
	}
	free(effects->items);
	*effects = (struct effects){0};
}
