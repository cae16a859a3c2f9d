import assert from 'node:assert/strict';
import fs from 'node:fs';
import { offline, scenario, textOf, until } from './harness.mjs';
import { DANGEROUS, held, OPAQUE, settled, UNRECOGNISED, watch } from './policy-helpers.mjs';

offline('the default mode is kept, and a bypass ends by itself', async ({ user }) => {
	assert.equal(await user.ok(['mode', '--default']), 'ask\n');
	assert.match(
		await user.ok(['mode', '--default', 'Bypass']),
		/ends in 8h.*then the mode is ask/,
	);
	assert.equal(await user.ok(['mode', '--default']), 'bypass\n');
	const [forever] = await user.json(['mode', '--default', 'bypass', '--for', 'forever']);
	assert.equal(forever.expires_at, null);
	await user.ok(['mode', '--default', 'auto', '--for', '1s']);
	await until('the mode to end', async () => (await user.ok(['mode', '--default'])) === 'ask\n');
});

offline('a mistake changes no mode', async ({ user }) => {
	for (const [args, message] of [
		[['auto'], /--session ID.*--default/],
		[['--default', '--session', 'a', 'auto'], /either/],
		[['--default', 'bypas'], /did you mean bypass/],
		[['--default', 'workspace-write'], /dsh-console preset/],
		[['--default', 'auto', '--for', 'soon'], /--for/],
		[['--default', 'auto', '--for', '0s'], /--for/],
	]) {
		const { status, stderr } = await user.run(['mode', ...args]);
		assert.equal(status, 2, stderr);
		assert.match(stderr, message);
	}
	const asAgent = { env: { DSH_SHELL: '1' } };
	assert.equal((await user.run(['mode', '--default', 'bypass'], asAgent)).status, 1);
	assert.equal(await user.ok(['mode', '--default'], asAgent), 'ask\n');
});

scenario('auto approves routine work in silence, and holds the rest', async (rig) => {
	const { host, user } = rig;
	await user.ok(['mode', '--default', 'auto']);
	const watcher = await watch(user);
	const routine = await host.raise('bash');
	await settled(rig, routine, 'approved', 'auto');
	assert.ok(fs.existsSync(routine.file));
	assert.deepEqual(user.sounds(), []);
	for (const command of [DANGEROUS, UNRECOGNISED, OPAQUE]) {
		await held(rig, watcher, await host.raiseBash(command));
	}
	await held(rig, watcher, await host.raiseBash('true', { args: { run_in_background: true } }));
});

scenario('a session’s mode reaches a running console, and no other session', async (rig) => {
	const { host, user } = rig;
	const watcher = await watch(user);
	const [mine, other] = [await host.raise('bash'), await host.raise('bash')];
	await held(rig, watcher, mine);
	const session = ['mode', '--session', mine.sessionId.slice('session-'.length, 16)];
	await user.ok([...session, 'auto']);
	await settled(rig, mine, 'approved', 'auto');
	await held(rig, watcher, other);
	assert.equal(await user.ok(['mode', '--default']), 'ask\n');
	assert.equal(await user.ok(session), 'auto\n');

	const hostDown = { env: { DSH_CONSOLE_HOST: await rig.addDeadTarget() } };
	assert.match(await user.ok([...session, 'default'], hostDown), /follows the default/);
	assert.equal(await user.ok(session), 'ask\n');
	assert.equal((await user.run(['mode', '--session', 'nothing', 'auto'])).status, 4);
});

scenario('bypass approves any risk, but no question or plan', async (rig) => {
	const { host, user } = rig;
	await user.ok(['mode', '--default', 'bypass']);
	const watcher = await watch(user);
	await settled(rig, await host.raiseBash(DANGEROUS), 'approved', 'bypass');
	await settled(rig, await host.raiseBash(OPAQUE), 'approved', 'bypass');
	await held(rig, watcher, await host.raise('question'));
	await held(rig, watcher, await host.raise('plan'));
});

scenario('bypass-except-escalation leaves a wider sandbox to rules', async (rig) => {
	const { host, user } = rig;
	await user.ok(['mode', '--default', 'bypass-except-escalation']);
	const watcher = await watch(user);
	const request = await host.raiseBash('true');
	await held(rig, watcher, request);
	await user.ok(['rules', 'add', 'allow', 'true']);
	await settled(rig, request, 'approved', 'rule');
});

scenario('the agent hears of a new mode once, with its next answer', async (rig) => {
	const { host, user } = rig;
	const session = await host.createSession();
	const notices = () =>
		host.model.requests
			.at(-1)
			.filter((message) => /\[dsh-console\].*"auto"/.test(textOf(message)));
	await watch(user);
	await user.ok(['mode', '--session', session, 'auto']);
	await host.client.sync();
	assert.deepEqual(host.events(session, 'turn/start'), []);
	for (const count of [1, 2]) {
		const request = await host.raiseBash('true', { session, prompt: `Step ${count}` });
		const row = await settled(rig, request, 'approved', 'auto', count);
		assert.equal(notices().length, 1);
		assert.doesNotMatch(JSON.stringify(row), /dsh-console\]/);
	}
});

scenario('the agent is not told when the setting is off', async (rig) => {
	const { host, user } = rig;
	user.configure({ 'modes.tell_agent': false });
	await user.ok(['mode', '--default', 'auto']);
	await watch(user);
	await settled(rig, await host.raiseBash('true'), 'approved', 'auto');
	assert.doesNotMatch(JSON.stringify(host.model.requests), /\[dsh-console\]/);
});

scenario('a command by itself settles nothing', async ({ host, user }) => {
	const request = await host.raise('bash');
	await user.ok(['mode', '--session', request.sessionId, 'bypass']);
	await user.listed(request);
	assert.ok(await host.isPending(request));
});
