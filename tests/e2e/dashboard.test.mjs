// Each action of the dashboard, pressed in tmux and checked on the host.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { bash, INSTANT_KEYS, inTurn, scenario, until } from './harness.mjs';

const open = (user, options) => user.dashboard({ settings: INSTANT_KEYS, ...options });

async function openDialog(dashboard, key, pattern) {
	await dashboard.waitFor('Verdict', 'You asked', '~/project', 'workspace-write');
	await dashboard.press(key);
	await dashboard.waitFor(pattern);
}

const answersTo = async (host, request) =>
	JSON.parse((await host.toolResult(request)).text).answers;

async function openForm({ host, user }, script) {
	const request = await host.raise(script);
	const dashboard = await open(user);
	await dashboard.waitFor('Enter answer');
	await dashboard.press('Enter');
	await dashboard.waitFor('Skip this question');
	return { request, dashboard };
}

scenario('y approves a command that was waiting before the start', async ({ host, user }) => {
	const request = await host.raise('bash', { title: 'Stamp the build' });
	const dashboard = await user.dashboard({ settings: { 'input.arm_ms': 0 } });
	await dashboard.waitFor('$ echo built', '~/project', 'FULL ACCESS', '1 waiting');
	await dashboard.waitFor('The file is outside the workspace.', 'Record the build stamp');
	await dashboard.press('y');
	assert.equal(await host.outcome(request), 'allowed-once');
	await host.turnEnd(request.sessionId);
	assert.ok(fs.existsSync(request.file));
	await dashboard.waitFor('Nothing is waiting.', /approved +user +echo built/);
});

scenario('a new dashboard opens on the oldest request', async ({ host, user }) => {
	await host.raise('bash');
	await host.raise('edit');
	await host.raise('questions');
	const dashboard = await open(user);
	await dashboard.waitFor('3 waiting', /▌.*echo built.*\n.*edit.*\n QUESTION/, '$ echo built');
});

scenario('n rejects a write that arrives later', async ({ host, user }) => {
	const dashboard = await open(user);
	await dashboard.waitFor('Nothing is waiting.');
	const request = await host.raise('write');
	await dashboard.waitFor(/\+ port = 8080/, 'You asked');
	await dashboard.press('n');
	assert.equal(await host.outcome(request), 'rejected');
	await host.turnEnd(request.sessionId);
	assert.ok(!fs.existsSync(request.file));
});

scenario('an edit shows its diff, and is made', async ({ host, user }) => {
	const request = await host.raise('edit');
	const dashboard = await open(user);
	await dashboard.waitFor(/[-−] port = 8080/, /\+ port = 9090/, 'host = localhost');
	await dashboard.press('y');
	await host.outcome(request);
	await host.turnEnd(request.sessionId);
	assert.match(fs.readFileSync(request.file, 'utf8'), /port = 9090/);
});

scenario('a call from run_code shows its own arguments', async ({ host, user }) => {
	const request = await host.raise('code');
	const dashboard = await open(user);
	await dashboard.waitFor('$ echo built', 'You asked');
	await dashboard.press('y');
	assert.equal(await host.outcome(request), 'allowed-once');
});

scenario('N gives the agent a reason', async ({ host, user }) => {
	const request = await host.raise('bash');
	const dashboard = await open(user);
	await openDialog(dashboard, 'N', 'Reject with a reason');
	await dashboard.type('yes, but 删除 build，保留 v2');
	await dashboard.waitFor('> yes, but 删除 build，保留 v2');
	await dashboard.press('Enter');
	assert.equal(await host.outcome(request), 'rejected');
	await host.modelSaw('yes, but 删除 build，保留 v2');
	assert.ok(!fs.existsSync(request.file));
});

scenario('high risk takes the second step', async ({ host, user }) => {
	const request = await host.raiseBash('echo never');
	user.configure({ 'risk.danger_patterns': ['echo never'] });
	const dashboard = await open(user);
	await openDialog(dashboard, 'y', 'Approve this risky action?');
	assert.ok(await host.isPending(request));
	await dashboard.press('Y');
	assert.equal(await host.outcome(request), 'allowed-once');
});

scenario('a batch settles the marked requests and no other', async ({ host, user }) => {
	const dashboard = await open(user);
	await dashboard.waitFor('Nothing is waiting.');
	const requests = [];
	for (const word of ['one', 'two', 'three']) {
		requests.push(await host.raiseBash(`echo ${word}`));
		await dashboard.waitFor(`echo ${word}`);
	}
	for (const [count, next] of [
		[1, 'two'],
		[2, 'three'],
	]) {
		await dashboard.press('Space', 'Down');
		await dashboard.waitFor(`${count} marked`, `$ echo ${next}`);
	}
	await dashboard.press('y');
	await dashboard.waitFor('Approve 2 of 2 marked?');
	await dashboard.press('y');
	assert.equal(await host.outcome(requests[0]), 'allowed-once');
	assert.equal(await host.outcome(requests[1]), 'allowed-once');
	assert.ok(await host.isPending(requests[2]));
});

scenario('x stops the turn after a warning about background jobs', async ({ host, user }) => {
	const request = await host.raise('bash');
	const dashboard = await open(user);
	await openDialog(dashboard, 'x', 'Background jobs');
	await dashboard.press('y');
	assert.equal(await host.turnEnd(request.sessionId), 'aborted');
	assert.ok(!fs.existsSync(request.file));
});

scenario('S sends the session a message', async ({ host, user }) => {
	const request = await host.raise('bash');
	const dashboard = await open(user);
	await openDialog(dashboard, 'S', 'Send a message');
	await dashboard.type('then update the changelog\r');
	await dashboard.waitFor(/message.*sent|sent.*message/i);
	await host.client.decide(request, 'rejected');
	await host.modelSaw('then update the changelog');
});

scenario('m switches the preset, and asks before one without a sandbox', async ({ host, user }) => {
	const request = await host.raise('bash');
	const dashboard = await open(user);
	await openDialog(dashboard, 'm', 'danger-full-access (NO SANDBOX)');
	await dashboard.press('End');
	await dashboard.waitFor(/▌ +danger-full-access/);
	await dashboard.press('Enter');
	await dashboard.waitFor('This preset has no sandbox');
	assert.equal(await host.preset(request.sessionId), 'workspace-write');
	await dashboard.press('Y');
	await until(
		'the preset',
		async () => (await host.preset(request.sessionId)) === 'danger-full-access',
	);
});

scenario('m switches to auto, which approves what was listed', async ({ host, user }) => {
	const request = await host.raiseBash('echo routine');
	const dashboard = await open(user);
	await openDialog(dashboard, 'm', 'follow the default');
	await dashboard.press('Down', 'Down', 'Enter', 'Enter');
	await dashboard.waitFor('Switch to auto?', 'will be approved at once');
	await dashboard.press('y');
	assert.equal(await host.outcome(request), 'allowed-once');
	await dashboard.waitFor(/approved +auto +echo routine/);
});

scenario('A saves a rule that covers the same call from then on', async ({ host, user }) => {
	const steps = inTurn(bash('echo again'), bash('echo again'), bash('echo other'));
	const first = await host.raise({ prompt: 'Say it twice', steps });
	const dashboard = await open(user);
	await openDialog(dashboard, 'A', 'Saving also approves this request.');
	await dashboard.press('Enter');
	assert.equal(await host.outcome(first), 'allowed-once');
	assert.equal(await host.outcome(await host.nextRequest(first.sessionId)), 'allowed-once');
	const third = await host.nextRequest(first.sessionId);
	await dashboard.waitFor('$ echo other');
	assert.ok(await host.isPending(third));
});

scenario('a form answers one, many and free text', async (rig) => {
	const { request, dashboard } = await openForm(rig, 'questions');
	await dashboard.type('2\r13\ryarn-n\r');
	assert.deepEqual(await answersTo(rig.host, request), [
		{ id: 'db', selected: ['PostgreSQL'] },
		{ id: 'os', selected: ['Linux', 'FreeBSD'] },
		{ id: 'name', selected: [], custom: 'yarn-n' },
	]);
});

scenario('a question can be skipped', async (rig) => {
	const { request, dashboard } = await openForm(rig, 'question');
	await dashboard.type('4\r');
	assert.deepEqual(await answersTo(rig.host, request), [{ id: 'db', selected: [] }]);
});

scenario('n dismisses a question', async ({ host, user }) => {
	const request = await host.raise('question');
	const dashboard = await open(user);
	await dashboard.waitFor('n dismiss');
	await dashboard.press('n');
	assert.equal(await host.outcome(request), 'cancelled');
	assert.ok((await host.toolResult(request)).isError);
});

scenario('y approves a plan', async ({ host, user }) => {
	const request = await host.raise('plan');
	const dashboard = await open(user);
	await dashboard.waitFor('PLAN', 'Cover it with a test.', 'y approve');
	await dashboard.press('y');
	const { text, isError } = await host.toolResult(request);
	assert.ok(!isError, text);
	assert.match(text, /approved/i);
});

scenario('N keeps planning, with feedback', async ({ host, user }) => {
	const request = await host.raise('plan');
	const dashboard = await open(user);
	await dashboard.waitFor('N keep planning');
	await dashboard.press('N');
	await dashboard.waitFor('Feedback on the plan');
	await dashboard.type('Add a readiness check too\r');
	assert.match((await host.toolResult(request)).text, /Add a readiness check too/);
});

scenario('lines typed or pasted into the wrong pane change nothing', async ({ host, user }) => {
	const request = await host.raise('bash');
	const dashboard = await user.dashboard({ settings: { 'input.arm_ms': 0 } });
	await dashboard.waitFor('y approve', 'You asked');
	await dashboard.type('yarn build\r');
	await dashboard.waitFor('cancelled: press y alone');
	await dashboard.type('npm test\rmake\rq\r');
	await dashboard.paste('yes please deploy\n');
	await dashboard.waitFor('a paste does nothing');
	await dashboard.waitForGone('a paste does nothing');
	assert.ok(await host.isPending(request));
	assert.ok(await dashboard.isRunning());
});

scenario(
	'a key on its way to a request settled elsewhere decides no other',
	async ({ host, user }) => {
		const dashboard = await open(user);
		const first = await host.raiseBash('echo first');
		await dashboard.waitFor('$ echo first', 'You asked');
		const second = await host.raiseBash('echo second');
		await dashboard.waitFor('2 waiting');
		await host.client.decide(first, 'rejected');
		await dashboard.waitFor('This request no longer waits.', '1 waiting');
		await dashboard.press('y');
		await dashboard.waitFor('$ echo second');
		assert.ok(await host.isPending(second));
	},
);

scenario('a form that loses focus waits for Space, and keeps its draft', async (rig) => {
	const { request, dashboard } = await openForm(rig, 'free');
	await dashboard.type('orders');
	await dashboard.waitFor('> orders');
	await until('the request for focus reports', () => dashboard.output().includes('\x1b[?1004h'));
	await dashboard.type('\x1b[O');
	await dashboard.waitFor('Paused while you were away.');
	await dashboard.type('ls\r');
	await dashboard.waitFor('this is paused');
	await dashboard.waitFor('Paused while you were away.');
	assert.ok(await rig.host.isPending(request));
	await dashboard.press('Space');
	await dashboard.waitFor('Enter send');
	await dashboard.press('Enter');
	assert.equal((await answersTo(rig.host, request))[0].custom, 'orders');
});

scenario('a restart leaves the request interrupted until acknowledged', async ({ host, user }) => {
	await host.raise('bash');
	const dashboard = await open(user);
	await dashboard.waitFor('$ echo built');
	await host.kill();
	await dashboard.waitFor('is offline', 'R retry now');
	await host.boot();
	await dashboard.waitFor('[interrupted]', 'n acknowledge');
	await dashboard.press('n');
	await dashboard.waitFor('Nothing is waiting.');
});

scenario('what still waits on a lost host is not listed as a decision', async ({ host, user }) => {
	await host.raiseBash('echo decided');
	await host.raiseBash('echo waiting');
	const first = await open(user);
	await first.waitFor('$ echo decided', '2 waiting');
	await first.press('n');
	await first.waitFor('$ echo waiting', '1 waiting');
	await host.kill();
	try {
		const second = await open(user);
		const screen = await second.waitFor('is offline', 'Latest decisions', 'echo decided');
		assert.doesNotMatch(screen, /echo waiting/);
	} finally {
		await host.boot();
	}
});

scenario('a bypass asks once about what was already waiting', async ({ host, user }) => {
	const request = await host.raiseBash('echo old');
	await user.ok(['mode', '--default', 'bypass']);
	const dashboard = await open(user);
	await dashboard.waitFor('Settle what was already waiting?', 'BYPASS', 'Y settle them');
	assert.ok(await host.isPending(request));
	await dashboard.press('Y');
	assert.equal(await host.outcome(request), 'allowed-once');
});

scenario('--until-empty ends when the last request is settled', async ({ host, user }) => {
	const request = await host.raise('bash');
	const dashboard = await open(user, { args: ['--until-empty'] });
	await dashboard.waitFor('$ echo built', 'You asked');
	await dashboard.press('n');
	assert.deepEqual(await dashboard.exited(), { status: 0 });
	assert.equal(await host.outcome(request), 'rejected');
});

scenario('a pasted URL logs in', { protocols: ['0.2.2'] }, async ({ host, user, target }) => {
	const url = new URL(target);
	await host.raise('bash');
	const dashboard = await open(user, { args: ['--host', url.origin] });
	await dashboard.waitFor('needs a login');
	await dashboard.paste(target);
	await dashboard.waitFor('Log in to');
	await dashboard.press('Enter');
	await dashboard.waitFor('$ echo built');
	assert.ok(!dashboard.output().includes(url.searchParams.get('token')));
});
