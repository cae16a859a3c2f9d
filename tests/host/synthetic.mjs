// An apiproxy host with no agent behind it, for more requests than the real one can raise in the
// time: thousands a second. It knows approvals of `bash`, questions and plans, and runs nothing.
// It emits 'answer' (request, answer) for each answer that settles one.
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import http from 'node:http';
import { WebSocketServer } from 'ws';
import { bash } from './scripts.mjs';
import { questionsOf, resultOf } from './synthetic-calls.mjs';
import { listen, LOOPBACK, readBody } from './system.mjs';

const HOME = '/home/synthetic';
const PRESETS = ['read-only', 'workspace-write', 'danger-full-access'];

const envelope = (payload, rpcId = randomUUID()) =>
	JSON.stringify({ type: 'server-request', rpcId, method: payload.type, payload });

export class SyntheticHost extends EventEmitter {
	/** By rpcId, oldest first. */
	pending = new Map();
	#sessions = new Map();
	#streams = {
		mux: new WebSocketServer({ noServer: true }),
		host: new WebSocketServer({ noServer: true }),
	};
	#server = http.createServer((request, response) => {
		this.#serve(request, response).catch((error) => response.destroy(error));
	});

	static async start() {
		const host = new SyntheticHost();
		host.#server.on('upgrade', (...args) => host.#upgrade(...args));
		host.port = await listen(host.#server);
		host.url = `http://${LOOPBACK}:${host.port}`;
		return host;
	}

	stop() {
		for (const { clients } of Object.values(this.#streams)) {
			for (const socket of clients) socket.terminate();
		}
		this.#server.closeAllConnections();
		this.#server.close();
	}

	createSession(title = 'Synthetic session') {
		const row = { sessionId: `session-${randomUUID()}`, cwd: `${HOME}/project`, blank: false };
		const { sessionId } = row;
		const session = { row, title, seq: 0, log: [] };
		this.#sessions.set(sessionId, session);
		this.#push('host', { type: 'host/session-added', ...row });
		this.#push('host', { type: 'host/session-status', sessionId, running: true });
		this.#push('mux', { type: 'session/subscribed', sessionId, lastSeq: 0 });
		for (const [key, value] of Object.entries(projections(session).values)) {
			this.#push('mux', { type: 'session/projection', sessionId, key, value, seq: 0 });
		}
		return sessionId;
	}

	/** Raises an approval. */
	raise(command, sessionId) {
		return this.raiseCall(bash(command), sessionId);
	}

	/** Raises what the call asks for. A session keeps only the `log` of its latest request. */
	raiseCall({ name, args }, sessionId = this.createSession()) {
		const [rpcId, callId] = [randomUUID(), randomUUID()];
		const log = (this.#sessions.get(sessionId).log = []);
		this.#log(sessionId, 'step/start', {});
		this.#log(sessionId, 'user/message', {
			content: [{ type: 'text', text: 'Carry on' }],
			source: { kind: 'user' },
		});
		this.#log(sessionId, 'tool/call', { callId, name, arguments: JSON.stringify(args) });
		const questions = questionsOf({ name, args });
		const frame = questions
			? { type: 'question/requested', sessionId, questions }
			: this.#askForApproval(sessionId, callId, args);
		const request = { ...frame, rpcId, callId, frame, log };
		this.pending.set(rpcId, request);
		this.#push('mux', frame, rpcId);
		return request;
	}

	/**
	 * Settles `request` as another client would.
	 * @param {string | object[]} answer an approval's outcome; answers, 'dismissed' or 'cancelled'
	 */
	settle(request, answer) {
		const { rpcId, sessionId, approvalId, callId, questions } = request;
		this.pending.delete(rpcId);
		if (questions) {
			const outcome = (request.outcome = Array.isArray(answer) ? 'answered' : 'cancelled');
			this.#push('mux', {
				type: 'question/resolved',
				sessionId,
				questionRpcId: rpcId,
				outcome,
			});
		} else {
			const outcome = (request.outcome = answer);
			this.#push('mux', { type: 'approval/resolved', sessionId, approvalId, outcome });
			this.#log(sessionId, 'approval/decided', { id: approvalId, outcome });
		}
		const { text, isError, code } = questions
			? resultOf(questions, answer)
			: { text: '', isError: answer !== 'allowed-once' };
		const content = [{ type: 'tool-result', content: [{ type: 'text', text }], isError }];
		const message = { source: { kind: 'tool', callId }, content };
		this.#log(sessionId, 'tool/result', { message, error: code && { code } });
		this.#log(sessionId, 'step/end', {});
	}

	#askForApproval(sessionId, callId, args) {
		const approvalId = randomUUID();
		const reason = `escalate sandbox to ${args.sandbox_permissions}: ${args.justification}`;
		const asked = { toolName: 'bash', callId, reason };
		this.#log(sessionId, 'approval/asked', { id: approvalId, ...asked });
		return { type: 'approval/requested', sessionId, approvalId, ...asked };
	}

	#log(sessionId, type, data) {
		const session = this.#sessions.get(sessionId);
		const event = { type, seq: ++session.seq, time: Date.now(), data };
		session.log.push({ event });
		this.#push('mux', { type: 'session/event', sessionId, event });
	}

	#push(stream, payload, rpcId) {
		const text = envelope(payload, rpcId);
		for (const socket of this.#streams[stream].clients) socket.send(text);
	}

	#upgrade(request, connection, head) {
		const [, stream] = request.url.match(/^\/api\/events\.(mux|host)$/) ?? [];
		if (!stream) return connection.destroy();
		this.#streams[stream].handleUpgrade(request, connection, head, (socket) => {
			socket.on('error', () => {}); // 'close' follows
			if (stream !== 'mux') return;
			for (const [sessionId, { seq }] of this.#sessions) {
				socket.send(envelope({ type: 'session/subscribed', sessionId, lastSeq: seq }));
			}
			for (const { frame, rpcId } of this.pending.values())
				socket.send(envelope(frame, rpcId));
		});
	}

	#respond({ rpcId, result }) {
		const request = this.pending.get(rpcId);
		if (!request) return { accepted: false, reason: 'not-pending' };
		const answer = readAnswer(request, result);
		if (!answer) return { accepted: false, reason: 'bad-response' };
		this.settle(request, answer);
		this.emit('answer', request, answer);
		return { accepted: true };
	}

	#call({ method, payload }) {
		switch (method) {
			case 'host.describe':
				return { cwd: HOME, home: HOME, provider: 'none', model: 'none', version: '0.0.1' };
			case 'session.list':
				return {
					items: [...this.#sessions.values()].map((session) => ({
						...session.row,
						running: true,
						updatedAt: Date.now(),
						projections: projections(session),
					})),
				};
			case 'session.history': {
				const session = this.#sessions.get(payload.sessionId);
				const events = session.log.filter(
					({ event }) => event.seq < (payload.beforeSeq ?? Infinity),
				);
				return { events, hasMore: false, projections: projections(session) };
			}
			case 'session.cancel':
				for (const request of this.pending.values()) {
					if (request.sessionId === payload.sessionId) this.settle(request, 'cancelled');
				}
				return { accepted: true };
			case 'session.prompt':
				return { accepted: true };
			default:
				return undefined;
		}
	}

	async #serve(request, response) {
		const reply = (body) =>
			response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
		const message = JSON.parse((await readBody(request)) || '{}');
		if (request.url === '/api/respond') return reply(this.#respond(message));
		const value = this.#call(message);
		if (!value) return response.writeHead(404).end();
		return reply({
			type: 'server-response',
			rpcId: message.rpcId,
			result: { ok: true, value },
		});
	}
}

/** What `settle()` takes, or false if the host would refuse it. */
function readAnswer({ sessionId, approvalId, questions }, { ok, value, error }) {
	if (!ok) return Boolean(questions) && error?.code === 'cancelled' && 'dismissed';
	if (value.sessionId !== sessionId || value.approvalId !== approvalId) return false;
	if (!questions) return ['allowed-once', 'rejected'].includes(value.outcome) && value.outcome;
	const ids = (items) => `${items?.map(({ id }) => id)}`;
	return ids(value.answer?.answers) === ids(questions) && value.answer.answers;
}

function projections({ seq, title }) {
	const options = PRESETS.map((value) => ({ value, name: value }));
	return {
		asOfSeq: seq,
		values: { title, permissions: { options, currentValue: 'workspace-write' } },
	};
}
