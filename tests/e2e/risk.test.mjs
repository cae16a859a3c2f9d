// The badge of requests that a real host raises. Every command is harmless if it is approved.
import assert from 'node:assert/strict';
import { call, escalate, inTurn, scenario } from './harness.mjs';
import { held, settled, watch } from './policy-helpers.mjs';

const unconfined = (command, more) =>
	call('bash', { command, description: 'Check', ...more, ...escalate('It needs the network.') });

async function inAutoMode({ host, user }, ...steps) {
	await user.ok(['mode', '--default', 'auto']);
	const watcher = await watch(user);
	return { watcher, request: await host.raise({ prompt: 'Check it', steps: inTurn(...steps) }) };
}

scenario('a script of the project is medium with full access', async (rig) => {
	const { request } = await inAutoMode(rig, unconfined('sh no-such-check.sh'));
	const row = await settled(rig, request, 'approved', 'auto');
	assert.equal(row.risk, 'medium');
	assert.match(row.reasons.join('\n'), /unconfined/);
});

scenario('a script that the agent wrote is opaque, and is named', async (rig) => {
	const write = call('write', { file_path: 'own-check.sh', content: 'echo checked\n' });
	const { watcher, request } = await inAutoMode(rig, write, unconfined('sh own-check.sh'));
	await held(rig, watcher, request);
	const row = await rig.user.listed(request);
	assert.equal(row.risk, 'unknown');
	assert.match(row.reasons.join('\n'), /own-check\.sh, which the agent wrote itself/);
});

scenario('a background job with full access asks', async (rig) => {
	const job = unconfined('true', { run_in_background: true });
	const { watcher, request } = await inAutoMode(rig, job);
	assert.equal((await held(rig, watcher, request)).verdict, 'ask');
});

scenario('the folder that a command runs in counts', async (rig) => {
	const removal = unconfined('true || rm no-such-file', { workdir: '/usr/share' });
	const { watcher, request } = await inAutoMode(rig, removal);
	assert.equal((await held(rig, watcher, request)).risk, 'high');
});
