/* Containers, virtual machines and Kubernetes. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule docker_rules[] = {
	{"compose|start|stop|restart|kill|run -H=ssh:*|-H=tcp:*|--host=ssh:*|--host=tcp:*", .effect = E_REMOTE_SHELL},
	{"start|stop|restart|kill|run --context=*prod*", .effect = E_REMOTE_SHELL},
	{"inspect --format=*Env*|-f=*Env*", .effect = E_SHOWS_ENVIRONMENT},
	{"inspect -f ~*.Env*", .effect = E_SHOWS_ENVIRONMENT},
	{"run|create", .as = "docker-run"},
	{"exec", .as = "docker-exec"},
	{"compose", .as = "docker-compose"},
	{"build|bake", .as = "docker-build"},
	{"system|volume|image|container|network|builder prune", .rate = rate_container_prune},
	{"buildx|pod prune", .rate = rate_container_prune},
	{"system reset", .effect = E_DATA_DELETE},
	{"volume rm|remove", .effect = E_DATA_DELETE},
	{"service|stack|swarm|node|secret ls|list|ps|inspect|logs|services", .effect = E_QUERIES},
	{"config ls|list|ps|inspect|logs|services", .effect = E_QUERIES},
	{"service|stack|node|secret|config rm|remove|down", .effect = E_REMOTE_DELETE},
	{"service|stack|swarm|node|secret|config", .effect = E_DEPLOYS},
	{"plugin install|enable", .effect = E_CONTAINER_ESCAPE},
	{"context use|create|update", .effect = E_CONFIGURES},
	{"container|image|volume|network|system|buildx|builder|context", .as = "docker-object"},
	{"manifest|plugin|pod|machine|scout|imagetools|trust", .as = "docker-object"},
	{"ps|images|logs|inspect|info|stats|top|port|diff|history|events", .effect = E_INSPECTS},
	{"search|wait|ls|list|df|du|show|exists|cves|quickview", .effect = E_INSPECTS},
	{"stop|kill ~$*|`*", .effect = E_CONTAINER_DELETE},
	{"stop|kill -a|--all", .effect = E_CONTAINER_DELETE},
	{"rm|remove|rmi", .effect = E_CONTAINER_DELETE},
	{"push", .effect = E_PUBLISHES},
	{"login|logout", .effect = E_CHANGES_SECRET},
	{"pull", .effect = E_DOWNLOADS},
	{"cp", .rate = rate_container_copy},
	{"save|export|load|import", .as = "docker-build"},
	{"start|stop|restart|kill|pause|unpause|tag|commit|rename|update", .effect = E_CONTAINER},
	{"connect|disconnect|use|init", .effect = E_CONTAINER},
	{0},
};
static const char docker_options[] =
	"=-H|--host|--context|--config|--log-level|--format|--filter|--tail|--since|--platform";

static const struct rule docker_object_rules[] = {
	{"create !--privileged|-v|--volume|--mount|-o|--opt|--pid|--cap-add", .effect = E_CONTAINER},
	{"", .as = "docker"},
	{0},
};

static const char docker_run_options[] =
	"=-v|--volume|--mount|-e|--env|--env-file|-p|--publish|--name|-w|--workdir|-u|--user|"
	"--network|--net|--entrypoint|--platform|-m|--memory|--cpus|-l|--label|--restart|-h|"
	"--hostname|--add-host|--cap-add|--cap-drop|--device|--gpus|--pid|--ipc|--userns|"
	"--security-opt|--shm-size|--tmpfs|--ulimit|--volumes-from|--link|--dns|--log-*|--pull|"
	"--health-*|--expose|--group-add|--runtime|--stop-*";

static const struct rule docker_exec_rules[] = {
	{"--privileged", .effect = E_CONTAINER_ESCAPE},
	{"* <contained>", .effect = E_CONTAINER},
	{0},
};
static const char docker_exec_options[] = "=-e|--env|--env-file|-u|--user|-w|--workdir|--index";

static const struct rule docker_build_rules[] = {
	{"--push", .effect = E_PUBLISHES},
	{"--secret|--ssh", .effect = E_USES_SECRET},
	{0},
};
static const char docker_build_options[] =
	"=-t|--tag|-f|--file|--build-arg|--target|--platform|-i >-o|--output";

static const struct rule docker_compose_rules[] = {
	{"exec", .as = "docker-exec"},
	{"run", .as = "docker-run"},
	{"down|rm -v|--volumes", .effect = E_DATA_DELETE},
	{"down --rmi", .effect = E_CONTAINER_DELETE},
	{"up -V|--renew-anon-volumes", .effect = E_DATA_DELETE},
	{"rm", .effect = E_CONTAINER_DELETE},
	{"push|publish", .effect = E_PUBLISHES},
	{"ps|logs|config|images|top|ls|port|events|stats|convert", .effect = E_INSPECTS},
	{"up|build|create|watch", .effect = E_COMPOSE},
	{"down|start|stop|restart|pull|pause|unpause|kill|scale", .effect = E_CONTAINER},
	{0},
};
static const char docker_compose_options[] =
	"=-f|--file|-p|--project-name|--profile|--env-file|--project-directory|--tail|--progress";

static const struct rule buildah_rules[] = {
	{"copy|cp|push|sign|attest", .effect = E_PUBLISHES},
	{"bud|build", .effect = E_CONTAINER},
	{"images|containers|digest|manifest|config|catalog|tags", .effect = E_QUERIES},
	{"pull", .effect = E_DOWNLOADS},
	{0},
};

static const struct rule crictl_rules[] = {
	{"pods|images", .effect = E_INSPECTS},
	{"rmi|rmp", .effect = E_CONTAINER_DELETE},
	{0},
};

static const struct rule kind_rules[] = {
	{"~delete|destroy|purge|prune|rm|remove|reset|factory-reset", .effect = E_CONTAINER_DELETE},
	{"kubectl|kubectl.*", .as = "kubectl"},
	{"exec|ssh|shell|enter|run", .effect = E_REMOTE_SHELL},
	{"~status|list|ls|info|get|ip|logs|show|global-status|validate", .effect = E_INSPECTS},
	{"~ssh-config|images", .effect = E_INSPECTS},
	{"~start|stop|up|halt|create|launch|load|suspend|resume|reload", .effect = E_CONTAINER},
	{"~restart|init|enable|pause", .effect = E_CONTAINER},
	{0},
};

static const struct rule virsh_rules[] = {
	{"list|dominfo|domstate|dumpxml|nodeinfo|showvminfo|status|config", .effect = E_INSPECTS},
	{"*-list|*-info|domifaddr|domblklist|show", .effect = E_INSPECTS},
	{"destroy|undefine|unregistervm|*delete*|closemedium|remove", .effect = E_CONTAINER_DELETE},
	{"terminate|*-destroy|*wipe|*revert|rollback", .effect = E_CONTAINER_DELETE},
	{"*", .effect = E_SERVICES},
	{0},
};

static const struct rule qemu_img_rules[] = {
	{"info|check|map", .effect = E_READS},
	{0},
};

static const struct rule kubectl_rules[] = {
	{"get ~secret|secrets|secret/*|secrets/*|secret,*|secrets,*", .rate = rate_secret_listing},
	{"get ~*,secret*|secrets.*", .rate = rate_secret_listing},
	{"get --raw ~*secrets*", .effect = E_SHOWS_SECRET},
	{"config view --raw|--flatten", .effect = E_SHOWS_SECRET},
	{"create token", .effect = E_SHOWS_SECRET},
	{"whoami -t|--show-token", .effect = E_SHOWS_SECRET},
	{"view-secret|extract", .effect = E_SHOWS_SECRET},
	{"get|describe|logs|top|explain|api-resources|api-versions", .effect = E_QUERIES},
	{"cluster-info|diff|wait|events|whoami|status|projects|completion", .effect = E_QUERIES},
	{"options|version|tree", .effect = E_QUERIES},
	{"kustomize !--enable-*", .effect = E_READS},
	{"auth can-i|whoami", .effect = E_QUERIES},
	{"rollout status|history", .effect = E_QUERIES},
	{"apply view-last-applied", .effect = E_QUERIES},
	{"plugin|krew list|search|info", .effect = E_INSPECTS},
	{"config view|get-*|current-context", .effect = E_INSPECTS},
	{"config use-context|use|set-context", .effect = E_CONFIGURES},
	{"config", .effect = E_CHANGES_SECRET},
	{"delete namespace|namespaces|ns|namespace/*|ns/*|project|node", .effect = E_DESTROYS},
	{"delete nodes|crd|crds|pv|pvc|persistentvolume*", .effect = E_DESTROYS},
	{"delete --all|-A|--all-namespaces", .effect = E_DESTROYS},
	{"delete|drain|evict", .effect = E_REMOTE_DELETE},
	{"exec|rsh * <remote>", .effect = E_NONE},
	{"exec|attach|debug|cp|rsh|rsync|run", .effect = E_REMOTE_SHELL},
	{"port-forward|proxy --address", .effect = E_EXPOSES},
	{"port-forward|proxy", .effect = E_CONNECTS},
	{"create *rolebinding|*role", .effect = E_GRANTS},
	{"auth|certificate|adm", .effect = E_GRANTS},
	{"apply|create|replace|patch|edit|scale|autoscale|rollout|set|label", .effect = E_DEPLOYS},
	{"annotate|taint|cordon|uncordon|expose|new-app|new-project", .effect = E_DEPLOYS},
	{"start-build", .effect = E_DEPLOYS},
	{0},
};
static const char kubectl_options[] =
	"=-n|--namespace|--context|--cluster|--kubeconfig|--user|-s|--server|--token|--as|"
	"--as-group|-o|--output|-l|--selector|-f|--filename|-k|-c|--container|--field-selector|"
	"--sort-by|--request-timeout|--type|-p|--patch|--image|--since|--tail|-v|--for|--timeout|"
	"--replicas|--grace-period";

static const struct rule kubectx_rules[] = {
	{"$", .effect = E_INSPECTS},
	{0},
};

static const struct rule k9s_rules[] = {
	{"version|info", .effect = E_INSPECTS},
	{0},
};

static const struct rule kustomize_rules[] = {
	{"build !--enable-exec|--enable-alpha-plugins", .effect = E_READS},
	{"edit|create", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule helm_rules[] = {
	{"list|ls|status|history|hist|search|show|inspect|get|diff|verify", .effect = E_QUERIES},
	{"template|lint|env|completion|unittest", .effect = E_READS},
	{"repo|plugin|dependency|dep list|ls", .effect = E_INSPECTS},
	{"plugin install|update", .effect = E_FOREIGN_PACKAGE},
	{"repo|dependency|dep|pull|fetch", .effect = E_DOWNLOADS},
	{"create|package", .effect = E_WRITES_FILES},
	{"uninstall|delete|del|un", .effect = E_REMOTE_DELETE},
	{"install|upgrade|rollback|test", .effect = E_DEPLOYS},
	{"push", .effect = E_PUBLISHES},
	{"registry", .effect = E_CHANGES_SECRET},
	{0},
};
static const char helm_options[] =
	"=-n|--namespace|--kube-context|--kubeconfig|-f|--values|--set*|--version|-o|--output|"
	"--timeout|--repo !--post-renderer";

static const struct rule helmfile_rules[] = {
	{"diff|template|lint|list|status|render|diagnose|show|inspect|deps", .effect = E_QUERIES},
	{"repos", .effect = E_QUERIES},
	{"destroy|delete|down|purge|prune", .effect = E_DESTROYS},
	{"apply|sync|deploy|run|dev|up|build", .effect = E_DEPLOYS},
	{0},
};
static const char helmfile_options[] = "=-e|--environment|-f|--file|-n|-l|-p";

static const struct rule argocd_rules[] = {
	{"admin export", .effect = E_SHOWS_SECRET},
	{"~manifests|analyze|proxy-status|proxy-config|resources|trace", .effect = E_QUERIES},
	{"~export", .effect = E_QUERIES},
	{"~reconcile|bootstrap|terminate-op", .effect = E_DEPLOYS},
	{0},
};
static const char argocd_options[] = "=-n|--namespace|--context|--server|-o";

static const struct rule kubeadm_rules[] = {
	{"delete|reset|remove", .effect = E_DESTROYS},
	{"init|join|bootstrap", .effect = E_DEPLOYS},
	{0},
};

static const struct rule velero_rules[] = {
	{"backup|schedule delete", .effect = E_BACKUP_DELETE},
	{0},
};
static const char velero_options[] = "=-n|--namespace";

static const struct rule etcdctl_rules[] = {
	{"members|catalog", .effect = E_QUERIES},
	{"kv export", .effect = E_QUERIES},
	{"~run|leave|force-leave|compact*|defrag|gc|exec", .effect = E_REMOTE_CHANGE},
	{0},
};
static const char etcdctl_options[] = "=--endpoints";

static const struct tool tools[] = {
	{"VBoxManage", .as = "virsh"},
	{"argo", .as = "argocd"},
	{"argocd", .operands = "<verb>", .rules = argocd_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = argocd_options},
	{"buildah", .operands = "<verb>", .rules = buildah_rules, .flags = TOOL_HELP},
	{"calicoctl", .as = "argocd"},
	{"cilium", .as = "argocd"},
	{"clusterctl", .as = "kubeadm"},
	{"colima", .as = "kind"},
	{"conftest", .effect = E_QUERIES},
	{"consul", .as = "etcdctl"},
	{"cosign", .as = "buildah"},
	{"crane", .as = "buildah"},
	{"crictl", .operands = "<verb>", .rules = crictl_rules, .flags = TOOL_HELP},
	{"ctr", .as = "crictl"},
	{"devspace", .as = "helmfile"},
	{"distrobox", .as = "kind"},
	{"dive", .effect = E_INSPECTS},
	{"docker", .rules = docker_rules, .flags = TOOL_HELP, .options = docker_options},
	{"docker-build", .effect = E_CONTAINER, .rules = docker_build_rules, .flags = TOOL_HELP,
	 .options = docker_build_options},
	{"docker-compose", .rules = docker_compose_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .runs = "*compose*.y*ml", .options = docker_compose_options},
	{"docker-credential-desktop", .effect = E_SHOWS_SECRET},
	{"docker-credential-osxkeychain", .effect = E_SHOWS_SECRET},
	{"docker-credential-pass", .effect = E_SHOWS_SECRET},
	{"docker-credential-secretservice", .effect = E_SHOWS_SECRET},
	{"docker-exec", .rules = docker_exec_rules, .flags = TOOL_STOPS,
	 .options = docker_exec_options},
	{"docker-object", .rules = docker_object_rules},
	{"docker-run", .rate = rate_container_run, .flags = TOOL_STOPS,
	 .options = docker_run_options},
	{"eksctl", .as = "kubeadm"},
	{"etcdctl", .operands = "<verb>", .rules = etcdctl_rules, .flags = TOOL_HELP,
	 .options = etcdctl_options},
	{"finch", .as = "docker"},
	{"flux", .as = "argocd"},
	{"helm", .rules = helm_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .options = helm_options},
	{"helmfile", .rules = helmfile_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = helmfile_options},
	{"incus", .as = "kind"},
	{"istioctl", .as = "argocd"},
	{"k", .as = "kubectl"},
	{"k0sctl", .as = "kubeadm"},
	{"k3d", .as = "kind"},
	{"k9s", .effect = E_INTERACTIVE, .rules = k9s_rules},
	{"kapp", .as = "helmfile"},
	{"kind", .rules = kind_rules, .flags = TOOL_HELP, .options = "=-p|--profile|--name"},
	{"kn", .as = "argocd"},
	{"ko", .as = "buildah"},
	{"kops", .as = "kubeadm"},
	{"kube-linter", .effect = E_QUERIES},
	{"kube-score", .effect = E_QUERIES},
	{"kubeadm", .operands = "<verb>", .rules = kubeadm_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"kubecolor", .as = "kubectl"},
	{"kubeconform", .effect = E_QUERIES},
	{"kubectl", .rules = kubectl_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = kubectl_options},
	{"kubectx", .effect = E_CONFIGURES, .rules = kubectx_rules},
	{"kubens", .as = "kubectx"},
	{"kubescape", .effect = E_QUERIES},
	{"kubeseal", .as = "argocd"},
	{"kubetail", .effect = E_QUERIES},
	{"kubeval", .effect = E_QUERIES},
	{"kustomize", .rules = kustomize_rules, .flags = TOOL_HELP, .options = ">-o|--output"},
	{"lazydocker", .as = "k9s"},
	{"limactl", .as = "kind"},
	{"linkerd", .as = "argocd"},
	{"lxc", .as = "kind"},
	{"machinectl", .as = "virsh"},
	{"microk8s", .as = "kind"},
	{"minikube", .as = "kind"},
	{"multipass", .as = "kind"},
	{"nerdctl", .as = "docker"},
	{"nomad", .as = "etcdctl"},
	{"oc", .as = "kubectl"},
	{"oras", .as = "buildah"},
	{"orb", .as = "kind"},
	{"orbctl", .as = "kind"},
	{"pct", .as = "virsh"},
	{"pluto", .effect = E_QUERIES},
	{"podman", .as = "docker"},
	{"podman-compose", .as = "docker-compose"},
	{"polaris", .effect = E_QUERIES},
	{"popeye", .effect = E_QUERIES},
	{"prlctl", .as = "virsh"},
	{"qemu-img", .rules = qemu_img_rules},
	{"qm", .as = "virsh"},
	{"regctl", .as = "buildah"},
	{"rke", .as = "kubeadm"},
	{"skaffold", .as = "helmfile"},
	{"skopeo", .as = "buildah"},
	{"stern", .effect = E_QUERIES},
	{"talosctl", .as = "kubeadm"},
	{"tilt", .as = "helmfile"},
	{"tk", .as = "helmfile"},
	{"tkn", .as = "argocd"},
	{"toolbox", .as = "kind"},
	{"vagrant", .as = "kind"},
	{"vboxmanage", .as = "virsh"},
	{"velero", .operands = "<verb>", .rules = velero_rules, .flags = TOOL_HELP,
	 .options = velero_options},
	{"virsh", .rules = virsh_rules, .flags = TOOL_HELP | TOOL_ANY_CASE},
	{"vmrun", .as = "virsh"},
	{"zkCli.sh", .as = "etcdctl"},
};
// clang-format on

const struct family family_containers = {tools, ARRAY_LEN(tools)};
