/* Programs that read and search files. */
#include "risk/tools/family.h"

// clang-format off
static const char head_options[] = "=-n|-c|--lines|--bytes|--pid";

static const struct rule less_rules[] = {
	{"~+*!*", .effect = E_LOADS_CODE},
	{0},
};
static const char less_options[] =
	"=--language|--line-range|--style|--theme !--pager >-o|-O|--log-file";

static const char diff_options[] = "=-x|--exclude|-I|-U|-C|--label|-L <--from-file|--to-file";

static const char cut_options[] = "=-d|-f|-c|-b|--delimiter|--fields";

static const char sort_options[] =
	"=-k|-t|-S|-T|--key >-o|--output !--compress-program <--files0-from";

static const struct rule uniq_rules[] = {
	{"* * $", .rate = rate_in_out},
	{0},
};
static const char uniq_options[] = "=-f|-s|-w";

static const char shuf_options[] = "=-n|-i >-o|--output";

static const struct rule base64_rules[] = {
	{"<read>", .effect = E_READS},
	{0},
};
static const char base64_options[] = "=-w <-i|--input >-o|--output";

static const struct rule xxd_rules[] = {
	{"* * $", .rate = rate_in_out},
	{"<read>", .effect = E_READS},
	{0},
};

static const struct rule tr_rules[] = {
	{"--preview|--bind", .effect = E_LOADS_CODE},
	{0},
};

static const struct rule xmllint_rules[] = {
	{"ed|edit -L|--inplace", .effect = E_WRITES_FILES},
	{0},
};
static const char xmllint_options[] = "=--xpath|--schema >-o|--output";

static const char grep_options[] =
	"=-e|--regexp|-A|-B|-C|-m|-d|-D|--include|--exclude|--exclude-dir|--max-count|--context "
	"<-f|--file";

static const char rg_options[] =
	"=-e|--regexp|-A|-B|-C|-m|-g|--glob|--iglob|-t|--type|-T|--type-not|-j|-M|-r|--replace|"
	"--max-count|--max-depth|--context|--color|--sort|--ignore|--ignore-dir <-f|--file "
	"!--pre|--hostname-bin|--pager|--filter";

static const struct rule ast_grep_rules[] = {
	{"-U|--update-all|-i|--interactive", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule sd_rules[] = {
	{"* * $", .effect = E_PRINTS},
	{0},
};

static const char fd_options[] =
	"=-e|--extension|-t|--type|-E|--exclude|-d|--max-depth|-S|--size|--changed-within|"
	"--changed-before|--search-path @--base-directory";

static const struct rule mlr_rules[] = {
	{"~tee|split|*system*|*exec*|*tee*|*ENV*|*emit*|*print*|*dump*", .effect = E_INLINE_CODE},
	{"-I|--prepipe*|--load|--mload|-s", .effect = E_UNKNOWN_USE},
	{"~put|filter -f|-e", .effect = E_INLINE_CODE},
	{0},
};

static const struct rule dc_rules[] = {
	{"~*!*", .effect = E_LOADS_CODE},
	{"--expression=*!*", .effect = E_LOADS_CODE},
	{0},
};

static const struct tool tools[] = {
	{"ack", .as = "rg"},
	{"ag", .as = "rg"},
	{"agrep", .rate = rate_grep, .flags = TOOL_FILTER, .options = "=-e|-A|-B|-C !--pre"},
	{"antiword", .as = "wdiff"},
	{"aspell", .as = "wdiff"},
	{"ast-grep", .effect = E_READS, .rules = ast_grep_rules},
	{"b2sum", .effect = E_LISTS},
	{"b3sum", .effect = E_LISTS},
	{"banner", .as = "tr"},
	{"base32", .as = "base64"},
	{"base64", .rate = rate_decoder, .rules = base64_rules, .options = base64_options},
	{"basename", .rate = rate_basename},
	{"basenc", .as = "base64"},
	{"bat", .as = "less"},
	{"batcat", .as = "less"},
	{"bc", .effect = E_PRINTS, .operands = "<secret>"},
	{"bfs", .rate = rate_find},
	{"bzcat", .as = "less"},
	{"bzdiff", .as = "less"},
	{"bzgrep", .as = "grep"},
	{"bzless", .as = "less"},
	{"bzmore", .as = "less"},
	{"cal", .as = "tr"},
	{"cat", .rate = rate_cat},
	{"catdoc", .as = "wdiff"},
	{"ccze", .as = "wdiff"},
	{"chardetect", .as = "wdiff"},
	{"cksum", .effect = E_LISTS},
	{"cloc", .effect = E_LISTS},
	{"cmp", .as = "od"},
	{"col", .as = "od"},
	{"colordiff", .as = "od"},
	{"colrm", .as = "od"},
	{"column", .as = "od"},
	{"comm", .as = "od"},
	{"cowsay", .as = "tr"},
	{"crc32", .as = "wdiff"},
	{"csvcut", .as = "od"},
	{"csvgrep", .as = "od"},
	{"csvjson", .as = "od"},
	{"csvlook", .as = "od"},
	{"csvsort", .as = "od"},
	{"csvstat", .as = "od"},
	{"csvtool", .as = "wdiff"},
	{"cut", .effect = E_READS, .operands = "<read>", .options = cut_options},
	{"dasel", .as = "yq"},
	{"datamash", .as = "wdiff"},
	{"dc", .effect = E_PRINTS, .operands = "<secret>", .rules = dc_rules},
	{"delta", .as = "od"},
	{"df", .effect = E_LISTS},
	{"diff", .effect = E_READS, .operands = "<read>", .options = diff_options},
	{"diff3", .as = "od"},
	{"diffoscope", .as = "wdiff"},
	{"diffstat", .effect = E_LISTS},
	{"difft", .as = "od"},
	{"dir", .effect = E_LISTS},
	{"dirname", .rate = rate_dirname},
	{"du", .as = "wc"},
	{"duf", .effect = E_LISTS},
	{"dust", .effect = E_LISTS},
	{"dwdiff", .as = "wdiff"},
	{"dyff", .as = "wdiff"},
	{"egrep", .as = "grep"},
	{"enca", .as = "wdiff"},
	{"envsubst", .as = "tr"},
	{"exa", .effect = E_LISTS},
	{"expand", .as = "od"},
	{"expr", .as = "tr"},
	{"eza", .effect = E_LISTS},
	{"factor", .as = "tr"},
	{"fd", .rate = rate_fd, .options = fd_options},
	{"fdfind", .as = "fd"},
	{"ffprobe", .effect = E_LISTS},
	{"fgrep", .as = "grep"},
	{"figlet", .as = "tr"},
	{"file", .effect = E_LISTS, .options = "<-f|--files-from"},
	{"filefrag", .effect = E_LISTS},
	{"find", .rate = rate_find},
	{"fmt", .as = "od"},
	{"fold", .as = "od"},
	{"fortune", .as = "tr"},
	{"fx", .as = "od"},
	{"fzf", .as = "tr"},
	{"gcat", .rate = rate_cat},
	{"getfacl", .effect = E_LISTS},
	{"getfattr", .effect = E_LISTS},
	{"getopt", .as = "tr"},
	{"gfind", .rate = rate_find},
	{"ggrep", .as = "grep"},
	{"glow", .as = "less"},
	{"gls", .as = "ls"},
	{"gojq", .as = "jq"},
	{"greadlink", .rate = rate_realpath},
	{"grealpath", .rate = rate_realpath},
	{"grep", .rate = rate_grep, .flags = TOOL_FILTER, .options = grep_options},
	{"gron", .as = "od"},
	{"gsort", .as = "sort"},
	{"gstat", .effect = E_LISTS},
	{"gzcat", .as = "less"},
	{"hd", .as = "od"},
	{"head", .effect = E_READS, .operands = "<read>", .flags = TOOL_FILTER,
	 .options = head_options},
	{"hexdump", .as = "od"},
	{"hexyl", .as = "od"},
	{"html2text", .as = "wdiff"},
	{"htmlq", .as = "od"},
	{"hunspell", .as = "wdiff"},
	{"icdiff", .as = "od"},
	{"iconv", .effect = E_READS, .operands = "<read>", .options = "=-f|-t >-o|--output"},
	{"identify", .effect = E_LISTS},
	{"in2csv", .as = "od"},
	{"jaq", .as = "jq"},
	{"jd", .as = "wdiff"},
	{"jless", .as = "wdiff"},
	{"join", .as = "od"},
	{"jot", .as = "tr"},
	{"jq", .rate = rate_jq, .options = "=--indent|-L <-f|--from-file"},
	{"less", .effect = E_READS, .operands = "<read>", .rules = less_rules,
	 .options = less_options},
	{"lnav", .as = "wdiff"},
	{"locate", .rate = rate_locate},
	{"lolcat", .as = "less"},
	{"look", .as = "od"},
	{"ls", .rate = rate_ls, .options = "=-I|--ignore|-w"},
	{"lsattr", .effect = E_LISTS},
	{"lsd", .effect = E_LISTS},
	{"lz4cat", .as = "less"},
	{"lzcat", .as = "less"},
	{"lzgrep", .as = "agrep"},
	{"mcookie", .as = "tr"},
	{"md5", .effect = E_LISTS},
	{"md5sum", .effect = E_LISTS},
	{"mdcat", .as = "less"},
	{"mdfind", .rate = rate_locate},
	{"mdless", .as = "wdiff"},
	{"mdls", .effect = E_LISTS},
	{"mediainfo", .effect = E_LISTS},
	{"mlocate", .rate = rate_locate},
	{"mlr", .effect = E_READS, .operands = "<secret>", .rules = mlr_rules, .options = "<--from"},
	{"more", .as = "less"},
	{"most", .as = "less"},
	{"mountpoint", .effect = E_LISTS},
	{"namei", .effect = E_LISTS},
	{"ncal", .as = "tr"},
	{"ncdu", .effect = E_LISTS, .options = ">-o"},
	{"nl", .as = "tac"},
	{"numfmt", .as = "tr"},
	{"od", .effect = E_READS, .operands = "<read>"},
	{"odt2txt", .as = "wdiff"},
	{"paste", .as = "od"},
	{"pathchk", .effect = E_LISTS},
	{"pcre2grep", .as = "grep"},
	{"pcregrep", .as = "grep"},
	{"pdffonts", .effect = E_LISTS},
	{"pdfgrep", .as = "agrep"},
	{"pdfinfo", .effect = E_LISTS},
	{"plocate", .rate = rate_locate},
	{"pr", .as = "od"},
	{"pt", .as = "agrep"},
	{"ptx", .as = "od"},
	{"pup", .as = "od"},
	{"pv", .as = "od"},
	{"pwgen", .as = "tr"},
	{"qsv", .as = "od"},
	{"readlink", .rate = rate_realpath},
	{"realpath", .rate = rate_realpath},
	{"rev", .as = "base64"},
	{"rg", .rate = rate_grep, .flags = TOOL_FILTER, .options = rg_options},
	{"rga", .as = "agrep"},
	{"rhash", .as = "wdiff"},
	{"ripgrep", .as = "rg"},
	{"scc", .effect = E_LISTS},
	{"sd", .operands = "* * <edit>", .rules = sd_rules},
	{"sdiff", .effect = E_READS, .operands = "<read>", .options = ">-o|--output !--diff-program"},
	{"seq", .as = "tr"},
	{"sha1sum", .effect = E_LISTS},
	{"sha224sum", .effect = E_LISTS},
	{"sha256sum", .effect = E_LISTS},
	{"sha384sum", .effect = E_LISTS},
	{"sha512sum", .effect = E_LISTS},
	{"shasum", .effect = E_LISTS},
	{"shuf", .effect = E_READS, .operands = "<read>", .flags = TOOL_FILTER,
	 .options = shuf_options},
	{"sift", .as = "agrep"},
	{"sloccount", .effect = E_LISTS},
	{"sort", .effect = E_READS, .operands = "<read>", .flags = TOOL_FILTER | TOOL_ABBREVIATES,
	 .options = sort_options},
	{"stat", .effect = E_LISTS},
	{"strings", .as = "od"},
	{"sum", .effect = E_LISTS},
	{"tac", .effect = E_READS, .operands = "<read>", .flags = TOOL_FILTER},
	{"tail", .as = "head"},
	{"toilet", .as = "tr"},
	{"tokei", .effect = E_LISTS},
	{"tomlq", .as = "od"},
	{"tr", .effect = E_PRINTS, .rules = tr_rules},
	{"tre", .effect = E_LISTS},
	{"tree", .effect = E_LISTS, .options = "=-L|-I|-P >-o"},
	{"ts", .as = "tr"},
	{"tsort", .as = "od"},
	{"uchardet", .as = "wdiff"},
	{"ugrep", .as = "rg"},
	{"unexpand", .as = "od"},
	{"uniq", .effect = E_READS, .operands = "<read>", .rules = uniq_rules,
	 .flags = TOOL_FILTER, .options = uniq_options},
	{"units", .as = "tr"},
	{"uudecode", .as = "base64"},
	{"uuidgen", .as = "tr"},
	{"vdir", .effect = E_LISTS},
	{"vis", .as = "od"},
	{"wc", .effect = E_LISTS, .options = "<--files0-from"},
	{"wdiff", .effect = E_READS, .operands = "<read>"},
	{"xan", .as = "wdiff"},
	{"xmllint", .effect = E_READS, .operands = "<read>", .rules = xmllint_rules,
	 .options = xmllint_options},
	{"xmlstarlet", .as = "xmllint"},
	{"xq", .as = "od"},
	{"xsv", .as = "od"},
	{"xxd", .rate = rate_decoder, .rules = xxd_rules, .options = "=-l|-s|-c|-g"},
	{"xxhsum", .as = "wdiff"},
	{"xzcat", .as = "less"},
	{"xzdiff", .as = "less"},
	{"xzgrep", .as = "grep"},
	{"xzless", .as = "less"},
	{"xzmore", .as = "less"},
	{"yes", .as = "tr"},
	{"yq", .rate = rate_jq, .options = "=-o|--output-format|-p|--input-format|-I <-f|--file"},
	{"zcat", .as = "less"},
	{"zcmp", .as = "less"},
	{"zdiff", .as = "less"},
	{"zegrep", .as = "grep"},
	{"zgrep", .as = "grep"},
	{"zipgrep", .as = "agrep"},
	{"zipinfo", .effect = E_LISTS},
	{"zless", .as = "less"},
	{"zmore", .as = "less"},
	{"zstdcat", .as = "less"},
	{"zstdgrep", .as = "agrep"},
	{"zstdless", .as = "less"},
};
// clang-format on

const struct family family_text = {tools, ARRAY_LEN(tools)};
