#include "risk/mask_options.h"

#include "base/alloc.h"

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
};

_Static_assert(ARRAY_LEN(secret_options) < 64, "a set of them must fit one number");

const size_t secret_option_count = ARRAY_LEN(secret_options);

const char secret_option_programs[] =
	ATTACHING TAKING_P TAKING_CAPITAL_P TAKING_W SAMBA REDIS SNMP STORES
	"curl http https xh lftp xfreerdp cargo vault nmcli openssl htpasswd mosquitto_passwd "
	"wpa_passphrase rabbitmqctl wandb secrets dotenv ";
