// A client of DSH's apiproxy protocol. It emits 'frame' (payload, rpcId) for all that the host
// pushes, and 'close' when the host goes away.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import { WebSocket } from 'ws';
import { LOOPBACK, readBody } from './system.mjs';

export class Client extends EventEmitter {
	#sockets = [];

	/** @param {number} port of a host on loopback */
	constructor(port) {
		super();
		this.port = port;
	}

	/** Opens both event streams; the host then replays what is pending. */
	async connect() {
		for (const stream of ['host', 'mux']) {
			const socket = new WebSocket(`ws://${LOOPBACK}:${this.port}/api/events.${stream}`);
			socket.on('message', (data) => {
				const { payload, rpcId } = JSON.parse(data);
				this.emit('frame', payload, rpcId);
			});
			await once(socket, 'open');
			this.#sockets.push(socket);
			socket.on('error', () => {}); // 'close' follows
			socket.on('close', () => {
				if (!this.#sockets.includes(socket)) return;
				this.close();
				this.emit('close');
			});
		}
	}

	/** Resolves once every frame that the host sent before now has been emitted. */
	async sync() {
		const roundTrip = (socket) =>
			new Promise((resolve) => {
				socket.once('close', resolve).once('pong', () => {
					socket.off('close', resolve);
					resolve();
				});
				socket.ping();
			});
		await Promise.all(this.#sockets.map(roundTrip));
	}

	close() {
		for (const socket of this.#sockets.splice(0)) socket.terminate();
	}

	/** Calls `method` and returns its value. A refusal is thrown, with the host's `code`. */
	async call(method, payload = {}, rpcId = randomUUID()) {
		const { result } = await this.#post(method, {
			type: 'client-request',
			rpcId,
			method,
			payload,
		});
		if (result.ok) return result.value;
		throw Object.assign(new Error(`${method}: ${result.error.message}`), {
			code: result.error.code,
		});
	}

	/** Runs a slash command such as `/permission read-only`. */
	command(session, line) {
		return this.call('commands/execute', { args: { agentId: session, line, images: [] } });
	}

	/** @param {'queue' | 'steer'} mode */
	say(session, text, mode = 'queue') {
		const content = [{ type: 'text', text }];
		return this.call('session.prompt', { sessionId: session, mode, content });
	}

	/**
	 * This and the next two resolve to the host's receipt, `{accepted, reason?}`.
	 * @param {'allowed-once' | 'rejected'} outcome
	 */
	decide({ rpcId, sessionId, approvalId }, outcome) {
		return this.#respond(rpcId, { ok: true, value: { sessionId, approvalId, outcome } });
	}

	/** @param {{id: string, selected: string[], custom?: string}[]} answers */
	answer({ rpcId, sessionId }, answers) {
		return this.#respond(rpcId, { ok: true, value: { sessionId, answer: { answers } } });
	}

	dismiss({ rpcId }) {
		const error = { code: 'cancelled', message: 'dismissed', details: {} };
		return this.#respond(rpcId, { ok: false, error });
	}

	#respond(rpcId, result) {
		return this.#post('respond', { type: 'client-response', rpcId, result });
	}

	async #post(route, body) {
		const request = http.request(`http://${LOOPBACK}:${this.port}/api/${route}`, {
			method: 'POST',
			agent: false,
			headers: { 'content-type': 'application/json' },
		});
		const [response] = await once(request.end(JSON.stringify(body)), 'response');
		const text = await readBody(response);
		if (response.statusCode !== 200)
			throw new Error(`${route}: ${response.statusCode} ${text}`);
		return JSON.parse(text);
	}
}
