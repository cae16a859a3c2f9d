// A program in a tmux pane, on a server and socket of its own.
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { atExit } from '../../host/system.mjs';
import { matches, until } from '../../host/wait.mjs';

const TMUX_CONFIG = `
set -g default-terminal tmux-256color
set -g status off
set -g remain-on-exit on
set -s escape-time 0
`;

export class Terminal {
	#dir;
	#env;

	/**
	 * @param {string[]} command
	 * @param {{dir: string, cwd: string, env: object, cols?: number, rows?: number}} options
	 *     `dir` is an empty private folder
	 */
	static async open(command, { dir, cwd, env, cols = 120, rows = 32 }) {
		const terminal = new Terminal();
		terminal.#dir = dir;
		terminal.#env = env;
		terminal.socket = `${dir}/tmux`;
		terminal.close = atExit(() => terminal.#killServer());
		fs.writeFileSync(`${dir}/tmux.conf`, TMUX_CONFIG);
		fs.writeFileSync(`${dir}/output`, '');
		// tmux sets TERM itself, and gives a lone argument to a shell: env(1) settles both.
		const launch = ['env', ...(env.TERM ? [`TERM=${env.TERM}`] : []), ...command];
		const pid = await terminal.tmux(
			...['-f', `${dir}/tmux.conf`, 'new-session', '-dP', '-F', '#{pane_pid}'],
			...['-x', `${cols}`, '-y', `${rows}`, '-c', cwd, '--', ...launch],
			...[';', 'pipe-pane', `cat >> '${dir}/output'`],
		);
		terminal.pid = Number(pid);
		return terminal;
	}

	/** Runs a tmux command on this server and returns what it prints. */
	async tmux(...args) {
		const run = promisify(execFile);
		return (await run('tmux', ['-u', '-S', this.socket, ...args], { env: this.#env })).stdout;
	}

	/** The value of a tmux format, such as '#{cursor_x}' or '#{alternate_on}'. */
	async format(format) {
		return (await this.tmux('display-message', '-p', format)).trimEnd();
	}

	/** The text on screen; with `styled`, its colours as escape sequences too. */
	screen({ styled = false } = {}) {
		return this.tmux('capture-pane', styled ? '-pe' : '-p');
	}

	/** Every byte that the program has written so far, as text. It trails the screen a little. */
	output() {
		return fs.readFileSync(`${this.#dir}/output`, 'utf8');
	}

	/** Waits until the screen shows every pattern (text, RegExp or predicate), and returns it. */
	waitFor(...patterns) {
		const shows = (screen) => (pattern) =>
			typeof pattern === 'function' ? pattern(screen) : matches(screen, pattern);
		return this.#waitForScreen(patterns.join(' and '), (screen) =>
			patterns.every(shows(screen)),
		);
	}

	waitForGone(pattern) {
		return this.#waitForScreen(`${pattern} to go`, (screen) => !matches(screen, pattern));
	}

	/** Sends keys by their tmux names: 'y', 'Enter', 'Escape', 'Down', 'C-a', 'Space'. */
	async press(...keys) {
		await this.tmux('send-keys', '--', ...keys);
	}

	/** Sends `text`, a string or a Buffer, byte for byte in one burst. */
	async type(text) {
		await this.#sendBuffer(text);
	}

	/** Pastes `text`, bracketed if the program asked for that. */
	async paste(text) {
		await this.#sendBuffer(text, '-p');
	}

	async resize(cols, rows) {
		await this.tmux('resize-window', '-x', `${cols}`, '-y', `${rows}`);
	}

	signal(name) {
		process.kill(this.pid, name);
	}

	async isRunning() {
		return (await this.format('#{pane_dead}')) === '0';
	}

	/** Waits for the program to end; returns `{status}`, or `{signal}` by number if it was killed. */
	async exited() {
		const server = Number(await this.format('#{pid}'));
		const ending = async () => {
			// tmux 3.3a sometimes misses the signal, and then never collects the status.
			process.kill(server, 'SIGCHLD');
			const fields = await this.format('#{pane_dead_status},#{pane_dead_signal}');
			return fields.match(/^(\d+),|^,(\d+)/);
		};
		const [, status, signal] = await until('the program to end', ending);
		return status ? { status: Number(status) } : { signal: Number(signal) };
	}

	async #sendBuffer(text, ...flags) {
		const file = `${this.#dir}/input`;
		fs.writeFileSync(file, text);
		await this.tmux('load-buffer', file, ';', 'paste-buffer', '-dr', ...flags);
	}

	async #waitForScreen(what, isRight) {
		let screen;
		await until(
			() => `${what} on this screen:\n${screen}`,
			async () => isRight((screen = await this.screen())),
		);
		return screen;
	}

	// A hang-up alone would leave a stopped or stuck program behind.
	#killServer() {
		const tmux = (...args) =>
			spawnSync('tmux', ['-S', this.socket, ...args], { env: this.#env, encoding: 'utf8' });
		const isAlive = tmux('display-message', '-p', '#{pane_dead}').stdout?.trim() === '0';
		if (isAlive && this.pid) spawnSync('sh', ['-c', `kill -s KILL -- -${this.pid}`]);
		tmux('kill-server');
	}
}
