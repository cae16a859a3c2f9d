// A program on a pseudo-terminal. Output is stamped as it is read and emulated afterwards, so the
// emulator's own time is in no figure.
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { spawn } from 'node-pty';
import { atExit } from '../host/system.mjs';
import { matches, until } from '../host/wait.mjs';
import { now } from './figures.mjs';

const SIZE = { cols: 120, rows: 40 };
const QUIET_MS = 20;

export class Pty {
	bytes = 0;
	lastOutputAt = 0;
	#emulator = new xterm.Terminal({ ...SIZE, scrollback: 0, allowProposedApi: true });
	#watchers = new Set();
	#child;

	/** Forking this large process is slow, so a shell is started now and `launch()` only execs. */
	static async prepare(command, env) {
		const pty = new Pty();
		const args = ['-c', 'echo ready; read -r _; exec "$@"', 'sh', ...command];
		const child = spawn('/bin/sh', args, {
			...SIZE,
			name: 'xterm-256color',
			env,
			cwd: env.HOME,
			encoding: null,
		});
		pty.#child = child;
		pty.pids = [child.pid];
		pty.exited = new Promise((resolve) => child.onExit(resolve));
		pty.exited.then(atExit(() => child.kill('SIGKILL')));
		child.onData((data) => pty.#take(data));
		await pty.shows('ready');
		return pty;
	}

	/** Starts the program, and returns when. */
	launch() {
		return this.send('\n');
	}

	/** Types `keys`, and returns when. */
	send(keys) {
		const at = now();
		this.#child.write(keys);
		return at;
	}

	get screen() {
		const { active } = this.#emulator.buffer;
		return Array.from({ length: SIZE.rows }, (_, row) =>
			active.getLine(row).translateToString(true),
		).join('\n');
	}

	/** Resolves to the time of the output that put `pattern` on the screen. */
	async shows(pattern) {
		let shownAt;
		const watch = (at) => (shownAt ??= matches(this.screen, pattern) ? at : undefined);
		watch(now());
		this.#watchers.add(watch);
		await until(
			() => `${pattern} on this screen:\n${this.screen}`,
			() => shownAt,
		);
		this.#watchers.delete(watch);
		return shownAt;
	}

	/** Types `keys`; resolves to the time until the last byte of the repaint, and its size. */
	async repaint(keys) {
		const before = this.bytes;
		const sentAt = this.send(keys);
		await until(
			() => `a repaint of this screen:\n${this.screen}`,
			() => this.bytes > before,
		);
		await this.quiet();
		return { ms: this.lastOutputAt - sentAt, bytes: this.bytes - before };
	}

	async quiet(forMs = QUIET_MS) {
		do await sleep(forMs);
		while (now() - this.lastOutputAt < forMs);
	}

	async close() {
		this.#child.kill('SIGTERM');
		await this.exited;
	}

	#take(data) {
		const at = now();
		this.lastOutputAt = at;
		this.bytes += data.length;
		this.#emulator.write(data, () => this.#watchers.forEach((watch) => watch(at)));
	}
}
