// Clocks, statistics, /proc, and how figures are written.
import fs from 'node:fs';

/** Milliseconds on the system's clock, which the page and the Node client can read too. */
export const now = () => performance.timeOrigin + performance.now();

export function percentile(samples, share) {
	return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1];
}

export const median = (samples) => percentile(samples, 0.5);

/** The results of awaiting `take(index)` `count` times in turn. */
export async function repeat(count, take) {
	const samples = [];
	for (let index = 0; index < count; index++) samples.push(await take(index));
	return samples;
}

export const number = (value) =>
	value.toLocaleString(
		'en',
		value >= 100
			? { maximumFractionDigits: 0 }
			: { maximumSignificantDigits: value >= 1 ? 3 : 2 },
	);

const withUnit = (unit) => (value) =>
	value === undefined ? undefined : `${number(value)} ${unit}`;
export const ms = withUnit('ms');
export const mib = withUnit('MiB');

/** The target and result of a row that must not exceed `limit`. */
export const atMost = (value, limit, unit = ms) => ({
	target: `≤ ${unit(limit)}`,
	isMet: value <= limit,
});

/** The same for a row on which the page's figure must be `factor` times ours. */
export function beatsPage({ ours, page }, factor) {
	if (page === undefined) return { target: `≥ ${factor}× the page` };
	return { target: `≥ ${factor}× (is ${number(page / ours)}×)`, isMet: page / ours >= factor };
}

/** The cells of a row, from a figure for each contender. */
export const cells = ({ ours, page, node }, unit) => ({
	ours: unit(ours),
	page: unit(page),
	node: unit(node),
});

// A process or thread may end between being listed and being read.
function readProc(file) {
	try {
		return fs.readFileSync(file, 'utf8');
	} catch (error) {
		if (['ENOENT', 'ESRCH'].includes(error.code)) return '';
		throw error;
	}
}

const threads = (pid) => fs.globSync(`/proc/${pid}/task/*`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const field = (text, pattern) => Number(text.match(pattern)?.[1] ?? 0);

export function withDescendants(pid) {
	const all = fs.readdirSync('/proc').map(Number).filter(Boolean);
	const children = Map.groupBy(all, (one) =>
		field(readProc(`/proc/${one}/status`), /^PPid:\s+(\d+)/m),
	);
	const family = (parent) => [parent, ...(children.get(parent) ?? []).flatMap(family)];
	return family(pid);
}

export const pssMib = (pids) =>
	sum(pids.map((pid) => field(readProc(`/proc/${pid}/smaps_rollup`), /^Pss: +(\d+)/m))) / 1024;

const sumOverThreads = (pids, file, pattern) =>
	sum(pids.flatMap(threads).map((thread) => field(readProc(`${thread}/${file}`), pattern)));

export const cpuMs = (pids) => sumOverThreads(pids, 'schedstat', /^(\d+)/) / 1e6;

/** How often the processes have gone to sleep, and so been woken. */
export const wakeUps = (pids) =>
	sumOverThreads(pids, 'status', /^voluntary_ctxt_switches:\s+(\d+)/m);
