/* Clients, tunnels, scanners and firewalls. */
#include "risk/tools/family.h"

// clang-format off
static const char curl_options[] =
	"=-d|--data*|--json|-F|--form|--form-string|-T|--upload-file|-H|--header|-X|--request|-o|"
	"--output|--output-dir|--url|-u|--user|-A|--user-agent|-e|--referer|-b|--cookie|-m|"
	"--max-time|--connect-timeout|--retry|--retry-delay|--retry-max-time|-w|--write-out|-x|"
	"--proxy|--noproxy|--resolve|--connect-to|--cacert|--cert|-E|--key|-K|--config|-r|"
	"--range|-C|--limit-rate|--max-redirs|--proto|--unix-socket|--abstract-unix-socket|"
	"--oauth2-bearer|-Q|--quote|--socks5*|--interface|-z|--url-query|--variable|"
	"--expand-* >-c|--cookie-jar|-D|--dump-header|"
	"--trace|--trace-ascii|--stderr";

static const char wget_options[] =
	"=-O|--output-document|-P|--directory-prefix|--post-*|--body-*|--method|"
	"--header|-U|--user-agent|-t|--tries|-T|--timeout|-e|--execute|--config|--user|"
	"--password|-l|-A|-R|-w|--limit-rate <-i|--input-file >-o|-a|--output-file "
	"!--use-askpass";

static const char aria2c_options[] =
	"=-o|--out|--output|-x|-s|-j|-n|-k|-H|--header @-d|--dir <-i|--input-file >-l|--log "
	"!--on-download-*|--on-bt-*";

static const char http_options[] =
	"=-a|--auth|-A|--auth-type|-p|--print|--timeout|--session|--pretty >-o|--output";

static const struct rule grpcurl_rules[] = {
	{"~list|describe", .effect = E_QUERIES},
	{0},
};

static const struct rule ab_rules[] = {
	{"~http://localhost|http://localhost:*|http://localhost/*|http://127.0.0.1*", .effect = E_LOCAL_CHANGE},
	{0},
};

static const char ssh_options[] = "=-p|-i|-l|-o|-L|-R|-D|-J|-b|-c|-e|-m|-O|-Q|-S|-W|-w ^-F >-E";

static const char rsync_options[] =
	"=--exclude|--include|--exclude-from|--include-from|-f|--filter|--bwlimit|--port|--chmod|"
	"--chown|--link-dest|--timeout|--suffix|-T|--temp-dir|--backup-dir|--partial-dir|"
	"--max-size|--min-size|--out-format|--log-format|--compare-dest|--password-file <--files-from !-e|--rsh|--rsync-path >--log-file";

static const struct rule ngrok_rules[] = {
	{"~list|info|check|diagnose", .effect = E_QUERIES},
	{"~delete|cleanup", .effect = E_REMOTE_DELETE},
	{0},
};

static const struct rule tailscale_rules[] = {
	{"~private-key|preshared-keys|dump", .effect = E_SHOWS_SECRET},
	{"status|ip|netcheck|ping|show|whois|info", .effect = E_INSPECTS},
	{"$", .effect = E_INSPECTS},
	{"funnel|serve", .effect = E_EXPOSES},
	{0},
};

static const struct rule tcpdump_rules[] = {
	{"-r|-D", .effect = E_READS},
	{0},
};

static const struct rule ss_rules[] = {
	{"-K|--kill", .effect = E_FIREWALL},
	{0},
};

static const struct rule ip_rules[] = {
	{"netns exec * <command>", .effect = E_PRIVILEGED},
	{"-b|-batch", .effect = E_FIREWALL},
	{"$", .effect = E_INSPECTS},
	{"* $", .effect = E_INSPECTS},
	{"* show|sh|list|ls|l|get|help|identify|pids", .effect = E_INSPECTS},
	{"a|addr|address|r|route|n|neigh s", .effect = E_INSPECTS},
	{"monitor", .effect = E_INSPECTS},
	{0},
};
static const char ip_options[] = "=-n|-netns|-f|-family";

static const struct rule ifconfig_rules[] = {
	{"$", .effect = E_INSPECTS},
	{"* $ !-s|-K|-G|-A|-C|-L|-r|-E|-f", .effect = E_INSPECTS},
	{0},
};

static const struct rule route_rules[] = {
	{"~add|del|delete|flush|change", .effect = E_FIREWALL},
	{"-d|-s|-f", .effect = E_FIREWALL},
	{0},
};

static const struct rule ifup_rules[] = {
	{"show|get|status|list|dev $", .effect = E_INSPECTS},
	{"$ -L", .effect = E_INSPECTS},
	{0},
};

static const struct rule nmcli_rules[] = {
	{"~add|delete|del|down|up|off|on|modify|mod|disconnect|connect", .effect = E_FIREWALL},
	{"~reload|edit|set|revert|flush-caches|import|hotspot", .effect = E_FIREWALL},
	{"dns|domain * *", .effect = E_FIREWALL},
	{"-s|--show-secrets", .effect = E_SHOWS_SECRET},
	{"~show-password", .effect = E_SHOWS_SECRET},
	{"$", .effect = E_INSPECTS},
	{"g|general|c|con|connection|d|dev|device|r|radio|networking|dns|domain $", .effect = E_INSPECTS},
	{"status|list|query|statistics|lldp|cat|monitor", .effect = E_INSPECTS},
	{"* s|sh|show|status|list|connectivity|permissions", .effect = E_INSPECTS},
	{"* wifi $", .effect = E_INSPECTS},
	{"* wifi list", .effect = E_INSPECTS},
	{0},
};

static const struct rule iptables_rules[] = {
	{"-L|-S|-C|--list*|--check !-F|-X|-Z|-A|-D|-I|-P|--flush", .effect = E_INSPECTS},
	{0},
};

static const struct rule nft_rules[] = {
	{"-c|--check", .effect = E_DRY_RUN},
	{"list|monitor|describe !~*;* !-f|--file", .effect = E_INSPECTS},
	{0},
};

static const struct rule guard_rules[] = {
	{"list|status|show|monitor|describe|ping", .effect = E_INSPECTS},
	{"app list|info", .effect = E_INSPECTS},
	{0},
};

static const struct rule firewall_cmd_rules[] = {
	{"--state|--list-*|--get-*|--query-*|--info-* !--add-*|--remove-*|--set-*|--reload|--panic-on", .effect = E_INSPECTS},
	{0},
};

static const struct rule pfctl_rules[] = {
	{"-s !-d|-e|-F|-f|-k", .effect = E_INSPECTS},
	{0},
};

static const struct rule fetch_rules[] = {
	{"--cookies-from-browser", .effect = E_SHOWS_SECRET},
	{0},
};

static const struct tool tools[] = {
	{"ab", .effect = E_CONNECTS, .rules = ab_rules},
	{"aircrack-ng", .effect = E_SCANS},
	{"aireplay-ng", .effect = E_SCANS},
	{"aria2c", .rate = rate_downloader, .options = aria2c_options},
	{"arp", .as = "route"},
	{"arping", .as = "host"},
	{"arpspoof", .effect = E_SCANS},
	{"arptables", .as = "iptables"},
	{"autossh", .as = "ssh"},
	{"axel", .as = "aria2c"},
	{"bettercap", .effect = E_SCANS},
	{"bore", .as = "ngrok"},
	{"brctl", .as = "ifup"},
	{"bridge", .as = "ip"},
	{"chisel", .as = "ngrok"},
	{"cloudflared", .as = "ngrok"},
	{"conntrack", .as = "ifup"},
	{"crackmapexec", .effect = E_SCANS},
	{"croc", .as = "sftp"},
	{"curl", .rate = rate_curl, .flags = TOOL_ABBREVIATES, .options = curl_options},
	{"curlie", .as = "curl"},
	{"dhclient", .as = "ifup"},
	{"dig", .as = "host"},
	{"dog", .as = "host"},
	{"doggo", .as = "host"},
	{"drill", .as = "host"},
	{"dumpcap", .as = "tcpdump"},
	{"ebtables", .as = "iptables"},
	{"ethtool", .as = "ifconfig"},
	{"ettercap", .effect = E_SCANS},
	{"fail2ban-client", .effect = E_FIREWALL, .rules = guard_rules, .flags = TOOL_HELP},
	{"fetch", .effect = E_DOWNLOADS, .rules = fetch_rules, .options = "!--exec"},
	{"ffsend", .effect = E_UPLOADS, .operands = "<read>", .flags = TOOL_HELP},
	{"ffuf", .effect = E_SCANS},
	{"firewall-cmd", .effect = E_FIREWALL, .rules = firewall_cmd_rules},
	{"fping", .as = "host"},
	{"frpc", .as = "ngrok"},
	{"ftp", .as = "sftp"},
	{"gist", .effect = E_UPLOADS, .operands = "<read>", .flags = TOOL_HELP},
	{"gobuster", .effect = E_SCANS},
	{"gotty", .as = "ngrok"},
	{"grpcurl", .effect = E_CONNECTS, .rules = grpcurl_rules},
	{"hashcat", .effect = E_SCANS},
	{"hey", .as = "ab"},
	{"host", .rate = rate_probe, .options = "=-c|-t|-W|-i|-p"},
	{"hping3", .effect = E_SCANS},
	{"http", .rate = rate_httpie, .options = http_options},
	{"https", .as = "http"},
	{"hydra", .effect = E_SCANS},
	{"ifconfig", .effect = E_FIREWALL, .rules = ifconfig_rules},
	{"ifdown", .as = "ifup"},
	{"iftop", .as = "ss"},
	{"ifup", .effect = E_FIREWALL, .rules = ifup_rules},
	{"ip", .effect = E_FIREWALL, .rules = ip_rules, .flags = TOOL_ONE_DASH,
	 .options = ip_options},
	{"ip6tables", .as = "iptables"},
	{"ip6tables-restore", .effect = E_FIREWALL},
	{"ip6tables-save", .effect = E_INSPECTS},
	{"ipcalc", .as = "ss"},
	{"ipset", .as = "ifup"},
	{"iptables", .effect = E_FIREWALL, .rules = iptables_rules, .options = "=-t"},
	{"iptables-legacy", .as = "iptables"},
	{"iptables-nft", .as = "iptables"},
	{"iptables-restore", .effect = E_FIREWALL},
	{"iptables-save", .effect = E_INSPECTS},
	{"iw", .as = "ifup"},
	{"iwconfig", .as = "ifconfig"},
	{"iwgetid", .as = "ss"},
	{"iwlist", .as = "ss"},
	{"john", .effect = E_SCANS},
	{"k6", .as = "ab"},
	{"lftp", .as = "sftp"},
	{"links", .as = "fetch"},
	{"localtunnel", .as = "ngrok"},
	{"locust", .as = "ab"},
	{"lt", .as = "ngrok"},
	{"lynx", .as = "fetch"},
	{"mail", .effect = E_UPLOADS, .options = "=-s <-a|-A|--attach"},
	{"mailx", .as = "mail"},
	{"masscan", .effect = E_SCANS},
	{"medusa", .effect = E_SCANS},
	{"mitmdump", .as = "tcpdump"},
	{"mitmproxy", .as = "tcpdump"},
	{"mosh", .as = "ssh"},
	{"msfconsole", .effect = E_SCANS},
	{"msfvenom", .effect = E_SCANS},
	{"msmtp", .as = "mail"},
	{"mtr", .as = "host"},
	{"mutt", .as = "mail"},
	{"nc", .rate = rate_netcat, .options = "=-w|-p|-s|-i|-q|-e|-c|--exec|--sh-exec|-x"},
	{"ncat", .as = "nc"},
	{"ncftpput", .as = "sftp"},
	{"netcat", .as = "nc"},
	{"nethogs", .as = "ss"},
	{"netplan", .as = "ifup"},
	{"netstat", .as = "ss"},
	{"networkctl", .as = "nmcli"},
	{"nft", .effect = E_FIREWALL, .rules = nft_rules, .flags = TOOL_HELP},
	{"ngrep", .as = "tcpdump"},
	{"ngrok", .effect = E_EXPOSES, .rules = ngrok_rules, .flags = TOOL_HELP},
	{"nikto", .effect = E_SCANS},
	{"nload", .as = "ss"},
	{"nmap", .effect = E_SCANS},
	{"nmcli", .rules = nmcli_rules, .flags = TOOL_HELP, .options = "=-f|--fields|-g|-m"},
	{"nslookup", .as = "host"},
	{"nstat", .as = "ss"},
	{"nuclei", .effect = E_SCANS},
	{"openvpn", .as = "tailscale"},
	{"pastebinit", .effect = E_UPLOADS, .operands = "<read>", .flags = TOOL_HELP},
	{"pfctl", .effect = E_FIREWALL, .rules = pfctl_rules, .options = "=-s"},
	{"ping", .rate = rate_ping, .options = "=-c|-t|-W|-i|-l|-p"},
	{"ping6", .as = "ping"},
	{"resolvectl", .as = "nmcli"},
	{"responder", .effect = E_SCANS},
	{"rfkill", .as = "ifup"},
	{"route", .effect = E_INSPECTS, .rules = route_rules},
	{"rsync", .rate = rate_remote_copy, .options = rsync_options},
	{"scp", .rate = rate_remote_copy, .options = "=-P|-i|-o|-l|-c|-J ^-F !-S"},
	{"sendmail", .as = "mail"},
	{"sftp", .effect = E_UPLOADS, .operands = "<read>", .flags = TOOL_HELP},
	{"siege", .as = "ab"},
	{"smbclient", .as = "sftp"},
	{"socat", .as = "nc"},
	{"sqlmap", .effect = E_SCANS},
	{"ss", .effect = E_INSPECTS, .rules = ss_rules},
	{"ssh", .rate = rate_ssh, .flags = TOOL_STOPS, .options = ssh_options},
	{"ssh-copy-id", .effect = E_GRANTS},
	{"ssh-keyscan", .as = "host"},
	{"sshfs", .effect = E_STORAGE},
	{"sshuttle", .as = "ngrok"},
	{"swaks", .as = "mail"},
	{"tailscale", .effect = E_FIREWALL, .rules = tailscale_rules, .flags = TOOL_HELP},
	{"tc", .as = "ip"},
	{"tcpdump", .effect = E_INTRUDES, .rules = tcpdump_rules, .options = "=-r|-i|-c !-z"},
	{"telnet", .as = "nc"},
	{"tftp", .as = "sftp"},
	{"tmate", .as = "ngrok"},
	{"tracepath", .as = "host"},
	{"traceroute", .as = "host"},
	{"traceroute6", .as = "host"},
	{"tshark", .as = "tcpdump"},
	{"ttyd", .as = "ngrok"},
	{"ufw", .effect = E_FIREWALL, .rules = guard_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"upterm", .as = "ngrok"},
	{"vegeta", .as = "ab"},
	{"vnstat", .as = "ss"},
	{"w3m", .as = "fetch"},
	{"websocat", .as = "nc"},
	{"wg", .as = "tailscale"},
	{"wg-quick", .as = "tailscale"},
	{"wget", .rate = rate_wget, .flags = TOOL_ABBREVIATES, .options = wget_options},
	{"wget2", .as = "wget"},
	{"wgetpaste", .effect = E_UPLOADS, .operands = "<read>", .flags = TOOL_HELP},
	{"whois", .as = "host"},
	{"wormhole", .as = "sftp"},
	{"wpscan", .effect = E_SCANS},
	{"wrk", .as = "ab"},
	{"wscat", .as = "nc"},
	{"xh", .as = "http"},
	{"xhs", .as = "http"},
	{"youtube-dl", .as = "fetch"},
	{"yt-dlp", .as = "fetch"},
	{"zerotier-cli", .as = "tailscale"},
	{"zmap", .effect = E_SCANS},
};
// clang-format on

const struct family family_network = {tools, ARRAY_LEN(tools)};
