// A real DSH with its scripted model, and a client of our own that plays sessions on it, watches
// what comes of them, and can answer as a rival would.
import { Client } from './client.mjs';
import { bootDsh } from './dsh.mjs';
import { Model, textOf } from './model.mjs';
import { bash, inTurn, SCRIPTS } from './scripts.mjs';
import { freePort, LOOPBACK, makeDirs, makeScratch } from './system.mjs';
import { matches, until } from './wait.mjs';

/**
 * @typedef {object} Request the host's `approval/requested` or `question/requested`, and:
 * @property {string} rpcId
 * @property {string} sessionId
 * @property {string} [outcome] once settled: 'allowed-once', 'rejected', 'answered', 'cancelled',
 *     or 'interrupted' if the host stopped first
 * @property {string} [file] from its script
 */

// Large and frequent, and no test looks at them.
const UNKEPT_EVENTS = new Set(['assistant/chunk', 'request/header']);

export class Host {
	/** @type {Request[]} every request so far, oldest first */
	requests = [];
	/** Functions that `boot()` waits for, so that what stands in front is back with the host. */
	afterBoot = new Set();
	#events = new Map();
	#running = new Set();
	#handedOut = new WeakSet();
	#scratch = makeScratch();
	#process;

	static async start() {
		const host = new Host();
		const home = `${host.#scratch.dir}/home`;
		const tmp = `${host.#scratch.dir}/tmp`;
		host.dirs = makeDirs({ home, tmp, work: `${home}/project`, outside: `${home}/outside` });
		host.model = await Model.start();
		host.port = await freePort();
		host.url = `http://${LOOPBACK}:${host.port}`;
		host.client = new Client(host.port).on('frame', (frame, rpcId) => host.#see(frame, rpcId));
		try {
			await host.boot();
		} catch (error) {
			await host.stop();
			throw error;
		}
		return host;
	}

	get pid() {
		return this.#process?.pid;
	}

	/** Starts DSH again after `kill()`, on the same port and home. */
	async boot() {
		this.#process = await bootDsh({
			port: this.port,
			dirs: this.dirs,
			modelUrl: this.model.url,
		});
		await this.client.connect();
		for (const reconnect of this.afterBoot) await reconnect();
	}

	async kill(signal = 'SIGKILL') {
		await this.#process?.stop(signal);
		this.#process = undefined;
		this.client.close();
		this.#running.clear();
		for (const request of this.requests) request.outcome ??= 'interrupted';
	}

	async restart(signal) {
		await this.kill(signal);
		await this.boot();
	}

	async stop() {
		await this.kill();
		this.model.stop();
		this.#scratch.remove();
	}

	/** Ends every turn and forgets the past, so that the next test finds nothing waiting. */
	async reset() {
		if (!this.#process) await this.boot();
		await until('every session to stop', async () => {
			await this.client.sync();
			// A subagent refuses to be cancelled; it ends with its script or its parent.
			await Promise.allSettled([...this.#running].map((session) => this.cancel(session)));
			return this.#running.size === 0;
		});
		this.requests = [];
		this.model.requests = [];
	}

	/** @param {{cwd?: string, agentPreset?: string}} [options] */
	async createSession({ cwd, agentPreset } = {}) {
		return (await this.client.call('session.create', { cwd, agentPreset })).sessionId;
	}

	/**
	 * Starts a turn that follows `script`, and returns its session's id.
	 * @param {import('./scripts.mjs').Script} script
	 */
	async play(script) {
		const session = script.session ?? (await this.createSession(script));
		if (script.command) await this.client.command(session, script.command);
		this.model.script(script.prompt, script.steps, script.title);
		await this.client.say(session, script.prompt);
		return session;
	}

	/**
	 * Plays a script up to its first request.
	 * @param {keyof SCRIPTS | import('./scripts.mjs').Script} script
	 * @param {Partial<import('./scripts.mjs').Script>} [changes]
	 * @returns {Promise<Request>}
	 */
	async raise(script, changes = {}) {
		const chosen = {
			...(typeof script === 'string' ? SCRIPTS[script](this.dirs) : script),
			...changes,
		};
		const request = await this.nextRequest(await this.play(chosen));
		return Object.assign(request, { file: chosen.file });
	}

	/** Raises an approval for `command`, which must be harmless; `args` adds tool arguments. */
	raiseBash(command, { args, ...changes } = {}) {
		return this.raise(
			{ prompt: 'Run the next step', steps: inTurn(bash(command, args)) },
			changes,
		);
	}

	/** Waits for a request of `session`, or of any, that was not returned before. */
	async nextRequest(session) {
		const isNext = (request) =>
			!this.#handedOut.has(request) && (!session || request.sessionId === session);
		const describe = () =>
			`a request; the log ends ${JSON.stringify(this.events(session).slice(-5))}`;
		const request = await until(describe, () => this.requests.find(isNext));
		this.#handedOut.add(request);
		return request;
	}

	/** The requests that wait right now. */
	async pending() {
		await this.client.sync();
		return this.requests.filter((request) => !request.outcome);
	}

	async isPending(request) {
		return (await this.pending()).includes(request);
	}

	/** Waits until `request` is settled, and returns how. */
	outcome(request) {
		return until('the request to be settled', () => request.outcome);
	}

	cancel(session) {
		return this.client.call('session.cancel', { sessionId: session });
	}

	/** The session's log so far, or its events of one `type`. */
	events(session, type) {
		return (this.#events.get(session) ?? []).filter((event) => !type || event.type === type);
	}

	/** Waits for the end of the session's latest turn; returns why: 'completed', 'aborted', ... */
	async turnEnd(session) {
		await this.client.sync();
		const latest = () => this.events(session).findLast(({ type }) => type.startsWith('turn/'));
		await until('the turn to end', () => latest()?.type === 'turn/end');
		return latest().data.reason.kind;
	}

	/** Waits for the result of the call that raised `request`, as the model gets it. */
	async toolResult(request) {
		const find = () =>
			this.events(request.sessionId, 'tool/result').find(({ seq }) => seq > request.afterSeq);
		const [{ content, isError }] = (await until('the tool result', find)).data.message.content;
		return { text: textOf({ content }), isError };
	}

	/** Waits for the first model call with `pattern` in a message, and returns all its messages. */
	modelSaw(pattern) {
		const holds = (messages) => messages.some((message) => matches(textOf(message), pattern));
		return until(`the model to see ${pattern}`, () => this.model.requests.find(holds));
	}

	/** DSH's permission preset for the session. */
	async preset(session) {
		const page = await this.client.call('session.history', {
			sessionId: session,
			maxMessages: 1,
		});
		return page.projections.values.permissions.currentValue;
	}

	#see(frame, rpcId) {
		const { sessionId } = frame;
		const settle = (isIt) =>
			Object.assign(this.requests.findLast(isIt) ?? {}, { outcome: frame.outcome });
		switch (frame.type) {
			case 'approval/requested':
			case 'question/requested':
				this.requests.push({
					...frame,
					rpcId,
					afterSeq: this.#events.get(sessionId)?.at(-1).seq ?? -1,
				});
				break;
			case 'approval/resolved':
				settle((request) => request.approvalId === frame.approvalId);
				break;
			case 'question/resolved':
				settle((request) => request.rpcId === frame.questionRpcId);
				break;
			case 'host/session-status':
				this.#running[frame.running ? 'add' : 'delete'](sessionId);
				break;
			case 'host/session-removed':
				this.#running.delete(sessionId);
				break;
			case 'session/event':
				if (UNKEPT_EVENTS.has(frame.event.type)) break;
				if (!this.#events.has(sessionId)) this.#events.set(sessionId, []);
				this.#events.get(sessionId).push(frame.event);
				break;
		}
	}
}
