#include "backends/net/libcurl.h"

#include "backends/library.h"

#ifdef __APPLE__
#define LIBCURL_FILE "libcurl.4.dylib"
#else
#define LIBCURL_FILE "libcurl.so.4"
#endif

/*
 * What GnuTLS's GNUTLS_SKIP_GLOBAL_INIT defines. Debian's libcurl brings GnuTLS for LDAP and RTMP,
 * and setting it up on loading costs 0.8 MiB. A libcurl that uses it for TLS sets it up itself.
 */
int gnutls_skips_setup(void) __asm__("_gnutls_global_init_skip");
__attribute__((used)) int gnutls_skips_setup(void)
{
	return 1;
}

bool libcurl_load(struct libcurl *curl, struct error *error)
{
#define X(name) {"curl_" #name, (void *)&curl->name},
	const struct symbol symbols[] = {CURL_FUNCTIONS(X)};
#undef X
	struct error failure;
	return library_load(LIBCURL_FILE, symbols, ARRAY_LEN(symbols), &failure) ||
	       error_set(error, ERROR_FAILED,
			 "Cannot load libcurl: %s. Install it (libcurl4 on Debian and Ubuntu).",
			 failure.message);
}
