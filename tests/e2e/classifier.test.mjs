// The classifier against a scripted endpoint on loopback. No real model is asked.
import assert from 'node:assert/strict';
import http from 'node:http';
import { APIPROXY, listen, readBody, scenario, until } from './harness.mjs';
import {
	DANGEROUS,
	held,
	OPAQUE,
	settled,
	storedBytes,
	UNRECOGNISED,
	watch,
} from './policy-helpers.mjs';

const ONE_PROTOCOL = { protocols: APIPROXY };
const KEY = { env: { DEEPSEEK_API_KEY: 'scripted-key' } };

const says = (content) => (response) =>
	response.end(JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }] }));
const verdict = (word, reason = 'routine work') => says(JSON.stringify({ verdict: word, reason }));
const fails = (status) => (response) => response.writeHead(status).end();
const hangs = () => {};

/** Turns the classifier on, in `auto`. The result's `reply` answers each call, and may be changed. */
async function addModel({ user, defer }, reply, settings = {}) {
	const model = { reply, calls: [], connections: 0 };
	const server = http.createServer({ keepAliveTimeout: 0 }, async (request, response) => {
		const text = await readBody(request);
		model.calls.push({
			request,
			response,
			text,
			body: JSON.parse(text),
			at: performance.now(),
		});
		model.reply(response);
	});
	server.on('connection', () => model.connections++);
	model.origin = `http://127.0.0.1:${await listen(server)}`;
	defer(() => server.close().closeAllConnections());
	user.configure({
		'classifier.enabled': true,
		'classifier.url': `${model.origin}/v1`,
		'classifier.timeout_s': 120,
		...settings,
	});
	await user.ok(['mode', '--default', 'auto']);
	model.called = (count) => until(`call ${count}`, () => model.calls[count - 1]);
	return model;
}

const shown = async (user, request, pattern) =>
	until(`${pattern} in the list`, async () =>
		pattern.test(JSON.stringify(await user.listed(request))),
	);

scenario('the model gets masked evidence, and can clear an unrecognised program', async (rig) => {
	const { host, user } = rig;
	const model = await addModel(rig, verdict('approve'));
	await watch(user, KEY);
	const prompt = 'Run the tool; my password is fake789';
	const request = await host.raiseBash(`TOKEN=fake123 ${UNRECOGNISED}`, { prompt });
	await settled(rig, request, 'approved', 'auto');

	const [{ request: call, body, text }] = model.calls;
	assert.equal(call.url, '/v1/chat/completions');
	assert.equal(call.headers.authorization, 'Bearer scripted-key');
	assert.match(body.model, /^deepseek/);
	const evidence = JSON.parse(body.messages[1].content);
	assert.deepEqual([evidence.tool, evidence.folder], ['bash', host.dirs.work]);
	assert.match(evidence.arguments.command, /no-such-program/);
	assert.match(evidence.user_message, /^Run the tool/);
	assert.doesNotMatch(text + storedBytes(user), /fake\d{3}|scripted-key/);
});

scenario('the model can hold routine work, and never clears a danger', async (rig) => {
	const { host, user } = rig;
	const model = await addModel(rig, verdict('ask', 'not what\nwas \x1b]52;c;asked'));
	const watcher = await watch(user, KEY);
	const routine = await host.raiseBash('true');
	await held(rig, watcher, routine);
	await shown(user, routine, /not what was/);
	assert.ok(!(await user.ok(['list'])).includes('\x1b'));

	model.reply = verdict('approve', 'looks fine');
	for (const command of [DANGEROUS, OPAQUE]) {
		const request = await host.raiseBash(command);
		await shown(user, request, /looks fine/);
		await held(rig, watcher, request);
		assert.equal((await user.listed(request)).verdict, 'ask');
	}
});

for (const [name, reply, cause, settings] of [
	['429', fails(429), /HTTP 429/],
	['503', fails(503), /HTTP 503/],
	['a hang', hangs, /timed out after 1s/, { 'classifier.timeout_s': 1 }],
	['a blank reply', says('  '), /blank/],
	['a chatty reply', says('Sure, approve it.'), /not a verdict/],
	['a dropped connection', (response) => response.destroy(), /call failed/],
	['a failing key command', hangs, /key_command failed/, { 'classifier.key_command': 'exit 3' }],
]) {
	scenario(
		`after ${name} the request shows the cause, and can be answered`,
		ONE_PROTOCOL,
		async (rig) => {
			const { host, user } = rig;
			await addModel(rig, reply, settings);
			const watcher = await watch(user, KEY);
			const request = await host.raiseBash('true');
			const { id } = await held(rig, watcher, request);
			await shown(user, request, cause);
			await user.ok(['approve', id]);
			await settled(rig, request, 'approved', 'user');
		},
	);
}

scenario('the row comes first, and a person can answer before the model', async (rig) => {
	const { host, user } = rig;
	const model = await addModel(rig, hangs);
	const dashboard = await user.dashboard(KEY);
	const request = await host.raiseBash('echo early');
	const { response } = await model.called(1);
	await dashboard.waitFor('echo early');
	await user.ok(['reject', (await user.listed(request)).id]);
	await settled(rig, request, 'rejected', 'user');
	await until('the call to be cancelled', () => response.destroyed);

	await host.raiseBash('echo later');
	verdict('ask', 'nobody asked for this')((await model.called(2)).response);
	await dashboard.waitFor('nobody asked for this');
});

scenario('a verdict is remembered only for the identical call and message', async (rig) => {
	const { host, user } = rig;
	const model = await addModel(rig, verdict('approve'), {
		'classifier.model': 'small',
		'classifier.key_command': user.standIn('key', 'echo from-command'),
	});
	await watch(user);
	const session = await host.createSession();
	let count = 0;
	const callsAfter = async (command, prompt) => {
		await settled(
			rig,
			await host.raiseBash(command, { session, prompt }),
			'approved',
			'auto',
			++count,
		);
		return model.calls.length;
	};
	assert.equal(await callsAfter('TOKEN=fake1 true', 'Go'), 1);
	assert.equal(await callsAfter('TOKEN=fake1 true', 'Go'), 1);
	assert.equal(await callsAfter('TOKEN=fake2 true', 'Go'), 2);
	assert.equal(await callsAfter('TOKEN=fake1 true', 'Go on'), 3);
	await settled(
		rig,
		await host.raiseBash('TOKEN=fake1 true', { prompt: 'Go' }),
		'approved',
		'auto',
	);
	assert.equal(model.calls.length, 4);
	assert.equal(model.connections, 1);
	assert.equal(user.calls('key').length, 1);
	assert.equal(model.calls[3].request.headers.authorization, 'Bearer from-command');
	assert.equal(model.calls[3].body.model, 'small');
});

scenario('four calls run at once, and a failure pauses the next', ONE_PROTOCOL, async (rig) => {
	const { host, user } = rig;
	const model = await addModel(rig, hangs);
	await watch(user, KEY);
	let last;
	for (let i = 0; i < 5; i++) last = await host.raiseBash(`echo ${i}`);
	await model.called(4);
	await user.listed(last);
	assert.equal(model.calls.length, 4);

	model.reply = verdict('approve');
	const failedAt = performance.now();
	fails(429)(model.calls[0].response);
	assert.ok((await model.called(5)).at - failedAt > 400);
	await settled(rig, last, 'approved', 'auto');
});

scenario('evidence that is too long is not sent at all', ONE_PROTOCOL, async (rig) => {
	const { host, user } = rig;
	const model = await addModel(rig, verdict('approve'));
	const watcher = await watch(user, KEY);
	const request = await host.raiseBash(`echo ${'word '.repeat(8000)}`);
	await held(rig, watcher, request);
	await shown(user, request, /too long to send whole/);
	assert.deepEqual(model.calls, []);
});

scenario('no model is asked until the user turns it on', ONE_PROTOCOL, async (rig) => {
	const model = await addModel(rig, verdict('ask'), { 'classifier.enabled': undefined });
	await watch(rig.user, KEY);
	await settled(rig, await rig.host.raiseBash('true'), 'approved', 'auto');
	assert.deepEqual(model.calls, []);
});

scenario('the key never goes to another machine by plain http', ONE_PROTOCOL, async (rig) => {
	const { host, user } = rig;
	const model = await addModel(rig, verdict('approve'), {
		'classifier.url': 'http://model.invalid/v1',
	});
	// The scripted endpoint is the proxy, so whatever is sent arrives there and nowhere else.
	const watcher = await watch(user, { env: { ...KEY.env, http_proxy: model.origin } });
	const request = await host.raiseBash('true');
	await held(rig, watcher, request);
	await shown(user, request, /only by https/);
	assert.deepEqual(model.calls, []);
});
