// A person's account on a machine: private settings and state, and the console run with them.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { atExit, endProcess, makeDirs, makeScratch, ROOT } from '../../host/system.mjs';
import { matches, until, WAIT_LIMIT_MS } from '../../host/wait.mjs';
import { Terminal } from './terminal.mjs';

export const BINARY = path.resolve(ROOT, process.env.DSH_CONSOLE_BIN ?? 'build/dsh-console');

const PLAYERS = ['afplay', 'pw-play', 'paplay', 'aplay'];

export const parseLines = (text) =>
	text
		.split('\n')
		.filter(Boolean)
		.map((line) => JSON.parse(line));

/** A running command. `stdout` and `stderr` grow as it prints. */
class Command {
	stdout = '';
	stderr = '';

	constructor(binary, args, { input = '', ...options }) {
		this.child = spawn(binary, args, options);
		this.child.once(
			'exit',
			atExit(() => this.child.kill('SIGKILL')),
		);
		this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
		this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
		// A command may well end without reading its input.
		this.child.stdin.on('error', () => {}).end(input);
		this.closed = once(this.child, 'close');
	}

	/** Waits until either stream holds `pattern`. */
	async waitFor(pattern) {
		const printed = () => this.stdout + this.stderr;
		await until(
			() => `${pattern} in this output:\n${printed()}`,
			() => matches(printed(), pattern),
		);
	}

	/** Waits for the end: `{status, signal, stdout, stderr}`. A command that hangs is killed. */
	async exited() {
		const hanging = setTimeout(() => this.child.kill('SIGKILL'), WAIT_LIMIT_MS);
		const [status, signal] = await this.closed.finally(() => clearTimeout(hanging));
		return { status, signal, stdout: this.stdout, stderr: this.stderr };
	}

	async stop(signal = 'SIGTERM') {
		await endProcess(this.child, signal);
		return this.exited();
	}
}

export class User {
	#scratch = makeScratch();
	#commands = [];
	#terminals = [];

	/**
	 * @param {{target: string, home?: string, binary?: string}} options `target` is the host that
	 *     every command talks to unless given `--host`, so that none reaches for the default port
	 */
	constructor({ target, home, binary = BINARY }) {
		const { dir } = this.#scratch;
		const names = ['config', 'state', 'cache', 'data', 'runtime', 'tmp', 'bin', 'calls'];
		this.dir = dir;
		this.dirs = makeDirs({
			home: home ?? `${dir}/home`,
			...Object.fromEntries(names.map((name) => [name, `${dir}/${name}`])),
		});
		this.binary = binary;
		this.configFile = `${this.dirs.config}/dsh-console/config.json`;
		this.stateDir = `${this.dirs.state}/dsh-console`;
		this.env = {
			PATH: `${this.dirs.bin}:${process.env.PATH}`,
			LANG: 'C.UTF-8',
			SHELL: '/bin/sh',
			HOME: this.dirs.home,
			TMPDIR: this.dirs.tmp,
			XDG_CONFIG_HOME: this.dirs.config,
			XDG_STATE_HOME: this.dirs.state,
			XDG_CACHE_HOME: this.dirs.cache,
			XDG_DATA_HOME: this.dirs.data,
			XDG_RUNTIME_DIR: this.dirs.runtime,
			DSH_CONSOLE_HOST: target,
		};
		for (const player of PLAYERS) this.standIn(player);
	}

	/** Merges `settings`, given by dotted key, into the settings file. */
	configure(settings) {
		const file = this.configFile;
		const all = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
		for (const [key, value] of Object.entries(settings)) {
			const names = key.split('.');
			const last = names.pop();
			names.reduce((group, name) => (group[name] ??= {}), all)[last] = value;
		}
		fs.mkdirSync(path.dirname(file), { recursive: true });
		fs.writeFileSync(`${file}.new`, JSON.stringify(all, null, '\t'));
		fs.renameSync(`${file}.new`, file);
	}

	/** Puts a program on PATH that records its arguments, then runs the shell text `body`. */
	standIn(name, body = '') {
		const record = `printf '%s\\n' "$(printf '%s\\037' "$@" | tr '\\n' '\\036')"`;
		const file = `${this.dirs.bin}/${name}`;
		fs.writeFileSync(file, `#!/bin/sh\n${record} >> '${this.dirs.calls}/${name}'\n${body}\n`, {
			mode: 0o755,
		});
		return file;
	}

	/** The arguments of each call of a stand-in so far. */
	calls(name) {
		const file = `${this.dirs.calls}/${name}`;
		const lines = fs.existsSync(file)
			? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1)
			: [];
		return lines.map((line) => line.replaceAll('\x1e', '\n').split('\x1f').slice(0, -1));
	}

	/** The arguments of each call of any sound player so far. */
	sounds() {
		return PLAYERS.flatMap((player) => this.calls(player));
	}

	/**
	 * Starts the console without a terminal.
	 * @param {string[]} args
	 * @param {{input?: string, env?: object, cwd?: string}} [options] `undefined` in `env` unsets
	 */
	start(args, { env, cwd = this.dirs.home, input } = {}) {
		const command = new Command(this.binary, args, {
			env: { ...this.env, ...env },
			cwd,
			input,
		});
		this.#commands.push(command);
		return command;
	}

	/** Runs a command to its end: `{status, signal, stdout, stderr}`. */
	run(args, options) {
		return this.start(args, options).exited();
	}

	/** Runs a command that must succeed, and returns what it prints. */
	async ok(args, options) {
		const { status, signal, stdout, stderr } = await this.run(args, options);
		assert.equal(status, 0, `${args.join(' ')} ended with ${signal ?? status}: ${stderr}`);
		return stdout;
	}

	/** Runs a command with `--json`, and returns the objects that it prints. */
	async json(args, options) {
		return parseLines(await this.ok(['--json', ...args], options));
	}

	/** Waits until `list` shows the request that the host raised, and returns its row. */
	listed(request, options) {
		const find = async () =>
			(await this.json(['list'], options)).find((row) => row.session === request.sessionId);
		return until('the request to be listed', find);
	}

	/** Runs any program in a terminal. Options: `cols`, `rows`, `env`, `cwd`. */
	async terminal(command, { env, cwd = this.dirs.home, ...size } = {}) {
		const dir = fs.mkdtempSync(`${this.dir}/t`);
		const terminal = await Terminal.open(command, {
			dir,
			cwd,
			env: { ...this.env, ...env },
			...size,
		});
		this.#terminals.push(terminal);
		return terminal;
	}

	/** Opens the dashboard. Options: those of `terminal`, `args` and `settings`. */
	dashboard({ args = [], settings, ...options } = {}) {
		if (settings) this.configure(settings);
		return this.terminal([this.binary, ...args], options);
	}

	async close() {
		for (const terminal of this.#terminals) terminal.close();
		await Promise.all(this.#commands.map(({ child }) => endProcess(child, 'SIGKILL')));
		this.#scratch.remove();
	}
}
