#include "risk/mask_options.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"

enum {
	CLUSTER_BYTES = 6,
};

#define ATTACHING                                                                                  \
	" mysql mysqldump mysqladmin mysqlimport mysqlcheck mariadb mariadb-dump 7z 7za rar "      \
	"unrar "
#define TAKING_P                                                                                   \
	" sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport twine cqlsh " \
	"cypher-shell rdesktop useradd usermod create-keychain unlock-keychain "
#define TAKING_CAPITAL_P " zip unzip sqlcmd bcp ipmitool mosquitto_pub mosquitto_sub ssh-keygen "
#define TAKING_W                                                                                   \
	" ldapsearch ldapmodify ldapadd ldapdelete ldappasswd ldapwhoami add-generic-password "    \
	"add-internet-password "
#define SAMBA " smbclient smbget smbcacls rpcclient samba-tool "
#define REDIS " redis-cli valkey-cli "
#define SNMP " snmpget snmpwalk snmpset "
#define ORACLE " sqlplus sqlcl sqlldr rman expdp impdp dgmgrl "
#define MINIO " mc mcli "
#define STORES " secret secretsmanager ssm "

const struct secret_option secret_options[] = {
	{ATTACHING, "-p", VALUE_ATTACHED, 0},
	{TAKING_P, "-p", VALUE_ANY, 0},
	{TAKING_CAPITAL_P, "-P", VALUE_ANY, 0},
	{TAKING_W, "-w", VALUE_ANY, 0},
	{" curl ", "-u", VALUE_ANY, ':'},
	{" curl ", "-U", VALUE_ANY, ':'},
	{" curl ", "--user", VALUE_ANY, ':'},
	{" curl ", "--proxy-user", VALUE_ANY, ':'},
	{" curl ", "--cert", VALUE_ANY, ':'},
	{" curl ", "--cookie", VALUE_ANY, 0},
	{" curl ", "-b", VALUE_ANY, 0},
	{" curl ", "--oauth2-bearer", VALUE_ANY, 0},
	{" http https xh ", "-a", VALUE_ANY, ':'},
	{" http https xh ", "--auth", VALUE_ANY, ':'},
	{SAMBA, "-U", VALUE_ANY, '%'},
	{SAMBA, "--user", VALUE_ANY, '%'},
	{" lftp ", "-u", VALUE_ANY, ','},
	{" xfreerdp ", "/p:", VALUE_ATTACHED, 0},
	{REDIS, "-a", VALUE_ANY, 0},
	{REDIS, "AUTH", VALUE_ANY, 0},
	{SNMP, "-c", VALUE_ANY, 0},
	{SNMP, "-A", VALUE_ANY, 0},
	{SNMP, "-X", VALUE_ANY, 0},
	{" cargo vault wandb ", "login", VALUE_ANY, 0},
	{" mysqladmin nmcli ", "password", VALUE_ANY, 0},
	{" ldappasswd ", "-s", VALUE_ANY, 0},
	{" ssh-keygen ", "-N", VALUE_ANY, 0},
	{" openssl ", "-k", VALUE_ANY, 0},
	{" openssl ", "-pass", VALUE_ANY, ':'},
	{" openssl ", "-passin", VALUE_ANY, ':'},
	{" openssl ", "-passout", VALUE_ANY, ':'},
	{" openssl ", "passwd", VALUE_LAST, 0},
	{" htpasswd mosquitto_passwd ", "-b", VALUE_LAST, 0},
	{" wpa_passphrase ", "wpa_passphrase", VALUE_LAST, 0},
	{" rabbitmqctl ", "add_user", VALUE_LAST, 0},
	{" rabbitmqctl ", "change_password", VALUE_LAST, 0},
	{" secrets dotenv ", "set", VALUE_LAST, 0},
	{" secret ", "--body", VALUE_ANY, 0},
	{" secret ", "-b", VALUE_ANY, 0},
	{" secret ", "--from-literal", VALUE_ANY, 0},
	{STORES, "--value", VALUE_ANY, 0},
	{ORACLE, "", VALUE_LOGIN, 0},
	{MINIO, "set", VALUE_THIRD, 0},
	{MINIO, "add", VALUE_THIRD, 0},
	{" isql ", "isql", VALUE_THIRD, 0},
	{" networksetup ", "-setairportnetwork", VALUE_THIRD, 0},
	{" dscl ", "-passwd", VALUE_LAST, 0},
	{" db2 ", "using", VALUE_ANY, 0},
	{" rclone ", "obscure", VALUE_ANY, 0},
	{" etcdctl ", "--user", VALUE_ANY, ':'},
	{" convertto-securestring ", "ConvertTo-SecureString", VALUE_ANY, 0},
	{" convertto-securestring ", "-String", VALUE_ANY, 0},
};

_Static_assert(ARRAY_LEN(secret_options) < 64, "a set of them must fit one number");

const size_t secret_option_count = ARRAY_LEN(secret_options);

const char secret_option_programs[] =
	ATTACHING TAKING_P TAKING_CAPITAL_P TAKING_W SAMBA REDIS SNMP STORES ORACLE MINIO
	"curl http https xh lftp xfreerdp cargo vault nmcli openssl htpasswd mosquitto_passwd "
	"wpa_passphrase rabbitmqctl wandb secrets dotenv isql networksetup dscl db2 rclone "
	"etcdctl convertto-securestring ";

static void take_unquoted(const struct option_watch *watch, struct span word)
{
	word = scan_unquoted(watch->scan.text, word);
	scan_take(&watch->scan, word.start, word.end);
}

static void take_option_value(struct option_watch *watch, const struct secret_option *option,
			      struct span value)
{
	value = scan_unquoted(watch->scan.text, value);
	if (option->after) {
		const char *mark = memchr(watch->scan.text + value.start, option->after,
					  value.end - value.start);
		value.start = mark ? (size_t)(mark - watch->scan.text) + 1 : value.end;
	}
	scan_take(&watch->scan, value.start, value.end);
}

/* me/secret@db, also after `userid=`. A script (@a/b), a path or another NAME=a/b is none. */
static void take_login(struct option_watch *watch, struct span word)
{
	const char *text = watch->scan.text;
	size_t at = word.start;
	at += strncasecmp(text + at, "userid=", strlen("userid=")) == 0 ? strlen("userid=") : 0;
	at += strspn(text + at, "\\\"'");
	const size_t user = at;
	while (at < word.end && (isalnum((unsigned char)text[at]) || strchr("_#${}", text[at]))) {
		at++;
	}
	if (at == user || at >= word.end || text[at] != '/') {
		return;
	}
	struct span secret = {at + 1, word.end};
	for (size_t i = secret.start; i < word.end; i++) {
		secret.end = text[i] == '@' ? i : secret.end;
	}
	secret.end -= user > word.start && secret.end == word.end && secret.end > secret.start &&
		      strchr("\"'", text[word.end - 1]);
	take_unquoted(watch, secret);
}

/* Whether the previous word is this option, or is short options that end in it, as -su does. */
static bool follows_option(const char *text, struct span previous, const char *option)
{
	const char *word = text + previous.start;
	size_t len = previous.end - previous.start;
	return scan_word_is(text, previous, option) ||
	       (option[2] == '\0' && len > 2 && len <= CLUSTER_BYTES && word[0] == '-' &&
		word[1] != '-' && word[1] != option[1] && word[len - 1] == option[1]);
}

bool option_is_in(const char *text, struct span word, const char *option)
{
	const char *start = text + word.start;
	size_t len = word.end - word.start;
	return scan_word_is(text, word, option) ||
	       (option[2] == '\0' && len <= CLUSTER_BYTES && start[0] == '-' && start[1] != '-' &&
		memchr(start, option[1], len));
}

/* False when the word is not the option's value, nor the option with its value attached. */
static bool take_value(struct option_watch *watch, const struct secret_option *option,
		       struct span previous, struct span word)
{
	const char *text = watch->scan.text;
	size_t after = word.start + strlen(option->option);
	bool is_long = option->form != VALUE_ATTACHED && option->option[2] != '\0';
	if (option->form != VALUE_ATTACHED && follows_option(text, previous, option->option)) {
		take_option_value(watch, option, word);
		return true;
	}
	if (after < word.end && str_starts(text + word.start, option->option) &&
	    (!is_long || text[after] == '=')) {
		take_option_value(watch, option, (struct span){after + is_long, word.end});
		return true;
	}
	return false;
}

static void watch_operand(struct option_watch *watch, struct span word)
{
	const char *text = watch->scan.text;
	if (word.end == word.start + 1 && text[word.end] == '>') {
		return; /* the 2 of 2>&1 */
	}
	if (watch->ends_in_secret) {
		watch->last_word = word;
	}
	if (watch->operands_to_secret == 1 && text[word.start] != '-') {
		take_unquoted(watch, word);
	} else if (watch->operands_to_secret > 1 && text[word.start] != '-') {
		watch->operands_to_secret--;
	}
}

void option_watch_word(struct option_watch *watch, struct span previous, struct span word)
{
	const char *text = watch->scan.text;
	watch_operand(watch, word);
	for (size_t i = 0; watch->programs >> i != 0; i++) {
		const struct secret_option *option = &secret_options[i];
		if (!(watch->programs >> i & 1)) {
			continue;
		}
		if (option->form == VALUE_LOGIN) {
			take_login(watch, word);
		} else if (option->form == VALUE_THIRD) {
			if (watch->operands_to_secret == 0 &&
			    scan_word_is(text, word, option->option)) {
				watch->operands_to_secret = 3;
			}
		} else if (option->form == VALUE_LAST) {
			watch->ends_in_secret |= option_is_in(text, word, option->option);
		} else if (take_value(watch, option, previous, word) &&
			   strstr(option->programs, " sshpass ")) {
			/* The next -p is the port of the ssh that sshpass runs. */
			watch->programs &= ~(UINT64_C(1) << i);
		}
	}
}

void option_watch_program(struct option_watch *watch, struct span name)
{
	const char *word = watch->scan.text + name.start;
	size_t len = name.end - name.start;
	if (!mask_word_in(secret_option_programs, word, len)) {
		return;
	}
	for (size_t i = 0; i < secret_option_count; i++) {
		watch->programs |= (uint64_t)mask_word_in(secret_options[i].programs, word, len)
				   << i;
	}
}

void option_watch_end(struct option_watch *watch)
{
	take_unquoted(watch, watch->last_word);
	*watch = (struct option_watch){.scan = watch->scan, .programs = watch->programs};
}
