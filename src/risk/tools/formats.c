/* Archives, documents, media and keys. */
#include "risk/tools/family.h"

// clang-format off
/* The `?` keeps --list from being read as short for --listed-incremental. */
static const char tar_options[] =
	"=-f|--file|-C|--directory|--exclude|-X|--strip-components|-b|--transform|--owner|"
	"--group >-g|--lis?ed*|--index-file "
	"<-T|--files-from !-I|--use-compress-program|--to-command|--rsh-command|-F|"
	"--info-script|--new-volume-script";

static const struct rule rar_rules[] = {
	{"l|t|v|i", .effect = E_LISTS},
	{"a|u", .rate = rate_zip},
	{"x|e", .rate = rate_unzip},
	{"d", .effect = E_DATA_DELETE},
	{0},
};

static const struct rule gzip_rules[] = {
	{"-c|--stdout|-l|-t|--list|--test <read>", .effect = E_READS},
	{"$", .effect = E_PRINTS},
	{"-r|--recursive !-k|--keep <write>", .rate = rate_tree_compression},
	{"<write>", .effect = E_WRITES_FILES},
	{0},
};

/* Its -l chooses a format, and does not list. */
static const struct rule lz4_rules[] = {
	{"-l !-c <write>", .effect = E_WRITES_FILES},
	{"", .as = "gzip"},
	{0},
};

static const struct rule cpio_rules[] = {
	{"-t|--list", .effect = E_LISTS},
	{"-o|--create $ &-o|--create|-v|-c|-B|-H|--format|-0|--null|--quiet",
	 .rate = rate_name_archiver},
	{"-p|--pass-through <write>", .effect = E_UNKNOWN_USE},
	{"-i &-i|-d|-m|-v|--quiet|--no-absolute-filenames $", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule ar_rules[] = {
	{"t|tv|tf|tvf", .effect = E_LISTS},
	{0},
};

static const struct rule code_rules[] = {
	{"--install-extension|--uninstall-extension", .effect = E_LOADS_CODE},
	{"--list-extensions", .effect = E_INSPECTS},
	{"tunnel|serve-web", .effect = E_EXPOSES},
	{0},
};

static const struct rule open_rules[] = {
	{"~*.app|*.command|*.sh|*.pkg|*.dmg|*.desktop|*.terminal", .effect = E_UNKNOWN_USE},
	{"~*.workflow|*.mobileconfig", .effect = E_UNKNOWN_USE},
	{"--args", .effect = E_UNKNOWN_USE},
	{0},
};

static const char pbcopy_options[] = "=-selection|-sel";

static const struct rule exiftool_rules[] = {
	{"-if|-config", .effect = E_LOADS_CODE},
	{"-*=*|-overwrite_original <write>", .effect = E_WRITES_FILES},
	{0},
};

static const char pandoc_options[] =
	"=-f|-t|--from|--to|-V|-M >-o|--output !-F|--filter|--pdf-engine ^-L|--lua-filter";

static const struct rule pdflatex_rules[] = {
	{"-shell-e*|-enable-write18|-cnf-line|-lua", .effect = E_LOADS_CODE},
	{0},
};

static const struct rule openssl_rules[] = {
	{"-engine|-provider", .effect = E_LOADS_CODE},
	{"version|list|ciphers|rand|x509|verify|dgst|sha*|md5|speed <read>", .effect = E_READS},
	{"prime|crl|asn1parse <read>", .effect = E_READS},
	{"s_client", .rate = rate_tls_probe},
	{"s_server", .effect = E_EXPOSES},
	{"enc|base64|aes*", .rate = rate_decoder_only},
	{"req|genrsa|genpkey|ecparam|dhparam|rsa|pkey|ec|pkcs8|pkcs12", .effect = E_WRITES_FILES},
	{"passwd", .effect = E_WRITES_FILES},
	{0},
};
static const char openssl_options[] =
	"=-subj|-days|-connect|-servername|-passin|-passout|-pass|-newkey|-k <-in|-inkey >-out|"
	"-keyout";

static const struct rule gpg_rules[] = {
	/* First, as it would pass for an abbreviation of the next. */
	{"--export &--export|-a|--armor|-o|--output", .effect = E_INSPECTS},
	{"--export-secret-*|-d|--decrypt", .effect = E_SHOWS_SECRET},
	{"--delete-*|--gen-revoke|--edit-key|--send-keys|--passwd", .effect = E_CHANGES_SECRET},
	{"-k|-K|--list-*|--verify|--fingerprint|--show-keys", .effect = E_INSPECTS},
	{"--card-status", .effect = E_INSPECTS},
	{"--dearmor|-s|--sign|-b|--detach-sign|--clearsign|-e <read>", .effect = E_WRITES_FILES},
	{"--encrypt <read>", .effect = E_WRITES_FILES},
	{0},
};
static const char gpg_options[] = "=-r|--recipient|-u|--keyserver >-o|--output";

static const struct rule age_rules[] = {
	{"-d|--decrypt", .effect = E_SHOWS_SECRET},
	{"decrypt|view|exec-env|export-key|unlock", .effect = E_SHOWS_SECRET},
	{"status", .effect = E_INSPECTS},
	{0},
};

static const struct rule ssh_keygen_rules[] = {
	{"-l|-F", .effect = E_INSPECTS},
	{0},
};
static const char ssh_keygen_options[] = "=-f|-t|-b|-C|-N|-F|-R|-E";

static const struct rule ssh_add_rules[] = {
	{"-l|-L", .effect = E_INSPECTS},
	{0},
};

static const struct rule keytool_rules[] = {
	{"-list|-printcert|-L|-CAROOT", .effect = E_INSPECTS},
	{"certificates", .effect = E_INSPECTS},
	{"--dry-run|-dry-run", .effect = E_DRY_RUN},
	{0},
};

static const struct rule vi_rules[] = {
	{"-c|--cmd|--eval <edit>", .rate = rate_console},
	{0},
};

static const struct rule ouch_rules[] = {
	{"list|ls|l", .effect = E_LISTS},
	{"decompress|d <read>", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule mutool_rules[] = {
	{"info|pages|show <read>", .effect = E_READS},
	{"draw|convert|extract|merge <read>", .effect = E_WRITES_FILES},
	{0},
};

static const struct rule minisign_rules[] = {
	{"-V", .effect = E_INSPECTS},
	{0},
};

static const struct tool tools[] = {
	{"7z", .as = "rar"},
	{"7za", .as = "rar"},
	{"7zz", .as = "rar"},
	{"addr2line", .effect = E_READS},
	{"afplay", .effect = E_OPENS},
	{"age", .rules = age_rules},
	{"ansible-vault", .as = "age"},
	{"aplay", .effect = E_OPENS},
	{"ar", .effect = E_WRITES_FILES, .rules = ar_rules},
	{"asciidoctor", .as = "pandoc"},
	{"atool", .effect = E_LISTS, .operands = "-l|--list"},
	{"avifenc", .as = "convert"},
	{"biber", .as = "pdflatex"},
	{"bibtex", .as = "pdflatex"},
	{"binwalk", .effect = E_READS, .operands = "&-B|-E <read>"},
	{"bloaty", .effect = E_READS},
	{"brotli", .as = "gzip"},
	{"bsdtar", .as = "tar"},
	{"bunzip2", .as = "gzip"},
	{"bzip2", .as = "gzip"},
	{"c++filt", .effect = E_READS},
	{"certbot", .as = "keytool"},
	{"certutil", .as = "keytool"},
	{"checksec", .effect = E_READS},
	{"cmark", .as = "pandoc"},
	{"code", .effect = E_OPENS, .operands = "<secret>", .rules = code_rules},
	{"compare", .as = "convert"},
	{"composite", .as = "convert"},
	{"compress", .as = "gzip"},
	{"convert", .rate = rate_converter, .flags = TOOL_ONE_DASH, .options = "=-f <-i >-o|-out"},
	{"cpio", .effect = E_UNKNOWN_USE, .operands = "<secret>", .rules = cpio_rules,
	 .options = "=-H|--format"},
	{"cursor", .as = "code"},
	{"cwebp", .as = "convert"},
	{"docx2txt", .as = "convert"},
	{"dot", .as = "convert"},
	{"dwarfdump", .effect = E_READS},
	{"dwebp", .as = "convert"},
	{"ed", .as = "vi"},
	{"emacs", .as = "vi"},
	{"espeak", .effect = E_OPENS},
	{"ex", .as = "vi"},
	{"exiftool", .effect = E_READS, .operands = "<read>", .rules = exiftool_rules,
	 .flags = TOOL_ONE_DASH},
	{"exiv2", .effect = E_READS, .operands = "* $ &-q"},
	{"ffmpeg", .as = "convert"},
	{"flac", .as = "convert"},
	{"gifsicle", .as = "convert"},
	{"git-crypt", .as = "age"},
	{"gpg", .rules = gpg_rules, .flags = TOOL_ABBREVIATES, .options = gpg_options},
	{"gpg2", .as = "gpg"},
	{"groff", .as = "pandoc"},
	{"gs", .as = "convert"},
	{"gtar", .as = "tar"},
	{"gunzip", .as = "gzip"},
	{"gvim", .as = "vi"},
	{"gzip", .rules = gzip_rules, .flags = TOOL_ABBREVIATES, .options = ">-o"},
	{"hx", .as = "vi"},
	{"idea", .as = "code"},
	{"inkscape", .as = "convert"},
	{"jar", .as = "ar"},
	{"javap", .effect = E_READS},
	{"joe", .as = "vi"},
	{"keytool", .effect = E_CHANGES_SECRET, .rules = keytool_rules, .flags = TOOL_ONE_DASH},
	{"lame", .as = "convert"},
	{"latexmk", .as = "pdflatex"},
	{"lbzip2", .as = "gzip"},
	{"ldd", .effect = E_READS},
	{"lualatex", .as = "pdflatex"},
	{"lz4", .rules = lz4_rules},
	{"lzip", .as = "gzip"},
	{"lzma", .as = "gzip"},
	{"lzop", .as = "gzip"},
	{"magick", .as = "convert"},
	{"mandoc", .as = "pandoc"},
	{"markdown", .as = "pandoc"},
	{"micro", .as = "vi"},
	{"minisign", .rules = minisign_rules},
	{"mkcert", .as = "keytool"},
	{"mmdc", .as = "convert"},
	{"mogrify", .effect = E_WRITES_FILES, .operands = "<write>", .flags = TOOL_ONE_DASH},
	{"montage", .as = "convert"},
	{"mutool", .rules = mutool_rules},
	{"nano", .as = "vi"},
	{"nm", .effect = E_READS},
	{"notify-send", .effect = E_OPENS},
	{"nvim", .as = "vi"},
	{"objdump", .effect = E_READS},
	{"open", .effect = E_OPENS, .operands = "<secret>", .rules = open_rules},
	{"openssl", .rules = openssl_rules, .flags = TOOL_ONE_DASH, .options = openssl_options},
	{"otool", .effect = E_READS},
	{"ouch", .rules = ouch_rules, .options = ">-d|--dir"},
	{"pandoc", .effect = E_READS, .operands = "<read>", .options = pandoc_options},
	{"paplay", .effect = E_OPENS},
	{"pax", .as = "cpio"},
	{"pbcopy", .effect = E_OPENS, .operands = "<read>", .flags = TOOL_ONE_DASH,
	 .options = pbcopy_options},
	{"pbpaste", .effect = E_UNKNOWN_USE},
	{"pbzip2", .as = "gzip"},
	{"pdfimages", .as = "convert"},
	{"pdflatex", .effect = E_BUILDS, .rules = pdflatex_rules, .flags = TOOL_ONE_DASH},
	{"pdfseparate", .as = "convert"},
	{"pdftk", .effect = E_READS, .operands = "!~output|burst|unpack_files <read>"},
	{"pdftocairo", .as = "convert"},
	{"pdftohtml", .as = "convert"},
	{"pdftoppm", .as = "convert"},
	{"pdftotext", .as = "convert"},
	{"pdfunite", .as = "convert"},
	{"pico", .as = "vi"},
	{"pigz", .as = "gzip"},
	{"plantuml", .as = "convert"},
	{"ps2pdf", .as = "convert"},
	{"qpdf", .as = "convert"},
	{"qrencode", .as = "convert"},
	{"rar", .rules = rar_rules, .flags = TOOL_ONE_DASH},
	{"readelf", .effect = E_READS},
	{"rst2html", .as = "pandoc"},
	{"rsvg-convert", .as = "convert"},
	{"say", .effect = E_OPENS},
	{"scdoc", .as = "pandoc"},
	{"sips", .as = "convert"},
	{"size", .effect = E_READS},
	{"sops", .as = "age"},
	{"sox", .as = "convert"},
	{"ssh-add", .effect = E_CHANGES_SECRET, .rules = ssh_add_rules},
	{"ssh-keygen", .effect = E_CHANGES_SECRET, .rules = ssh_keygen_rules,
	 .options = ssh_keygen_options},
	{"subl", .as = "code"},
	{"tar", .rate = rate_tar, .flags = TOOL_ABBREVIATES, .options = tar_options},
	{"tectonic", .as = "pdflatex"},
	{"terminal-notifier", .effect = E_OPENS},
	{"tesseract", .as = "convert"},
	{"typst", .as = "pdflatex"},
	{"unar", .effect = E_WRITES_FILES, .operands = "<read>"},
	{"uncompress", .as = "gzip"},
	{"unlzma", .as = "gzip"},
	{"unpigz", .as = "gzip"},
	{"unrar", .as = "rar"},
	{"unxz", .as = "gzip"},
	{"unzip", .rate = rate_unzip, .options = "=-d|-P"},
	{"unzstd", .as = "gzip"},
	{"vi", .effect = E_INTERACTIVE, .operands = "<edit>", .rules = vi_rules},
	{"view", .as = "vi"},
	{"vim", .as = "vi"},
	{"vimdiff", .as = "vi"},
	{"wasm-objdump", .effect = E_READS},
	{"wl-copy", .as = "pbcopy"},
	{"wl-paste", .effect = E_UNKNOWN_USE},
	{"xclip", .as = "pbcopy"},
	{"xdg-open", .as = "open"},
	{"xelatex", .as = "pdflatex"},
	{"xsel", .as = "pbcopy"},
	{"xz", .as = "gzip"},
	{"zed", .as = "code"},
	{"zip", .rate = rate_zip, .options = "=-P|-b >-O|--out|--output-file !-TT|--unzip-command"},
	{"zopfli", .as = "gzip"},
	{"zstd", .as = "gzip"},
};
// clang-format on

const struct family family_formats = {tools, ARRAY_LEN(tools)};
