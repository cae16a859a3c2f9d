// The harness itself: a broken probe would let other tests pass for the wrong reason.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Client } from '../host/client.mjs';
import { APIPROXY, offline, scenario, until } from './harness.mjs';

const onRealHost = { protocols: APIPROXY };

scenario('only an approved script changes its file', onRealHost, async ({ host }) => {
	const read = (file) => fs.existsSync(file) && fs.readFileSync(file, 'utf8');
	for (const kind of ['bash', 'write', 'edit', 'code']) {
		for (const outcome of ['rejected', 'allowed-once']) {
			const request = await host.raise(kind);
			const before = read(request.file);
			assert.ok(await host.isPending(request));
			await host.client.decide(request, outcome);
			assert.equal(await host.outcome(request), outcome);
			assert.equal(await host.turnEnd(request.sessionId), 'completed');
			assert.equal(read(request.file) !== before, outcome === 'allowed-once', kind);
		}
	}
});

scenario('an answer reaches the model', onRealHost, async ({ host }) => {
	const plan = await host.raise('plan');
	assert.equal(plan.questions[0].intent.kind, 'plan-review');
	assert.equal(await host.preset(plan.sessionId), 'workspace-write');
	const request = await host.raise('free');
	await host.client.answer(request, [{ id: 'name', selected: [], custom: 'quokka' }]);
	assert.match((await host.toolResult(request)).text, /quokka/);
	await host.modelSaw('quokka');
});

scenario('a relay passes, cuts, refuses and holds', onRealHost, async ({ host, addRelay }) => {
	assert.deepEqual(await host.pending(), []);
	const relay = await addRelay();
	const client = new Client(relay.port);
	await client.call('host.describe');
	relay.cutAt('down', 'attachedSessions');
	await assert.rejects(client.call('host.describe'));
	relay.cut({ refuse: true });
	await assert.rejects(client.call('host.describe'));
	relay.resume();
	const held = relay.holdAt('up', 'host.describe');
	const reply = client.call('host.describe');
	(await held)();
	assert.equal((await reply).home, host.dirs.home);
});

offline('a terminal takes keys and shows output', async ({ user }) => {
	const script =
		'stty size; read -r line; aplay "$line" "a\nb"; echo "got $line"; read -r _; exit 7';
	const terminal = await user.terminal(['sh', '-c', script], { cols: 40, rows: 14 });
	await terminal.waitFor('14 40');
	await terminal.type('删除;');
	await terminal.press('Enter');
	await terminal.waitFor('got 删除;');
	await until('the output', () => terminal.output().startsWith('14 40'));
	await terminal.paste('\n');
	assert.deepEqual(await terminal.exited(), { status: 7 });
	assert.deepEqual(user.sounds(), [['删除;', 'a\nb']]);
});

offline('a dead target refuses connections', async ({ target }) => {
	const client = new Client(Number(new URL(target).port));
	await assert.rejects(client.call('host.describe'), { code: 'ECONNREFUSED' });
});
