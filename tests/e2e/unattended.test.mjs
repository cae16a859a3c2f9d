// Timeouts, several consoles at once, and a ledger that cannot be written.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { bash, inTurn, scenario, textOf, until } from './harness.mjs';
import { DANGEROUS, held, OPAQUE, settled, UNRECOGNISED, watch } from './policy-helpers.mjs';

scenario('a timeout rejects, and says that nobody answered', async (rig) => {
	const { host, user } = rig;
	user.configure({ 'timeout.after_s': 1, 'timeout.tools': ['ba*'] });
	const watcher = await watch(user);
	const untimed = [await host.raise('write'), await host.raise('question')];
	const request = await host.raise('bash');
	await settled(rig, request, 'rejected', 'timeout');
	await host.modelSaw(/Nobody answered.*not try to work around/s);
	assert.ok(!fs.existsSync(request.file));
	for (const other of untimed) await held(rig, watcher, other);
});

scenario('a timeout that approves never approves a doubtful request', async (rig) => {
	const { host, user } = rig;
	user.configure({ 'timeout.after_s': 1, 'timeout.action': 'approve' });
	await user.ok(['rules', 'add', 'ask', 'pwd']);
	await watch(user);
	const routine = await host.raise('bash');
	const doubtful = [];
	for (const command of [DANGEROUS, UNRECOGNISED, OPAQUE, 'pwd']) {
		doubtful.push(await host.raiseBash(command));
	}
	await settled(rig, routine, 'approved', 'timeout');
	for (const request of doubtful) await settled(rig, request, 'rejected', 'timeout');
});

scenario('a timeout approves nothing while the rules cannot be read', async (rig) => {
	const { host, user } = rig;
	user.configure({ 'timeout.after_s': 1, 'timeout.action': 'approve' });
	await user.ok(['rules', 'add', 'deny', 'pwd']);
	fs.appendFileSync(`${user.stateDir}/policy.json`, ',');
	await watch(user);
	await settled(rig, await host.raiseBash('pwd'), 'rejected', 'timeout');
});

scenario('of several consoles exactly one answers', async (rig) => {
	const { host, user } = rig;
	await user.ok(['rules', 'add', 'deny', 'pwd *']);
	const byName = { env: { DSH_CONSOLE_HOST: rig.target.replace('127.0.0.1', 'localhost') } };
	await Promise.all([watch(user), watch(user), watch(user, byName)]);
	const steps = inTurn(...Array.from({ length: 5 }, () => bash('pwd')));
	const request = await host.raise({ prompt: 'Say where we are', steps });
	await settled(rig, request, 'rejected', 'rule', 5);
	const told = host.model.requests.at(-1).filter((message) => /deny pwd/.test(textOf(message)));
	assert.equal(told.length, 5);
	assert.deepEqual(
		(await user.json(['log'])).map((row) => row.by),
		Array(5).fill('rule'),
	);
});

for (const signal of ['SIGKILL', 'SIGSTOP']) {
	scenario(`another console takes over after ${signal}`, async (rig) => {
		const { host, user } = rig;
		await user.ok(['mode', '--default', 'auto']);
		const first = await watch(user);
		await settled(rig, await host.raiseBash('true'), 'approved', 'auto');
		await watch(user);
		first.child.kill(signal);
		await settled(rig, await host.raiseBash('true'), 'approved', 'auto');
	});
}

scenario('without a ledger nothing is approved automatically', async (rig) => {
	const { host, user } = rig;
	await user.ok(['mode', '--default', 'bypass']);
	fs.mkdirSync(`${user.stateDir}/ledger.db`);
	const watcher = await watch(user);
	const request = await host.raise('bash');
	await held(rig, watcher, request);
	await watcher.waitFor(/ledger cannot be written/);

	fs.rmdirSync(`${user.stateDir}/ledger.db`);
	await until('the ledger to be back', () => request.outcome);
	await settled(rig, request, 'approved', 'bypass');
});
