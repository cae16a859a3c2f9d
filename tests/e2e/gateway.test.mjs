// What only the gateway protocol has. The stand-in fails a test on any misuse of it.
import assert from 'node:assert/strict';
import * as inject from '../host/gateway/inject.mjs';
import { GATEWAYS, INSTANT_KEYS, QUESTIONS, scenario, until } from './harness.mjs';

const everyRelease = { protocols: GATEWAYS };
const latest = { protocols: ['0.2.2'] };

const lastRow = async (user) => (await user.json(['log'])).at(-1);

scenario('every kind of answer and command is understood', everyRelease, async ({ host, user }) => {
	const settle = async (kind, verb, ...rest) => {
		const request = await host.raise(kind);
		await user.ok([verb, (await user.listed(request)).id, ...rest]);
		return request;
	};
	assert.equal(await host.outcome(await settle('write', 'approve', '--force')), 'allowed-once');
	await settle('bash', 'reject', '--reason', 'use the cache');
	await host.modelSaw('use the cache');
	assert.match(
		(await host.toolResult(await settle('question', 'answer', 'PostgreSQL'))).text,
		/Postg/,
	);
	assert.ok((await host.toolResult(await settle('question', 'reject'))).isError);
	const plan = await settle('plan', 'approve');
	assert.match((await host.toolResult(plan)).text, /Plan approved/);
	await user.ok(['preset', '--session', plan.sessionId, 'read-only']);
	assert.equal(await host.preset(plan.sessionId), 'read-only');
	assert.deepEqual(
		(await user.json(['log'])).map(({ outcome, by }) => `${outcome} ${by}`),
		['approved', 'rejected', 'answered', 'dismissed', 'approved'].map((word) => `${word} user`),
	);
});

scenario('a race lost in silence is not reported as won', everyRelease, async (rig) => {
	const { host, user, gateway } = rig;
	const request = await host.raise('bash');
	const { id } = await user.listed(request);
	inject.loseNextRace(gateway, () => host.client.decide(request, 'allowed-once'));
	assert.notEqual((await user.run(['reject', id])).status, 0);
	const { outcome, by } = await lastRow(user);
	assert.deepEqual([outcome, by], ['approved', 'elsewhere']);
});

scenario('what is not known is ignored or passed on', latest, async ({ host, user, gateway }) => {
	const request = await host.raise('bash');
	const watch = user.start(['watch']);
	await watch.waitFor('echo built');
	inject.sendUnknownFrames(gateway);
	gateway.sendRaw('not JSON');
	assert.deepEqual(await inject.raiseWaterfall(gateway, request.sessionId), { kind: 'next' });
	await host.raiseBash('echo later');
	await watch.waitFor('echo later');
	assert.equal(gateway.traffic.filter(({ endpoint }) => endpoint === '$events').length, 1);
});

scenario('an unreadable approval is opaque, and can be rejected', latest, async (rig) => {
	const { host, user, gateway } = rig;
	const request = await inject.raiseApproval(gateway, { toolName: undefined, callId: undefined });
	const { id, risk, verdict } = await user.listed(request);
	assert.deepEqual([risk, verdict], ['unknown', 'ask']);
	assert.equal((await user.run(['approve', id])).status, 1);
	await user.ok(['reject', id]);
	assert.equal(await host.outcome(request), 'rejected');
});

scenario('a request whose log cannot be read still has its folder', latest, async (rig) => {
	const request = await rig.host.raise('bash');
	rig.gateway.overrides.set('session/follow', (_, stream) => stream.end());
	const { risk, cwd } = await rig.user.listed(request);
	assert.deepEqual([risk, cwd], ['unknown', rig.host.dirs.work]);
});

scenario('a first item that is not `ready` is an unsupported host', latest, async (rig) => {
	rig.gateway.overrides.set('$events', (_, stream) => stream.send({ type: 'hello' }));
	const { status, stderr } = await rig.user.run(['list']);
	assert.equal(status, 3);
	assert.match(stderr, /Unsupported host/);
});

scenario("patches, programs and DSH's own review are read", latest, async ({ user, gateway }) => {
	const shown = async (raising) => user.ok(['show', (await user.listed(await raising)).id]);
	assert.match(await shown(inject.raisePatch(gateway)), /\+ ?port = 9090/);
	assert.match(await shown(inject.raiseProgram(gateway, 'return 6 * 7;')), /return 6 \* 7;/);
	const denied = await inject.raiseAutoReview(gateway, 'ls', 'not part of the task');
	assert.equal((await user.listed(denied)).verdict, 'ask');
	assert.match(await shown(denied), /not part of the task/);
});

scenario('an approval-shaped question gets one of its labels', latest, async (rig) => {
	const request = await inject.raiseApprovalQuestion(rig.gateway);
	await rig.user.ok(['reject', (await rig.user.listed(request)).id]);
	assert.match((await rig.host.toolResult(request)).text, /"selected":\["Deny"\]/);
});

scenario(
	'a timed question keeps its id and is answered late',
	latest,
	async ({ user, gateway }) => {
		const request = await inject.raiseTimed(gateway);
		const watch = user.start(['watch']);
		await watch.waitFor('Which database');
		const { id } = await user.listed(request);
		await until('the clock to run', () => request.timed.holders.size === 0);
		await request.timed.expire();
		assert.equal((await user.listed(request)).id, id);
		await user.ok(['answer', id, 'PostgreSQL']);
		assert.deepEqual(request.timed.lateAnswers, [{ id: 'db', selected: ['PostgreSQL'] }]);
		assert.deepEqual(await user.json(['list']), []);
		assert.deepEqual(
			(await user.json(['log'])).map(({ outcome }) => outcome),
			['answered'],
		);
	},
);

scenario('a timed question is held while its form is open', latest, async ({ user, gateway }) => {
	const { timed } = await inject.raiseTimed(gateway, undefined, QUESTIONS.free);
	const attaches = () =>
		gateway.traffic.filter(({ endpoint }) => endpoint.endsWith('attachWait'));
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
	await dashboard.waitFor(QUESTIONS.free.question);
	await until('the clock to be read', () => attaches().length === 1 && timed.holders.size === 0);
	await dashboard.press('Enter');
	await dashboard.type('my');
	await until('the clock to stop', () => timed.holders.size === 1);
	await dashboard.press('Escape');
	await until('the clock to run again', () => timed.holders.size === 0);
});

scenario('pings are answered while the terminal is stalled', latest, async (rig) => {
	const { host, user, gateway } = rig;
	const dashboard = await user.dashboard();
	await host.raise('bash');
	await dashboard.waitFor('echo built');
	const tmux = Number(await dashboard.format('#{pid}'));
	process.kill(tmux, 'SIGSTOP');
	rig.defer(() => process.kill(tmux, 'SIGCONT'));
	for (let i = 0; i < 20; i++) {
		dashboard.signal('SIGWINCH');
		await host.raiseBash(`echo ${String(i).repeat(200)}`);
	}
	const pongs = gateway.pongs;
	await until('more pongs', () => gateway.pongs >= pongs + 3);
	assert.equal(gateway.heartbeatDrops, 0);
});

scenario('doctor names the generation, login and presets', everyRelease, async ({ host, user }) => {
	await host.raise('bash');
	const report = await user.ok(['doctor']);
	assert.match(report, /generation +gateway.*Logged in until.*read-only, workspace-write/s);
});
