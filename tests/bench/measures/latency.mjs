// How soon a request is seen, and how soon an answer leaves.
import { setTimeout as sleep } from 'node:timers/promises';
import { Gateway } from '../../host/gateway/gateway.mjs';
import { bash, call } from '../../host/scripts.mjs';
import { atMost, beatsPage, cells, median, ms, number, percentile, repeat } from '../figures.mjs';
import { newCommand, onWire, pick } from '../stage.mjs';

const REQUEST_FRAME = '"approval/requested"';
const ANSWER_POST = 'POST /api/respond';
const TOKEN_GAP_MS = 20;

// A model takes a moment between two calls. Without it a request would be timed while the
// contender still digests the start of its own turn.
const THINKING_MS = 60;

/** Raises a request in `session`; the model is held back until the contenders are at rest. */
function raiseCalmly({ host }, session, command) {
	const steps = [{ after: sleep(THINKING_MS), calls: [bash(command)] }];
	return host.raise({ prompt: 'Run the next step', session, steps });
}

async function launchTimes(stage, request, command) {
	const launchOnce = async (prepare, text) => {
		const pty = await prepare();
		await stage.hostAtRest();
		const startedAt = pty.launch();
		const shownAt = await pty.shows(text);
		await pty.close();
		return shownAt - startedAt;
	};
	// The first run of each fills its caches, and creates the console's ledger.
	const typical = async (count, take) =>
		median((await repeat(stage.scaled(count) + 1, take)).slice(1));
	const user = stage.user();
	const { page } = await stage.compare({ session: request.sessionId, only: ['page'] }, (web) =>
		typical(5, async () => {
			await stage.hostAtRest();
			const startedAt = await web.launch();
			return (await web.shows(command)) - startedAt;
		}),
	);
	// With its prompt, which only the open request has: the ledger could supply the bare command.
	const ours = await typical(20, () => launchOnce(() => stage.prepare(user), `$ ${command}`));
	const node = await typical(10, () =>
		launchOnce(() => stage.prepareNodeClient(stage.host.url), command),
	);
	return { ours, page, node };
}

export async function* launch(stage) {
	const { host } = stage;
	let command = newCommand();
	let request = await host.raiseBash(command);
	let times = await launchTimes(stage, request, command);
	const what = 'Launch to a pending request on screen';
	yield { what, ...cells(times, ms), ...beatsPage(times, 30) };
	yield { what: 'The same, in absolute terms', ours: ms(times.ours), ...atMost(times.ours, 30) };

	await stage.finish(request);
	await repeat(stage.scaled(100), () => stage.session());
	await host.restart('SIGTERM');
	command = newCommand();
	const look = { tokens: stage.scaled(2000), calls: [call('glob', { pattern: '*.none' })] };
	const steps = [...Array(9).fill(look), { ...look, calls: [bash(command)] }];
	request = await host.raise({ prompt: 'Think it through', steps });
	times = await launchTimes(stage, request, command);
	const behind = `${stage.scaled(100)} more stored sessions and ${number(look.tokens * 10)} tokens behind it`;
	yield { what: `The same, with ${behind}`, ...cells(times, ms), ...beatsPage(times, 30) };
}

/** From the request passing the relay to the command on screen. */
function arrivalTimes(stage, { session, contender, relay, count }) {
	return repeat(stage.scaled(count), async () => {
		const command = newCommand();
		const [sentAt, shownAt, request] = await Promise.all([
			onWire(relay, 'down', REQUEST_FRAME),
			contender.shows(command),
			raiseCalmly(stage, session, command),
		]);
		await stage.finish(request);
		return shownAt - sentAt;
	});
}

async function whileStreaming(stage, task) {
	const steps = [{ tokens: Infinity, gapMs: TOKEN_GAP_MS }];
	const sessions = await repeat(10, () => stage.host.play({ prompt: 'Write an essay', steps }));
	const result = await task();
	for (const session of sessions) await stage.host.cancel(session);
	return result;
}

export async function* arrival(stage) {
	const timeEach = async (count) => {
		const session = await stage.session();
		return stage.compare({ session, relayed: true }, (contender, relay, name) =>
			arrivalTimes(stage, { session, contender, relay, count: name === 'ours' ? count : 20 }),
		);
	};
	const calm = pick(await timeEach(40), median);
	yield { what: 'Request to screen', ...cells(calm, ms), ...beatsPage(calm, 10) };
	yield { what: 'The same, in absolute terms', ours: ms(calm.ours), ...atMost(calm.ours, 3) };

	const busy = pick(await whileStreaming(stage, () => timeEach(100)), (times) =>
		percentile(times, 0.99),
	);
	const what = `The same at p99, while ten sessions stream ${1000 / TOKEN_GAP_MS} tokens a second each`;
	yield { what, ...cells(busy, ms), ...atMost(busy.ours, 10) };
}

export async function* gateway(stage) {
	const standIn = stage.own(await Gateway.start(stage.host), (one) => one.stop());
	const relay = await stage.relay(standIn.port);
	const user = stage.user(`${relay.url}/?token=${standIn.login.token}`);
	const contender = await stage.dashboard(user);

	// The arguments come in a reply of their own, for which the stand-in asks the host behind it.
	const overheads = await repeat(stage.scaled(30), async () => {
		const session = await stage.session();
		const command = newCommand();
		const [raisedAt, repliedAt, shownAt, request] = await Promise.all([
			onWire(relay, 'down', '"waterfall"'),
			onWire(relay, 'down', command),
			contender.shows(command),
			raiseCalmly(stage, session, command),
		]);
		await stage.finish(request);
		return shownAt - Math.max(raisedAt, repliedAt);
	});
	const overhead = median(overheads);
	const what = 'Gateway stand-in: request to screen, beyond the round trip for its arguments';
	yield { what, ours: ms(overhead), ...atMost(overhead, 2) };
}

export async function* answer(stage) {
	const session = await stage.session();
	const times = await stage.compare(
		{ session, relayed: true, only: ['ours', 'page'] },
		async (contender, relay, name) => {
			const samples = await repeat(stage.scaled(30), async () => {
				const command = newCommand();
				await raiseCalmly(stage, session, command);
				await contender.shows(command);
				await sleep(THINKING_MS);
				const wire = onWire(relay, 'up', ANSWER_POST);
				const pressedAt = name === 'page' ? await contender.reject() : contender.send('y');
				const sentAt = await wire;
				await stage.host.turnEnd(session);
				return sentAt - pressedAt;
			});
			return median(samples);
		},
	);
	yield {
		what: 'Key (or click) to answer on the wire',
		...cells(times, ms),
		...atMost(times.ours, 2),
	};
}

export async function* automatic(stage) {
	const relay = await stage.relay();
	const session = await stage.session();
	const timeWith = async (what, prepare) => {
		const user = stage.user(relay.url);
		await prepare(user);
		const dashboard = await stage.dashboard(user);
		const samples = await repeat(stage.scaled(30), async () => {
			const [askedAt, sentAt] = await Promise.all([
				onWire(relay, 'down', REQUEST_FRAME),
				onWire(relay, 'up', ANSWER_POST),
				raiseCalmly(stage, session, newCommand()),
			]);
			await stage.host.turnEnd(session);
			return sentAt - askedAt;
		});
		await dashboard.close();
		const time = median(samples);
		return { what: `Request to automatic answer, ${what}`, ours: ms(time), ...atMost(time, 3) };
	};
	yield timeWith('by the offline verdict', (user) => user.ok(['mode', '--default', 'auto']));
	for (const count of [1, stage.scaled(1000)]) {
		yield timeWith(`by 1 rule of ${number(count)}`, async (user) => {
			await addRules(user, count - 1);
			await user.ok(['rules', 'add', 'allow', 'echo *']);
		});
	}
}

/** Adds rules of all three kinds that match nothing that is measured. */
export function addRules(user, count, first = 0) {
	const kinds = ['allow', 'ask', 'deny'];
	return repeat(count, (index) =>
		user.ok(['rules', 'add', kinds[index % 3], `tool${first + index} run *`]),
	);
}
