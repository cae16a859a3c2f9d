/*
 * The first line is a pattern and the rest a command. Whatever the pattern covers as an allow rule,
 * it must also stop as a deny rule.
 */
#include <stdlib.h>
#include <string.h>

#include "core/policy.h"
#include "fuzz.h"

static const struct masker masker = {0};
static const struct risk_context context = {.workspace = "/home/dev/api", .home = "/home/dev"};

static struct ruling ruling_of(const struct policy_change *change, const struct rating *rating)
{
	struct policy *policy = policy_new();
	policy_apply(policy, change, &masker, 0, NULL);
	cJSON *json = policy_to_json(policy);
	struct policy *saved = policy_from_json(json, NULL);
	if (!saved) {
		abort();
	}
	struct ruling ruling = policy_judge_command(saved, rating, &context, NULL, &masker, 0);
	policy_free(saved);
	cJSON_Delete(json);
	policy_free(policy);
	return ruling;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = xstrndup((const char *)data, size);
	char *command = strchr(text, '\n');
	if (command) {
		*command++ = '\0';
		struct rating rating = {0};
		struct policy_change change = {POLICY_ADD_RULE, .rule = {.pattern = text}};
		risk_rate_command(command, &context, &rating);
		/* A redirection is a permission in an allow rule, and a condition in a deny rule.
		 */
		bool covered = ruling_of(&change, &rating).action == RULING_APPROVE &&
			       !strpbrk(text, "<>");
		change.rule.effect = RULE_DENY;
		if (ruling_of(&change, &rating).action != RULING_REJECT && covered) {
			abort();
		}
		rating_finish(&rating);
	}
	free(text);
	return 0;
}
