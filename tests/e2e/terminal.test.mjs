// The dashboard as a program in a terminal: starting, resizing, suspending and ending.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { APIPROXY, INSTANT_KEYS, offline, scenario, until } from './harness.mjs';

const ONCE = { protocols: APIPROXY };

/** An interactive shell with the dashboard as its job. */
async function inShell(user) {
	user.configure(INSTANT_KEYS);
	const shell = await user.terminal(['bash', '--norc', '--noediting', '-i'], {
		env: { PS1: 'ready> ' },
	});
	await shell.waitFor('ready>');
	await shell.type(
		`modes=$(stty -g); ulimit -c 0; sh -c 'echo $$ >pid; exec "$0"' '${user.binary}'\r`,
	);
	await shell.waitFor('1 Queue');
	return shell;
}

async function assertRestored(shell) {
	await shell.waitForGone('1 Queue');
	await shell.waitFor(/ready>\s*$/);
	assert.equal(await shell.format('#{alternate_on} #{cursor_flag}'), '0 1');
	await shell.paste('[ "$modes" = "$(stty -g)" ] && echo "modes" "kept"\n');
	await shell.waitFor('modes kept');
}

offline('with no host it says why, what to do and when it retries', async ({ user }) => {
	const dashboard = await user.dashboard();
	const screen = await dashboard.waitFor('Cannot reach', 'dsh web', /Retrying in \d+s/);
	assert.doesNotMatch(screen, /Nothing is waiting|0 waiting/);
});

offline('without a terminal it names the commands that need none', async ({ user }) => {
	const { status, stderr } = await user.run([]);
	assert.equal(status, 2);
	assert.match(stderr, /needs a terminal.*watch/s);
});

offline('a terminal that cannot be drawn on is refused', async ({ user }) => {
	for (const TERM of ['dumb', 'no-such-terminal']) {
		const dashboard = await user.dashboard({ env: { TERM } });
		assert.deepEqual(await dashboard.exited(), { status: 1 });
		await until('the message', () => dashboard.output().includes('TERM=xterm-256color'));
	}
});

offline('it runs on the common terminal types', async ({ user }) => {
	for (const TERM of ['linux', 'screen', 'vt100', 'xterm']) {
		const dashboard = await user.dashboard({ env: { TERM, LINES: '5', COLUMNS: '20' } });
		await dashboard.waitFor('4 Settings', 'Cannot reach', /\? help\n$/);
	}
});

offline('it ends when its terminal goes away', async ({ user }) => {
	const dashboard = await user.terminal([
		'sh',
		'-c',
		'trap "" HUP; "$0"; touch ended',
		user.binary,
	]);
	await dashboard.waitFor('1 Queue');
	await dashboard.tmux('kill-pane');
	await until('the end', () => fs.existsSync(`${user.dirs.home}/ended`));
});

for (const key of ['q', 'C-c']) {
	offline(`${key} restores the terminal`, async ({ user }) => {
		const shell = await inShell(user);
		await shell.press(key);
		await assertRestored(shell);
	});
}

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGABRT', 'SIGSEGV', 'SIGTSTP']) {
	offline(`${signal} restores the terminal`, async ({ user, defer }) => {
		const shell = await inShell(user);
		const pid = Number(fs.readFileSync(`${user.dirs.home}/pid`, 'utf8'));
		if (signal === 'SIGTSTP') defer(() => process.kill(pid, 'SIGKILL'));
		process.kill(pid, signal);
		await assertRestored(shell);
	});
}

offline('Ctrl-Z hands the terminal back, and fg takes it again', async ({ user }) => {
	const shell = await inShell(user);
	await shell.press('C-z');
	await assertRestored(shell);
	await shell.type('fg\r');
	await shell.waitFor('1 Queue');
	await shell.paste('q');
	await shell.waitFor('a paste does nothing');
	await shell.waitForGone('a paste does nothing');
	await shell.press('q');
	await shell.waitFor(/ready>\s*$/);
});

scenario('it follows the size, and keeps the keys in view', ONCE, async ({ host, user }) => {
	const lines = Array.from({ length: 100 }, (_, index) => `echo line ${index + 1}`);
	await host.raiseBash(lines.join('\n'));
	const dashboard = await user.dashboard({ cols: 40, rows: 14 });
	await dashboard.waitFor(/\d+ unseen lines/, /y read on.*\? help\n$/);
	await dashboard.resize(200, 60);
	await dashboard.waitFor('echo line 50', /y read on.*\? help\n$/);
	await dashboard.resize(120, 10);
	await dashboard.waitForGone('echo line 50');
	await dashboard.waitFor('1 waiting', /y read on.*\? help\n$/);
});

scenario('Chinese is shown and typed under LANG=C', ONCE, async ({ host, user }) => {
	await host.raiseBash('echo 删除 build，保留 v2');
	const env = { LANG: 'C', LC_ALL: 'C' };
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS, env, cols: 41, rows: 14 });
	await dashboard.waitFor('$ echo 删除 build，保留 v2', 'You asked');
	await dashboard.press('N');
	await dashboard.waitFor('Reject with a reason');
	await dashboard.type('先备份');
	await dashboard.waitFor('> 先备份');
	await until('the cursor', async () => (await dashboard.format('#{cursor_x}')) === '9');
});

scenario('quitting sends no decision', async ({ host, user }) => {
	const request = await host.raise('bash');
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
	await dashboard.waitFor('$ echo built');
	await dashboard.press('q');
	assert.deepEqual(await dashboard.exited(), { status: 0 });
	assert.ok(await host.isPending(request));
});

const BRISK_PINGS = { protocols: ['0.2.2'], gateway: { pingMs: 1000 } };

scenario(
	'a stalled terminal keeps the link, and decides nothing unseen',
	BRISK_PINGS,
	async ({ host, user, gateway }) => {
		const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
		await dashboard.waitFor('Nothing is waiting.');
		const tty = await dashboard.format('#{pane_tty}');
		const program =
			'import os, sys, termios; termios.tcflow(os.open(sys.argv[1], os.O_RDWR | os.O_NOCTTY), getattr(termios, sys.argv[2]))';
		const flow = (how) => execFileSync('python3', ['-c', program, tty, how]);
		const pongs = async (count) => {
			const wanted = gateway.pongs + count;
			await until('pings to be answered', () => gateway.pongs >= wanted);
		};
		flow('TCOOFF');
		const request = await host.raise('bash');
		await pongs(3);
		await dashboard.press('y');
		await pongs(2);
		assert.doesNotMatch(await dashboard.screen(), /echo built/);
		flow('TCOON');
		await dashboard.waitFor('$ echo built');
		assert.ok(await host.isPending(request));
	},
);
