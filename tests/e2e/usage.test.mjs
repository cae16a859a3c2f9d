// The command line itself, and the commands that need no host: config and check.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { offline, parseLines } from './harness.mjs';

function writeConfig(user, text) {
	fs.mkdirSync(path.dirname(user.configFile), { recursive: true });
	fs.writeFileSync(user.configFile, text);
}

offline('a mistake on the command line names the cure', async ({ user }) => {
	const cases = [
		[['aprove', 'x'], /did you mean approve\?/],
		[['deny', 'x'], /did you mean reject\?/],
		[['config', 'put'], /list, get, set/],
		[['approve', 'x', '--froce'], /did you mean --force\?/],
		[['approve'], /usage: dsh-console approve ID/],
		[['list', '--host'], /--host needs a value/],
		[['list', '--json=no'], /takes no value/],
		[['reject', 'x', '--reason', 'a', '--reason=b'], /given twice/],
		[['check', 'rm', '-rf', 'x'], /quote the whole argument/],
		[['check'], /--batch/],
		[['status', '--tmux', '--json'], /not both/],
		[['config', 'get', 'hold_ms'], /did you mean input\.hold_ms\?/],
		[['http://127.0.0.1:1/?token=fake123'], /--host/],
		[['\x1b[2J'], /\\x1b\[2J/],
	];
	for (const [args, message] of cases) {
		const { status, stdout, stderr } = await user.run(args);
		assert.deepEqual([status, stdout], [2, ''], args.join(' '));
		assert.match(stderr, message);
		assert.doesNotMatch(stderr, /fake123/);
	}
});

offline('what is saved but cannot work as meant gets a warning', async ({ user }) => {
	const cases = [
		[['rules', 'add', 'deny', '.env'], /write path:\.env/],
		[['rules', 'add', 'deny', 'file:notes'], /tool: and path:/],
		[['rules', 'add', 'deny', 'path:~/key?'], /only \* is a wildcard/],
		[['rules', 'add', 'deny', 'shutdown'], /^$/],
		[['config', 'set', 'hosts.default', 'a b'], /hosts\.default cannot be used/],
	];
	for (const [args, message] of cases) {
		const { status, stderr } = await user.run(args);
		assert.equal(status, 0, args.join(' '));
		assert.match(stderr, message);
	}
});

offline('a ~ that the shell left alone is the home folder', async ({ user }) => {
	const [row] = await user.json(['check', '--cwd=~/api', 'rm -r ~/api/build']);
	assert.equal(row.risk, 'medium');
});

offline("an agent's shell can read, but not decide or change", async ({ user }) => {
	const env = { DSH_SHELL: '1' };
	const lines = ['approve a', 'reject a', 'answer a b', 'watch', 'login', 'rules remove 1'];
	lines.push('config set language zh', 'config unset language', 'rules add allow ls');
	lines.push('mode --default bypass', 'preset --session a read-only', '');
	for (const line of lines) {
		const { status, stderr } = await user.run(line.split(' ').filter(Boolean), { env });
		assert.equal(status, 1, line);
		assert.match(stderr, /DSH_SHELL/, line);
	}
	assert.equal(await user.ok(['config', 'get', 'language'], { env }), 'auto\n');
	assert.deepEqual(fs.readdirSync(user.dirs.state), []);
});

offline('commands that only read create no files', async ({ user }) => {
	assert.match(await user.ok(['--version']), /^dsh-console \d+\.\d+\.\d+\n$/);
	assert.equal(await user.ok(['help', 'reject']), await user.ok(['reject', '--help']));
	assert.match(await user.ok(['config', '--help']), /config list[^]*config set/);
	assert.match(await user.ok(['config']), /^input\.hold_ms +300$/m);
	await user.ok(['check', 'ls']);
	assert.equal((await user.run(['config', 'set', 'sound.chimes', '9'])).status, 2);
	assert.deepEqual(fs.readdirSync(user.dirs.config), []);
	assert.deepEqual(fs.readdirSync(user.dirs.state), []);
});

offline('config set keeps a symlink, the rest, and every rival write', async ({ user }) => {
	const real = `${user.dir}/dotfiles.json`;
	writeConfig(user, '\ufeff{\r\n"Language": "EN"\r\n}\r\n');
	fs.renameSync(user.configFile, real);
	fs.symlinkSync(real, user.configFile);
	const names = ['a', 'b', 'c', 'd'];
	await Promise.all(names.map((name) => user.ok(['config', 'set', `hosts.named.${name}`, ':1'])));
	assert.ok(fs.lstatSync(user.configFile).isSymbolicLink());
	const saved = JSON.parse(fs.readFileSync(real, 'utf8'));
	assert.equal(saved.Language, 'EN');
	assert.deepEqual(Object.keys(saved.hosts.named).sort(), names);
	assert.equal((await user.json(['config', 'get', 'language']))[0].value, 'en');
});

offline('a bad file is named, and can be mended key by key', async ({ user }) => {
	writeConfig(user, '{"sound": {"chimes": 9, "volume": 5}, "imput": {"arm_ms": 1}}');
	const refused = await user.run(['list']);
	assert.equal(refused.status, 2);
	assert.match(refused.stderr, /config\.json: sound\.chimes must be/);
	const first = await user.run(['config', 'set', 'sound.chimes', '3']);
	assert.equal(first.status, 0);
	assert.match(first.stderr, /imput\.arm_ms/);
	await user.ok(['config', 'unset', 'imput.arm_ms']);
	assert.equal(await user.ok(['config', 'get', 'sound.volume']), '5\n');

	const broken = '{\n"language": "en",\n}';
	writeConfig(user, broken);
	const { status, stderr } = await user.run(['config', 'set', 'language', 'zh']);
	assert.equal(status, 2);
	assert.match(stderr, /line 3/);
	assert.equal(fs.readFileSync(user.configFile, 'utf8'), broken);
});

offline('check rates by folder, settings and rules', async ({ user }) => {
	const check = async (...args) => (await user.json(['check', ...args]))[0];
	const plain = await check('ls -l');
	assert.deepEqual([plain.risk, plain.verdict, plain.rule], ['low', 'approve', null]);
	assert.equal((await check('git push --force origin main')).verdict, 'ask');
	assert.equal((await check('--cwd', '/w/app', 'rm -r /w/app/build')).verdict, 'approve');
	assert.equal((await check('--cwd', '/w/app', '--home', '/w', 'rm -r /w')).risk, 'critical');
	assert.equal((await check('--full-access', 'cargo test')).risk, 'medium');
	await user.ok(['config', 'set', 'risk.danger_patterns', 'ls *']);
	assert.equal((await check('ls -l')).risk, 'high');
	await user.ok(['rules', 'add', 'deny', 'git push *']);
	assert.equal((await check('sudo git push origin x')).rule.effect, 'deny');
	assert.match(await user.ok(['check', 'git push origin x']), /^Rule .*deny git push \*/m);
});

offline('check --batch gives one answer for each line, however bad', async ({ user }) => {
	const good = '{"command": "ls"}';
	const twice = '{"command": "ls", "command": "pwd"}';
	const huge = JSON.stringify({ command: 'x'.repeat(9 << 20) });
	const input = [`\ufeff${good}\r`, 'ls', '', '{"command": 1}', twice, huge, good].join('\n');
	const rows = parseLines(await user.ok(['check', '--batch'], { input }));
	assert.deepEqual(
		rows.map((row) => row.verdict),
		['approve', 'ask', 'ask', 'ask', 'ask', 'ask', 'approve'],
	);
	assert.match(rows[1].error, /^line 2 /);
	assert.match(rows[5].error, /8 MiB/);
});

offline('check --batch answers before its input ends', async ({ user, defer }) => {
	const child = spawn(user.binary, ['check', '--batch', '--json'], { env: user.env });
	defer(() => child.kill());
	child.stdin.write('{"command": "ls"}\n');
	const [answer] = await once(child.stdout, 'data');
	assert.equal(JSON.parse(answer).risk, 'low');
});
