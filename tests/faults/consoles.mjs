// The consoles under test: a `watch` and a dashboard, which share one ledger.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { isRunning } from '../host/system.mjs';
import { until } from '../host/wait.mjs';

export const ledgerFile = (user) => `${user.stateDir}/ledger.db`;

/** Holds the ledger's write lock until the returned function is called. */
export function lockLedger(user) {
	const ledger = new DatabaseSync(ledgerFile(user), { timeout: 30_000 });
	ledger.exec('BEGIN IMMEDIATE');
	return () => ledger.close();
}

/** Makes every write to a file fail in that process, as on a full disk, or lets it write again. */
export function setDiskFull(pid, isFull) {
	execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${isFull ? 0 : 'unlimited'}:`]);
}

/** Makes the user's consoles read their wall clock from a file, and survive setDiskFull(). */
export function prepareForFaults(user) {
	const [library] = fs.globSync('/usr/lib{,64}/{,*/}faketime/libfaketimeMT.so.1');
	assert.ok(library, 'the fault suite needs libfaketime');
	const launcher = `${user.dir}/console`;
	const script = `#!/bin/sh
trap '' XFSZ
export LD_PRELOAD='${library}' FAKETIME_TIMESTAMP_FILE='${user.dir}/clock'
export FAKETIME_NO_CACHE=1 FAKETIME_DONT_FAKE_MONOTONIC=1
exec '${user.binary}' "$@"
`;
	fs.writeFileSync(launcher, script, { mode: 0o755 });
	user.binary = launcher;
	setClock(user, 0);
}

export function setClock(user, offsetSeconds) {
	fs.writeFileSync(`${user.dir}/clock.new`, `${offsetSeconds < 0 ? '' : '+'}${offsetSeconds}\n`);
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
