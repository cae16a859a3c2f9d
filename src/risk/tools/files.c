/* Programs that write and delete files. */
#include "risk/tools/family.h"

// clang-format off
static const struct rule gio_rules[] = {
	{"remove <delete-tree>", .effect = E_NONE},
	{"trash --empty", .effect = E_DATA_DELETE},
	{"trash <delete-tree>", .effect = E_NONE},
	{"list|info|tree", .effect = E_LISTS},
	{0},
};

static const struct rule fdupes_rules[] = {
	{"-d|--delete|-N", .effect = E_DATA_DELETE},
	{0},
};

static const struct rule fallocate_rules[] = {
	{"-p|-z|-c|--punch-hole|--zero-range", .rate = rate_truncate},
	{0},
};
static const char fallocate_options[] = "=-l|-o|--length";

static const char install_options[] =
	"=-t|--target-directory|-m|--mode|-o|--owner|-g|--group|-S !--strip-program";

static const struct rule rename_rules[] = {
	{"-n|--no-act", .effect = E_DRY_RUN},
	{"* &-v|--verbose|-a|--all <write>", .rate = rate_rename},
	{"* <write>", .effect = E_INLINE_CODE},
	{0},
};

static const struct rule split_rules[] = {
	{"* * $", .rate = rate_in_out},
	{"<read>", .effect = E_WRITES_FILES},
	{0},
};
static const char split_options[] = "=-l|-b|-n|-a|-C !--filter";

static const struct rule patch_rules[] = {
	{"-R|--reverse <edit>", .effect = E_DISCARDS},
	{0},
};
static const char patch_options[] = "=-p|-F|-B|-z <-i|--input >-o|--output|-r @-d|--directory";

static const struct rule chezmoi_rules[] = {
	{"status|managed|unmanaged|doctor|source-path|verify|diff", .effect = E_INSPECTS},
	{"apply|update|init|purge|destroy", .effect = E_SYSTEM_CHANGE},
	{0},
};

static const struct tool tools[] = {
	{"bleachbit", .effect = E_DATA_DELETE},
	{"chattr", .effect = E_SYSTEM_CHANGE},
	{"chcon", .effect = E_SYSTEM_CHANGE},
	{"chezmoi", .rules = chezmoi_rules, .flags = TOOL_HELP | TOOL_DRY_RUN},
	{"chflags", .effect = E_SYSTEM_CHANGE},
	{"chgrp", .as = "chown"},
	{"chmod", .rate = rate_chmod, .flags = TOOL_ABBREVIATES},
	{"chown", .rate = rate_chown, .flags = TOOL_ABBREVIATES},
	{"cp", .rate = rate_cp, .options = "=-t|--target-directory|-S|--suffix"},
	{"csplit", .effect = E_WRITES_FILES, .operands = "<secret>",
	 .options = "=-n|-b >-f|--prefix"},
	{"dc3dd", .rate = rate_dd},
	{"dcfldd", .rate = rate_dd},
	{"dd", .rate = rate_dd},
	{"del", .operands = "<delete-tree>"},
	{"del-cli", .operands = "<delete-tree>"},
	{"ditto", .as = "cp"},
	{"dos2unix", REWRITER},
	{"fallocate", .operands = "<write>", .rules = fallocate_rules,
	 .options = fallocate_options},
	{"fdupes", .effect = E_LISTS, .rules = fdupes_rules},
	{"gchmod", .as = "chmod"},
	{"gchown", .as = "chown"},
	{"gcp", .as = "cp"},
	{"gdd", .rate = rate_dd},
	{"ginstall", .as = "install"},
	{"gio", .rules = gio_rules},
	{"gln", .as = "ln"},
	{"gmv", .as = "mv"},
	{"grm", .as = "rm"},
	{"gshred", .as = "shred"},
	{"gtee", .rate = rate_tee},
	{"gtruncate", .as = "truncate"},
	{"install", .rate = rate_cp, .options = install_options},
	{"jdupes", .as = "fdupes"},
	{"jpegoptim", REWRITER},
	{"link", .as = "ln"},
	{"ln", .rate = rate_ln, .options = "=-t|--target-directory|-S"},
	{"mkdir", .rate = rate_mkdir, .options = "=-m|--mode"},
	{"mkfifo", .effect = E_WRITES_FILES, .operands = "<write>"},
	{"mktemp", .rate = rate_mktemp, .options = "=-p|--suffix"},
	{"mv", .rate = rate_mv, .options = "=-t|--target-directory|-S|--suffix"},
	{"optipng", REWRITER},
	{"oxipng", REWRITER},
	{"patch", .effect = E_WRITES_FILES, .operands = "<edit>", .rules = patch_rules,
	 .flags = TOOL_DRY_RUN, .options = patch_options},
	{"pngquant", REWRITER},
	{"prename", .as = "rename"},
	{"ranlib", REWRITER},
	{"rdfind", .as = "fdupes"},
	{"rename", .rules = rename_rules},
	{"restorecon", .effect = E_SYSTEM_CHANGE},
	{"rimraf", .operands = "<delete-tree>"},
	{"rm", .rate = rate_rm, .flags = TOOL_ABBREVIATES},
	{"rmdir", .rate = rate_mkdir},
	{"rmtrash", .operands = "<delete-tree>"},
	{"scrub", .as = "shred"},
	{"setcap", .effect = E_SYSTEM_CHANGE},
	{"setfacl", .effect = E_SYSTEM_CHANGE},
	{"setfattr", .effect = E_SYSTEM_CHANGE},
	{"shred", .rate = rate_shred, .options = "=-n|-s|--iterations|--size"},
	{"split", .effect = E_WRITES_FILES, .rules = split_rules, .options = split_options},
	{"sponge", .rate = rate_tee},
	{"srm", .as = "shred"},
	{"stow", .effect = E_DRY_RUN, .operands = "-n|--no|--simulate"},
	{"strip", REWRITER},
	{"svgo", REWRITER},
	{"tee", .rate = rate_tee},
	{"tmpreaper", .effect = E_DATA_DELETE},
	{"tmpwatch", .effect = E_DATA_DELETE},
	{"touch", .operands = "<write>", .options = "=-d|-t|-r|--date|--reference"},
	{"trash", .operands = "<delete-tree>"},
	{"trash-empty", .effect = E_DATA_DELETE},
	{"trash-put", .operands = "<delete-tree>"},
	{"trash-rm", .effect = E_DATA_DELETE},
	{"truncate", .rate = rate_truncate, .options = "=-s|--size|-r|--reference"},
	{"unix2dos", REWRITER},
	{"unlink", .as = "rm"},
	{"wipe", .as = "shred"},
};
// clang-format on

const struct family family_files = {tools, ARRAY_LEN(tools)};
