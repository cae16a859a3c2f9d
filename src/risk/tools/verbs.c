/* Clients of clouds and services have too many commands to list, but few verbs. */
#include <string.h>

#include "risk/match.h"
#include "risk/tools/tool.h"

static const struct rule verbs[] = {
	{"get-secret*|batch-get-secret*|get-*password*|get-login*|get-*token|print-*token|token|"
	 "get-*credentials*|export-credentials|list-keys|*connection-string*|decrypt|reveal|"
	 "get-key-string|list-credentials|list-publishing-*|generate-sas|generate-token|"
	 "initial-password|get-api-key",
	 .effect = E_SHOWS_SECRET},
	{"delete*|*-delete|batch-delete*|destroy*|terminate*|remove*|rm|rmdir|rb|del|purge*|drop|"
	 "drop-*|deregister*|wipe*|erase*|truncate*|flush*|prune|nuke|teardown|uninstall|"
	 "unregister|expire|schedule-key-deletion|release-*|close-account|empty*|clear*|forget|"
	 "obliterate|Delete*|Terminate*|decommission|leave*|abandon*",
	 .effect = E_REMOTE_DELETE},
	{"list*|*-list|ls|get*|batch-get*|describe*|show*|view|status|info|inspect|logs|log|tail|"
	 "read|search*|query|scan|lookup*|head-*|filter-*|check|checks|check-*|validate*|verify|"
	 "wait|whoami|version|help|history|diff|preview|plan|top|ps|events|exists|count|stats|"
	 "stat|cat|du|explain|estimate*|simulate*|what-if|usage|watch|current*|tree|health|ping|"
	 "doctor|lint|find|print|summary|detect-*|browse|capabilities|compare|evaluate-*|is-*|"
	 "analyze*",
	 .effect = E_QUERIES},
	{"*iam-policy*|attach-*policy|put-*policy|put-*acl|authorize*|revoke*|grant*|"
	 "add-permission|create-access-key|add-user*|invite*|assume-role*",
	 .effect = E_GRANTS},
	{"create*|update*|put*|set|set-*|unset|add*|apply|modify*|patch|edit|replace*|rename|"
	 "move|mv|start*|stop*|restart*|reboot*|reset*|resize|scale|suspend|resume|pause|cancel*|"
	 "kill|abort*|attach*|detach*|associate*|disassociate*|enable*|disable*|deactivate*|"
	 "deallocate|import*|restore*|rollback|rotate*|regenerate*|promote|failover*|upgrade|"
	 "migrate|invoke|execute*|run-*|send*|publish*|upload*|push|submit|sync|register*|tag-*|"
	 "untag*|change-*|transfer|rebuild|renew|swap|seek|lock|unlock|redeploy|power*|shutdown|"
	 "drain|trigger|merge|approve|install|write|insert|up|down",
	 .effect = E_REMOTE_CHANGE},
};

enum effect verb_effect(const char *verb)
{
	/* `apps:destroy` */
	const char *colon = strrchr(verb, ':');
	verb = colon && !strchr(verb, '/') ? colon + 1 : verb;
	verb += strncmp(verb, "admin-", 6) == 0 ? 6 : 0;
	for (size_t i = 0; i < ARRAY_LEN(verbs); i++) {
		if (match(verbs[i].pattern, verb)) {
			return verbs[i].effect;
		}
	}
	return E_NONE;
}
