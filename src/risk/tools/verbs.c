/* Clients of clouds and services have too many commands to list, but few verbs. */
#include "risk/tools/family.h"

enum {
	VERB_PLACES = 6,
};

// clang-format off
static const struct rule verbs[] = {
	{"get-secret*|get-*password*|get-login*|get-*token|print-*token|token|get-*credentials*|"
	 "export-credentials|list-keys|*connection-string*|decrypt|*-decrypt|reveal|"
	 "get-key-string|list-credentials|list-publishing-*|generate-sas|generate-token|"
	 "initial-password|get-api-key|get-*keys|show-*keys|get-auth-string|get-kubeconfig|"
	 "show-secret*", .effect = E_SHOWS_SECRET},
	{"delete*|*-delete|destroy*|terminate*|remove*|rm|rmdir|rb|del|purge*|drop|drop-*|"
	 "deregister*|wipe*|erase*|truncate*|flush*|prune|nuke|teardown|uninstall|unregister|"
	 "expire|schedule-key-deletion|release-*|close-account|empty*|clear*|forget|obliterate|"
	 "Delete*|Terminate*|decommission|leave*|abandon*|undeploy|cleanup|retire*|*.destroy|"
	 "*-destroy|*.delete|*.rm|*-del|*-uninstall|*-flush|*-purge", .effect = E_REMOTE_DELETE},
	/* These begin like a query. */
	{"*-replace|*-and-update|*-and-modify|*-and-fix|*-and-repair", .effect = E_REMOTE_CHANGE},
	{"list|list-*|list_*|ls|get|get-*|get_*|retrieve|describe|describe-*|describe_*|show|show-*|"
	 "show_*|view|status|info|inspect|logs|log|tail|read|search|search-*|"
	 "query|scan|lookup|lookup-*|head-*|filter-*|check|checks|check-*|validate*|verify|wait|"
	 "whoami|version|help|completion|history|diff|preview|plan|top|ps|events|exists|count|"
	 "stats|stat|cat|du|explain|estimate*|simulate|simulate-*policy|what-if|usage|watch|"
	 "current*|tree|health|ping|doctor|lint|find|print|summary|summarize|detect-*|browse|"
	 "capabilities|compare|evaluate-*|is-*|analyze*|can-i|Describe*|List*",
	 .effect = E_QUERIES},
	{"*iam-policy*|attach-*policy|put-*policy|put-*acl|authorize*|revoke*|grant*|"
	 "add-permission|create-access-key|add-user*|invite*|assume-role*", .effect = E_GRANTS},
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"ssh|scp|sftp|exec|shell|console|connect", .effect = E_REMOTE_SHELL},
	{"deploy|redeploy", .effect = E_DEPLOYS},
	{"create*|update*|put*|set|set-*|unset|add|add-*|apply*|modify*|patch*|edit|replace*|"
	 "rename|move*|mv|copy*|clone|start*|stop*|restart*|restage|reboot*|reset*|resize|scale|"
	 "suspend*|resume*|pause|cancel*|kill|abort*|attach*|detach*|associate*|disassociate*|"
	 "enable*|disable*|activate*|deactivate*|deallocate|import*|restore*|rollback|revert|undo|"
	 "rotate*|regenerate*|promote*|failover*|test-failover|upgrade|migrate|invoke*|call|"
	 "execute*|run|run-*|retry|rerun|resubmit|send*|resend|signal*|publish*|upload*|push|"
	 "submit*|sync|register*|tag-*|untag*|change-*|transfer|rebuild|reimage|renew|swap|seek|"
	 "ack|lock|unlock|power*|shutdown|drain|cordon|trigger|merge|approve|install|write|"
	 "*-write-*|insert|up|down|refund|buy|accept*|reject*|archive*|deprecate*|generalize|"
	 "trim*|simulate-*|evacuate|shelve|purchase*|allocate-*", .effect = E_REMOTE_CHANGE},
	/* Last, because of such as `create-prefix-list`. */
	{"*-list|*.info|*.ls", .effect = E_QUERIES},
};
// clang-format on

/* Words that are as often nouns, as in `appservice plan create` and `restore describe`. */
static const char reading_nouns[] =
	"log|logs|events|plan|search|status|version|history|health|check|checks|usage|stats|query|"
	"scan|preview|watch|info|ps|view|summary";
static const char acting_nouns[] =
	"run|run-command|lock|restore*|transfer|scale|failover-group*|patch-*|set-definition|"
	"token|connect|migrate|trigger|signal*|add-on*|addon*|release-*|import|console|login";
/* Words that are hardly ever the name of a thing. */
static const char plain_reading[] = "list|show|describe|get|view|watch";
static const char plain_acting[] =
	"create|update|set|add|remove|rm|start|stop|restart|enable|disable|purge|import|restore|"
	"regenerate|reset";

static const char group_nouns[] =
	"*s|*config|*cluster|*pool|*group|*policy|*account|*key|*zone|*domain|*record|*registry|"
	"*repository|*image|*server|*service|*ion|*ment|*ing|*managed|app|db|database|job|node|user"
	"|volume|spec";

static const char secret_nouns[] =
	"secret|secrets|secret-bundle|password|credential|credentials|creds|token|tokens|"
	"kubeconfig|admin-key|api-key|api-keys|apikey|access-key";
static const char revealing_options[] =
	"--show-secret*|--show-password*|--show-value*|--show-sensitive|--show-token|--reveal*|"
	"--expose-token|--include-secret*|--with-secret*|--with-credentials|--decrypt*|--unmask*";

enum effect verb_effect(const char *verb)
{
	/* `apps:destroy` */
	const char *colon = strrchr(verb, ':');
	verb = colon && !strchr(verb, '/') ? colon + 1 : verb;
	verb += match("admin-*|batch-*|force-*", verb) ? strcspn(verb, "-") + 1 : 0;
	for (size_t i = 0; i < ARRAY_LEN(verbs); i++) {
		if (match(verbs[i].pattern, verb)) {
			return verbs[i].effect;
		}
	}
	return E_NONE;
}

/* The options of these clients are mostly unknown, so what follows one may be its value. */
static bool may_be_value(const struct call *call, size_t operand)
{
	const char *before = call->words.items[call->places[operand] - 1].text;
	return before[0] == '-' && strcmp(before, "--") != 0 && !strchr(before, '=');
}

/* Clients name a group, a verb, then a resource, which may be called `list-x` or `status`. */
static bool may_be_resource(const struct call *call, size_t verb)
{
	const struct value *words = call->operands.items;
	return verb >= 2 && !match("az|oci", call->tool->name) && !may_be_value(call, verb - 1) &&
	       !match(plain_reading, words[verb].text) && !match("ls|info", words[verb].text) &&
	       str_ends(words[verb - 2].text, "s") && !match(group_nouns, words[verb - 1].text);
}

static bool fetches_secret(const struct call *call, size_t verb)
{
	const struct value *words = call->operands.items;
	return match("get|show|read|view|print", words[verb].text) &&
	       ((verb > 0 && match(secret_nouns, words[verb - 1].text)) ||
		(verb + 1 < call->operands.count && !may_be_value(call, verb + 1) &&
		 match(secret_nouns, words[verb + 1].text)));
}

static void note_verb(struct rater *rater, struct call *call, size_t verb)
{
	enum effect effect =
		verb < call->operands.count ? verb_effect(call->operands.items[verb].text) : E_NONE;
	effect = effect == E_QUERIES && may_be_resource(call, verb) ? E_NONE : effect;
	if (effect == E_NONE) {
		call_unrecognised(rater, call);
	}
	for (size_t i = 0; effect != E_NONE && i <= MIN(verb, VERB_PLACES); i++) {
		call->label =
			arena_join(&rater->arena, call->label, " ", call->operands.items[i].text);
	}
	if (option_find(call, revealing_options) ||
	    (effect == E_QUERIES && fetches_secret(call, verb))) {
		call_note(rater, call, E_SHOWS_SECRET);
	}
	call_note(rater, call, effect);
}

/* Whether `word` is the verb after all, and the earlier `verb` a noun. */
static bool takes_over(const char *verb, const char *word, bool doubtful)
{
	if (match("delete|destroy", word)) {
		return true;
	}
	if (doubtful) {
		return false;
	}
	if (match(reading_nouns, verb)) {
		return verb_effect(word) != E_NONE && !match(reading_nouns, word);
	}
	return (match(plain_reading, word) && match(acting_nouns, verb)) ||
	       (match(plain_acting, word) && verb_effect(verb) == E_QUERIES);
}

void rate_verb(struct rater *rater, struct call *call)
{
	const struct value *words = call->operands.items;
	size_t verb = SIZE_MAX;
	for (size_t i = 0; i < MIN(call->operands.count, VERB_PLACES); i++) {
		bool doubtful = may_be_value(call, i);
		if (verb != SIZE_MAX) {
			verb = takes_over(words[verb].text, words[i].text, doubtful) ? i : verb;
			continue;
		}
		enum effect effect = verb_effect(words[i].text);
		if (effect != E_NONE && !(effect == E_QUERIES && doubtful)) {
			verb = i;
		} else if (!value_is_known(&words[i]) && !doubtful) {
			break;
		}
	}
	/* With no other verb, it is the word after a switch, as in `--json status`. */
	note_verb(rater, call, verb == SIZE_MAX ? 0 : verb);
}

void rate_first_verb(struct rater *rater, struct call *call)
{
	note_verb(rater, call, 0);
}

void rate_last_verb(struct rater *rater, struct call *call)
{
	size_t verb = 0;
	while (verb + 1 < call->operands.count &&
	       call->places[verb + 1] == call->places[verb] + 1) {
		verb++;
	}
	note_verb(rater, call, verb);
}
