// The consoles under test: a `watch` and a dashboard, which share one ledger.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { isRunning, ROOT } from '../host/system.mjs';
import { until } from '../host/wait.mjs';

const SHIM = `${ROOT}/build/tests/faults/machine.so`;

export const ledgerFile = (user) => `${user.stateDir}/ledger.db`;

/** Holds the ledger's write lock until the returned function is called. */
export function lockLedger(user) {
	const ledger = new DatabaseSync(ledgerFile(user), { timeout: 30_000 });
	ledger.exec('BEGIN IMMEDIATE');
	return () => ledger.close();
}

/** Makes every write of the user's consoles to a file fail with ENOSPC, or lets them write again. */
export function setDiskFull(user, isFull) {
	if (isFull) fs.writeFileSync(`${user.dir}/full`, '');
	else fs.rmSync(`${user.dir}/full`);
}

/** Makes the user's consoles heed setClock(), setDiskFull() and sanitizerReports(). */
export function prepareForFaults(user) {
	assert.ok(fs.existsSync(SHIM), 'the fault suite needs all of `ninja -C build`');
	const launcher = `${user.dir}/console`;
	const script = `#!/bin/sh
export LD_PRELOAD='${SHIM}' FAULT_FULL='${user.dir}/full' FAULT_CLOCK='${user.dir}/clock'
export ASAN_OPTIONS='log_path=${user.dir}/sanitizer' UBSAN_OPTIONS='log_path=${user.dir}/sanitizer'
exec '${user.binary}' "$@"
`;
	fs.writeFileSync(launcher, script, { mode: 0o755 });
	user.binary = launcher;
}

/** What a binary with sanitizers found. Its exit status alone would pass for a refusal. */
export const sanitizerReports = (user) =>
	fs
		.globSync(`${user.dir}/sanitizer.*`)
		.map((file) => fs.readFileSync(file, 'utf8'))
		.filter((text) => /ERROR|runtime error/.test(text));

export function setClock(user, offsetSeconds) {
	fs.symlinkSync(`${offsetSeconds}`, `${user.dir}/clock.new`);
	fs.renameSync(`${user.dir}/clock.new`, `${user.dir}/clock`);
}

export class Consoles {
	/** What the running `watch` has called a person for: session to id. */
	shown = new Map();
	/** Sessions whose request one process announced more than once. */
	doubled = [];
	/** The latest events, to explain a failure. */
	recent = [];
	#user;
	#ended = new Set();

	constructor(user) {
		this.#user = user;
	}

	get pids() {
		return [this.watch.child.pid, this.dashboard.pid].filter((pid) => !this.#ended.has(pid));
	}

	signal(name) {
		for (const pid of this.pids) process.kill(pid, name);
	}

	kill() {
		this.signal('SIGKILL');
		for (const pid of this.pids) this.#ended.add(pid);
	}

	/** Takes the terminal away, after which the dashboard must end by itself. */
	async hangUp() {
		const { pid } = this.dashboard;
		this.#ended.add(pid);
		await this.dashboard.tmux('kill-server');
		const state = () => fs.promises.readFile(`/proc/${pid}/stat`, 'utf8').catch(() => ') Z');
		await until('the dashboard to end', async () => (await state()).includes(') Z'));
	}

	/** Ends both in good order, which is when leaks are found. */
	async stop() {
		this.dashboard.signal('SIGTERM');
		assert.equal((await this.watch.stop()).status, 0);
		assert.deepEqual(await this.dashboard.exited(), { status: 0 });
	}

	/** Starts those that a fault has ended. One that ended otherwise has crashed. */
	async revive() {
		if (!this.watch || this.#ended.delete(this.watch.child.pid)) await this.#startWatch();
		if (!this.dashboard || this.#ended.delete(this.dashboard.pid)) {
			this.dashboard?.close();
			this.dashboard = await this.#user.dashboard();
		}
		assert.ok(isRunning(this.watch.child), `watch ended: ${this.watch.stderr}`);
		assert.ok(await this.dashboard.isRunning(), 'the dashboard ended');
	}

	async #startWatch() {
		const shown = (this.shown = new Map());
		const watch = (this.watch = this.#user.start(['watch', '--json']));
		let partial = '';
		watch.child.stdout.on('data', (text) => {
			const lines = (partial + text).split('\n');
			partial = lines.pop();
			watch.stdout = '';
			for (const line of lines.map((text) => JSON.parse(text))) {
				const { event, session, id } = line;
				this.recent = [...this.recent.slice(-30), `${line.at} ${event} ${line.text}`];
				if (event === 'link_up' || event === 'link_down') watch.isUp = event === 'link_up';
				if (event !== 'request') continue;
				if (shown.has(session)) this.doubled.push(session);
				shown.set(session, id);
			}
		});
	}
}
