/* Docker and its like: which machine they act on, and what a container is given of it. */
#include "base/path.h"
#include "risk/programs/programs.h"

static const char local_engines[] =
	"unix:*|npipe:*|fd:*|default|desktop-*|colima*|orbstack|rancher-desktop|rootless|lima*|"
	"podman*|minikube";
/* Any other option of `run` may take a value, which would then be mistaken for the image. */
static const char run_switches[] =
	"-d|-i|-t|-T|-P|-q|--rm|--detach|--interactive|--tty|--init|--privileged|--read-only|"
	"--publish-all|--quiet*|--no-*|--sig-proxy|--oom-kill-disable|--replace|--rmi|--build|"
	"--service-ports|--remove-orphans|--use-aliases";
static const char tool_images[] =
	"terraform|terragrunt|packer|kubectl|helm|flyway|liquibase|migrate|dbmate|rclone|restic|mc|"
	"curl|git|shellcheck|hadolint|trivy|gitleaks|tflint|jq|yq";
static const char escapes[] =
	"--privileged|--pid=host|--userns=host|--ipc=host|--cap-add=*SYS_*|--cap-add=*sys_*|"
	"--cap-add=ALL|--cap-add=all|--cap-add=*DAC_READ*|--security-opt=*unconfined|"
	"--use-api-socket|--device=/dev/?d?*|--device=/dev/xvd*|--device=/dev/nvme*|"
	"--device=/dev/*mem*|--device=/dev/mapper/*|--device-cgroup-rule|--mount=*device=/*";

static bool uses_other_machine(const struct call *call)
{
	size_t subcommand = call->operands.count > 0 ? call->places[0] : 0;
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (option->place < subcommand && option->value.text &&
		    match("-H|--host|--url|-c|--context|--connection", option->name) &&
		    !match(local_engines, option->value.text)) {
			return true;
		}
	}
	return false;
}

/* What is ordinary on this machine is not on one that others use. */
void rate_container_client(struct rater *rater, struct call *call)
{
	bool remote = uses_other_machine(call);
	enum risk_level outer = rater->peak;
	rater->peak = RISK_LOW;
	rules_apply(rater, call);
	if (remote && rater->peak > RISK_LOW) {
		call_note(rater, call, E_REMOTE_SHELL);
	}
	rater->peak = MAX(outer, rater->peak);
}

/* The path at `start` in a list of fields, where the shell has not expanded `~`. */
static struct value field_path(struct rater *rater, const struct value *list, const char *start)
{
	const char *text = arena_text(&rater->arena, start, strcspn(start, ":,"));
	return value_with(list, *text == '~' ? arena_join(&rater->arena, rater->home, text + 1, "")
					     : text);
}

static void check_mount(struct rater *rater, struct call *call, const struct value *mount)
{
	const char *source = strstr(mount->text, "source=");
	source = source ? source : strstr(mount->text, "src=");
	source = source ? strchr(source, '=') + 1 : mount->text;
	if (!is_among(*source, "/.~$")) {
		return; /* a named volume */
	}
	struct value path = field_path(rater, mount, source);
	enum place place = files_place(rater, &path);
	bool read_only = match("*:ro|*:ro,*|*,readonly|*,readonly,*|*,readonly=true*|*,ro|*,ro,*",
			       mount->text);
	if (files_is_secret(rater, &path)) {
		call_read(rater, call, &path);
	} else if (place == PLACE_ROOT || str_ends(path.text, ".sock") ||
		   match("/run|/var/run", path.text) ||
		   (!read_only && (place == PLACE_SYSTEM || place == PLACE_DEVICE))) {
		note_value(rater, E_CONTAINER_ESCAPE, mount);
	} else if (!read_only && !place_in_workspace(place)) {
		files_write(rater, &path);
	}
}

/* The program that an image starts by itself, for the images that are made to be used as one. */
static const char *entry_of(struct rater *rater, const char *image)
{
	const char *name = path_name(image);
	name = arena_text(&rater->arena, name, strcspn(name, ":@"));
	return match("aws-cli", name)     ? "aws"
	       : match("opentofu", name)  ? "tofu"
	       : match(tool_images, name) ? name
					  : NULL;
}

static struct values contained_command(struct rater *rater, const struct call *call)
{
	struct values words = call_words_from(call, 1);
	struct values command = {0};
	const struct value *entry = option_value(call, "--entrypoint");
	const char *program =
		words.count > 0 ? entry_of(rater, call->operands.items[0].text) : NULL;
	if (entry && *entry->text) {
		ARENA_PUSH(&rater->arena, &command, *entry);
	} else if (!entry && program && strcmp(words.items[0].text, program) != 0 &&
		   !match("sh|bash|*/sh|*/bash", words.items[0].text)) {
		ARENA_PUSH(&rater->arena, &command,
			   value_of(program, call->operands.items[0].span));
	} else if (words.count > 0 && words.items[0].text[0] == '-') {
		return command; /* options of the image's own server */
	}
	for (size_t i = 0; i < words.count; i++) {
		ARENA_PUSH(&rater->arena, &command, words.items[i]);
	}
	return command;
}

/* `docker run`: the first operand is the image, and the rest its command. */
void rate_container_run(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		if (!option->value.text && !match(run_switches, option->name)) {
			call_note(rater, call, E_UNKNOWN_USE);
		} else if (option->value.text && option_is(call, option, "-v|--volume|--mount")) {
			check_mount(rater, call, &option->value);
		}
	}
	if (option_find(call, escapes)) {
		call_note(rater, call, E_CONTAINER_ESCAPE);
	}
	rater->elsewhere++;
	call_wrapped(rater, call, contained_command(rater, call));
	rater->elsewhere--;
	call_note(rater, call, E_CONTAINER);
}

/* An output is a folder, or fields such as `type=local,dest=out`. */
void rate_image_build(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		const char *text = option->value.text;
		if (!text || !match("-o|--output|--cache-to|--set", option->name)) {
			continue;
		}
		const char *destination = strstr(text, "dest=");
		if (match("*type=registry*|*push=true*|*type=s3*|*type=azblob*", text) ||
		    (!strchr(text, '=') && match("--cache-to", option->name))) {
			call_note(rater, call, E_PUBLISHES);
		} else if (destination || !strchr(text, '=')) {
			struct value path =
				field_path(rater, &option->value,
					   destination ? strchr(destination, '=') + 1 : text);
			files_write(rater, &path);
		}
	}
	call_note(rater, call, E_CONTAINER);
}

void rate_container_copy(struct rater *rater, struct call *call)
{
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *path = &call->operands.items[i];
		const char *colon = strchr(path->text, ':');
		if (i == 0) {
			struct value inside = value_from(path, colon ? colon + 1 : path->text);
			rater->elsewhere += colon != NULL;
			call_read(rater, call, &inside);
			rater->elsewhere -= colon != NULL;
		} else if (match(":/var/lib/*|:/data|:/data/*", colon)) {
			call_note(rater, call, E_DATA_CHANGE);
		} else if (!colon && strcmp(path->text, "-") != 0) {
			files_write(rater, path);
		}
	}
	call_note(rater, call, E_CONTAINER);
}

void rate_container_prune(struct rater *rater, struct call *call)
{
	bool volumes = strstr(call->label, "volume") || option_find(call, "--volumes");
	call_note(rater, call, volumes ? E_DATA_DELETE : E_CONTAINER_DELETE);
}
