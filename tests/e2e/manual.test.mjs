// The manual and the shell completions, against the tables that the program is built from.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { offline, ROOT, scenario, until } from './harness.mjs';

const COMPLETIONS = `${ROOT}/man/completions`;

const lacks = (program) =>
	spawnSync('sh', ['-c', `command -v ${program}`]).status !== 0 && `${program} is not installed`;

/** A page's source without its bold, underlines and escapes. */
const page = (name) =>
	fs
		.readFileSync(`${ROOT}/man/${name}.scd`, 'utf8')
		.replace(/\\(.)|\*|\b_|_\b/g, (_, escaped) => escaped ?? '');

const section = (text, title) => text.split(/^# /m).find((part) => part.startsWith(title));

offline('dsh-console(1) has every command, as its usage gives it', async ({ user }) => {
	const manual = page('dsh-console.1');
	const commands = await user.json(['--help']);
	for (const { name, usage, options } of commands) {
		const line = [name, usage].filter(Boolean).join(' ');
		if (name) assert.ok(manual.includes(`\n${line}\n`), line);
		for (const option of options) assert.ok(manual.includes(`--${option.name}`), option.name);
	}
	const described = section(manual, 'COMMANDS').match(/^[a-z].*(?=\n\t)/gm);
	assert.equal(described.length, commands.filter(({ name }) => name).length);
});

offline('dsh-console(5) has every setting, with its default', async ({ user }) => {
	const settings = await user.json(['config', 'list']);
	const described = section(page('dsh-console.5'), 'SETTINGS').matchAll(
		/^([a-z_.]+)(?:\.NAME)? = (.*)\n\t/gm,
	);
	const defaults = new Map([...described].map(([, key, value]) => [key, value]));
	assert.deepEqual(
		[...defaults.keys()],
		settings.map(({ key }) => key),
	);
	for (const { key, default: value } of settings) {
		if (defaults.get(key) === 'true on a Mac') continue;
		assert.deepEqual(JSON.parse(defaults.get(key)), value, key);
	}
});

offline('the manual has every action, with its keys', () => {
	const table = fs.readFileSync(`${ROOT}/ui/keys.c`, 'utf8');
	const actions = [...table.matchAll(/\[ACTION_\w+\] =\s+\{"(\w+)",\s+"([^"]*)"/g)];
	const rows = section(page('dsh-console.1'), 'KEYS').matchAll(/^\| +(.*)\n: +(\w+)\n/gm);
	assert.ok(actions.length > 0);
	assert.deepEqual(
		[...rows].map(([, keys, name]) => `${name}: ${keys}`).sort(),
		actions.map(([, name, keys]) => `${name}: ${keys}`).sort(),
	);
});

scenario('completion offers commands, options, settings and ids', async ({ host, user }) => {
	const offers = async (...words) =>
		(await user.ok(['complete', '--', ...words])).match(/^[^\t\n]+/gm) ?? [];
	const commands = (await user.json(['--help'])).filter(({ name, summary }) => name && summary);
	const firstWords = new Set(commands.map(({ name }) => name.split(' ')[0]));
	assert.deepEqual(await offers(''), [...firstWords]);
	assert.deepEqual(await offers('--json', 'config', 'g'), ['get']);
	assert.deepEqual(await offers('approve', '--f'), ['--force']);
	assert.deepEqual(await offers('config', 'set', 'timeout.action', ''), ['reject', 'approve']);
	assert.deepEqual(await offers('mode', '--default', 'a'), ['ask', 'auto']);
	assert.deepEqual(await offers('reject', '--reason', ''), []);
	const request = await host.raise('bash');
	const { id } = await user.listed(request);
	await until('the id', async () => (await offers('approve', '')).includes(id));
	assert.ok(await host.isPending(request));
});

const SHELLS = {
	bash: [['--norc'], `source ${COMPLETIONS}/dsh-console.bash`],
	zsh: [['-f'], `fpath=(${COMPLETIONS} $fpath); autoload compinit; compinit -uD`],
	fish: [['--no-config'], `source ${COMPLETIONS}/dsh-console.fish`],
};

for (const [shell, [flags, setup]] of Object.entries(SHELLS)) {
	offline(`Tab completes in ${shell}`, { skip: lacks(shell) }, async ({ user }) => {
		fs.symlinkSync(user.binary, `${user.dirs.bin}/dsh-console`);
		const terminal = await user.terminal([shell, ...flags]);
		await terminal.type(`${setup}; echo rea''dy\r`);
		await terminal.waitFor(/^ready/m);
		await terminal.type('dsh-console --host :1 conf\tg\tinput.ho\t\r');
		await terminal.waitFor('config get input.hold_ms', /^300$/m);
	});
}
