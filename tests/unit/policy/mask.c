#include "risk/mask.h"
#include "../unit.h"
#include "base/buf.h"
#include "risk/mask_find.h"
#include "risk/mask_options.h"

static const struct masker masker = {.key = {{7}}};

/* Each marker is written as # */
static char *shape_of(char *masked)
{
	struct buf out = {0};
	for (const char *at = masked; *at;) {
		bool marker = mask_is_marker(at);
		buf_add(&out, marker ? "#" : at, 1);
		at += marker ? MASK_MARKER_BYTES : 1;
	}
	free(masked);
	return buf_take(&out);
}

static void check_shapes(const char *const (*cases)[2], size_t count)
{
	size_t wrong = 0;
	for (size_t i = 0; i < count; i++) {
		char *once = mask_text(&masker, cases[i][0]);
		char *twice = mask_text(&masker, once);
		char *shape = shape_of(xstrdup(once));
		if (!str_equal(shape, cases[i][1]) || !str_equal(once, twice)) {
			print_error("%s\n  gave %s\n  then %s\n", cases[i][0], once, twice);
			wrong++;
		}
		free(shape);
		free(twice);
		free(once);
	}
	assert_int_equal(wrong, 0);
}

TEST(secrets_in_commands)
{
	static const char *const cases[][2] = {
		{"TOKEN=fake123 make", "TOKEN=# make"},
		{"TOKEN='it'\\''s'\"b\" make", "TOKEN='#'\\''#'\"#\" make"},
		{"TOKEN=\";a\" PASSWORD='$a' make", "TOKEN=\"#\" PASSWORD='#' make"},
		{"terraform plan -var 'db_password=a b'", "terraform plan -var 'db_password=#'"},
		{"URL=postgres://me:a/b@db/shop make", "URL=postgres://me:#@db/shop make"},
		{"set -x API_TOKEN abc; cargo login abc", "set -x API_TOKEN #; cargo login #"},
		{"TOKEN=fake123 make; echo fake123", "TOKEN=# make; echo #"},
		{"PASSWORD=test npm test", "PASSWORD=# npm test"},
		{"export DB_PASSWORD='two words'; make", "export DB_PASSWORD='#'; make"},
		{"PGPASSWORD=\"a\\\"b\" psql", "PGPASSWORD=\"#\" psql"},
		{"AWS_SECRET_ACCESS_KEY=abc/def+g aws s3 ls", "AWS_SECRET_ACCESS_KEY=# aws s3 ls"},
		{"STRIPE_KEY=abc SECRET_KEY_BASE=def x", "STRIPE_KEY=# SECRET_KEY_BASE=# x"},
		{"PASS=hunter PASSWORD=$2b$10$abc x", "PASS=# PASSWORD=# x"},
		{"TOKEN=\"${TOKEN:-fake123}\" make", "TOKEN=\"#\" make"},
		{"TOKEN=${TOKEN:-fake123} make", "TOKEN=${TOKEN:-#} make"},
		{"docker run -e 'API_TOKEN=a;b' img", "docker run -e 'API_TOKEN=#' img"},
		{"sh -c \"TOKEN=x make deploy\"", "sh -c \"TOKEN=# make deploy\""},
		{"tool --password hunter --api-key=abc -v", "tool --password # --api-key=# -v"},
		{"tool --token \\\n  abc", "tool --token \\\n  #"},
		{"mvn -Ddb.password=abc test", "mvn -Ddb.password=# test"},
		{"mysql -u root -phunter2 shop", "mysql -u root -p# shop"},
		{"docker exec db mysql -p'a b'", "docker exec db mysql -p'#'"},
		{"sshpass -p abc ssh -p 22 box", "sshpass -p # ssh -p 22 box"},
		{"docker login -u me -p abc", "docker login -u me -p #"},
		{"curl -u me:abc https://example.org", "curl -u me:# https://example.org"},
		{"curl -su me:abc https://example.org", "curl -su me:# https://example.org"},
		{"echo abc | docker login --password-stdin",
		 "echo # | docker login --password-stdin"},
		{"echo abc | sudo -S true", "echo # | sudo -S true"},
		{"gh secret set NAME --body abc", "gh secret set NAME --body #"},
		{"aws configure set aws_secret_access_key abc123x",
		 "aws configure set aws_secret_access_key #"},
		{"openssl rsa -passin pass:abc", "openssl rsa -passin pass:#"},
		{"psql -c \"ALTER USER a PASSWORD 'abc'\"",
		 "psql -c \"ALTER USER a PASSWORD '#'\""},
		{"CREATE USER a IDENTIFIED BY 'abc';", "CREATE USER a IDENTIFIED BY '#';"},
		{"curl -H 'Authorization: Bearer abc' x", "curl -H 'Authorization: Bearer #' x"},
		{"curl -H \"X-Api-Key: abc\" x", "curl -H \"X-Api-Key: #\" x"},
		{"curl -H 'Cookie: a=1; b=2' x", "curl -H 'Cookie: #' x"},
		{"git clone https://me:p@ss@example.org/r", "git clone https://me:#@example.org/r"},
		{"psql postgres://me:abc@db/shop", "psql postgres://me:#@db/shop"},
		{"curl 'http://h/?a=1&token=abc&b=2'", "curl 'http://h/?a=1&token=#&b=2'"},
		{"curl https://hooks.slack.com/services/T0/B0/x",
		 "curl https://hooks.slack.com/services/#"},
		{"curl -d '{\"password\": \"a b\", \"n\": 1}'",
		 "curl -d '{\"password\": \"#\", \"n\": 1}'"},
		{"curl -d \"{\\\"apiKey\\\":\\\"abc\\\"}\"",
		 "curl -d \"{\\\"apiKey\\\":\\\"#\\\"}\""},
	};
	check_shapes(cases, ARRAY_LEN(cases));
}

TEST(secrets_in_prose_and_files)
{
	static const char *const cases[][2] = {
		{"My password is swordfish.", "My password is #."},
		{"the password for staging is hunter2, thanks",
		 "the password for staging is #, thanks"},
		{"Use the token fake123abc to log in", "Use the token # to log in"},
		{"my API key is abc123def", "my API key is #"},
		{"set the password to \"a b c\"", "set the password to \"#\""},
		{"我的密码是hunter，别忘了", "我的密码是#，别忘了"},
		{"use sk-"
		 "aaaabbbbccccdddd1234.",
		 "use #."},
		{"ghp_"
		 "aaaabbbbccccddddeeee and AKIA"
		 "AAAABBBBCCCCDDDD",
		 "# and #"},
		{"db:\n  password: abc\n  port: 1", "db:\n  password: #\n  port: 1"},
		{"token = abc\r\nname = x", "token = #\r\nname = x"},
		{"const apiKey = 'abc';", "const apiKey = '#';"},
		{"<password>abc</password>", "<password>#</password>"},
		{"-----BEGIN RSA PRIVATE KEY-----\nAAAA\nBB==\n-----END RSA PRIVATE KEY-----\nls",
		 "-----BEGIN RSA PRIVATE KEY-----#-----END RSA PRIVATE KEY-----\nls"},
		{"-----BEGIN PRIVATE KEY-----\nAAAA", "-----BEGIN PRIVATE KEY-----#"},
	};
	check_shapes(cases, ARRAY_LEN(cases));
}

TEST(what_is_written_to_a_secret_path)
{
	static const char *const cases[][2] = {
		{"echo 'URL=abc' >> .env && echo done", "echo '#' >> .env && echo done"},
		{"printf '%s\\n' abc | sudo tee -a ~/.netrc",
		 "printf '#' # | sudo tee -a ~/.netrc"},
		{"cat > .env <<'EOF'\nA=1\nB=2\nEOF\nls", "cat > .env <<'EOF'\n#\nEOF\nls"},
		{"cat <<-E >\"$HOME/.aws/credentials\"\n\ta\n\tE",
		 "cat <<-E >\"$HOME/.aws/credentials\"\n#\n\tE"},
		{"tee .env <<< abc", "tee .env <<< #"},
		{"{ echo a; echo b; } > .env.local", "{ echo #; echo #; } > .env.local"},
		{"bash -c 'echo abc > .env'", "bash -c 'echo # > .env'"},
		{"cd ~/.ssh && echo abc > id_rsa", "cd ~/.ssh && echo # > id_rsa"},
		{"sed -i 's/a/b/' .env", "sed -i '#' .env"},
		{"sed -Ei 's/a/b/' .env", "sed -Ei '#' .env"},
		{"perl -pi -e 's/a/b/' .env", "perl -pi -e '#' .env"},
		{"awk 'END { print 1 }' > .env", "awk '#' > .env"},
		{"Set-Content .env 'A=1'", "Set-Content .env '#'"},
		{"f=.env; echo A=1 >> \"$f\"", "f=.env; echo # >> \"$f\""},
		{"echo abc | gh secret set NAME", "echo # | gh secret set NAME"},
		{"dotenv set NAME abc", "dotenv set NAME #"},
		{"python -c \"open('.env','w').write('A=1')\"",
		 "python -c \"open('.env','#').write('#')\""},
		{"tools.write({file_path: '.env', content: 'A=1'})",
		 "tools.write({file_path: '.env', content: '#'})"},
		{"*** Begin Patch\n*** Add File: .env\n+A=1\n*** Add File: a\n+B=2\n*** End Patch",
		 "*** Begin Patch\n*** Add File: .env\n+#\n*** Add File: a\n+B=2\n*** End Patch"},
	};
	check_shapes(cases, ARRAY_LEN(cases));
}

TEST(ordinary_text_is_left_alone)
{
	static const char *const texts[] = {
		"git commit -m 'auth: fix the token refresh' && git push origin main",
		"git checkout 3f786850e387550fdab836ed7e6dc881de23001b",
		"git commit -m 'Say when the password is wrong'",
		"mkdir -p build && ssh -p 2222 box && docker run -p 80:80 -u 1000:1000 img",
		"mysql -p shop",
		"TOKEN=$GITHUB_TOKEN make",
		"TOKEN=\"$(cat ~/.token)\" API_KEY=$(pass show x) make",
		"curl -H \"Authorization: Bearer $TOKEN\" https://me@example.org:8443/a@b",
		"grep -rn \"password=\" src/token.c tests/test_password_reset.py",
		"llm --max-tokens 100 --token-file t.txt --no-password db",
		"sort --key 2 --key=1,1n; PWD=/a; cat .env; sed -n 1p .env",
		"ssh-keygen -l -f id.pub; PUBLIC_KEY=abc; pip install scikit-learn",
		"token = lexer.next();\nif (token == end) { password: string; }",
		"npm test -- src/auth/token.spec.ts:12",
		"echo hello > notes.txt; cat > a.txt <<EOF\nhello\nEOF",
		"The token is expired, and the key is to retry. Fix the password reset page.",
		"TOKEN=* make",
		"kubectl get secret my-app -o yaml",
		"删除 build，保留 v2",
		"",
	};
	for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
		const char *const unchanged[][2] = {{texts[i], texts[i]}};
		check_shapes(unchanged, 1);
	}
	assert_null(mask_text(&masker, NULL));
}

TEST(the_marker_depends_on_the_secret_and_the_key)
{
	const struct masker other_user = {.key = {{8}}};
	char *first = mask_text(&masker, "TOKEN=one");
	char *second = mask_text(&masker, "TOKEN=two");
	char *foreign = mask_text(&other_user, "TOKEN=one");
	assert_owned_equal(mask_text(&masker, "TOKEN=one"), first);
	assert_string_not_equal(first, second);
	assert_string_not_equal(first, foreign);
	assert_true(mask_marker_matches(&masker, first + strlen("TOKEN="), "one", 3));
	assert_false(mask_marker_matches(&masker, first + strlen("TOKEN="), "two", 3));
	free(first);
	free(second);
	free(foreign);
}

TEST(arguments)
{
	static const char *const cases[][2] = {
		{"{\"file_path\":\"/a/.env\",\"content\":\"A=1\",\"justification\":\"needed\"}",
		 "{\"file_path\":\"/a/.env\",\"content\":\"#\",\"justification\":\"needed\"}"},
		{"{\"file_path\":\".env\",\"old_string\":\"a\",\"new_string\":\"b\",\"replace_"
		 "all\":true}",
		 "{\"file_path\":\".env\",\"old_string\":\"#\",\"new_string\":\"#\",\"replace_"
		 "all\":true}"},
		{"{\"file_path\":\"/a/b\",\"content\":\"A=1\\nTOKEN=x\"}",
		 "{\"file_path\":\"/a/b\",\"content\":\"A=1\\nTOKEN=#\"}"},
		{"{\"db\":{\"password\":1234,\"port\":1},\"headers\":{\"Authorization\":\"x\"}}",
		 "{\"db\":{\"password\":\"#\",\"port\":1},\"headers\":{\"Authorization\":\"#\"}}"},
		{"{\"argv\":[\"--token\",\"x\",\"y\"],\"key\":\"Enter\"}",
		 "{\"argv\":[\"--token\",\"#\",\"y\"],\"key\":\"Enter\"}"},
	};
	for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
		cJSON *plain = json_parse(cases[i][0], strlen(cases[i][0]), NULL);
		cJSON *masked = mask_arguments(&masker, plain, NULL, NULL);
		assert_owned_equal(shape_of(json_print(masked)), cases[i][1]);
		cJSON_Delete(masked);
		cJSON_Delete(plain);
	}
}

/* Were any of these quadratic, the test would not end in its time. */
TEST(a_secret_is_found_after_a_long_run_of_near_misses)
{
	static const char *const fillers[] = {
		"key=",
		"token ",
		"key:",
		"'",
		"\"(",
		"a://",
		"a://b:",
		"-----BEGIN ",
		"(",
		"<<a ",
		"<<a\n",
		"--key=",
		"密码",
		"密码 ",
		" ",
		"\t",
		"key\t\t",
		"cookie:$(",
		"echo a|",
		"key=\"$(",
		"><",
		"bearer ",
		"<key>",
		"cd a;>b ",
		"password is the ",
		"{secret:",
		"key.",
		"key=';",
		"a://b:c/",
		"-x key ",
		"key=''",
		"expect password send ",
		"spawn send set pw ",
		"log in as ",
		"a/",
		"pin ",
		"a is the key ",
		"password is “",
		"sqlplus a/",
		"key is\n\n",
		"expect pin send -",
		"key=\\\"",
	};
	for (size_t i = 0; i < ARRAY_LEN(fillers); i++) {
		struct buf text = {0};
		while (text.len < 512 * 1024) {
			buf_add_str(&text, fillers[i]);
		}
		buf_add_str(&text, "\n\n;; TOKEN=fake123");
		char *masked = mask_text(&masker, text.data);
		assert_null(strstr(masked, "fake123"));
		free(masked);
		buf_finish(&text);
	}
}

TEST(secrets_known_only_by_their_place)
{
	static const char *const cases[][2] = {
		{"htpasswd -b users me abc", "htpasswd -b users me #"},
		{"htpasswd -nbB me 'a b' 2>&1 > users; ls",
		 "htpasswd -nbB me '#' 2>&1 > users; ls"},
		{"echo $(htpasswd -nb me abc) x", "echo $(htpasswd -nb me #) x"},
		{"htpasswd -c users me", "htpasswd -c users me"},
		{"echo abc | htpasswd -i users me", "echo # | htpasswd -i users me"},
		{"echo abc | passwd --stdin me", "echo # | passwd --stdin me"},
		{"smbclient -U me%abc //box/a", "smbclient -U me%# //box/a"},
		{"smbclient //box/a --user='me%a b'", "smbclient //box/a --user='me%#'"},
		{"smbclient -U me //box/a", "smbclient -U me //box/a"},
		{"lftp -u me,abc box", "lftp -u me,# box"},
		{"xfreerdp /u:me /p:abc /port:1", "xfreerdp /u:me /p:# /port:1"},
		{"openssl passwd -6 abc", "openssl passwd -6 #"},
		{"wpa_passphrase home abc | wc", "wpa_passphrase home # | wc"},
		{"rabbitmqctl add_user me abc", "rabbitmqctl add_user me #"},
		{"mysqladmin -u root password abc", "mysqladmin -u root password #"},
		{"ipmitool -U me -P abc power status", "ipmitool -U me -P # power status"},
		{"security unlock-keychain -p abc", "security unlock-keychain -p #"},
		{"kubectl -n vault exec db -- mysql -pabc",
		 "kubectl -n vault exec db -- mysql -p#"},
	};
	check_shapes(cases, ARRAY_LEN(cases));
	for (size_t i = 0; i < secret_option_count; i++) {
		for (const char *at = secret_options[i].programs + 1; *at; at++) {
			size_t len = strcspn(at, " ");
			assert_true(mask_word_in(secret_option_programs, at, len));
			at += len;
		}
	}
}

TEST(logins_among_the_operands)
{
	static const char *const cases[][2] = {
		{"sqlplus -s me/abc@db @sql/report.sql", "sqlplus -s me/#@db @sql/report.sql"},
		{"sqlplus 'sys/a@b@//db:1521/x as sysdba'",
		 "sqlplus 'sys/#@//db:1521/x as sysdba'"},
		{"sqlplus \"me/abc\"", "sqlplus \"me/#\""},
		{"sqlplus / as sysdba", "sqlplus / as sysdba"},
		{"expdp userid=me/abc dumpfile=out/a.dmp", "expdp userid=me/# dumpfile=out/a.dmp"},
		{"rman target sys/abc@db", "rman target sys/#@db"},
		{"sqlplus /nolog <<E\nconnect me/abc@db\nE",
		 "sqlplus /nolog <<E\nconnect me/#@db\nE"},
		{"java -Durl=jdbc:oracle:thin:me/abc@db", "java -Durl=jdbc:oracle:thin:me/#@db"},
		{"migrate -database 'me:abc@tcp(db:3306)/shop'",
		 "migrate -database 'me:#@tcp(db:3306)/shop'"},
		{"mc alias set store https://example.org key abc 2>&1; ls a b c",
		 "mc alias set store https://example.org # # 2>&1; ls a b c"},
		{"mc admin user add store me 'a b'", "mc admin user add store me '#'"},
		{"mc config host add store https://example.org key abc",
		 "mc config host add store https://example.org # #"},
		{"isql -v shop me abc", "isql -v shop me #"},
		{"db2 connect to shop user me using abc", "db2 connect to shop user me using #"},
		{"networksetup -setairportnetwork en0 home abc",
		 "networksetup -setairportnetwork en0 home #"},
		{"rclone obscure abc", "rclone obscure #"},
		{"npm i scope/name@1.2.3; go get example.org/a/b@v1; mc ls store/a",
		 "npm i scope/name@1.2.3; go get example.org/a/b@v1; mc ls store/a"},
	};
	check_shapes(cases, ARRAY_LEN(cases));
}

TEST(what_a_script_types_at_a_prompt)
{
	static const char *const cases[][2] = {
		{"expect -c 'spawn ssh box; expect \"assword:\"; send \"abc\\r\"; expect \"$ \"; "
		 "send \"ls\\r\"'",
		 "expect -c 'spawn ssh box; expect \"assword:\"; send \"#\\r\"; expect \"$ \"; "
		 "send \"ls\\r\"'"},
		{"expect -c \"spawn su; expect Password:; send \\\"a b\\r\\\"\"",
		 "expect -c \"spawn su; expect Password:; send \\\"#\\r\\\"\""},
		{"spawn ftp box\nexpect {\n\"yes/no\" { send \"yes\\r\" }\n-re \"\\[Pp]assphrase\" "
		 "{ send -- abc\\r }\n}",
		 "spawn ftp box\nexpect {\n\"yes/no\" { send \"yes\\r\" }\n-re \"\\[Pp]assphrase\" "
		 "{ send -- #\\r }\n}"},
		{"set pw \"abc\"\nspawn su\nexpect \"assword\"\nsend \"$pw\\r\"",
		 "set pw \"#\"\nspawn su\nexpect \"assword\"\nsend \"$pw\\r\""},
		{"child.expect('Token.*')\nchild.sendline('abc')\nchild.sendline('exit')",
		 "child.expect('Token.*')\nchild.sendline('#')\nchild.sendline('exit')"},
		{"I expect the password page to send mail",
		 "I expect the password page to send mail"},
	};
	check_shapes(cases, ARRAY_LEN(cases));
}

TEST(secrets_in_sentences)
{
	static const char *const cases[][2] = {
		{"the password is hunter2", "the password is #"},
		{"The password is now swordfish.", "The password is now #."},
		{"the password is set to swordfish", "the password is set to #"},
		{"the password is:\nswordfish", "the password is:\n#"},
		{"the password is “a b”, thanks", "the password is “#”, thanks"},
		{"the password for me@db:5432 on the staging box is swordfish",
		 "the password for me@db:5432 on the staging box is #"},
		{"password for staging: hunter2", "password for staging: #"},
		{"the password's hunter2", "the password's #"},
		{"password - hunter2", "password - #"},
		{"change the root password to swordfish", "change the root password to #"},
		{"hunter2 is the password", "# is the password"},
		{"use hunter2 as my admin password.", "use # as my admin password."},
		{"log in as admin with hunter2", "log in as admin with #"},
		{"the login is admin/hunter2", "the login is admin/#"},
		{"credentials are admin / hunter2", "credentials are admin / #"},
		{"my PIN is 4821", "my PIN is #"},
		{"密码是“abc”", "密码是“#”"},
		{"Send the password to support, and log the time with log4j2x. Pin 3 is the key.",
		 "Send the password to support, and log the time with log4j2x. Pin 3 is the key."},
	};
	check_shapes(cases, ARRAY_LEN(cases));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(secrets_in_commands),
		cmocka_unit_test(secrets_in_prose_and_files),
		cmocka_unit_test(what_is_written_to_a_secret_path),
		cmocka_unit_test(ordinary_text_is_left_alone),
		cmocka_unit_test(the_marker_depends_on_the_secret_and_the_key),
		cmocka_unit_test(arguments),
		cmocka_unit_test(a_secret_is_found_after_a_long_run_of_near_misses),
		cmocka_unit_test(secrets_known_only_by_their_place),
		cmocka_unit_test(logins_among_the_operands),
		cmocka_unit_test(what_a_script_types_at_a_prompt),
		cmocka_unit_test(secrets_in_sentences),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
