// The link on every protocol: evidence, losing and regaining the host, and several hosts.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import {
	ALL_PROTOCOLS,
	APIPROXY,
	bash,
	inTurn,
	listen,
	offline,
	parseLines,
	scenario,
	until,
} from './harness.mjs';

const everywhere = { protocols: ALL_PROTOCOLS };

async function ledgerRow(user, request, isReady = (row) => row.outcome !== 'pending') {
	const find = async () =>
		(await user.json(['log'])).find((row) => row.session === request.sessionId && isReady(row));
	return until('the ledger to show it', find);
}

async function watching(user, text, args = []) {
	const watch = user.start([...args, 'watch']);
	await watch.waitFor(text);
	return watch;
}

scenario('a late client finds it all behind a long turn', everywhere, async ({ host, user }) => {
	const step = { tokens: 500, calls: [{ name: 'glob', args: { pattern: '*.none' } }] };
	const request = await host.raise({
		prompt: 'Look around first',
		steps: [...Array(6).fill(step), ...inTurn(bash('echo found'))],
	});
	const row = await user.listed(request);
	assert.equal(row.summary, 'echo found');
	assert.equal(row.cwd, host.dirs.work);
	assert.match(await user.ok(['show', row.id]), /Look around first/);
});

scenario('a repeated call id shows its own call', everywhere, async ({ host, user }) => {
	const calls = ['echo first', 'echo second'].map((text) => ({ ...bash(text), id: 'same' }));
	const first = await host.raise({ prompt: 'Twice', steps: [{ calls }] });
	const watch = await watching(user, 'echo first');
	await user.ok(['reject', (await user.listed(first)).id]);
	await host.nextRequest(first.sessionId);
	assert.equal((await user.listed(first)).summary, 'echo second');
	await watch.waitFor('echo second');
});

scenario('a call of many megabytes is shown to its end', async ({ host, user }) => {
	const request = await host.raiseBash(`echo ${'x'.repeat(5_000_000)} the-very-end`);
	const { id } = await user.listed(request);
	assert.ok((await user.ok(['show', id])).includes('the-very-end'));
});

scenario('a file written in an earlier turn makes its use opaque', async ({ host, user }) => {
	const cwd = fs.mkdtempSync(`${host.dirs.work}/turns`);
	const args = { file_path: `${cwd}/Makefile`, content: 'all:\n\t@echo made\n' };
	const session = await host.play({
		prompt: 'Write it',
		cwd,
		steps: inTurn({ name: 'write', args }),
	});
	await host.turnEnd(session);
	for (let turn = 0; turn < 3; turn++) {
		await host.turnEnd(await host.play({ prompt: `Chat ${turn}`, session, steps: [] }));
	}
	const { risk, reasons } = await user.listed(await host.raiseBash('make', { session }));
	assert.equal(risk, 'unknown');
	assert.match(reasons.join(), /Makefile/);
});

scenario('a call inside run_code shows its arguments', everywhere, async ({ host, user }) => {
	assert.match((await user.listed(await host.raise('code'))).summary, /^echo built > /);
});

scenario('a cut link decides nothing and doubles nothing', async ({ host, user, addRelay }) => {
	const request = await host.raise('bash');
	const relay = await addRelay();
	const watch = await watching(user, 'echo built', ['--host', relay.target]);
	relay.cut();
	await host.raiseBash('echo later');
	await watch.waitFor('echo later');
	assert.ok(await host.isPending(request));
	const rows = await user.json(['log']);
	assert.equal(rows.filter((row) => row.session === request.sessionId).length, 1);
});

scenario('what was settled during a cut gets its outcome', everywhere, async (rig) => {
	const { host, user } = rig;
	const request = await host.raise('bash');
	const relay = await rig.addRelay();
	await watching(user, 'echo built', ['--host', relay.target]);
	relay.cut({ refuse: true });
	await host.client.decide(request, 'allowed-once');
	await host.turnEnd(request.sessionId);
	relay.resume();
	// The first outcome that the ledger shows is the true one, with no `unknown` before it.
	const { outcome, by } = await ledgerRow(user, request);
	assert.deepEqual([outcome, by], ['approved', 'elsewhere']);
});

scenario('a restart interrupts what waited', { ...everywhere, ownHost: true }, async (rig) => {
	const { host, user } = rig;
	const request = await host.raise('bash');
	const watch = await watching(user, 'echo built');
	await host.restart();
	await watch.waitFor(/interrupted/i);
	assert.equal((await ledgerRow(user, request)).outcome, 'unknown');
	assert.ok(!fs.existsSync(request.file));
});

scenario('a tunnel that goes silent is noticed', async ({ host, user, addRelay }) => {
	user.configure({ 'hosts.keepalive_s': 1 });
	await host.raise('bash');
	const relay = await addRelay();
	const watch = await watching(user, 'echo built', ['--host', relay.target]);
	relay.stall();
	await watch.waitFor('does not answer');
	relay.resume();
	await host.raiseBash('echo later');
	await watch.waitFor('echo later');
});

scenario('an answer cut off on its way is not repeated', async ({ host, user, addRelay }) => {
	const request = await host.raise('bash');
	const relay = await addRelay();
	const { id } = await user.listed(request);
	const wasCut = relay.cutAt('up', 'allowed-once');
	const { status } = await user.run(['--host', relay.target, 'approve', id, '--force']);
	await wasCut;
	assert.notEqual(status, 0);
	assert.ok(await host.isPending(request));
});

scenario(
	'a question dismissed elsewhere is no cancellation',
	everywhere,
	async ({ host, user }) => {
		const request = await host.raise('question');
		await watching(user, 'Which database');
		await host.client.dismiss(request);
		assert.equal((await ledgerRow(user, request)).outcome, 'dismissed');
	},
);

scenario('a refusal that the host made alone is recorded', everywhere, async ({ host, user }) => {
	await host.raise('bash');
	await watching(user, 'echo built');
	const delegate = { description: 'Help', prompt: 'Help out', run_in_background: false };
	host.model.script(delegate.prompt, inTurn(bash('echo unasked')));
	await host.play({ prompt: 'Delegate', steps: inTurn({ name: 'subagent', args: delegate }) });
	const find = async () =>
		(await user.json(['log'])).find((row) => row.summary === 'echo unasked');
	assert.equal((await until('the refusal to be recorded', find)).outcome, 'rejected');
});

scenario('a dead or silent host delays no other', async (rig) => {
	const { host, user, target } = rig;
	const silent = await rig.addRelay();
	silent.stall();
	const other = await rig.addHost();
	const hosts = [silent.target, await rig.addDeadTarget(), target, other.url];
	await host.raiseBash('echo here');
	await other.raiseBash('echo there');
	const flags = hosts.flatMap((one) => ['--host', one]);
	await (await watching(user, 'echo here', flags)).waitFor('echo there');

	const { status, stdout, stderr } = await user.run([...flags.slice(2), '--json', 'list']);
	assert.equal(status, 3);
	assert.match(stderr, /Cannot reach the host/);
	assert.equal(new Set(parseLines(stdout).map((row) => row.host)).size, 2);
});

scenario('loopback never goes through a proxy', async ({ host, user, addRelay }) => {
	const proxy = await addRelay();
	const env = { http_proxy: proxy.url, https_proxy: proxy.url, ALL_PROXY: proxy.url };
	await user.listed(await host.raise('bash'), { env });
	assert.equal(proxy.connections, 0);
});

scenario('doctor reports a host without a login', { protocols: APIPROXY }, async (rig) => {
	await rig.host.createSession();
	const found = Object.fromEntries(
		(await rig.user.json(['doctor'])).map(({ check, text }) => [check, text]),
	);
	assert.match(found.generation, /apiproxy/);
	assert.match(found.presets, /read-only, workspace-write, danger-full-access \(no sandbox\)/);
	assert.match(await rig.user.ok(['login', rig.target]), /needs no login/);
});

offline('doctor says how to start a host', async ({ user }) => {
	const { status, stdout } = await user.run(['doctor']);
	assert.equal(status, 3);
	assert.match(stdout, /failed +reachable +Cannot reach the host.*`dsh web`/s);
});

offline('another kind of server is named as such', async ({ user, defer }) => {
	let code;
	const server = http.createServer((_, response) => response.writeHead(code).end('<html>'));
	const target = `:${await listen(server)}`;
	defer(() => server.close());
	const causes = { 200: /Unsupported host/, 403: /--trusted-host/, 502: /HTTP status 502/ };
	for (const [status, cause] of Object.entries(causes)) {
		code = Number(status);
		const result = await user.run(['--host', target, 'list']);
		assert.equal(result.status, 3);
		assert.match(result.stderr, cause);
	}
});
