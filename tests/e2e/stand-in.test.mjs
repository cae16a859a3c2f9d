// The gateway stand-in itself: were it lax, the console would pass against it and fail for users.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import { WebSocket } from 'ws';
import { GATEWAYS, inject, scenario, until } from './harness.mjs';

const everyFlavour = { protocols: GATEWAYS };
const newest = { protocols: ['0.2.2'] };

async function logIn(url) {
	const response = await fetch(url, { redirect: 'manual' });
	assert.equal(response.status, 303);
	return response.headers.get('set-cookie').split(';')[0];
}

/** The least client of the protocol. */
async function connect(gateway, socketOptions) {
	const cookie = await logIn(gateway.tokenUrl);
	const socket = new WebSocket(`${gateway.url}/api/remote.mux`, {
		headers: { cookie },
		...socketOptions,
	});
	const frames = [];
	let opened = 0;
	socket.on('message', (data) => frames.push(JSON.parse(data)));
	await once(socket, 'open');

	const post = (method, args) =>
		fetch(`${gateway.url}/api/${method}`, {
			method: 'POST',
			headers: { cookie, 'content-type': 'application/json' },
			body: JSON.stringify({ type: 'client-request', rpcId: '1', method, payload: { args } }),
		});
	const call = async (method, args) => (await (await post(method, args)).json()).result;
	const open = (endpoint, args = {}) => {
		const streamId = `s${++opened}`;
		socket.send(JSON.stringify({ type: 'open', streamId, endpoint, payload: { args } }));
		const items = () =>
			frames.filter((frame) => frame.streamId === streamId).map(({ value }) => value ?? {});
		const find = (isIt) => until(`${isIt} in ${endpoint}`, () => items().find(isIt));
		return { items, find, next: (type) => find((item) => item.type === type) };
	};
	const follow = (sessionId) =>
		open('session/follow', {
			request: { address: { kind: 'session', sessionId }, maxMessages: 1 },
		});
	const events = open('$events');
	const { clientId } = await events.next('ready');
	const answer = ({ eventId }, outcome) => call('$events/result', { clientId, eventId, outcome });
	return { socket, post, call, open, follow, events, answer };
}

const result = (value) => ({ kind: 'result', value });
const logged = (type) => (item) => item.event?.type === type;
const recorded = (snapshot, type) => snapshot.records.find(logged(type)).event.data;

scenario(
	'a replayed approval is won once, and only losers hear',
	everyFlavour,
	async ({ host, gateway }) => {
		const request = await host.raise('code');
		const [winner, loser] = [await connect(gateway), await connect(gateway)];
		const waterfall = await winner.events.next('waterfall');
		const log = winner.follow(waterfall.agentId);
		const start = recorded(await log.next('snapshot'), 'tool/ptc-dispatch-start');
		assert.equal(start.subCallId, waterfall.request.callId);
		assert.equal('displayReason' in waterfall.request, gateway.flavour.version !== '0.1.5');

		assert.deepEqual(await winner.answer(waterfall, result('allowed-once')), { ok: true });
		assert.deepEqual(await loser.answer(waterfall, result('rejected')), { ok: true });
		await loser.events.next('cancel');
		assert.equal(
			(await log.find(logged('approval/decided'))).event.data.outcome,
			'allowed-once',
		);
		const { message } = (await log.find(logged('tool/result'))).event.data;
		assert.equal(
			message.content[0].type === 'tool-result',
			gateway.flavour.version === '0.1.5',
		);
		assert.ok(fs.existsSync(request.file));
		assert.ok(!winner.events.items().some(({ type }) => type === 'cancel'));
	},
);

scenario(
	'sessions, history and presets follow the flavour',
	everyFlavour,
	async ({ host, gateway, protocol }) => {
		const client = await connect(gateway);
		const control = client.open('session/control');
		await control.next('baseline');
		const { sessionId } = await host.raise('edit');
		assert.equal('changes' in (await control.next('projection')), protocol === '0.2.2');
		const { value } = await client.call('session/list', { _request: {} });
		const { values } = value.items.find((row) => row.sessionId === sessionId).projections;
		assert.equal('options' in values.permissions, protocol === '0.1.5');
		assert.equal(values.turnOutline[0].prompt, 'Change the server port');
		assert.equal(
			(await client.post('permissionPresets/catalog', {})).status,
			protocol === '0.1.5' ? 404 : 200,
		);

		const { cursor, records } = await client.follow(sessionId).next('snapshot');
		const request = {
			address: { kind: 'session', sessionId },
			throughSeq: cursor,
			beforeSeq: records[0].event.seq,
		};
		const older = (await client.call('session/page', { request })).value;
		assert.equal(recorded(older, 'user/message').content[0].text, 'Change the server port');
	},
);

scenario(
	'a cookie is bound to its Host, and outlives a restart',
	{ protocols: ['0.1.7'], ownHost: true },
	async (rig) => {
		const { host, gateway } = rig;
		const { sessionId } = await host.raise('bash');
		const cookie = await logIn(gateway.tokenUrl);
		const status = async (url) =>
			(await fetch(`${url}/api/none`, { method: 'POST', headers: { cookie } })).status;
		assert.equal(await status((await rig.addRelay()).url), 401);
		assert.match(gateway.takeViolations().join(), /more than its own cookie/);
		await host.restart('SIGTERM');
		assert.equal(await status(gateway.url), 404);

		await (await connect(gateway)).follow(sessionId).next('snapshot');
		assert.match(gateway.takeViolations().join(), /woke a cold session/);
	},
);

scenario('misuse is refused and recorded', newest, async ({ host, gateway }) => {
	const request = await host.raise('bash');
	const client = await connect(gateway);
	const log = client.follow(request.sessionId);
	await log.next('snapshot');
	assert.equal(
		(await client.call('session/list', { request: {} })).error.code,
		'gateway/arguments-invalid',
	);
	await client.answer(await client.events.next('waterfall'), { kind: 'next' });
	assert.equal((await log.find(logged('approval/decided'))).event.data.outcome, 'unavailable');
	client.socket.send(JSON.stringify({ type: 'cancel', streamId: 's1', extra: true }));
	assert.equal((await once(client.socket, 'close'))[0], 1008);
	assert.equal(gateway.takeViolations().length, 4);
});

scenario('a client that answers no pings is dropped', newest, async ({ gateway }) => {
	gateway.pingMs = 500;
	const { socket } = await connect(gateway, { autoPong: false });
	assert.equal((await once(socket, 'close'))[0], 1006);
	assert.equal(gateway.heartbeatDrops, 1);
});

scenario('a patch is shown in the place of the real call', newest, async ({ host, gateway }) => {
	const request = await inject.raisePatch(gateway);
	const client = await connect(gateway);
	const waterfall = await client.events.next('waterfall');
	const call = recorded(await client.follow(request.sessionId).next('snapshot'), 'tool/call');
	assert.deepEqual([waterfall.request.toolName, call.name], ['apply_patch', 'apply_patch']);
	assert.equal(JSON.parse(call.arguments).input, inject.PATCH);
	inject.loseNextRace(gateway, () => host.client.decide(request, 'rejected'));
	assert.deepEqual(await client.answer(waterfall, result('allowed-once')), { ok: true });
	assert.equal(await host.outcome(request), 'rejected');
});

scenario('a timed question is still answerable after expiry', newest, async ({ host, gateway }) => {
	const { timed, sessionId: agentId } = await inject.raiseTimed(gateway);
	const client = await connect(gateway);
	const { callId } = (await client.events.next('waterfall')).request.wait;
	await client
		.open('userQuestions/attachWait', { agentId, callId })
		.find((item) => item.remainingMs > 0);
	const log = client.follow(agentId);
	await log.next('snapshot');
	await timed.expire();
	await client.events.next('cancel');
	assert.match(
		(await log.find(logged('tool/result'))).event.data.message.content[0].text,
		/"pending":true/,
	);
	const answer = { answers: [{ id: 'db', selected: [], custom: 'wombat' }] };
	assert.equal(
		(await client.call('userQuestions/answer', { agentId, callId, answer })).value,
		true,
	);
	await host.modelSaw('wombat');
});

scenario(
	'TLS and a path prefix',
	{ ...newest, gateway: { tls: true, prefix: '/dsh' } },
	async ({ gateway }) => {
		const status = async (url) => {
			const [response] = await once(
				https.get(url, { ca: fs.readFileSync(gateway.caFile) }),
				'response',
			);
			return response.resume().statusCode;
		};
		assert.equal(await status(gateway.tokenUrl), 303);
		assert.equal(await status(new URL('/api/session/list', gateway.url)), 404);
	},
);
