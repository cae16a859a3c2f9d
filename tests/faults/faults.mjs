// Every fault. Each is given the run and `traffic`, which raises a batch of requests and has some
// of them answered. It calls that once, and leaves nothing broken but consoles that it has ended.
//
// A pause here is the length of a fault, never a wait for a result.
import { setTimeout as pause } from 'node:timers/promises';
import { lockLedger, setClock, setDiskFull } from './consoles.mjs';
import { KINDS } from './kinds.mjs';

const DAY_S = 86_400;

/** Runs the traffic, with `strike` called the first time that the relay passes such data. */
async function onWire({ relay }, direction, pattern, strike, traffic) {
	const listener = (data) => {
		if (!pattern.test(data)) return;
		relay.off(direction, listener);
		strike();
	};
	relay.on(direction, listener);
	await traffic();
	await pause(200);
	relay.off(direction, listener);
}

/** The relay's trap is set until it springs, so a request is raised that must spring it. */
const inside = (setTrap, direction, text) => async (run, traffic) => {
	const lengthMs = run.random.below(1000);
	const sprung = run.relay[setTrap](direction, text).then(async () => {
		run.note('breaks inside a message');
		if (setTrap === 'stallAt') await pause(lengthMs);
		run.relay.resume();
	});
	await traffic();
	await run.raise(KINDS.allow);
	await Promise.race([sprung, pause(10_000, undefined, { ref: false })]);
};

/** Runs the traffic while something is broken, and for a little longer. */
async function during(run, traffic, maxMs, mend) {
	const lengthMs = run.random.below(maxMs);
	try {
		await traffic();
		await pause(lengthMs);
	} finally {
		await mend();
	}
}

const stall = (directions) => (run, traffic) => {
	run.relay.stall(directions);
	return during(run, traffic, 1000, () => run.relay.resume());
};

const REQUEST = /toolName|question\/requested|user-questions/;
const ANSWER = /allowed-once|rejected|answers|answered|cancelled/i;

const killAt = (direction, pattern) => (run, traffic) =>
	onWire(run, direction, pattern, () => run.killConsoles(), traffic);

export const FAULTS = {
	async 'host killed'(run, traffic) {
		await traffic();
		await run.restartHost();
	},
	async 'host killed with answers on their way'(run, traffic) {
		run.relay.stall(['up']);
		await during(run, traffic, 200, () => run.restartHost());
		run.relay.resume();
	},

	'link down'(run, traffic) {
		run.relay.cut({ refuse: true });
		return during(run, traffic, 500, () => run.relay.resume());
	},
	'link cut inside a request': inside('cutAt', 'down', 'toolName'),
	'link cut inside an answer': inside('cutAt', 'up', 'allowed-once'),
	'link cut before the receipt': (run, traffic) =>
		onWire(run, 'up', ANSWER, () => setImmediate(() => run.relay.cut()), traffic),
	'link stalled inside a request': inside('stallAt', 'down', 'toolName'),
	'link stalled inside an answer': inside('stallAt', 'up', 'allowed-once'),
	'link stalled towards the host': stall(['up']),
	'link stalled from the host': stall(['down']),
	async 'link stalled after an answer, then cut'(run, traffic) {
		await onWire(run, 'up', ANSWER, () => run.relay.stall(['down']), traffic);
		run.relay.cut();
		run.relay.resume();
	},

	'a rival answers everything': (run, traffic) => traffic({ rivalPercent: 100 }),

	// The steps of a decision, in order.
	'kill -9 as a request arrives': killAt('down', REQUEST),
	async 'kill -9 while recording'(run, traffic) {
		const unlock = lockLedger(run.user);
		await during(run, traffic, 50, () => run.killConsoles()).finally(unlock);
	},
	async 'kill -9 once recorded, before the host hears'(run, traffic) {
		run.relay.stall(['up']);
		await during(run, traffic, 300, () => run.killConsoles());
		run.relay.cut();
		await run.echoAsRival();
		run.relay.resume();
	},
	'kill -9 between a reason and its answer': killAt('up', /"steer"/),
	'kill -9 as the answer leaves': killAt('up', ANSWER),
	'kill -9 as the outcome arrives': killAt('down', ANSWER),
	async 'kill -9 at any moment'(run, traffic) {
		await Promise.all([pause(run.random.below(60)).then(() => run.killConsoles()), traffic()]);
	},
	'consoles stopped'(run, traffic) {
		run.consoles.signal('SIGSTOP');
		return during(run, traffic, 500, () => run.consoles.signal('SIGCONT'));
	},

	async 'terminal stalled'(run, traffic) {
		const { dashboard } = run.consoles;
		const server = Number(await dashboard.format('#{pid}'));
		process.kill(server, 'SIGSTOP');
		// Each of these repaints the screen, until the terminal's buffer is full.
		const flood = setInterval(() => dashboard.signal('SIGWINCH'), 2);
		await during(run, traffic, 1000, () => {
			clearInterval(flood);
			process.kill(server, 'SIGCONT');
		});
	},
	async 'terminal resized'({ random, consoles: { dashboard } }, traffic) {
		const sizes = Array.from({ length: 8 }, () => [
			1 + random.below(200),
			1 + random.below(60),
		]);
		const resize = async () => {
			for (const size of [...sizes, [120, 32]]) await dashboard.resize(...size);
		};
		await Promise.all([resize(), traffic()]);
	},
	'terminal hung up': (run, traffic) => Promise.all([run.consoles.hangUp(), traffic()]),

	async 'clock stepped'({ random, user }, traffic) {
		const offsetSeconds = random.pick([-400 * DAY_S, -3600, -10, 10, 3600, 2 * DAY_S]);
		const step = pause(random.below(30)).then(() => setClock(user, offsetSeconds));
		await Promise.all([step, traffic()]);
	},

	'disk full'(run, traffic) {
		setDiskFull(run.user, true);
		return during(run, traffic, 500, () => setDiskFull(run.user, false));
	},
	'ledger locked': (run, traffic) => during(run, traffic, 1500, lockLedger(run.user)),
};
