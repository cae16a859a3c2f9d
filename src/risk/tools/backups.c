/* Backups and snapshots. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule restic_rules[] = {
	{"forget|prune|delete|extract|create|backup -n", .effect = E_DRY_RUN},
	{"key list", .effect = E_QUERIES},
	{"key", .effect = E_CHANGES_SECRET},
	{"cat masterkey|key", .effect = E_SHOWS_SECRET},
	{"backup|create <read>", .effect = E_UPLOADS},
	{"snapshot create", .effect = E_UPLOADS},
	{"~forget|prune*|delete|*-delete|remove*|compact|expire|cleanup|rewrite|recreate|purge|"
	 "destroy|repair", .effect = E_BACKUP_DELETE},
	{"-d|--delete|--nuke|--repair|--remove-older-than", .effect = E_BACKUP_DELETE},
	{"~restore|recover|extract|backup-fetch", .effect = E_RESTORES},
	{"snapshots|list*|*-list|rlist|ls|info|*-info|show-*|check|stats|diff|find|status|"
	 "*-status|verify|databases", .effect = E_QUERIES},
	{"snapshot|repository|policy list|ls|status|show|verify", .effect = E_QUERIES},
	{"dump <secret>", .effect = E_QUERIES},
	{"--copy-back|--move-back|--restore-as-of", .effect = E_RESTORES},
	{"--list-* &--list-*", .effect = E_QUERIES},
	{0},
};
static const char restic_options[] =
	"=-r|--repo|-p|--password-file|--target|--tag|--stanza|-c|--config !--password-command|"
	"--rsh";

static const struct rule tmutil_rules[] = {
	{"delete*|thin*|remove*|cleanup|disablelocal", .effect = E_BACKUP_DELETE},
	{"--delete*", .effect = E_BACKUP_DELETE},
	{"restore|rollback|undochange", .effect = E_RESTORES},
	{"--restore", .effect = E_RESTORES},
	{"list*|ls|latestbackup|status|currentphase|destinationinfo|machinedirectory|compare|"
	 "isexcluded|uniquesize|calculatedrift|verifychecksums|diff|get-config",
	 .effect = E_INSPECTS},
	{"$ --list* &--list*", .effect = E_INSPECTS},
	{"localsnapshot|snapshot|startbackup|create", .effect = E_CONFIGURES},
	{0},
};

static const struct tool tools[] = {
	{"barman", .as = "restic"},
	{"borg", .as = "restic"},
	{"borgmatic", .as = "restic"},
	{"bup", .as = "restic"},
	{"duplicacy", .as = "restic"},
	{"duplicity", .as = "restic"},
	{"kopia", .as = "restic"},
	{"litestream", .as = "restic"},
	{"mariabackup", .as = "restic"},
	{"pg_basebackup", .effect = E_SQL_READ, .options = ">-D|--pgdata"},
	{"pgbackrest", .as = "restic"},
	{"rdiff-backup", .as = "restic"},
	{"restic", .rules = restic_rules, .flags = TOOL_HELP | TOOL_DRY_RUN,
	 .options = restic_options},
	{"rustic", .as = "restic"},
	{"snapper", .as = "tmutil"},
	{"tarsnap", .as = "restic"},
	{"timeshift", .as = "tmutil"},
	{"tmutil", .effect = E_SYSTEM_CHANGE, .rules = tmutil_rules, .flags = TOOL_HELP,
	 .options = "=-c|--config"},
	{"wal-g", .as = "restic"},
	{"xtrabackup", .as = "restic"},
};
// clang-format on

const struct family family_backups = {tools, ARRAY_LEN(tools)};
