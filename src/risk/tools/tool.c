/* Finding a tool. The tables are sorted in the source, so nothing is built at start-up. */
#include <stdlib.h>

#include "risk/tools/family.h"

enum {
	NAME_BYTES = 40,
};

/* The commonest first. */
const struct family *const tool_families[] = {
	&family_shell,
	&family_text,
	&family_files,
	&family_formats,
	&family_git,
	&family_forges,
	&family_javascript,
	&family_web,
	&family_migrations,
	&family_python,
	&family_builds,
	&family_compiled,
	&family_languages,
	&family_packages,
	&family_containers,
	&family_kubernetes,
	&family_infrastructure,
	&family_clouds,
	&family_hosting,
	&family_data,
	&family_network,
	&family_system,
	&family_daemons,
	&family_disks,
	&family_hardware,
	&family_macos,
	&family_vaults,
	&family_backups,
	&family_agents,
	&family_documents,
	&family_media,
	&family_inspection,
	&family_administration,
	&family_utilities,
	NULL,
};

static int compare(const void *name, const void *tool)
{
	const char *left = name;
	const char *right = ((const struct tool *)tool)->name;
	return *left != *right ? (unsigned char)*left - (unsigned char)*right : strcmp(left, right);
}

static const struct tool *find_exact(const char *name)
{
	for (const struct family *const *family = tool_families; *family; family++) {
		const struct tool *tool =
			bsearch(name, (*family)->tools, (*family)->count, sizeof(*tool), compare);
		if (tool) {
			return tool;
		}
	}
	return NULL;
}

const struct tool *tool_find(const char *name)
{
	const struct tool *tool = find_exact(name);
	size_t len = strnlen(name, NAME_BYTES);
	if (tool || len == NAME_BYTES) {
		return tool;
	}
	/* A cross compiler is named after its target. */
	if (match("*-*-gcc|*-*-g++|*-*-clang|*-*-ld|*-*-size|*-*-nm|*-*-objdump|*-*-objcopy|*-*-"
		  "readelf|*-*-as|*-*-strip|*-*-strings|*-*-ranlib|*-*-addr2line|*-*-cpp",
		  name)) {
		return find_exact(strrchr(name, '-') + 1);
	}
	/* On macOS and Windows, `RM` is `rm`. */
	char plain[NAME_BYTES] = {0};
	for (size_t i = 0; i <= len; i++) {
		plain[i] = (char)(is_upper(name[i]) ? name[i] - 'A' + 'a' : name[i]);
	}
	if (match("mkfs.*|fsck.*|*.exe", plain)) {
		len = strcspn(plain, ".");
	} else if (match("python*|pip*|php*|ruby*|perl*|lua*|node*|gcc*|g++*|clang*|llvm*|"
			 "gcov*|gfortran*|gnat*|cpp-*|*lld-*|llc-*|opt-*|*-tidy-*|scan-build*|"
			 "tclsh*|pydoc*|"
			 "pyflakes*|fpc-*",
			 plain)) {
		while (len > 0 && is_among(plain[len - 1], "0123456789.-")) {
			len--;
		}
	}
	plain[len] = '\0';
	return strcmp(plain, name) != 0 ? find_exact(plain) : NULL;
}
