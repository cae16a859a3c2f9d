// These read the bytes that a tmux client writes to its terminal.
import assert from 'node:assert/strict';
import { NO_REMINDERS } from './alerts/watching.mjs';
import { APIPROXY, offline, scenario, until } from './harness.mjs';

const ONE = { protocols: APIPROXY };
const [OSC, ST, BEL] = ['\x1b]', '\x1b\\', '\x07'];

/** Attaches a client, whose `output()` is then what a terminal of that name would receive. */
async function attach(user, pane, term) {
	const command = ['env', '-u', 'TMUX', `TERM=${term}`, 'tmux', '-u', '-S', pane.socket];
	const client = await user.terminal([...command, 'attach']);
	await until('the client', async () => (await pane.format('#{session_attached}')) === '1');
	return client;
}

const received = (terminal, bytes) =>
	until(
		() => `${JSON.stringify(bytes)} in ${JSON.stringify(terminal.output().slice(-2000))}`,
		() => terminal.output().includes(bytes),
	);

/** A BEL that ends an OSC is not a bell. */
const bells = (terminal) =>
	terminal
		.output()
		.split(BEL)
		.slice(0, -1)
		.filter((before) => !before.slice(before.lastIndexOf('\x1b')).startsWith(OSC)).length;

scenario('the bell gets out of a hidden window, and flags it', async ({ host, user }) => {
	const dashboard = await user.dashboard({ settings: NO_REMINDERS });
	await dashboard.tmux('new-window', 'cat');
	const client = await attach(user, dashboard, 'xterm-256color');
	assert.equal(bells(client), 0);
	await host.raise('bash');
	await until('the bell', () => bells(client) === 1);
	const flags = await dashboard.tmux('list-windows', '-F', '#{window_bell_flag}');
	assert.equal(flags, '1\n0\n');
});

scenario('one notification passes tmux, chosen for its client', ONE, async ({ host, user }) => {
	const env = { TERM_PROGRAM: 'iTerm.app', KITTY_WINDOW_ID: '1' };
	const dashboard = await user.dashboard({ settings: NO_REMINDERS, env });
	await dashboard.tmux('set', '-g', 'allow-passthrough', 'on');
	const client = await attach(user, dashboard, 'rxvt-unicode-256color');
	await host.raise('bash');
	await received(client, `${OSC}777;notify;DSH needs an approval;`);
	const sequences = client.output().split(OSC);
	const notifications = sequences.filter((text) => /^(9|99|777);/.test(text));
	assert.equal(notifications.length, 1);
	assert.doesNotMatch(notifications[0].split(ST)[0], /echo|outside/);
});

scenario('outside tmux the sequence is bare, and can be overridden', ONE, async (rig) => {
	const { host, user } = rig;
	user.configure({ ...NO_REMINDERS, 'terminal.bell': false });
	const kitty = ['env', '-u', 'TMUX', '-u', 'TERM_PROGRAM', 'KITTY_WINDOW_ID=1'];
	const dashboard = await user.terminal([...kitty, user.binary]);
	const request = await host.raise('question');
	await received(dashboard, `;DSH has a question${ST}`);
	await host.client.dismiss(request);
	await received(dashboard, `:p=close;${ST}`);
	assert.ok(!dashboard.output().includes('\x1bPtmux;'));
	assert.equal(bells(dashboard), 0);

	user.configure({ 'terminal.notification': 'osc9' });
	const other = await user.terminal([...kitty, user.binary]);
	await host.raise('plan');
	await received(other, `${OSC}9;DSH has a plan to review`);
});

scenario('the title counts what waits, and is restored on exit', ONE, async ({ host, user }) => {
	const script = `printf '\\033]2;before\\007'; "$0"; echo ended; exec cat`;
	const dashboard = await user.terminal(['sh', '-c', script, user.binary]);
	const title = (wanted) =>
		until(wanted, async () => (await dashboard.format('#{pane_title}')) === wanted);
	await title('dsh-console');
	const request = await host.raise('bash');
	await host.raise('question');
	await title('(2) dsh-console');
	await host.client.decide(request, 'rejected');
	await title('(1) dsh-console');
	await dashboard.press('C-c');
	await title('before');
});

offline('doctor --alert rings, and names what tmux would swallow', async ({ user }) => {
	const script = 'tmux set -g bell-action none; "$0" doctor --alert; echo ended; exec cat';
	const terminal = await user.terminal(['sh', '-c', script, user.binary], { cols: 200 });
	await terminal.waitFor('passthrough is off', 'set -g bell-action any', 'ended');
	await received(terminal, '\x1bPtmux;\x1b\x1b]9;');
	assert.equal(bells(terminal), 1);
});
