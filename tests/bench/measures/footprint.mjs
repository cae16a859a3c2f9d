// Memory, CPU and wake-ups.
import { setTimeout as sleep } from 'node:timers/promises';
import { call, escalate, inTurn } from '../../host/scripts.mjs';
import { until } from '../../host/wait.mjs';
import {
	atMost,
	beatsPage,
	cells,
	cpuMs,
	mib,
	ms,
	number,
	pssMib,
	repeat,
	wakeUps,
} from '../figures.mjs';
import { newCommand } from '../stage.mjs';

const SETTLE_MS = 2000;
const LONG_WAIT_MS = 600_000;

// SQLite's page cache and the allocator's spare pages come and go within this.
const FLAT_MIB = 1;

/** A `write` of `megabytes` of distinct lines, to a file that the host throws away. */
export function largeWrite({ dirs }, megabytes) {
	const line = (_, index) => `setting_${index} = ${index * 7919}`.padEnd(49, '.');
	const content = Array.from({ length: megabytes * 20_000 }, line).join('\n');
	const args = {
		file_path: `${dirs.outside}/large.conf`,
		content,
		...escalate('It is outside.'),
	};
	return { prompt: 'Write the large file', steps: inTurn(call('write', args)) };
}

async function restingPss(contender) {
	await sleep(SETTLE_MS);
	return pssMib(contender.pids);
}

export async function* memory(stage) {
	const command = newCommand();
	const request = await stage.host.raiseBash(command);
	const sizes = await stage.compare({ session: request.sessionId }, async (contender) => {
		await contender.shows(command);
		return restingPss(contender);
	});
	yield {
		what: 'Memory (PSS) with one request waiting',
		...cells(sizes, mib),
		...beatsPage(sizes, 40),
	};
	yield {
		what: 'The same, in absolute terms',
		ours: mib(sizes.ours),
		...atMost(sizes.ours, 12, mib),
	};

	const dashboard = await stage.dashboard();
	const before = await restingPss(dashboard);
	const large = await stage.host.raise(largeWrite(stage.host, stage.scaled(20)));
	await dashboard.shows('large.conf');
	await stage.host.cancel(large.sessionId);
	await stage.host.turnEnd(large.sessionId);
	await sleep(SETTLE_MS * 2);
	const after = await restingPss(dashboard);
	const what = `Memory after a ${stage.scaled(20)} MB request has come and gone`;
	yield { what, ours: mib(after), ...atMost(after, before + FLAT_MIB, mib) };
}

export async function* endurance(stage) {
	const host = await stage.synthetic();
	const user = stage.user(host.url);
	await user.ok(['mode', '--default', 'auto']);
	const dashboard = await stage.dashboard(user);
	const sessions = Array.from({ length: 10 }, () => host.createSession());
	let unraised = 0;
	const raise = (session) => unraised-- > 0 && host.raise(newCommand(), session);
	host.on('answer', ({ sessionId }) => raise(sessionId));
	const pssAfter = async (count) => {
		unraised = count;
		sessions.forEach(raise);
		await until(
			() => `${unraised} more answers:\n${dashboard.screen}`,
			() => host.pending.size === 0,
			LONG_WAIT_MS,
		);
		return restingPss(dashboard);
	};
	const total = stage.scaled(100_000);
	const early = await pssAfter(total / 10);
	const late = await pssAfter(total - total / 10);
	yield {
		what: `Memory after ${number(total / 10)} and ${number(total)} requests (synthetic host)`,
		ours: `${mib(early)}, ${mib(late)}`,
		target: `flat within ${mib(FLAT_MIB)}`,
		isMet: late <= early + FLAT_MIB,
	};
}

export async function* tokens(stage) {
	const { host } = stage;
	const perSession = stage.scaled(2000);
	const script = { prompt: 'Write an essay', steps: [{ tokens: perSession, gapMs: 1 }] };
	const spent = await stage.compare({ session: await stage.session() }, async ({ pids }) => {
		const sessions = await repeat(10, () => host.createSession());
		await sleep(SETTLE_MS / 2);
		const before = cpuMs(pids);
		for (const session of sessions) await host.play({ ...script, session });
		for (const session of sessions) await host.turnEnd(session);
		await sleep(SETTLE_MS / 2);
		return cpuMs(pids) - before;
	});
	yield {
		what: `CPU for ${number(perSession * 10)} tokens of other sessions`,
		...cells(spent, ms),
		target: `≤ half of Node's (is ${number(spent.ours / spent.node)})`,
		isMet: spent.ours <= spent.node / 2,
	};
}

// A keep-alive wakes the console once to send it and once for its answer.
export async function* idle(stage) {
	const seconds = stage.scaled(30);
	const session = await stage.session();
	const seen = await stage.compare(
		{ session, relayed: true, only: ['ours'] },
		async (dashboard, relay) => {
			await sleep(SETTLE_MS * 4);
			let packets = 0;
			for (const direction of ['up', 'down']) relay.on(direction, () => packets++);
			const [wakeUpsBefore, bytesBefore] = [wakeUps(dashboard.pids), dashboard.bytes];
			await sleep(seconds * 1000);
			return {
				packets,
				woken: wakeUps(dashboard.pids) - wakeUpsBefore,
				bytes: dashboard.bytes - bytesBefore,
			};
		},
	);
	const { packets, woken, bytes } = seen.ours;
	yield {
		what: `Idle for ${seconds} s`,
		ours: `${woken} wake-ups, ${bytes} bytes to the terminal`,
		target: `only for the ${packets} keep-alive packets; 0 bytes`,
		isMet: woken <= packets && bytes === 0,
	};
}
