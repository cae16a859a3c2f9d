// What the tests of modes, rules, timeouts and the classifier share.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { parseLines, until } from './harness.mjs';

/** Rated high for its text, but `true ||` keeps the push from ever running. */
export const DANGEROUS = 'true || git push --force origin main';
export const UNRECOGNISED = 'no-such-program --now';
export const OPAQUE = 'eval "$NO_SUCH_VARIABLE"';

export const newFile = (host) => `${host.dirs.outside}/${randomUUID().slice(0, 8)}.txt`;

/** Starts `watch` and waits until it is connected. `events()` gives what it has printed. */
export async function watch(user, options) {
	const watcher = user.start(['watch', '--json'], options);
	await watcher.waitFor('"link_up"');
	const events = () => parseLines(watcher.stdout.slice(0, watcher.stdout.lastIndexOf('\n') + 1));
	return Object.assign(watcher, { events });
}

/** A console that only watched may store an answer's outcome before the decider signs it. */
export const isComplete = ({ outcome, by }) =>
	['unknown', 'cancelled'].includes(outcome) || (outcome !== 'pending' && by !== null);

/** Waits for the ledger's settled rows of a session, and returns the last of `count`. */
export function settledRow(user, request, count = 1) {
	return until('the ledger to have the outcome', async () => {
		const rows = await user.json(['log']);
		const own = rows.filter((row) => row.session === request.sessionId);
		return own.filter(isComplete)[count - 1];
	});
}

/** Checks the host's outcome, and that the ledger names the decider. */
export async function settled({ host, user }, request, outcome, by, count) {
	assert.equal(await host.outcome(request), outcome === 'approved' ? 'allowed-once' : outcome);
	const row = await settledRow(user, request, count);
	assert.deepEqual([row.outcome, row.by], [outcome, by]);
	await host.turnEnd(request.sessionId);
	return row;
}

/** Waits until the watcher calls for a person, which it does only once it will not decide. */
export async function held({ host }, watcher, request) {
	const isIt = (event) => event.event === 'request' && event.session === request.sessionId;
	const event = await until('a person to be called', () => watcher.events().find(isIt));
	assert.ok(await host.isPending(request));
	return event;
}

/** Every byte in the console's state folder. */
export const storedBytes = (user) =>
	fs
		.readdirSync(user.stateDir, { recursive: true, withFileTypes: true })
		.filter((entry) => entry.isFile())
		.map((entry) => fs.readFileSync(`${entry.parentPath}/${entry.name}`, 'latin1'))
		.join('');
