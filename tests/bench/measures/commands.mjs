// The subcommands, each timed as a whole process, and the ledger at full size.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { promisify } from 'node:util';
import { Gateway } from '../../host/gateway/gateway.mjs';
import { atMost, median, ms, number, repeat } from '../figures.mjs';
import { newCommand } from '../stage.mjs';
import { addRules } from './latency.mjs';

const USUAL = { requests: 5, rules: 20, entries: 5000, lines: 1000 };
const GROWTH = 10;
const LIMITS_MS = { list: 100, 'status --tmux': 10, check: 8 };

const COMMAND_LINES = [
	'ls -la src',
	'git status --short && git diff --stat',
	'npm test -- --runInBand 2>&1 | tail -20',
	'cd build && cmake .. && make -j4',
	'grep -rn "TODO" src | sort | uniq -c | head',
	'python3 -m pytest tests/ -x -q',
	'git add -A && git commit -m "fix login" && git push --force origin main',
	'find . -name "*.tmp" -print0 | xargs -0 rm -f',
];

// Bash does the timing, since starting a process from this large one takes longer than most runs.
const TIMED = `exec 3>&1 <"$1"; shift; start=$EPOCHREALTIME; "$@" >/dev/null; status=$?
	echo "$start $EPOCHREALTIME" >&3; exit $status`;

async function timeOnce(user, args, input = '/dev/null') {
	const options = { env: user.env, cwd: user.dirs.home };
	const { stdout } = await promisify(execFile)(
		'bash',
		['-c', TIMED, 'bash', input, user.binary, ...args],
		options,
	);
	const [start, end] = stdout.split(' ').map(Number);
	return (end - start) * 1000;
}

function writeBatch(user, lines) {
	const file = `${user.dir}/batch.jsonl`;
	const line = (_, index) =>
		`${JSON.stringify({ command: COMMAND_LINES[index % COMMAND_LINES.length] })}\n`;
	fs.writeFileSync(file, Array.from({ length: lines }, line).join(''));
	return file;
}

async function growLedger(user, size) {
	await user.ok(['report']); // creates the ledger
	const ledger = new DatabaseSync(`${user.stateDir}/ledger.db`);
	const { count } = ledger.prepare('SELECT count(*) AS count FROM entries').get();
	ledger.exec('PRAGMA busy_timeout = 5000; PRAGMA cache_size = -400000');
	const insert = fs.readFileSync(`${import.meta.dirname}/../entries.sql`, 'utf8');
	ledger.prepare(insert).run({ count: BigInt(size - count) });
	ledger.exec('PRAGMA wal_checkpoint(TRUNCATE)');
	ledger.close();
}

/** The median time of every subcommand, by name, once everything has grown to `size`. */
async function timeAll(stage, user, { size, rulesSoFar, loginUrl }) {
	const { host } = stage;
	while ((await host.pending()).length < size.requests) await host.raiseBash(newCommand());
	await addRules(user, size.rules - rulesSoFar, rulesSoFar);
	await growLedger(user, size.entries);
	const [{ id, session }] = await user.json(['list']);
	const spare = await stage.session();
	const times = {};
	const time = async (name, argsFor = () => name.split(' '), input = undefined) => {
		times[name] = median(
			await repeat(stage.scaled(7), async () => timeOnce(user, await argsFor(), input)),
		);
	};
	const fresh = async (kind) => {
		await host.turnEnd(spare);
		return (await user.listed(await host.raise(kind, { session: spare }))).id;
	};

	await time('list');
	await time('show', () => ['show', id]);
	await time('approve', async () => ['approve', await fresh('bash'), '--force']);
	await time('reject', async () => ['reject', await fresh('bash'), '--reason', 'Not now']);
	await time('answer', async () => ['answer', await fresh('question'), 'PostgreSQL']);
	await time('sessions');
	await time('preset', () => ['preset', '--session', session, 'workspace-write']);
	await time('mode', () => ['mode', '--session', session, 'ask']);
	await time('rules add', () => ['rules', 'add', 'ask', newCommand()]);
	await time('rules remove', async () => [
		'rules',
		'remove',
		`${(await user.json(['rules', 'list'])).at(-1).number}`,
	]);
	await time('check', () => ['check', COMMAND_LINES[2]]);
	await time('check --batch', undefined, writeBatch(user, size.lines));
	await time('login', () => ['login', loginUrl]);
	const plain = [
		'rules list',
		'rules suggest',
		'status --tmux',
		'log',
		'log --csv',
		'report',
		'config list',
	];
	for (const name of [...plain, 'config set sound.volume 50', 'doctor']) await time(name);
	return times;
}

export async function* commands(stage) {
	const user = stage.user();
	const gateway = stage.own(await Gateway.start(stage.host), (one) => one.stop());
	// `status` reports what a running console has published.
	await stage.dashboard(user);
	const grown = Object.fromEntries(
		Object.entries(USUAL).map(([name, count]) => [name, count * GROWTH]),
	);
	const usual = await timeAll(stage, user, {
		size: USUAL,
		rulesSoFar: 0,
		loginUrl: gateway.tokenUrl,
	});
	const large = await timeAll(stage, user, {
		size: grown,
		rulesSoFar: USUAL.rules,
		loginUrl: gateway.tokenUrl,
	});

	const sizes = Object.entries(USUAL).map(([name, count]) => `${number(count)} ${name}`);
	yield { what: `Subcommands with ${sizes.join(', ')}; then with ten times each` };
	for (const [name, time] of Object.entries(usual)) {
		const limit = LIMITS_MS[name];
		yield {
			what: `\`${name}\``,
			ours: `${ms(time)}, ${ms(large[name])}`,
			target: `${limit ? `≤ ${ms(limit)}; ` : ''}grows ≤ ${GROWTH}×`,
			isMet: time <= (limit ?? Infinity) && large[name] <= time * GROWTH,
		};
	}
}

export async function* rate(stage) {
	const user = stage.user();
	const lines = stage.scaled(100_000);
	const batch = writeBatch(user, lines);
	const each =
		(median(await repeat(3, () => timeOnce(user, ['check', '--batch'], batch))) * 1000) / lines;
	const micros = (value) => `${number(value)} µs`;
	yield {
		what: 'Rating a command in `check --batch`, with its JSON (mean)',
		ours: micros(each),
		...atMost(each, 10, micros),
	};
}

export async function* history(stage) {
	const user = stage.user();
	const size = stage.scaled(1_000_000);
	await growLedger(user, size);

	const dashboard = await stage.dashboard(user);
	const openings = await repeat(5, async () => {
		const { ms: time } = await dashboard.repaint('3');
		await dashboard.shows('make test-');
		await dashboard.repaint('2');
		return time;
	});
	const opening = median(openings);
	yield {
		what: `History opens on ${number(size)} entries`,
		ours: ms(opening),
		...atMost(opening, 20),
	};
	const report = median(await repeat(5, () => timeOnce(user, ['report'])));
	yield { what: '`report` on the same', ours: ms(report), ...atMost(report, 200) };
}
