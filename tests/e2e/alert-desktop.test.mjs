import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Desktop } from './alerts/desktop.mjs';
import { watch } from './alerts/watching.mjs';
import { APIPROXY, offline, scenario, until } from './harness.mjs';

const LINUX = { protocols: APIPROXY, skip: process.platform !== 'linux' };
const DETAILS = { 'desktop.details': true, 'input.arm_ms': 0 };

scenario('a notification holds no command or path, and goes when settled', LINUX, async (rig) => {
	const desktop = await Desktop.start(rig);
	await watch(rig.user);
	const request = await rig.host.raise('bash', { title: 'Stamp ~/outside' });
	await desktop.waitForShown(1);
	await rig.host.client.decide(request, 'rejected');
	await desktop.waitForShown(0);
	const [notification, ...others] = await desktop.history();
	assert.deepEqual(others, []);
	assert.equal(notification.summary, 'DSH needs an approval');
	assert.match(notification.body, /risk · bash/);
	assert.doesNotMatch(notification.body, /echo|outside|project|\//);
});

scenario('with details, Approve approves what is shown whole', LINUX, async (rig) => {
	const desktop = await Desktop.start(rig);
	await watch(rig.user, DETAILS);
	const request = await rig.host.raiseBash("echo '<b>&</b>'");
	await desktop.waitForShown(1);
	assert.deepEqual(await desktop.press('Approve'), ['Approve', 'Reject']);
	assert.equal(await rig.host.outcome(request), 'allowed-once');
	await desktop.waitForShown(0);
	assert.match((await desktop.history())[0].body, /^echo '&lt;b&gt;&amp;&lt;\/b&gt;'\n/);
	const settled = async () => (await rig.user.json(['log'])).find(({ by }) => by === 'user');
	assert.equal((await until('the ledger', settled)).outcome, 'approved');
});

for (const [what, command] of [
	['high risk', 'git -C /nonexistent push --force origin main'],
	['unknown risk', 'no-such-program now'],
	['a long command', `echo ${'word '.repeat(40)}end`],
	['two lines', 'echo one\necho two'],
	['a masked secret', 'TOKEN=fake123 echo hello'],
]) {
	scenario(`${what} can only be rejected from a notification`, LINUX, async (rig) => {
		const desktop = await Desktop.start(rig);
		await watch(rig.user, DETAILS);
		const request = await rig.host.raiseBash(command);
		await desktop.waitForShown(1);
		assert.deepEqual(await desktop.press('Reject'), ['Reject']);
		assert.equal(await rig.host.outcome(request), 'rejected');
		await desktop.waitForShown(0);
		assert.doesNotMatch((await desktop.history())[0].body, /fake123/);
	});
}

scenario('two consoles show one notification, and withdraw it on exit', LINUX, async (rig) => {
	const desktop = await Desktop.start(rig);
	const consoles = [await watch(rig.user), await watch(rig.user)];
	const request = await rig.host.raise('question');
	for (const one of consoles) await one.saw('request');
	await desktop.waitForShown(1);
	await Promise.all(consoles.map((one) => one.stop()));
	await desktop.waitForShown(0);
	assert.equal((await desktop.history()).length, 1);
	assert.ok(await rig.host.isPending(request));
});

scenario('a missing server is reported once, and used when it comes', LINUX, async (rig) => {
	const desktop = await Desktop.startBus(rig);
	const watcher = await watch(rig.user);
	await rig.host.raise('bash');
	assert.match((await watcher.saw('notice')).text, /Start a notification server/);
	await rig.host.raise('bash');
	await watcher.saw('request', 2);
	await desktop.startServer();
	await rig.host.raise('bash');
	await desktop.waitForShown(1);
	assert.equal(watcher.events('notice').length, 1);
});

scenario('a server that hangs holds up no other channel', LINUX, async (rig) => {
	const desktop = await Desktop.start(rig);
	const file = `${rig.user.dir}/hook`;
	await watch(rig.user, { 'hook.command': `cat > '${file}'` });
	desktop.server.kill('SIGSTOP');
	await rig.host.raise('bash');
	await until('the hook and a chime', () => fs.existsSync(file) && rig.user.sounds().length);
	desktop.server.kill('SIGCONT');
	await desktop.waitForShown(1);
});

offline('doctor --alert shows a notification', { skip: LINUX.skip }, async (rig) => {
	const desktop = await Desktop.start(rig);
	const { stdout } = await rig.user.run(['doctor', '--alert']);
	assert.match(stdout, /desktop accepted a notification/);
	await desktop.waitForShown(1);
});
