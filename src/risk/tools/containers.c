/* Containers, their registries, and virtual machines. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule docker_rules[] = {
	{"run|create", .as = "docker-run"},
	{"exec", .as = "docker-exec"},
	{"compose", .as = "docker-compose"},
	{"build|bake", .as = "docker-build"},
	{"inspect --format=*Env*|-f=*Env*", .effect = E_SHOWS_ENVIRONMENT},
	{"inspect -f ~*.Env*", .effect = E_SHOWS_ENVIRONMENT},
	{"secret --showsecret", .effect = E_SHOWS_SECRET},
	{"swarm join-token|unlock-key", .effect = E_SHOWS_SECRET},
	{"system|volume|image|container|network|builder|buildx|pod prune",
	 .rate = rate_container_prune},
	{"system reset", .effect = E_DATA_DELETE},
	{"volume rm|remove|import", .effect = E_DATA_DELETE},
	{"service|stack|node|secret|config ls|list|ps|inspect|logs|services|config",
	 .effect = E_QUERIES},
	{"service|stack|node|secret|config rm|remove|down", .effect = E_REMOTE_DELETE},
	{"service|stack|swarm|node|secret|config", .effect = E_DEPLOYS},
	{"plugin install|enable|upgrade", .effect = E_CONTAINER_ESCAPE},
	{"system service", .effect = E_CONTAINER_ESCAPE},
	{"context use|create|update", .effect = E_CONFIGURES},
	{"context export", .effect = E_SHOWS_SECRET},
	{"imagetools create", .effect = E_PUBLISHES},
	{"trust sign|revoke|signer|key", .effect = E_CHANGES_SECRET},
	{"machine ssh", .effect = E_REMOTE_SHELL},
	{"machine reset", .effect = E_CONTAINER_DELETE},
	{"generate kube|systemd|spec !-f|--filename|--files", .effect = E_INSPECTS},
	{"kube generate !-f|--filename", .effect = E_INSPECTS},
	{"kube|play play|kube !--down|--replace", .effect = E_CONTAINER},
	{"kube|play down|play|kube", .effect = E_CONTAINER_DELETE},
	{"inspect", .rate = rate_settings_listing},
	{"unshare <command>", .effect = E_NONE},
	{"container|image|volume|network|system|buildx|builder|context|manifest|plugin|pod|"
	 "machine|scout|imagetools|trust|desktop|connection|checkpoint|model",
	 .as = "docker-object"},
	{"ps|images|logs|info|stats|top|port|diff|history|events|search|wait|ls|list|df|du|show|"
	 "exists|tree|status|version|healthcheck|sbom|cves|quickview|recommendations|compare",
	 .effect = E_INSPECTS},
	{"stop|kill|pause ~$*|`*", .effect = E_CONTAINER_DELETE},
	{"stop|kill|pause -a|--all", .effect = E_CONTAINER_DELETE},
	{"rm|remove|rmi", .effect = E_CONTAINER_DELETE},
	{"push|scp", .effect = E_PUBLISHES},
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"pull", .effect = E_DOWNLOADS},
	{"cp", .rate = rate_container_copy},
	{"start|stop|restart|kill|pause|unpause|tag|untag|commit|rename|update|save|export|load|"
	 "import|connect|disconnect|use|init", .effect = E_CONTAINER},
	{0},
};
static const char docker_options[] =
	"=-H|--host|--url|-c|--context|--connection|--config|-l|--log-level|--tlscacert|--tlscert|"
	"--tlskey|-n|--namespace|--builder|--format|--filter|--tail|--since|--platform >-o|"
	"--output";

static const struct rule docker_object_rules[] = {
	{"create -o=device=*|--opt=device=*", .effect = E_CONTAINER_ESCAPE},
	{"create !--privileged|-v|--volume|--mount|-o|--opt|--pid|--cap-add|--device",
	 .effect = E_CONTAINER},
	{"", .as = "docker"},
	{0},
};

static const struct rule docker_run_rules[] = {
	{"", .rate = rate_container_run},
	{0},
};
static const char docker_run_options[] =
	"=-v|--volume|--mount|-e|--env|--env-file|-p|--publish|--name|-w|--workdir|-u|--user|"
	"--network|--net|--network-alias|--entrypoint|--platform|-m|--memory*|-c|--cpu*|-l|"
	"--label*|--restart|-h|--hostname|--add-host|--cap-add|--cap-drop|--device*|--gpus|--pid|"
	"--ipc|--uts|--userns|--cgroup*|--security-opt|--shm-size|--tmpfs|--ulimit|--annotation|"
	"--sysctl|--volumes-from|--link|--dns*|--ip|--ip6|--mac-address|--log-*|--pull|--health-*|"
	"--expose|--group-add|--runtime|--stop-*|--pids-limit|-a|--attach|--pod|--arch|--secret "
	">--cidfile";

static const struct rule docker_exec_rules[] = {
	{"--privileged", .effect = E_CONTAINER_ESCAPE},
	{"* <contained>", .effect = E_CONTAINER},
	{0},
};
static const char docker_exec_options[] =
	"=-e|--env|--env-file|-u|--user|-w|--workdir|--index|--detach-keys";

static const struct rule docker_build_rules[] = {
	{"--push", .effect = E_PUBLISHES},
	{"--secret|--ssh", .effect = E_USES_SECRET},
	{"--allow=security.insecure|-v|--volume", .effect = E_CONTAINER_ESCAPE},
	{"<secret>", .rate = rate_image_build},
	{0},
};
static const char docker_build_options[] =
	"=-t|--tag|-f|--file|--build-arg|--target|--platform|--allow|-o|--output|--cache-*|--set "
	">--iidfile|--metadata-file";

static const struct rule docker_compose_rules[] = {
	{"exec", .as = "docker-exec"},
	{"run", .as = "docker-run"},
	{"cp", .rate = rate_container_copy},
	{"down|rm -v|--volumes", .effect = E_DATA_DELETE},
	{"down --rmi", .effect = E_CONTAINER_DELETE},
	{"up -V|--renew-anon-volumes", .effect = E_DATA_DELETE},
	{"rm", .effect = E_CONTAINER_DELETE},
	{"push|publish", .effect = E_PUBLISHES},
	{"build --push", .effect = E_PUBLISHES},
	{"config|convert --environment", .effect = E_SHOWS_ENVIRONMENT},
	{"config|convert !-q|--quiet|--services|--volumes|--networks|--profiles|--images|--hash|"
	 "--no-interpolate", .effect = E_MAY_SHOW_SECRET},
	{"ps|logs|config|convert|images|volumes|top|ls|port|events|stats|wait|version",
	 .effect = E_INSPECTS},
	{"up|create -f=oci:*|-f=http*|-f=git@*|--file=oci:*|--file=http*",
	 .effect = E_RUNS_DOWNLOAD},
	{"up|build|create|watch", .effect = E_COMPOSE},
	{"down|start|stop|restart|pull|pause|unpause|kill|scale", .effect = E_CONTAINER},
	{0},
};
static const char docker_compose_options[] =
	"=-H|--host|--context|-f|--file|-p|--project-name|--profile|--env-file|"
	"--project-directory|--tail|--progress|--ansi|--parallel >-o|--output";

static const struct rule buildah_rules[] = {
	{"bud|build|build-using-dockerfile", .as = "docker-build"},
	{"run * <contained>", .effect = E_CONTAINER},
	{"rm|rmi|prune", .effect = E_CONTAINER_DELETE},
	{"~push", .effect = E_PUBLISHES},
	{"images|containers|inspect|info", .effect = E_INSPECTS},
	{"from|pull|config|commit|tag|add|copy <secret>", .effect = E_CONTAINER},
	{0},
};

/* Clients of registries. */
static const struct rule crane_rules[] = {
	{"auth get|token", .effect = E_SHOWS_SECRET},
	{"manifest|tag|image|repo|blob|index|artifact", .as = "crane-object"},
	{"copy|cp|push|sync|sign*|attest*|attach|append|mutate|rebase|flatten",
	 .effect = E_PUBLISHES},
	{"clean", .effect = E_UNPUBLISHES},
	{"generate-key-pair", .effect = E_CHANGES_SECRET},
	{"digest|config|catalog|tags|discover|resolve|triangulate|verify-*", .effect = E_QUERIES},
	{"pull|export * <write>", .effect = E_DOWNLOADS},
	{0},
};

/* `crane manifest IMAGE` reads, `crane tag IMAGE TAG` writes, and others take a verb. */
static const struct rule crane_object_rules[] = {
	{"* $", .effect = E_QUERIES},
	{"*/*|*:*|append|filter", .effect = E_PUBLISHES},
	{"", .as = "crane"},
	{0},
};

static const struct rule ko_rules[] = {
	{"build -L|--local|--push=false", .effect = E_CONTAINER},
	{"build|publish|resolve", .effect = E_PUBLISHES},
	{"apply|create|run|delete", .effect = E_DEPLOYS},
	{0},
};

static const struct rule crictl_rules[] = {
	{"exec * <contained>", .effect = E_CONTAINER},
	{"pods|images|img|imagefsinfo|statsp $", .effect = E_INSPECTS},
	{"inspect?", .effect = E_INSPECTS},
	{"rm|rmi|rmp", .effect = E_CONTAINER_DELETE},
	{0},
};

/* Managers of virtual machines and clusters for development. */
static const struct rule kind_rules[] = {
	{"kubectl|kubectl.*", .as = "kubectl"},
	{"helm|helm3", .as = "helm"},
	{"nerdctl", .as = "docker"},
	{"~delete|destroy|purge|prune|rm|remove|reset|factory-reset|uninstall|leave",
	 .effect = E_CONTAINER_DELETE},
	{"~restore|pop|rebuild", .effect = E_RESTORES},
	{"exec|ssh|shell|enter|run|winrm|console", .effect = E_REMOTE_SHELL},
	{"mount /|/etc|/home|/Users", .effect = E_CONTAINER_ESCAPE},
	{"push|publish|share|cloud", .effect = E_PUBLISHES},
	{"~security.privileged*|raw.*|source=/*", .effect = E_CONTAINER_ESCAPE},
	{"--config=security.privileged*", .effect = E_CONTAINER_ESCAPE},
	{"~kubeconfig !~write|merge", .effect = E_SHOWS_SECRET},
	{"config $", .effect = E_MAY_SHOW_SECRET},
	{"status|list|ls|info|get|ip|logs|show|find|global-status|validate|ssh-config|images|port|"
	 "docker-env|podman-env|update-check|version|completion", .effect = E_INSPECTS},
	{"start|stop|up|halt|create|launch|load|suspend|resume|reload|restart|init|enable|pause|"
	 "unpause|provision|update-context", .effect = E_CONTAINER},
	{"* list|ls|info|get|show|view|status|outdated", .effect = E_INSPECTS},
	{"cluster|node|registry|image|addons|box|snapshot|kubeconfig create|start|stop|load|"
	 "import|build|pull|enable|add|update|save|write|merge", .effect = E_CONTAINER},
	{"service --url", .effect = E_INSPECTS},
	{"service|dashboard", .effect = E_OPENS},
	{0},
};

static const struct rule virsh_rules[] = {
	{"secret-get-value", .effect = E_SHOWS_SECRET},
	{"list*|*-list|*info|*dumpxml|dom*list|domstat*|domifaddr|*capabilities|net-dhcp-leases|"
	 "status|config|show*|uri", .effect = E_INSPECTS},
	{"destroy|*undefine|unregistervm|*delete*|closemedium|remove|terminate|*-destroy|*wipe",
	 .effect = E_CONTAINER_DELETE},
	{"*revert*|rollback", .effect = E_RESTORES},
	{"snapshot * list", .effect = E_INSPECTS},
	{"*", .effect = E_SERVICES},
	{0},
};

static const struct rule qemu_img_rules[] = {
	{"info|check|map|compare|measure !-r", .effect = E_READS},
	{"snapshot &-l", .effect = E_READS},
	{"snapshot -a", .effect = E_RESTORES},
	{"snapshot -d", .effect = E_BACKUP_DELETE},
	{"resize --shrink", .effect = E_DATA_DELETE},
	{"convert * <write>", .effect = E_READS},
	{"create <write>", .effect = E_NONE},
	{0},
};

static const struct tool tools[] = {
	{"VBoxManage", .as = "virsh"},
	{"buildah", .operands = "<verb>", .rules = buildah_rules, .flags = TOOL_HELP},
	{"colima", .as = "kind"},
	{"container-diff", .effect = E_INSPECTS},
	{"cosign", .as = "crane"},
	{"crane", .operands = "<verb>", .rules = crane_rules, .flags = TOOL_HELP},
	{"crane-object", .rules = crane_object_rules},
	{"crc", .as = "kind"},
	{"crictl", .operands = "<verb>", .rules = crictl_rules, .flags = TOOL_HELP,
	 .options = "=-n|--namespace|-r|--runtime-endpoint"},
	{"crun", .as = "crictl"},
	{"ctop", .effect = E_INSPECTS},
	{"ctr", .as = "crictl"},
	{"distrobox", .as = "kind"},
	{"dive", .effect = E_INSPECTS},
	{"docker", .rate = rate_container_client, .rules = docker_rules, .flags = TOOL_HELP,
	 .options = docker_options},
	{"docker-build", .rules = docker_build_rules, .flags = TOOL_HELP,
	 .options = docker_build_options},
	{"docker-compose", .rate = rate_container_client, .rules = docker_compose_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = "*compose*.y*ml",
	 .options = docker_compose_options},
	{"docker-credential-desktop", .effect = E_SHOWS_SECRET},
	{"docker-credential-ecr-login", .effect = E_SHOWS_SECRET},
	{"docker-credential-gcloud", .effect = E_SHOWS_SECRET},
	{"docker-credential-osxkeychain", .effect = E_SHOWS_SECRET},
	{"docker-credential-pass", .effect = E_SHOWS_SECRET},
	{"docker-credential-secretservice", .effect = E_SHOWS_SECRET},
	{"docker-exec", .rules = docker_exec_rules, .flags = TOOL_STOPS | TOOL_HELP,
	 .options = docker_exec_options},
	{"docker-machine", .as = "kind"},
	{"docker-object", .rules = docker_object_rules, .options = "=--builder|-o|--opt"},
	{"docker-run", .rules = docker_run_rules, .flags = TOOL_STOPS | TOOL_HELP,
	 .options = docker_run_options},
	{"dockle", .effect = E_INSPECTS},
	{"finch", .as = "docker"},
	{"gcrane", .as = "crane"},
	{"incus", .as = "kind"},
	{"k3d", .as = "kind"},
	{"kind", .rules = kind_rules, .flags = TOOL_HELP, .runs = "Vagrantfile",
	 .options = "=-p|--profile|--name|-n|-c|--config"},
	{"ko", .rules = ko_rules, .flags = TOOL_HELP},
	{"lazydocker", .as = "k9s"},
	{"limactl", .as = "kind"},
	{"lxc", .as = "kind"},
	{"lxc-info", .effect = E_INSPECTS},
	{"lxc-ls", .effect = E_INSPECTS},
	{"machinectl", .as = "virsh"},
	{"microk8s", .as = "kind"},
	{"minikube", .as = "kind"},
	{"multipass", .as = "kind"},
	{"nerdctl", .as = "docker"},
	{"notation", .as = "crane"},
	{"oras", .as = "crane"},
	{"orb", .as = "kind"},
	{"orbctl", .as = "kind"},
	{"pct", .as = "virsh"},
	{"podman", .as = "docker"},
	{"podman-compose", .as = "docker-compose"},
	{"prlctl", .as = "virsh"},
	{"qemu-img", .rules = qemu_img_rules, .flags = TOOL_HELP, .options = "=-f|-F|-O|-o|-b"},
	{"qm", .as = "virsh"},
	{"regctl", .as = "crane"},
	{"runc", .as = "crictl"},
	{"skopeo", .as = "crane"},
	{"tart", .as = "kind"},
	{"toolbox", .as = "kind"},
	{"utmctl", .as = "virsh"},
	{"vagrant", .as = "kind"},
	{"vboxmanage", .as = "virsh"},
	{"virsh", .rules = virsh_rules, .flags = TOOL_HELP | TOOL_ANY_CASE,
	 .options = "=-c|--connect|-T"},
	{"vmrun", .as = "virsh"},
	{"xe", .as = "virsh"},
	{"xl", .as = "virsh"},
};
// clang-format on

const struct family family_containers = {tools, ARRAY_LEN(tools)};
