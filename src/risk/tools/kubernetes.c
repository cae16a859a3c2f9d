/* Kubernetes, what deploys to it, and other schedulers. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule kubectl_rules[] = {
	{"get --raw ~*secrets*", .effect = E_SHOWS_SECRET},
	{"get --raw=*secrets*", .effect = E_SHOWS_SECRET},
	{"get ~secret|secrets|secret/*|secrets/*|secret,*|secrets,*|*,secret|*,secrets|*,secret,*|"
	 "*,secrets,*|secret.*|secrets.*", .rate = rate_secret_listing},
	{"get -f=*secret*|--filename=*secret*", .rate = rate_secret_listing},
	{"get secret$*|$* -o=yaml|-o=json|--output=yaml|--output=json",
	 .effect = E_MAY_SHOW_SECRET},
	{"config view --raw|--flatten", .effect = E_SHOWS_SECRET},
	{"create token", .effect = E_SHOWS_SECRET},
	{"whoami -t|--show-token", .effect = E_SHOWS_SECRET},
	{"sa|serviceaccounts get-token|new-token|create-kubeconfig", .effect = E_SHOWS_SECRET},
	{"view-secret|extract|oidc-login", .effect = E_SHOWS_SECRET},
	{"get|describe|logs|top|explain|api-resources|api-versions|cluster-info|diff|wait|events|"
	 "whoami|status|projects|process|convert|completion|options|version", .effect = E_QUERIES},
	{"tree|neat|who-can|access-matrix|resource-capacity|get-all|images|stern|tail",
	 .effect = E_QUERIES},
	{"kustomize !--enable-exec|--enable-alpha-plugins|--helm-command", .effect = E_READS},
	{"auth|policy can-i|whoami|who-can", .effect = E_QUERIES},
	{"adm top|node-logs|inspect", .effect = E_QUERIES},
	{"adm upgrade $ !-*", .effect = E_QUERIES},
	{"adm|alpha", .as = "kubectl"},
	{"rollout status|history", .effect = E_QUERIES},
	{"apply view-last-applied ~secret*", .effect = E_SHOWS_SECRET},
	{"apply view-last-applied", .effect = E_QUERIES},
	{"set env --list !--resolve", .effect = E_QUERIES},
	{"set|patch|label|annotate --local", .effect = E_READS},
	{"plugin|krew list|search|info|version", .effect = E_INSPECTS},
	{"krew install|update|upgrade", .effect = E_INSTALLS},
	{"ctx|ns|project", .as = "kubectx"},
	{"argo|cnpg|cert-manager|ingress-nginx|rabbitmq|kyverno|virt <verb>", .effect = E_NONE},
	{"config view|get-*|current-context", .effect = E_INSPECTS},
	{"config use-context|use|set-context", .effect = E_CONFIGURES},
	{"config|login|logout", .effect = E_CHANGES_SECRET},
	{"delete namespace|namespaces|ns|namespace/*|ns/*|project|node|nodes|crd|crds|pv|pvc|pv/*|"
	 "pvc/*|persistentvolume*|customresourcedefinition*", .effect = E_DESTROYS},
	{"delete --all|-A|--all-namespaces", .effect = E_DESTROYS},
	{"delete|drain|evict|prune", .effect = E_REMOTE_DELETE},
	{"exec|rsh * <remote>", .effect = E_NONE},
	{"exec|attach|debug|cp|rsh|rsync|run|node-shell", .effect = E_REMOTE_SHELL},
	{"port-forward|proxy --address !--address=127.0.0.1|--address=localhost",
	 .effect = E_EXPOSES},
	{"port-forward", .effect = E_FORWARDS},
	{"proxy", .effect = E_CONNECTS},
	{"create *rolebinding|*role", .effect = E_GRANTS},
	{"auth|certificate|policy|groups", .effect = E_GRANTS},
	{"apply|create|replace|patch|edit|scale|autoscale|rollout|set|label|annotate|taint|cordon|"
	 "uncordon|expose|new-*|*-build|rollback|idle|tag|import-image|upgrade",
	 .effect = E_DEPLOYS},
	{0},
};
static const char kubectl_options[] =
	"=-n|--namespace|--context|--cluster|--kubeconfig|--user|-s|--server|--token|--as|--as-*|"
	"--certificate-authority|--client-certificate|--client-key|--tls-server-name|--username|"
	"--password|--cache-dir|-o|--output|-l|--selector|-f|--filename|-k|-c|--container|"
	"--field-selector|--sort-by|--request-timeout|--type|-p|--patch|--image|--since|--tail|-v|"
	"--for|--timeout|--replicas|--grace-period|--address|--template <--from-file|"
	"--from-env-file >--output-directory|--dest-dir|--profile-output";

static const struct rule kubectx_rules[] = {
	{"-d", .effect = E_CHANGES_SECRET},
	{"$", .effect = E_INSPECTS},
	{0},
};

static const struct rule k9s_rules[] = {
	{"version|info", .effect = E_INSPECTS},
	{0},
};

static const struct rule kustomize_rules[] = {
	{"build !--enable-exec|--enable-alpha-plugins|--helm-command", .effect = E_READS},
	{"cfg tree|cat|count|grep", .effect = E_READS},
	{"edit|create|init", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule helm_rules[] = {
	{"secrets view|decrypt|dec", .effect = E_SHOWS_SECRET},
	{"secrets", .as = "helm"},
	{"diff --show-secrets*", .effect = E_SHOWS_SECRET},
	{"get", .rate = rate_settings_listing},
	{"list|ls|status|history|hist|search|show|inspect|diff|verify", .effect = E_QUERIES},
	{"template|lint|env|completion|unittest|version", .effect = E_READS},
	{"repo|plugin|dependency|dep list|ls", .effect = E_INSPECTS},
	{"plugin install|add|update|up", .effect = E_FOREIGN_PACKAGE},
	{"plugin uninstall|remove|rm", .effect = E_UNINSTALLS},
	{"repo index <write>", .effect = E_NONE},
	{"repo remove|rm", .effect = E_CONFIGURES},
	{"repo|dependency|dependencies|dep|pull|fetch", .effect = E_DOWNLOADS},
	{"create <write>", .effect = E_NONE},
	{"package", .effect = E_WRITES_FILES},
	{"uninstall|delete|del|un", .effect = E_REMOTE_DELETE},
	{"install|upgrade|rollback|test", .effect = E_DEPLOYS},
	{"push|cm-push", .effect = E_PUBLISHES},
	{"registry", .effect = E_CHANGES_SECRET},
	{0},
};
static const char helm_options[] =
	"<--set-file =-n|--namespace|--kube-context|--kube-apiserver|--kube-token|--kube-as-*|"
	"--kube-ca-file|--kubeconfig|--re*-config|--repository-cache|--burst-limit|--qps|-f|"
	"--values|--set*|--version|-o|--output|--timeout|--repo|--description !--post-renderer "
	">--output-dir|--destination|--untardir";

/* Tools that build and deploy what a project describes. */
static const struct rule helmfile_rules[] = {
	{"diff|template|lint|render|diagnose|deps|repos|show|eval|export|fmt", .effect = E_PLANS},
	{"build --push=false", .effect = E_CONTAINER},
	{"destroy|delete|down|purge|prune", .effect = E_DESTROYS},
	{"apply|sync|deploy|run|dev|debug|up|ci|build|test|verify", .effect = E_DEPLOYS},
	{0},
};
static const char helmfile_options[] =
	"=-e|--environment|-f|--file|-n|--namespace|-l|--selector|-p|--profile|-a|--kube-context "
	">--output-dir";

static const struct rule argocd_rules[] = {
	{"admin export", .effect = E_SHOWS_SECRET},
	{"admin cluster kubeconfig|generate-spec", .effect = E_SHOWS_SECRET},
	{"app manifests|resources", .effect = E_QUERIES},
	{"app terminate-op", .effect = E_DEPLOYS},
	{"context|ctx $", .effect = E_INSPECTS},
	{"context|ctx !--delete", .effect = E_CONFIGURES},
	{0},
};
static const char argocd_options[] =
	"=-n|--namespace|--context|--kubeconfig|--server|--config|--auth-token|-o|--output";

static const struct rule flux_rules[] = {
	{"export --with-credentials", .effect = E_SHOWS_SECRET},
	{"export|trace|build", .effect = E_QUERIES},
	{"create|install --export !~secret", .effect = E_PRINTS},
	{"reconcile|bootstrap", .effect = E_DEPLOYS},
	{"uninstall", .effect = E_DESTROYS},
	{0},
};

/* Service meshes and network plug-ins. */
static const struct rule istioctl_rules[] = {
	{"x|experimental|viz", .as = "istioctl"},
	{"proxy-status|proxy-config|pc|precheck|edges|routes|observe", .effect = E_QUERIES},
	{"manifest|profile generate|dump", .effect = E_PRINTS},
	{"kube-inject|inject", .effect = E_PRINTS},
	{0},
};

static const struct rule kubeseal_rules[] = {
	{"--recovery-unseal", .effect = E_SHOWS_SECRET},
	{0},
};

/* Tools that make and unmake clusters. */
static const struct rule kubeadm_rules[] = {
	{"kubectl", .as = "kubectl"},
	{"delete|reset|remove|wipe", .effect = E_DESTROYS},
	{"init|join|bootstrap|apply-config|rolling-update|upgrade-k8s", .effect = E_DEPLOYS},
	{"upgrade plan|diff", .effect = E_QUERIES},
	{"token list|generate", .effect = E_SHOWS_SECRET},
	{"kubeconfig", .effect = E_SHOWS_SECRET},
	{"get ~secret*|machineconfig*|mc", .effect = E_SHOWS_SECRET},
	{"read <secret>", .effect = E_QUERIES},
	{"utils write-kubeconfig", .effect = E_CONFIGURES},
	{"dmesg|containers|processes|memory|disks|mounts", .effect = E_QUERIES},
	{"etcd members", .effect = E_QUERIES},
	{"service|services !~start|stop|restart", .effect = E_QUERIES},
	{0},
};
static const char kubeadm_options[] = "=-n|--nodes|-e|--endpoints|--name|--cluster|--region|-f";

static const struct rule velero_rules[] = {
	{"backup|schedule delete", .effect = E_BACKUP_DELETE},
	{"restore logs", .effect = E_QUERIES},
	{"restore create", .effect = E_RESTORES},
	{0},
};

/* Stores that clusters keep their state in, and Nomad. */
static const struct rule etcdctl_rules[] = {
	{"get ~*secret*|*password*|*token* !--keys-only|--count-only", .effect = E_SHOWS_SECRET},
	{"kv get|export ~*secret*|*password*|*token* !--keys", .effect = E_SHOWS_SECRET},
	{"var get", .effect = E_SHOWS_SECRET},
	{"acl bootstrap|token", .effect = E_SHOWS_SECRET},
	{"members|catalog|monitor", .effect = E_QUERIES},
	{"server members", .effect = E_QUERIES},
	{"kv export", .effect = E_QUERIES},
	{"snapshot save <write>", .effect = E_QUERIES},
	{"fmt", .effect = E_WRITES_FILES},
	{"watch * <command>", .effect = E_QUERIES},
	{"~force-leave|compact*|defrag|gc|dispatch|eligibility|maint|txn",
	 .effect = E_REMOTE_CHANGE},
	{0},
};

static const struct rule conftest_rules[] = {
	{"push|publish", .effect = E_PUBLISHES},
	{"plugin", .effect = E_UNKNOWN_USE},
	{"fix|patch|operator", .effect = E_UNKNOWN_USE},
	{"--submit|--upload*|--s3-bucket", .effect = E_UPLOADS},
	{0},
};

static const struct rule kyverno_rules[] = {
	{"test|apply", .effect = E_READS},
	{0},
};

static const struct tool tools[] = {
	{"argo", .as = "argocd"},
	{"argocd", .operands = "<verb>", .rules = argocd_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = argocd_options},
	{"calicoctl", .as = "istioctl"},
	{"cilium", .as = "istioctl"},
	{"clusterctl", .as = "kubeadm"},
	{"cmctl", .as = "argocd"},
	{"conftest", .effect = E_QUERIES, .rules = conftest_rules},
	{"consul", .as = "etcdctl"},
	{"crossplane", .as = "argocd"},
	{"devspace", .as = "helmfile"},
	{"eksctl", .as = "kubeadm"},
	{"etcdctl", .operands = "<verb>", .rules = etcdctl_rules,
	 .flags = TOOL_HELP | TOOL_ONE_DASH,
	 .options = "=-endpoints|-cacert|-cert|-key|-user|-address|-server"},
	{"flux", .operands = "<verb>", .rules = flux_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = argocd_options},
	{"garden", .as = "helmfile"},
	{"helm", .rules = helm_rules, .flags = TOOL_HELP | TOOL_DRY_RUN, .options = helm_options},
	{"helm-docs", .effect = E_WRITES_FILES},
	{"helmfile", .operands = "<verb>", .rules = helmfile_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .runs = "helmfile*.y*ml*|skaffold.y*ml",
	 .options = helmfile_options},
	{"hubble", .as = "istioctl"},
	{"istioctl", .operands = "<verb>", .rules = istioctl_rules,
	 .flags = TOOL_HELP | TOOL_DRY_RUN, .options = argocd_options},
	{"k", .as = "kubectl"},
	{"k0s", .as = "kubeadm"},
	{"k0sctl", .as = "kubeadm"},
	{"k3s", .as = "kubeadm"},
	{"k3s-agent-uninstall.sh", .effect = E_DESTROYS},
	{"k3s-killall.sh", .effect = E_SERVICES},
	{"k3s-uninstall.sh", .effect = E_DESTROYS},
	{"k9s", .effect = E_INTERACTIVE, .rules = k9s_rules},
	{"kapp", .as = "helmfile"},
	{"kn", .as = "argocd"},
	{"kops", .as = "kubeadm"},
	{"kube-linter", .effect = E_READS},
	{"kube-score", .effect = E_READS},
	{"kubeadm", .operands = "<verb>", .rules = kubeadm_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = kubeadm_options},
	{"kubecolor", .as = "kubectl"},
	{"kubeconform", .effect = E_READS},
	{"kubectl", .rules = kubectl_rules, .flags = TOOL_HELP | TOOL_DRY_RUN | TOOL_ANY_CASE,
	 .options = kubectl_options},
	{"kubectl-argo-rollouts", .as = "argocd"},
	{"kubectx", .effect = E_CONFIGURES, .rules = kubectx_rules},
	{"kubens", .as = "kubectx"},
	{"kubent", .effect = E_QUERIES},
	{"kubescape", .as = "conftest"},
	{"kubeseal", .effect = E_PRINTS, .rules = kubeseal_rules,
	 .options = ">-w|--sealed-secret-file|--merge-into"},
	{"kubetail", .effect = E_QUERIES},
	{"kubeval", .effect = E_READS},
	{"kustomize", .rules = kustomize_rules, .flags = TOOL_HELP, .options = ">-o|--output"},
	{"kyverno", .rules = kyverno_rules, .flags = TOOL_HELP},
	{"linkerd", .as = "istioctl"},
	{"nomad", .as = "etcdctl"},
	{"oc", .as = "kubectl"},
	{"pluto", .effect = E_QUERIES},
	{"polaris", .as = "conftest"},
	{"popeye", .as = "conftest"},
	{"rancher", .as = "argocd"},
	{"rke", .as = "kubeadm"},
	{"rke2-uninstall.sh", .effect = E_DESTROYS},
	{"rosa", .as = "kubeadm"},
	{"skaffold", .as = "helmfile"},
	{"stern", .effect = E_QUERIES},
	{"talosctl", .as = "kubeadm"},
	{"tilt", .as = "helmfile"},
	{"tk", .as = "helmfile"},
	{"tkn", .as = "argocd"},
	{"vcluster", .as = "argocd"},
	{"velero", .operands = "<verb>", .rules = velero_rules, .flags = TOOL_HELP,
	 .options = argocd_options},
	{"virtctl", .as = "argocd"},
	{"werf", .as = "helmfile"},
	{"zkCli.sh", .as = "etcdctl"},
};
// clang-format on

const struct family family_kubernetes = {tools, ARRAY_LEN(tools)};
