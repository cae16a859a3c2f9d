// An apiproxy host with no agent behind it, for more requests than the real one can raise in the
// time: thousands a second. It knows only approvals of `bash`, and runs nothing.
// It emits 'answer' (request, outcome) for each answer that settles one.
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import http from 'node:http';
import { WebSocketServer } from 'ws';
import { bash } from './scripts.mjs';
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

	/** Raises an approval. A session keeps only the log of its latest one. */
	raise(command, sessionId = this.createSession()) {
		const { args } = bash(command);
		const [rpcId, approvalId, callId] = [randomUUID(), randomUUID(), randomUUID()];
		const asked = {
			toolName: 'bash',
			callId,
			reason: `escalate sandbox to ${args.sandbox_permissions}: ${args.justification}`,
		};
		this.#sessions.get(sessionId).log = [];
		this.#log(sessionId, 'step/start', {});
		this.#log(sessionId, 'user/message', {
			content: [{ type: 'text', text: 'Carry on' }],
			source: { kind: 'user' },
		});
		this.#log(sessionId, 'tool/call', {
			callId,
			name: 'bash',
			arguments: JSON.stringify(args),
		});
		this.#log(sessionId, 'approval/asked', { id: approvalId, ...asked });
		const frame = { type: 'approval/requested', sessionId, approvalId, ...asked };
		const request = { rpcId, sessionId, approvalId, command, frame };
		this.pending.set(rpcId, request);
		this.#push('mux', frame, rpcId);
		return request;
	}

	/** Settles `request` as another client would; false if it no longer waits. */
	settle(request, outcome) {
		const { rpcId, sessionId, approvalId } = request;
		if (!this.pending.delete(rpcId)) return false;
		request.outcome = outcome;
		this.#push('mux', { type: 'approval/resolved', sessionId, approvalId, outcome });
		this.#log(sessionId, 'approval/decided', { id: approvalId, outcome });
		const content = [{ type: 'tool-result', content: [], isError: outcome !== 'allowed-once' }];
		const source = { kind: 'tool', callId: request.frame.callId };
		this.#log(sessionId, 'tool/result', { message: { source, content } });
		this.#log(sessionId, 'step/end', {});
		return true;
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
		const { sessionId, approvalId, outcome } = result.value ?? {};
		const isIt = sessionId === request.sessionId && approvalId === request.approvalId;
		if (!isIt || !['allowed-once', 'rejected'].includes(outcome)) {
			return { accepted: false, reason: 'bad-response' };
		}
		this.settle(request, outcome);
		this.emit('answer', request, outcome);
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

function projections({ seq, title }) {
	const options = PRESETS.map((value) => ({ value, name: value }));
	return {
		asOfSeq: seq,
		values: { title, permissions: { options, currentValue: 'workspace-write' } },
	};
}
