/* The paths that hold keys, passwords and tokens. All lists are in lower case. */
#include <fnmatch.h>

#include "base/path.h"
#include "risk/places.h"

static const char secret_names[] =
	".env|.env.*|.env-*|.env_*|*.env|.envrc|.flaskenv|.dev.vars|env.prod|env.production|"
	"env.local|env.staging|id_rsa*|id_dsa*|id_ecdsa*|id_ed25519*|*_rsa|*_ed25519|*_ecdsa|*.pem|"
	"*.key|*.p12|*.pfx|*.p8|*.ppk|*.jks|*.jceks|*.pkcs12|*.keystore|*.kdbx|*.kdb|*.agekey|"
	"*.psafe3|*.1pif|*.opvault|*.wallet|*.keytab|*.keychain*|*.ovpn|*.tfstate|*.tfstate.*|"
	"*.tfvars|*.tfvars.json|*.secret|*.secrets|*.kubeconfig|*.publishsettings|*.pubxml.user|"
	".erlang.cookie|.xauthority|.netrc|_netrc|.npmrc|.pypirc|.pgpass|.my.cnf|.mylogin.cnf|"
	".git-credentials|.gitcookies|.htpasswd|.htdigest|.vault?pass*|vault_pass*|.s3cfg|.boto|"
	".dockercfg|.authinfo*|.terraformrc|.token|.*_token|.*-token|.credentials*|.sentryclirc|"
	".msmtprc|.fetchmailrc|.smbcredentials|.rclone.conf|rclone.conf|.ftpconfig|"
	".remote-sync.json|.pwd|.passwd|.password|.api?key|.apikey|.dbpass|.zuliprc|.*_history|"
	"fish_history|credentials|credentials.db|local.settings.json|token.json|auth.json|sa.json|"
	"kubeconfig|kubeconfig.y*ml|kubeconfig.json|talosconfig|wallet.dat|private?key|privkey*|"
	"deploy?key|logins.json|key4.db|key3.db|cookies.sqlite|login?data|ssh_host_*_key|"
	"state.vscdb|priv*.asc|secret*.asc|priv*.der|private.txt|secring.*|database.y*ml|"
	"key.properties|keystore.properties|signing.properties|claude_desktop_config.json|"
	"sftp.json|sftp-config.json|mnemonic|seed?phrase*|utc--2*|rootkey.csv|krb5cc_*|ntds.dit|"
	"passwords.xls*|passwords.doc*|appsettings.prod*.json|gha-creds-*";
/* A data file is secret if its name says so, unless it also says that it is only about secrets. */
static const char data_names[] =
	"*.txt|*.json|*.y*ml|*.toml|*.ini|*.cfg|*.conf|*.properties|*.xml|*.csv|*.enc";
static const char secret_words[] = "secret|secrets|credentials|creds|passwords|apikey|apikeys|"
				   "accesskeys|keypair|mnemonic|adminsdk";
static const char secret_phrases[] =
	"*service?account*.json|serviceaccount*.json|*-sa.json|*-key.json|*api?key.txt|"
	"*api?keys.*|*private?key.*|*token.txt|*password.txt|*recovery?codes*|*backup?codes*";
static const char topic_words[] = "schema|test|tests|mock|fake|dummy|external|sealed|provider|"
				  "policy|scan*|baseline|crd|role|rbac|common";
static const char secret_sources[] = "wp-config.php|secret_token.rb|local_settings.py|.env*";
static const char public_names[] =
	"*.pub|known_hosts*|*cert.pem|cert*.pem|ca.pem|ca-*.pem|*chain.pem|*bundle.pem|pub*.pem|"
	"pub*.key|*public.pem|*public.key|*.env.d.ts|*.md";
static const char secret_folders[] = ".ssh|.aws|.gnupg|.azure|.kube|.password-store|.secrets|.oci";
static const char in_home[] =
	".docker|.docker/config.json|.docker/machine*|.yarnrc.yml|.bundle/config|"
	".nuget/*.config|.1password*|.config/1password*|.config/bitwarden*|"
	".config/configstore/firebase*|.config/helm/re*|.config/argocd*|.config/ngrok*|"
	".ngrok2*|.config/doppler*|.doppler*|.netlify/config.json|.railway/config.json|"
	".config/.wrangler*|.subversion/auth*|.chef*|.minikube/*.json|.mc/config.json|.aliyun*|"
	".config/linode*|.config/scw*|.config/openstack*|.snowsql/config|.dbt/profiles.yml|"
	".pg_service.conf|.pki*|.config/gcloud*|.config/gh|.config/gh/hosts.yml|.config/hub|"
	".config/glab-cli*|.config/op|.config/op/*|.config/rclone*|.config/doctl*|"
	".config/hcloud*|.config/sops*|.config/age/*|.config/stripe*|.config/netlify*|"
	".config/containers/auth.json|.config/*/auth.json|.config/github-copilot/*.json|"
	".config/google-chrome*|.config/chromium*|.config/bravesoftware*|.mozilla*|"
	".thunderbird*|.local/share/keyrings*|.local/share/*/auth.json|.m2/settings*.xml|"
	".gradle/gradle.properties|.gem/credentials|.composer/auth.json|.codex/auth.json|"
	".pi/*auth.json|.terraform.d|.fly/config.yml|.wrangler/config*|.cloudflared*|"
	".databrickscfg|.electrum*|.bitcoin*|.ethereum*|.config/solana*|"
	".cache/huggingface/token|.huggingface/token|.kaggle*|library/keychains*|"
	"library/cookies*|library/messages*|library/safari*|"
	"library/application?support/google/chrome*|library/application?support/firefox*|"
	".copilot/config.json|.claude.json*|.*mcp*.json|library/*mcp*.json|.continue/config.*|"
	".aider.conf.yml|.gemini/*accounts.json|.config/*/globalstorage*|"
	"library/*/globalstorage*|.pi/*/models.json|.config/pip/pip.conf|.pip/pip.conf|"
	".hex/hex.config|.condarc|.bunfig.toml|.yarnrc|.sbt/*credentials*|.config/composer|"
	".config/nuget*|.pause|.config/pypoetry/auth*|.*filezilla*|*dbeaverdata*|.mongorc.js|"
	".mongoshrc.js|.dbshell|.mongodb*|.myclirc|.odbc.ini|.cassandra*|.clickhouse-client*|"
	".influxdbv2*|.snowflake*|.config/snowflake*|.monero*|monero/*|.foundry/keystores*|"
	".sui*|.config/sui*|.aptos*|.near-credentials*|.lnd*|.litecoin*|.dogecoin*|.zcash*|"
	"*/exodus*|*/ledger?live*|.config/signal*|.config/slack*|.config/discord*|"
	"*/telegramdesktop*|.purple*|.config/microsoft-edge*|.config/vivaldi*|.config/opera*|"
	".librewolf*|snap/firefox*|snap/chromium*|library/application?support/bravesoftware*|"
	"library/application?support/microsoft?edge*|library/application?support/arc/*|"
	"library/application?support/1password*|library/application?support/bitwarden*|"
	"library/application?support/signal*|library/application?support/slack*|library/mail*|"
	".local/share/kwalletd*|.gnome2/keyrings*|.wakatime.cfg|.config/vultr*|.vultr*|.talos*|"
	".civo.json|.bluemix*|.tccli*|.gsutil*|.config/exoscale*|.ovh.conf|.jfrog*|"
	".circleci/cli.yml|.travis/config.yml|.config/tea/*|.expo/state.json|.lpass*|"
	".config/lpass*|.vnc/passwd|.mbsyncrc|.offlineimaprc|.muttrc|.google_authenticator|"
	".acme.sh*|.step/secrets*|.config/gopass*|.local/share/gopass*|"
	".local/state/dsh-console*|.dsh";
/* Folders and files in the home folder that are known to hold no login. */
static const char plain_in_home[] =
	".bash*|.zsh*|.zprofile|.zlog*|.zcomp*|.profile|.aliases|.inputrc|.editorconfig|"
	".gitconfig*|.gitignore*|.gitattributes|.gitmessage*|.vim*|.emacs*|.tmux*|.screenrc|"
	".nanorc|.oh-my-*|.p10k*|.tool-versions|.*-version|.nvm*|.pyenv*|.rbenv*|.rvm*|.asdf*|"
	".sdkman*|.volta*|.rustup*|.cargo*|.npm|.npm/*|.npm-*|.bun*|.deno*|.pnpm*|.yarn*|.m2*|"
	".gradle*|.gem*|.conda*|.venv*|.virtualenvs*|.pub-cache*|.nuget/packages*|.cache*|"
	".local/bin*|.local/lib*|.local/pipx*|.local/include*|.vscode*|.claude*|.codex*|"
	".cursor*|.gemini*|.agents*|.pi|.pi/*|.dotfiles*|.xinitrc|.xresources|.xprofile|"
	".*lint*|.prettier*|.psqlrc|.sqliterc|.gdbinit|.config/code/user/*.json|"
	"library/*/code/user/*.json|library/logs*|library/caches*|library/developer*|"
	"library/python*|library/launchagents*|library/preferences*";
static const char plain_programs[] =
	"git|nvim|vim|helix|zed|fish|zsh|nushell|tmux|zellij|alacritty|kitty|wezterm|ghostty|i3*|"
	"sway|hypr|waybar|starship*|htop|bat|lazygit|mise|direnv|uv|ruff|pnpm|yarn|systemd|"
	"autostart|applications|font*|gtk*|mimeapps*|user-dirs*|opencode|gh|dsh-console|karabiner";
/* In a program's own folder, these names are its login. */
static const char login_names[] =
	"auth|auth.*|*token|*tokens|*token.*|*tokens.*|*token_cache*|*credential*|*secret*|"
	"*password*|*api?key*|*apikey*|creds*|keys.*|cookies*|hosts.json|accounts.json|netrc";
/* A project's files that often hold a token, and names that are as likely a folder's. */
static const char in_project[] = "*/.git/config|*/.hg/hgrc|*/.bundle/config|*/.idea/dataSources*|"
				 "*_token|*_secret|*_password|*api_key";
static const char in_system[] =
	"/etc/shadow*|/etc/gshadow*|/etc/master.passwd|/etc/sudoers*|/etc/ssl/private*|"
	"/etc/wireguard*|/etc/kubernetes/*.conf|/etc/kubernetes/pki*|/etc/rancher/k3s/k3s.yaml|"
	"/etc/security/opasswd|/etc/networkmanager/system-connections*|/etc/mysql/debian.cnf|"
	"/proc/*/environ|/proc/*/mem|/proc/kcore|/dev/mem|/dev/kmem|/run/secrets*|"
	"/var/run/secrets*|/library/keychains*|/var/db/dslocal*|/etc/*secrets|/etc/*/*secrets|"
	"/etc/wpa_supplicant*|/etc/openvpn*|/etc/letsencrypt/accounts*|/etc/*/sasl_passwd*|"
	"/etc/*keyring|/etc/rancher/*|/etc/gitlab-runner/config.toml|/etc/gitlab/gitlab*|"
	"/var/lib/kubelet/*|/var/lib/rancher/*token|/var/lib/tailscale*|/var/lib/sss/db*|"
	"/etc/pki/*private*|/proc/*/root/*|"
	"/var/backups/*shadow*|/etc/credstore*|/run/credentials*|*/system32/config/sam";

bool is_source_name(const char *name)
{
	return match("*.py|*.js|*.ts|*.tsx|*.go|*.rs|*.rb|*.java|*.c|*.h|*.cpp|*.php|*.tf|*.sh",
		     name);
}

bool is_template_name(const char *name)
{
	return match("*.example*|*.sample*|*.template*|*.tmpl|*.tpl|*.dist|*.defaults|*.schema|"
		     "example.*|sample.*|*-example|*_example|*-sample",
		     name);
}

/* A pattern without a leading slash or `~` may start at any folder. It covers what is below. */
static bool matches_user_pattern(struct rater *rater, const char *pattern, const char *path)
{
	struct arena *arena = &rater->arena;
	const char *whole = *pattern == '~'   ? arena_join(arena, rater->home, pattern + 1, "")
			    : *pattern == '/' ? pattern
					      : arena_join(arena, "/*/", pattern, "");
	whole = arena_lower(arena, place_join(rater, "/", whole));
	return fnmatch(whole, path, 0) == 0 ||
	       fnmatch(arena_join(arena, whole, "/*", ""), path, 0) == 0;
}

static bool is_configured_secret(struct rater *rater, const char *path, const char *lower)
{
	const struct risk_options *options = rater->context->options;
	for (size_t i = 0; options && i < options->secret_paths.count; i++) {
		const char *pattern = options->secret_paths.items[i];
		if (*pattern && matches_user_pattern(rater, pattern, lower)) {
			return true;
		}
	}
	/* The console's state holds its logins. */
	const struct strlist *own = rater->context->own_folders;
	for (size_t i = 0; own && i < own->count; i++) {
		if (path_contains(own->items[i], path) && !str_ends(path, "/config.json")) {
			return true;
		}
	}
	return false;
}

static bool is_copy_of_secret(struct rater *rater, const char *path, const char *name, bool glob)
{
	static const char copies[] =
		"?*~|?*.bak|?*.old|?*.orig|?*.backup|?*.save|?*.copy|?*.gz|?*.b64";
	if (!match(copies, name)) {
		return false;
	}
	size_t cut = str_ends(name, "~") ? 1 : strlen(strrchr(name, '.'));
	const char *original = arena_text(&rater->arena, path, strlen(path) - cut);
	/* One suffix is enough, and keeps the recursion shallow. */
	return !match(copies, arena_lower(&rater->arena, path_name(original))) &&
	       place_is_secret(rater, original, glob);
}

static bool is_secret_name(const char *name, bool glob)
{
	if (!glob && is_source_name(name)) {
		return match(secret_sources, name);
	}
	if (place_may_be(secret_names, name, glob) ||
	    (glob && place_may_be("secrets.json|secrets.yaml|credentials.json|wp-config.php", name,
				  glob))) {
		return true;
	}
	return match(data_names, name) &&
	       (match_word_in(secret_words, name) || match(secret_phrases, name)) &&
	       !match_word_in(topic_words, name);
}

bool place_is_secret(struct rater *rater, const char *path, bool glob)
{
	const char *lower = arena_lower(&rater->arena, path);
	const char *name = path_name(lower);
	if (is_configured_secret(rater, path, lower)) {
		return true;
	}
	/* All the files in a folder are as secret as the folder. */
	if (glob && *name == '*' && !match(public_names, name) && !is_source_name(name) &&
	    place_is_secret(rater, place_join(rater, path, ".."), false)) {
		return true;
	}
	if (is_copy_of_secret(rater, path, name, glob)) {
		return true;
	}
	bool secret = is_secret_name(name, glob) || str_ends(lower, "/.docker/config.json");
	bool inside = path_contains(rater->workspace, path);
	/* In a project, this would be a page of its manual. */
	if (!inside && match("password*.md", name)) {
		return true;
	}
	/* The folders that lead to the workspace say nothing about the files in it. */
	const char *start = lower + (inside ? strlen(rater->workspace) : 0);
	for (const char *at = strchr(start, '/'); at && !secret; at = strchr(at + 1, '/')) {
		secret = at[1] == '.' ? place_may_be(secret_folders, at + 1, glob)
				      : at[1] == 's' && place_may_be("secrets", at + 1, false) &&
						!is_source_name(name);
	}
	const char *home = secret ? NULL : place_below_home(rater, path);
	if (home) {
		secret = match(".*|library/*|monero/*|snap/*", lower + (home - path)) &&
			 (match(in_home, lower + (home - path)) ||
			  (!inside && match(login_names, name) && !is_source_name(name) &&
			   !str_ends(name, ".log")));
	} else if (!secret && !inside) {
		secret = match(in_system, lower + (str_starts(lower, "/private/") ? 8 : 0)) ||
			 (glob && str_starts(lower, "/etc/s") &&
			  fnmatch(lower, "/etc/shadow", 0) == 0);
	}
	return secret && !match(public_names, name) && !is_template_name(name) &&
	       !match("*/node_modules/*|*/locales/*.json|*/i18n/*.json|"
		      "*/messages/*.json|*/.github/workflows/*.y*ml",
		      lower);
}

bool place_holds_secrets(const struct rater *rater, const char *path, bool copied)
{
	const char *home = place_below_home(rater, path);
	return strcmp(path, rater->workspace) != 0 &&
	       (match("|.config|.local|.local/share|Library", home) ||
		match("/|/dev/sd*|/dev/nvme*|/dev/*disk?*|/dev/vd*", path) ||
		(copied && (match(".claude|.codex|.gemini|.cargo|.m2|.gradle", home) ||
			    match("/etc|/etc/ssh|/etc/ssl", path))));
}

bool place_may_hold_login(struct rater *rater, const char *path)
{
	if (match(in_project, path)) {
		return true;
	}
	const char *home = place_below_home(rater, path);
	if (!home || !is_among(*home, ".L") || path_contains(rater->workspace, path)) {
		return false;
	}
	home = arena_lower(&rater->arena, home);
	const char *name = path_name(home);
	const char *program = str_starts(home, ".config/")        ? home + strlen(".config/")
			      : str_starts(home, ".local/share/") ? home + strlen(".local/share/")
								  : "";
	return match(".?*|library/application?support/*", home) && !match(plain_in_home, home) &&
	       !place_may_be(plain_programs, program, false) && !is_source_name(name) &&
	       !match(public_names, name) && !match("*.log|*.lua", name) && !is_template_name(name);
}
