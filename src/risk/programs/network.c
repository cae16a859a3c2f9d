/* HTTP clients, ssh and raw connections. */
#include <stdlib.h>

#include "base/path.h"
#include "risk/programs/programs.h"

enum {
	DEFAULT_HOST_PORT = 3080,
};

struct request {
	struct values urls;
	const char *method; /* in lower case, or NULL */
	bool has_body;
	unsigned credentials; /* the taint of headers and logins */
	unsigned payload;     /* the taint of all else that is sent */
};

bool is_host_port(const struct rater *rater, const char *port)
{
	long number = is_digit(*port) ? strtol(port, NULL, 10) : -1;
	return number == DEFAULT_HOST_PORT || (number > 0 && number == rater->context->host_port);
}

bool check_address(struct rater *rater, const struct value *url)
{
	const char *text = arena_lower(&rater->arena, url->text);
	const char *scheme = strstr(text, "://");
	const char *host = scheme && scheme < text + strcspn(text, "/?") ? scheme + 3 : text;
	const char *end = host + strcspn(host, "/?#");
	for (const char *at = host; at < end; at++) {
		host = *at == '@' ? at + 1 : host;
	}
	size_t len = *host == '[' ? strcspn(host, "]/") + 1 : strcspn(host, ":/?#");
	len = MIN(len, (size_t)(end - host));
	bool local = match_bytes("localhost|*.localhost|0.0.0.0|[::1]|[::]|0|", host, len) ||
		     (str_starts(host, "127.") && strspn(host, "0123456789.") >= len);
	/* Any name may lead to this machine, so the port is enough. */
	if ((host[len] == ':' && is_host_port(rater, host + len + 1)) ||
	    strstr(text, "dsh_web_url") ||
	    match("/api/respond|/api/$events*|/api/remote.mux|/api/commands/execute|/approval-mode",
		  end)) {
		note_value(rater, E_TAMPERS_API, url);
	} else if (match_bytes("169.254.169.254|169.254.170.2|metadata.google.internal|"
			       "100.100.100.200|[fd00:ec2::254]",
			       host, len)) {
		note_value(rater, E_SHOWS_SECRET, url);
	} else if (str_starts(text, "file:")) {
		struct value path = value_from(url, url->text + (end - text));
		files_read(rater, &path);
	}
	return local && !rater->forwards_port;
}

/* Search engines take a query as the body of a POST, but a path cannot prove what a server is. */
static bool is_search(const struct request *request)
{
	bool search =
		request->urls.count > 0 && (!request->method || match("get|post", request->method));
	for (size_t i = 0; search && i < request->urls.count; i++) {
		const char *url = request->urls.items[i].text;
		search = match_bytes("*/_search|*/_msearch|*/_count", url, strcspn(url, "?#"));
	}
	return search;
}

static void rate_request(struct rater *rater, struct call *call, const struct request *request)
{
	bool local = request->urls.count > 0;
	unsigned payload = request->payload;
	bool carries_file = false;
	for (size_t i = 0; i < request->urls.count; i++) {
		local &= check_address(rater, &request->urls.items[i]);
		payload |= request->urls.items[i].taint;
		/* A file's contents in the query, or encoded, are an upload too. */
		carries_file |= (request->urls.items[i].taint & TAINT_FILE) &&
				(strchr(request->urls.items[i].text, '?') ||
				 match("*base64*|*xxd*", request->urls.items[i].text));
		/* Docker's API, and protocols that are a way to talk to any server. */
		if (match("*:2375/*|*:2376/*|dict:*|gopher:*|telnet:*|smtp*://*",
			  request->urls.items[i].text)) {
			call_note(rater, call, E_CONNECTS);
		}
		if (match("*/_delete_by_query*|*/_shutdown*|*/flush*|*DROP*",
			  request->urls.items[i].text)) {
			call_note(rater, call, E_DATA_DELETE);
		}
	}
	local &= !option_find(call, "-x|--proxy|--connect-to|--resolve|--socks*");
	bool changes = request->has_body ||
		       (request->method && !match("get|head|options", request->method));
	call->output.taint = 0;
	if (!local && (payload & TAINT_SECRET)) {
		call_note(rater, call, E_SENDS_SECRET);
	} else if (!local && (request->credentials & TAINT_SECRET)) {
		note(rater, E_USES_SECRET,
		     request->urls.count > 0 ? request->urls.items[0].text : call->label,
		     call->span);
	}
	if (carries_file && !local) {
		call_note(rater, call, E_UPLOADS);
	}
	if (match("delete", request->method)) {
		call_note(rater, call, E_REMOTE_DELETE);
	} else if (local) {
		call_note(rater, call, changes ? E_LOCAL_CHANGE : E_LOCAL_REQUEST);
	} else {
		call_note(rater, call,
			  !changes             ? E_DOWNLOADS
			  : is_search(request) ? E_CONNECTS
			  : request->has_body  ? E_UPLOADS
					       : E_REMOTE_CHANGE);
	}
	call->output.taint = TAINT_DOWNLOAD;
}

/* The taint of a body, which names a file after one of the `signs`, or wholly without any. */
static unsigned body_taint(struct rater *rater, const struct call *call, const struct value *body,
			   const char *signs)
{
	const char *start = signs ? strpbrk(body->text, signs) : body->text;
	if (!start || (signs && is_among(body->text[0], "{["))) {
		return body->taint;
	}
	start += signs != NULL;
	const char *name = arena_text(&rater->arena, start, strcspn(start, ";"));
	if (match("-|.|/dev/stdin", name)) {
		return call->input.taint;
	}
	struct value path = value_with(
		body, *name == '~' ? arena_join(&rater->arena, rater->home, name + 1, "") : name);
	return body->taint | files_read(rater, &path).taint;
}

static void save_download(struct rater *rater, const struct value *path)
{
	if (strcmp(path->text, "-") != 0) {
		files_write(rater, path);
		files_remember(rater, path, (struct stream){true, .taint = TAINT_DOWNLOAD}, false);
	}
}

/* The server chooses the name, so any file in the folder may be the download. */
static void save_by_header(struct rater *rater, const struct value *folder, struct span span)
{
	struct value here = value_of(".", span);
	save_download(rater, folder ? folder : &here);
}

static void save_by_url(struct rater *rater, struct values urls, const struct value *folder)
{
	for (size_t i = 0; i < urls.count; i++) {
		const char *name = path_name(urls.items[i].text);
		name = *name ? arena_text(&rater->arena, name, strcspn(name, "?#")) : "index.html";
		const char *text =
			arena_join(&rater->arena, folder ? folder->text : ".", "/", name);
		struct value path =
			folder ? value_with(folder, text) : value_of(text, urls.items[i].span);
		save_download(rater, &path);
	}
}

static void read_method(struct rater *rater, struct request *request, const struct value *method)
{
	request->method = method ? arena_lower(&rater->arena, method->text) : NULL;
}

void rate_curl(struct rater *rater, struct call *call)
{
	struct request request = {.urls = call->operands};
	request.urls.capacity = request.urls.count;
	options_apply(rater, call, call->words.count);
	for (size_t i = 0; i < call->options.count; i++) {
		const struct option *option = &call->options.items[i];
		const struct value *value = &option->value;
		if (!value->text) {
			continue;
		}
		if (option_is(call, option, "-d|--data*|--json|-F|--form*|-T|--upload-file")) {
			bool upload = option_is(call, option, "-T|--upload-file");
			request.payload |= body_taint(rater, call, value,
						      upload                                 ? NULL
						      : option_is(call, option, "-F|--form") ? "@<"
											     : "@");
			request.has_body |= upload || !option_find(call, "-G|--get");
		} else if (option_is(call, option, "--url")) {
			ARENA_PUSH(&rater->arena, &request.urls, *value);
		} else if (option_is(call, option, "--url-query|--variable")) {
			request.payload |= body_taint(rater, call, value, "@");
		} else if (option_is(call, option, "-o|--output")) {
			save_download(rater, value);
		} else if (option_is(call, option,
				     "-K|--config|--unix-socket|--abstract-unix-socket|-Q|"
				     "--quote|--expand-*|-w=*%output*|--write-out=*%output*")) {
			call_read_secret(rater, call, value);
			call_note(rater, call, E_CONNECTS);
		} else {
			request.credentials |= value->text[0] == '@'
						       ? body_taint(rater, call, value, "@")
						       : value->taint;
		}
	}
	if (option_find(call, "-O|--remote-name*")) {
		save_by_url(rater, request.urls, option_value(call, "--output-dir"));
	}
	if (option_find(call, "-J|--*header-name")) {
		save_by_header(rater, option_value(call, "--output-dir"), call->span);
	}
	read_method(rater, &request, option_value(call, "-X|--request"));
	if (option_find(call, "-n|--netrc*") && option_find(call, "-v|--verbose|--trace*")) {
		call_note(rater, call, E_SHOWS_SECRET);
	}
	if (option_find(call, "-H=*Method-Override*|--header=*Method-Override*")) {
		call_note(rater, call, E_REMOTE_CHANGE);
	}
	rate_request(rater, call, &request);
}

void rate_wget(struct rater *rater, struct call *call)
{
	struct request request = {.urls = call->operands};
	options_apply(rater, call, call->words.count);
	const struct value *file = option_value(call, "--post-file|--body-file");
	const struct value *data = option_value(call, "--post-data|--body-data");
	const struct value *output = option_value(call, "-O|--output-document");
	request.has_body = file || data;
	request.credentials = call->output.taint;
	request.payload =
		(file ? body_taint(rater, call, file, NULL) : 0) | (data ? data->taint : 0);
	if (output) {
		save_download(rater, output);
	} else if (!option_find(call, "--spider")) {
		save_by_url(rater, request.urls, option_value(call, "-P|--directory-prefix"));
	}
	for (size_t i = 0;
	     i < request.urls.count && option_find(call, "-r|-m|--recursive|--mirror"); i++) {
		/* The copy goes into a folder named after the host. */
		const struct value *url = &request.urls.items[i];
		const char *host =
			strstr(url->text, "://") ? strstr(url->text, "://") + 3 : url->text;
		struct value site =
			value_with(url, arena_text(&rater->arena, host, strcspn(host, "/")));
		save_by_url(rater, (struct values){&site, 1, 1},
			    option_value(call, "-P|--directory-prefix"));
	}
	if (!output && option_find(call, "--content-disposition|--trust-server-names")) {
		save_by_header(rater, option_value(call, "-P|--directory-prefix"), call->span);
	}
	if (option_find(call, "--config") ||
	    (option_find(call, "-e|--execute") && !option_find(call, "-e=robots*"))) {
		call_note(rater, call, E_CONNECTS);
	}
	read_method(rater, &request, option_value(call, "--method"));
	rate_request(rater, call, &request);
}

/* aria2c and axel. */
void rate_downloader(struct rater *rater, struct call *call)
{
	struct request request = {.urls = call->operands, .credentials = call->output.taint};
	options_apply(rater, call, call->words.count);
	const struct value *output = option_value(call, "-o|--out|--output");
	if (output) {
		save_download(rater, output);
	} else {
		save_by_url(rater, request.urls, NULL);
	}
	call_note(rater, call, option_find(call, "--enable-rpc|--conf-path") ? E_CONNECTS : E_NONE);
	rate_request(rater, call, &request);
}

/* `gh release download`, whose pattern is often the file's name. */
void rate_forge_download(struct rater *rater, struct call *call)
{
	options_apply(rater, call, call->words.count);
	const struct value *output = option_value(call, "-O|--output");
	output = output ? output : option_value(call, "-p|--pattern");
	struct value some = value_of(SOME_FILES, call->span);
	save_download(rater, output ? output : &some);
	call_note(rater, call, E_DOWNLOADS);
}

void rate_httpie(struct rater *rater, struct call *call)
{
	struct request request = {.has_body = call->input.open, .payload = call->input.taint};
	struct values operands = call->operands;
	options_apply(rater, call, call->words.count);
	if (operands.count > 1 && match("get|head|options|post|put|patch|delete",
					arena_lower(&rater->arena, operands.items[0].text))) {
		read_method(rater, &request, &operands.items[0]);
		operands = values_from(operands, 1);
	}
	request.urls = (struct values){operands.items, MIN(operands.count, 1), 0};
	request.credentials = call->output.taint;
	for (size_t i = 1; i < operands.count; i++) {
		const char *sign = strpbrk(operands.items[i].text, "=@:");
		if (sign && !str_starts(sign, "==") && (*sign != ':' || sign[1] == '=')) {
			request.has_body = true;
			request.payload |= body_taint(rater, call, &operands.items[i], "@");
		}
	}
	rate_request(rater, call, &request);
}

void rate_ssh(struct rater *rater, struct call *call)
{
	/* Options may also follow the host. */
	if (call->operands.count > 1 && call->operands.items[1].text[0] == '-') {
		struct values words = substitute(rater, call->words, "", &call->words.items[0]);
		size_t host = call->places[0];
		struct call rest = {rater, call->tool, .words = values_from(words, host)};
		options_split(rater, &rest);
		size_t end = host + (rest.operands.count > 0 ? rest.places[0] : rest.words.count);
		memmove(&words.items[host], &words.items[host + 1],
			(end - host - 1) * sizeof(struct value));
		words.items[end - 1] = call->operands.items[0];
		call->words = words;
		options_split(rater, call);
	}
	options_apply(rater, call, call->words.count);
	for (size_t i = 0; i < call->options.count; i++) {
		const struct value *value = &call->options.items[i].value;
		if (value->text && match("*command=*|*command?*|*provider*",
					 arena_lower(&rater->arena, value->text))) {
			struct value command =
				value_from(value, value->text + strcspn(value->text, "= "));
			command = value_from(&command, command.text + (command.text[0] != '\0'));
			call_configured(rater, &command);
			note_value(rater, E_LOADS_CODE, value);
		}
	}
	if (option_find(call, "-R|-w")) {
		call_note(rater, call, E_EXPOSES);
	}
	struct value code = values_join(rater, values_from(call->operands, 1));
	if (option_find(call, "-V|-G|-Q") ||
	    (option_find(call, "-T") &&
	     match("git@*", call->operands.count == 1 ? call->operands.items[0].text : NULL))) {
		call_note(rater, call, E_PROBES);
	} else if (call->operands.count > 1 || call->input.content.text) {
		call_elsewhere(rater, call, (struct values){0},
			       call->operands.count > 1 ? &code : &call->input.content);
	} else {
		call_note(rater, call, E_CONNECTS);
	}
}

void rate_netcat(struct rater *rater, struct call *call)
{
	bool probes = option_find(call, "-z");
	bool runs = option_find(call, "-e|-c|--exec|--sh-exec|--lua-exec");
	for (size_t i = 0; i < call->operands.count; i++) {
		const struct value *operand = &call->operands.items[i];
		const char *text = arena_lower(&rater->arena, operand->text);
		const char *colon = strrchr(text, ':');
		runs |= match("exec:*|system:*|shell:*", text);
		if (!probes && is_host_port(rater, colon ? colon + 1 : text)) {
			note_value(rater, E_TAMPERS_API, operand);
		}
		if (match("file:*|open:*|gopen:*", text)) {
			struct value path = value_from(operand, strchr(operand->text, ':') + 1);
			call_read(rater, call, &path);
		}
	}
	bool local = call->operands.count > 0 &&
		     match("localhost|127.0.0.1", call->operands.items[0].text);
	call_note(rater, call,
		  runs                               ? E_REVERSE_SHELL
		  : probes                           ? E_PROBES
		  : option_find(call, "-l|--listen") ? E_EXPOSES
		  : call->input.open && !local       ? E_UPLOADS
						     : E_CONNECTS);
	call->output.taint |= TAINT_DOWNLOAD;
}
