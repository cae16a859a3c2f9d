/* What the modules, functions and methods of Python and JavaScript can do, as data. */
#include "risk/inline/code.h"

/* A list ends with `{0}`, and its first match decides. */
struct power_row {
	const char *names;
	enum power power;
};

// clang-format off
static const struct power_row python_functions[] = {
	{"open|io.open|codecs.open|gzip.open|bz2.open|lzma.open|tarfile.open|wave.open|"
	 "zipfile.ZipFile|PIL.Image.open|h5py.File", POWER_OPENS},
	{"io.open_code|toml.load", POWER_READS},
	{"os.makedirs|os.mkdir", POWER_MAKES_FOLDER},
	{"shutil.copy|shutil.copy2|shutil.copyfile|shutil.copytree", POWER_COPIES},
	{"os.remove|os.unlink|os.rmdir|os.removedirs|os.truncate|shutil.rmtree|send2trash*",
	 POWER_DELETES},
	{"os.rename*|os.replace|os.*chmod|os.*chown|os.symlink|os.link|shutil.move|shutil.chown",
	 POWER_CHANGES},
	{"os.system|os.popen|os.exec*|os.*spawn*|os.fork*|os.startfile|asyncio.create_subprocess*",
	 POWER_SPAWNS},
	{"os.kill|os.killpg", POWER_KILLS},
	{"os.environ*|os.getenv*", POWER_ENVIRONMENT},
	{"keyring.get_*|dotenv.dotenv_values|dotenv.get_key|netrc.netrc|browser_cookie3.*",
	 POWER_REVEALS},
	{"eval|exec|execfile|pickle.load*|marshal.load*|runpy.*", POWER_EVALUATES},
	{"base64.*decode*|zlib.decompress|bytes.fromhex|codecs.decode", POWER_DECODES},
	{"requests.get|requests.head|httpx.get|httpx.head|urllib.request.urlopen", POWER_FETCHES},
	{"requests.post|requests.put|requests.patch|requests.delete|httpx.post|httpx.put|"
	 "httpx.patch|httpx.delete|smtplib.SMTP*", POWER_SENDS},
	{"asyncio*.open_*|asyncio*.start_*|tqdm.contrib*", POWER_CONNECTS},
	{"sqlite3.connect", POWER_SQLITE},
	{"*path.expandvars|getattr|setattr|delattr|globals|locals|breakpoint|sys.modules*|"
	 "sys.meta_path*|contextlib.chdir|operator.attrgetter|operator.methodcaller|"
	 "inspect.getmembers*|inspect.getattr*|inspect.*frame*|inspect.stack|yaml.*unsafe*|"
	 "yaml.Loader|yaml.Unsafe*|argparse.FileType|io.FileIO|types.FunctionType|types.CodeType|"
	 "logging.*Handler|logging.handlers*|logging.config*|timeit.*|site.add*|torch.hub*|"
	 "torch.distributed*|torch.utils.cpp*|numpy.memmap|numpy.ctypeslib*|gzip.GzipFile|"
	 "bz2.BZ2File|lzma.LZMAFile|tarfile.TarFile|zipfile.PyZipFile|gc.get_objects|gc.get_ref*|"
	 "inspect.getmodule|site.exec*|yaml.CLoader|unittest.mock.patch*|unittest.*Loader*|"
	 "tracemalloc.take*|tomlkit.toml_file*|markdown.markdownFromFile|pydantic.ImportString|"
	 "pandas.HDFStore|pandas.ExcelWriter|pyarrow.fs*|pyarrow.flight*|tensorflow.io.gfile*|"
	 "torch.package*|sympy*.sympify|sympy*.parse_expr", POWER_UNCLEAR},
	{"tempfile.tempdir|numpy.f2py*|numpy.distutils*|PIL.ImageGrab*|cv2.Video*|torch.jit.load|"
	 "torch.ops*|pandas.eval|seaborn.load_dataset|networkx.*pickle|polars.read_database*",
	 POWER_UNCLEAR},
	{"os.path|os.path.*|os.get*|os.listdir|os.scandir|os.walk|os.*stat*|os.access|os.readlink|"
	 "os.cpu_count|os.sched_get*|os.uname*|os.name|os.*sep|os.urandom|os.fs*code|os.fspath|"
	 "os.isatty|os.strerror|os.sysconf|os.times|os.?_OK|os.devnull|shutil.which|"
	 "shutil.disk_usage|shutil.get_*|urllib.parse*|urllib.error*|http.HTTPStatus*|"
	 "importlib.metadata*|importlib.util.find_spec|socket.gethostname|socket.inet_*|"
	 "ssl.OPENSSL_*|ssl.get_default_*|sqlite3.Row|sqlite3.*Error|signal.SIG*|signal.Signals*|"
	 "multiprocessing.cpu_count|getpass.getuser|pickle.dumps|ctypes.sizeof|ctypes.c_*|"
	 "ctypes.util.find_library|resource.get*|resource.R*|psutil.cpu_*|psutil.*_memory|"
	 "psutil.disk_*|subprocess.PIPE|pwd.getpw*|grp.getgr*|py_compile.compile|"
	 "distutils.sysconfig*|pkgutil.iter_modules|tkinter.T*Version", POWER_NONE},
	{0},
};

static const struct power_row python_modules[] = {
	{"__future__|abc|argparse|array|ast|asyncio|base64|binascii|bisect|calendar|cmath|codecs|"
	 "collections|colorsys|contextlib|copy|csv|dataclasses|datetime|decimal|difflib|dis|email|"
	 "enum|errno|fnmatch|fractions|functools|gc|glob|graphlib|gzip|bz2|lzma|hashlib|heapq|hmac|"
	 "html|inspect|io|ipaddress|itertools|json|keyword|locale|math|mimetypes|numbers|operator|"
	 "pathlib|platform|plistlib|pprint|queue|random|re|regex|reprlib|secrets|shlex|site|stat|"
	 "statistics|string|struct|sys|sysconfig|tempfile|textwrap|threading|time|token|unittest|"
	 "toml|tomli|tomli_w|tomlkit|tomllib|traceback|tracemalloc|types|typing|unicodedata|uuid|"
	 "warnings|weakref|yaml|zlib|zoneinfo|concurrent|packaging|dateutil|pytz|tabulate|tqdm|"
	 "wcwidth|json5|orjson|jsonschema|pydantic|bs4|markdown|chardet|certifi", POWER_NONE},
	{"configparser|tokenize|filecmp|linecache|logging|pstats|tarfile|wave|xml|zipfile|numpy|"
	 "pandas|polars|scipy|sympy|sklearn|statsmodels|matplotlib|seaborn|PIL|cv2|torch|jax|"
	 "tensorflow|pyarrow|openpyxl|lxml|networkx|h5py|pypdf|PyPDF2|fitz|docx|ruamel|nbformat",
	 POWER_LIBRARY},
	{"subprocess|pty|commands|pexpect|sh|plumbum|invoke", POWER_SPAWNS},
	{"socket|socketserver|ssl|http|urllib*|xmlrpc|ftplib|smtplib|imaplib|poplib|telnetlib|"
	 "requests|httpx|aiohttp|websocket*|grpc|paramiko|fabric|boto*|google|azure|kubernetes|"
	 "docker|redis|psycopg*|asyncpg|pymysql|MySQLdb|mysql|pymongo|sqlalchemy|pyodbc|"
	 "elasticsearch|kafka|pika|stripe|twilio|slack_sdk|github|openai|anthropic|hvac|supabase|"
	 "firebase_admin|huggingface_hub|snowflake|pycurl|playwright|selenium", POWER_CONNECTS},
	{"os|posix|nt|shutil|builtins|importlib|imp|pkgutil|zipimport|ctypes|cffi|mmap|fcntl|"
	 "termios|signal|resource|multiprocessing|pickle|marshal|shelve|dbm|dill|joblib|sqlite3|"
	 "duckdb|fileinput|mailbox|code|codeop|pdb|bdb|cProfile|profile|trace|doctest|pydoc|timeit|"
	 "runpy|venv|ensurepip|pip|setuptools|distutils|compileall|py_compile|zipapp|webbrowser|"
	 "tkinter|getpass|pwd|grp|spwd|syslog|winreg|psutil|git|keyring|netrc|dotenv|pyautogui|"
	 "pynput|pyperclip|mss|IPython|_*|posixpath|ntpath|readline|pipes|uu|aifc|sunau|nntplib|"
	 "smtpd|asyncore|asynchat|wsgiref|cgi|cgitb|lib2to3|idlelib|tty|*pickle|cPickle|fsspec|"
	 "s3fs|gcsfs|wget", POWER_UNCLEAR},
	{0},
};

static const char python_builtins[] =
	"abs|all|any|ascii|bin|bool|bytearray|bytes|callable|chr|classmethod|compile|complex|help|"
	"dict|dir|divmod|enumerate|exit|filter|float|format|frozenset|hasattr|hash|hex|id|input|"
	"int|isinstance|issubclass|iter|len|list|map|max|memoryview|min|next|object|oct|ord|pow|"
	"print|property|quit|range|repr|reversed|round|set|slice|sorted|staticmethod|str|sum|super|"
	"tuple|type|vars|zip|True|False|None|*Error|*Exception|*Warning|StopIteration|SystemExit|"
	"KeyboardInterrupt|NotImplemented|__name__|__file__|__doc__|match|case";

static const struct power_row script_functions[] = {
	{"Bun.file|fs.readFile*|fs.createReadStream|fs.readJ*|Deno.read*File*", POWER_READS},
	{"fs.writeFile*|fs.appendFile*|fs.createWriteStream|fs.writeJ*|Bun.write|Deno.write*File*",
	 POWER_WRITES},
	{"fs.mkdir*|fs.ensureDir*|Deno.mkdir*", POWER_MAKES_FOLDER},
	{"fs.copy*|fs.cp|fs.cpSync", POWER_COPIES},
	{"fs.rm*|fs.unlink*|fs.remove*|fs.empty*|fs.truncate*|Deno.remove*|Deno.truncate*",
	 POWER_DELETES},
	{"fs.rename*|fs.move*|fs.*chmod*|fs.*chown*|fs.symlink*|fs.link*|Deno.rename*|Deno.chmod*",
	 POWER_CHANGES},
	{"Bun.$*|Bun.spawn*|Deno.run|Deno.Command|bun.$*|bun.spawn*|process.execve", POWER_SPAWNS},
	{"process.kill|Deno.kill", POWER_KILLS},
	{"process.env|process.env.*|Bun.env*|Deno.env*|import.meta.env*", POWER_ENVIRONMENT},
	{"dotenv.config|dotenv.parse|keytar.get*|keytar.find*|process.report*", POWER_REVEALS},
	{"eval|Function|vm.*", POWER_EVALUATES},
	{"atob", POWER_DECODES},
	{"fetch|http.get|https.get|axios.get", POWER_FETCHES},
	{"axios.post|axios.put|axios.patch|axios.delete", POWER_SENDS},
	{"os.setPriority|crypto.setEngine|v8.write*|v8.set*|lodash.template", POWER_UNCLEAR},
	{"fs.exists*|fs.readdir*|fs.*stat*|fs.access*|fs.realpath*|fs.readlink*|fs.glob*|"
	 "fs.constants*|process.arg*|process.std*|process.version*|process.platform|process.arch|"
	 "process.exit*|process.cwd|process.*pid|process.execPath|process.execArgv|process.*Usage*|"
	 "process.uptime|process.hrtime*|process.nextTick|process.on|process.release*|"
	 "process.config*|process.features*|process.get?id|require.resolve|import.meta.url|"
	 "import.meta.dirname|import.meta.resolve|module.paths|module.builtinModules*|"
	 "Bun.version|Bun.revision|Bun.hash*|Bun.stringWidth|Bun.inspect|Bun.sleep*|Deno.version*|"
	 "Deno.build*|Deno.args|Deno.cwd|Deno.exit|net.isIP*|http.STATUS_CODES*|*.json|*.json.*",
	 POWER_NONE},
	{0},
};

static const struct power_row script_modules[] = {
	{"assert*|buffer|crypto|events|os|path|perf_hooks|punycode|querystring|readline*|stream*|"
	 "string_decoder|timers*|url|util|v8|zlib|semver|yaml|js-yaml|json5|lodash|chalk|zod|"
	 "dayjs|date-fns|uuid|glob|minimatch|marked|acorn|string-width|strip-ansi", POWER_NONE},
	{"rimraf|del|trash", POWER_DELETES},
	{"child_process|execa|shelljs|zx|cross-spawn|node-pty", POWER_SPAWNS},
	{"http|https|http2|net|tls|dgram|dns*|ws|WebSocket|XMLHttpRequest|EventSource|axios|got|"
	 "node-fetch|undici|pg|postgres|mysql*|mongodb|mongoose|redis|ioredis|knex|@prisma/*|"
	 "aws-sdk|@aws-sdk/*|@google-cloud/*|@azure/*|@octokit/*|@supabase/*|firebase*|stripe|"
	 "openai|@anthropic-ai/*|nodemailer|ssh2|playwright|puppeteer", POWER_CONNECTS},
	{"fs|process|require|import|module|global|globalThis|self|window|Reflect|Bun|bun|Deno|"
	 "Worker|WebAssembly|cluster|worker_threads|vm|repl|inspector|wasi|test|sqlite*|"
	 "better-sqlite3|dotenv*|simple-git|open|npm", POWER_UNCLEAR},
	{0},
};

static const char script_builtins[] =
	"console|JSON|Math|Object|Array|String|Number|Boolean|BigInt|Symbol|Date|RegExp|Map|Set|"
	"Weak*|Promise|Proxy|Intl|Buffer|URL|URLSearchParams|Text??coder|*Error|*Array|ArrayBuffer|"
	"DataView|Blob|Headers|Response|Abort*|performance|parseInt|parseFloat|isNaN|isFinite|"
	"??codeURI*|btoa|escape|unescape|structuredClone|setTimeout|setInterval|setImmediate|"
	"clearTimeout|clearInterval|queueMicrotask|undefined|null|true|false|NaN|Infinity|"
	"arguments|super|__dirname|__filename|string|number|boolean|any|unknown|Record";

/* Methods that mean the same on an object from anywhere. */
static const struct power_row methods[] = {
	{"unlink|unlinkSync|rmdir|rmdirSync|rmtree|rmSync", POWER_DELETES},
	{"read_text|read_bytes", POWER_READS},
	{"write_text|write_bytes|touch", POWER_WRITES},
	{"mkdir", POWER_MAKES_FOLDER},
	{"open", POWER_OPENS},
	{"chmod|lchmod|symlink_to|hardlink_to|link_to|move|move_into|copy_into", POWER_CHANGES},
	{"kill", POWER_KILLS},
	{"execSync|execFileSync|spawnSync|Popen|popen|subprocess_*", POWER_SPAWNS},
	{"get_password|get_secret*|getSecret*|get_credentials|get_frozen_credentials|SECRET_KEY|"
	 "DATABASES", POWER_REVEALS},
	{"__version__|__name__|__qualname__|__file__|__doc__|__path__|__module__|__mro__|__all__|"
	 "__class__|__init__|__annotations__|__table__|__tablename__|__members__|__fields__|"
	 "__len__|__str__|__repr__", POWER_NONE},
	{"__*|constructor|mainModule|f_globals|f_builtins|_os|_sys|truncate|extract|extractall|"
	 "*load_extension|create_*connection|create_*server|create_datagram_endpoint|sock_connect|"
	 "subprocess|shutil|builtins|require|serve_forever|convertFile|setPriority|"
	 "writeHeapSnapshot", POWER_UNCLEAR},
	{0},
};

static const char destroying_words[] =
	"delete|destroy|drop|purge|wipe|nuke|erase|flushall|flushdb|terminate|teardown|deploy|"
	"publish|prune";
/* In the data libraries, these say that a function reaches past the memory. */
static const char storing_words[] =
	"save*|*write*|dump|dumpfile|export|download|fetch|upload|pickle|sql|clipboard|gbq|rmtree|"
	"makedirs|memmap|system|url|urlopen|hub";
static const char acting_words[] =
	"create|update|upsert|insert|remove|rm|clear|clean|cleanup|reset|flush|write|save|"
	"store|put|post|patch|send|upload|download|push|pull|sync|commit|rollback|migrate|upgrade|"
	"downgrade|seed|apply|run|exec|execute|call|invoke|system|shell|spawn|eval|main|cli|start|"
	"stop|restart|kill|shutdown|close|cancel|revoke|grant|rotate|install|uninstall|connect|"
	"login|charge|refund|pay|transfer|notify|email|move|rename|copy|set|add|enable|disable|"
	"restore|archive|expire|ban|submit|trigger|approve|merge|release|provision|overwrite|"
	"recreate|rebuild|regenerate|reindex|backfill|populate|activate|deactivate|suspend|"
	"register|unregister|subscribe|unsubscribe|export|import|backup|serve|listen|mail|init|"
	"setup|bootstrap|enqueue|delay|dispatch|schedule|evict|invalidate|anonymize|mkdir|makedirs|"
	"request|fetch|query|sql|raw|pickle|clipboard|password|passwords|secret|secrets|token|"
	"credential|credentials|cookie|cookies|key|env|environ|dotenv|decrypt|settings";
// clang-format on

bool is_keyword(const struct code *code, const struct token *token)
{
	return !is_member(token) &&
	       is_word(token,
		       code->language == LANGUAGE_PYTHON
			       ? "if|elif|else|for|while|in|not|and|or|is|return|with|as|assert|"
				 "try|"
				 "except|finally|raise|lambda|def|class|pass|break|continue|del|"
				 "global|nonlocal|yield|async|await|from"
			       : "const|let|var|if|else|for|while|do|of|in|return|function|new|try|"
				 "catch|finally|throw|typeof|instanceof|switch|case|default|break|"
				 "continue|class|extends|static|async|await|yield|void|delete|as");
}

static bool find_power(const struct power_row *rows, const char *name, size_t len,
		       enum power *power)
{
	for (; rows->names; rows++) {
		if (match_bytes(rows->names, name, len)) {
			*power = rows->power;
			return true;
		}
	}
	return false;
}

enum power power_of_module(const struct code *code, const char *qualified)
{
	bool is_python = code->language == LANGUAGE_PYTHON;
	size_t len = strcspn(qualified, ".");
	enum power power = POWER_FOREIGN;
	if (match_bytes(is_python ? python_builtins : script_builtins, qualified, len)) {
		return POWER_NONE;
	}
	find_power(is_python ? python_modules : script_modules, qualified, len, &power);
	return power;
}

enum power power_of_name(struct code *code, const char *qualified)
{
	bool is_python = code->language == LANGUAGE_PYTHON;
	size_t len = strlen(qualified);
	enum power power = power_of_module(code, qualified);
	rater_spend(code->rater, 100 + 10 * len);
	if (power != POWER_FOREIGN &&
	    match("*.__version__|*.__file__|*.version|*.sqlite_version|*.VERSION", qualified)) {
		return POWER_NONE;
	}
	/* One module may lead to another, as in `glob.os`. */
	if (is_python &&
	    match("*.os|*.os.*|*.sys|*.sys.*|*.subprocess*|*.shutil*|*.builtins*", qualified)) {
		return POWER_UNCLEAR;
	}
	/* What is listed about a module holds for neither its insides nor its command line. */
	const char *inside = strstr(qualified, "._");
	if (is_python && power <= POWER_LIBRARY && !str_equal(qualified, "unittest.main") &&
	    ((inside && inside[2] != '_') || str_ends(qualified, ".main"))) {
		return POWER_UNCLEAR;
	}
	find_power(is_python ? python_functions : script_functions, qualified, len, &power);
	return power;
}

enum power power_of_method(const struct code *code, const char *name)
{
	enum power power = POWER_NONE;
	if (code->uses[POWER_LIBRARY] &&
	    match("save|savefig|savetxt|savez*|imwrite|imsave|tofile|to_csv|to_excel|to_parquet|"
		  "to_feather|to_json|to_html|to_markdown|to_latex|to_xml|to_hdf|to_pickle|"
		  "to_string|to_stata|to_orc|to_netcdf|savemat|"
		  "write_*|sink_*|basicConfig",
		  name) &&
	    !match("write_text|write_bytes", name)) {
		return POWER_LIBRARY;
	}
	find_power(methods, name, strlen(name), &power);
	return power;
}

bool sounds_like_storing(const char *name)
{
	return match_word_in(storing_words, name);
}

bool sounds_like_script(const char *module)
{
	return match_word_in(destroying_words, module) ||
	       match_word_in("reset|migrate|seed|truncate|cleanup|backfill|release|rotate|restore|"
			     "rollback",
			     module);
}

enum effect effect_of_wording(const char *name)
{
	/* Text is truncated too. */
	if (match("truncate*all|truncate*All|truncate*able*|truncate*b", name)) {
		return E_SOUNDS_DANGEROUS;
	}
	return match_word_in(destroying_words, name) ? E_SOUNDS_DANGEROUS
	       : match_word_in(acting_words, name)   ? E_INLINE_CODE
						     : E_NONE;
}
