// Session rows, projections and logs, translated from the host behind the gateway.
import { misuse, RemoteError } from './shape.mjs';

const DEFAULT_MAX_MESSAGES = 50;
const OUTLINE_CHARS = 80;

export class Sessions {
	/** `session/control` streams. */
	controls = new Set();
	#sessions = new Map();
	#gateway;

	constructor(gateway) {
		this.#gateway = gateway;
	}

	/**
	 * What is known of a session. `overlay` holds the projections that the old host lacks, and
	 * `edits` the functions that rewrite its log.
	 */
	get(id) {
		if (!this.#sessions.has(id)) {
			const row = { sessionId: id, updatedAt: Date.now(), running: false };
			const state = {
				row,
				seq: -1,
				values: {},
				overlay: {},
				edits: [],
				followers: new Set(),
			};
			this.#sessions.set(id, { ...state, isLive: false, requestIds: new Set() });
		}
		return this.#sessions.get(id);
	}

	/** The host has gone, and all its sessions are cold. */
	coolAll() {
		for (const session of this.#sessions.values()) {
			session.isLive = session.row.running = false;
		}
	}

	async list() {
		const { items } = await this.#gateway.upstream.call('session.list');
		return items.map(({ projections, ...row }) => {
			const session = this.get(row.sessionId);
			session.row = { ...row };
			if (projections?.asOfSeq >= session.seq) {
				Object.assign(session, { seq: projections.asOfSeq, values: projections.values });
			}
			return this.#row(session);
		});
	}

	control(stream) {
		const live = [...this.#sessions].filter(([, session]) => session.isLive);
		const projections = Object.fromEntries(
			live.map(([id, one]) => [id, this.#projections(one)]),
		);
		stream.send({ type: 'baseline', value: { projections } });
		stream.join(this.controls);
	}

	/** Sets a projection that only the gateway has. */
	project(id, key, value) {
		const session = this.get(id);
		session.overlay[key] = value;
		// A client keeps only what has a higher number than its last, and no event was logged for this.
		this.#announce(session, key, ++session.seq);
	}

	async projections(id) {
		const session = await this.#load(id, { maxMessages: 1 }).then(
			() => this.get(id),
			(error) => (error.code === 'session-not-found' ? null : Promise.reject(error)),
		);
		const kind = this.#gateway.flavour.markedProjections ? 'sequenced' : undefined;
		return session && { kind, ...this.#projections(session) };
	}

	async page({ address, throughSeq, beforeSeq = Infinity, maxMessages }) {
		const id = this.#resolve(address);
		await this.#load(id, { maxMessages: 1 });
		const cursor = this.get(id).seq;
		if (throughSeq > cursor) {
			throw misuse('gateway/bad-request', `seq ${throughSeq} is past cursor ${cursor}`);
		}
		const end = Math.min((throughSeq ?? cursor) + 1, beforeSeq);
		if (end === 0) return { records: [], hasMore: false };
		const { records, hasMore } = await this.#load(id, { beforeSeq: end, maxMessages });
		return { records, hasMore };
	}

	async follow({ address, maxMessages, activate }, stream) {
		const { flavour } = this.#gateway;
		const id = this.#resolve(address);
		const session = this.get(id);
		const early = [];
		let deliver = (record) => early.push(record);
		const follower = (record) => deliver(record);
		session.followers.add(follower);
		stream.onClose(() => session.followers.delete(follower));

		const wasLive = session.isLive;
		const { records, hasMore, cursor } = await this.#load(id, { maxMessages });
		if (!wasLive && address.kind === 'session' && (flavour.followWakes || activate)) {
			this.#gateway.violate(`following ${id} woke a cold session`);
		}
		const { cwd, origin, parentSessionId: parentSession } = session.row;
		const header = { version: flavour.logVersion, id, cwd, origin, parentSession };
		const projections = this.#projections(session);
		stream.send({ type: 'snapshot', header, cursor, hasMore, records, projections });
		deliver = (record) => record.event.seq > cursor && stream.send(record);
		early.forEach(deliver);
	}

	/** Takes in a frame of the host behind. */
	see({ type, ...frame }) {
		if (!frame.sessionId) return;
		const session = this.get(frame.sessionId);
		const emit = (event, ...args) => this.#gateway.emit(`api-session/${event}`, ...args);
		switch (type) {
			case 'session/subscribed':
				session.isLive = true;
				break;
			case 'host/session-added':
				session.isLive = true;
				Object.assign(session.row, frame);
				emit('added', this.#row(session));
				break;
			case 'host/session-removed':
				session.isLive = false;
				emit('removed', frame.sessionId);
				break;
			case 'host/session-status':
				session.row.running = frame.running;
				emit('status', frame.sessionId, frame.running);
				break;
			case 'host/agent-error':
				emit('error', frame.sessionId, frame.message);
				break;
			case 'session/projection':
				session.values[frame.key] = frame.value;
				session.seq = Math.max(session.seq, frame.seq);
				this.#announce(session, frame.key, session.seq);
				break;
			case 'session/event':
				this.#seeEvent(session, frame.event);
				break;
		}
	}

	#seeEvent(session, event) {
		const id = session.row.sessionId;
		session.seq = Math.max(session.seq, event.seq);
		for (const record of this.#records(session, [event])) {
			for (const follower of session.followers) follower(record);
		}
		if (event.type === 'turn/start') session.openingTurn = event.data.turn;
		if (event.type !== 'user/message' || event.data.source.kind !== 'user') return;
		this.#gateway.emit('api-session/activity', id, event.time);
		if (session.openingTurn === undefined) return;
		const prompt = (event.data.content[0]?.text ?? '').slice(0, OUTLINE_CHARS);
		const turn = { turn: session.openingTurn, seq: event.seq, prompt, response: '' };
		session.openingTurn = undefined;
		session.overlay.turnOutline = [...(session.overlay.turnOutline ?? []), turn];
		this.#announce(session, 'turnOutline', session.seq);
	}

	#announce(session, key, seq) {
		const value = this.#projections(session).values[key];
		const change = this.#gateway.flavour.batchedChanges
			? { changes: [{ key, val: value }] }
			: { key, value };
		for (const stream of this.controls) {
			stream.send({ type: 'projection', sessionId: session.row.sessionId, seq, ...change });
		}
	}

	#projections(session) {
		const values = { ...session.values, ...session.overlay };
		if (values.permissions && !this.#gateway.flavour.presetsInProjection) {
			values.permissions = { currentValue: values.permissions.currentValue };
		}
		return { asOfSeq: session.seq, values };
	}

	#row(session) {
		const projections = session.seq < 0 ? undefined : this.#projections(session);
		if (!this.#gateway.flavour.markedRows) return { ...session.row, projections };
		const kind = session.isLive ? 'sequenced' : 'cached';
		const marked = projections && { kind, ...projections };
		return { ...session.row, agentAvailable: session.isLive, projections: marked };
	}

	async #load(id, { beforeSeq, maxMessages = DEFAULT_MAX_MESSAGES }) {
		const query = { sessionId: id, beforeSeq, maxMessages };
		const { events, hasMore, projections } = await this.#gateway.upstream.call(
			'session.history',
			query,
		);
		const session = this.get(id);
		const cursor = events.at(-1)?.event.seq ?? -1;
		if (projections && cursor >= session.seq) {
			Object.assign(session, { seq: cursor, values: projections.values });
		}
		const records = this.#records(
			session,
			events.map(({ event }) => event),
		);
		return { records, hasMore, cursor };
	}

	// Newer logs hold no tokens. Leaving them out leaves gaps in `seq`, which a real log has not.
	#records(session, events) {
		return events
			.filter((event) => event.type !== 'assistant/chunk')
			.map((event) => session.edits.reduce((edited, edit) => edit(edited), event))
			.map((event) => ({ type: 'event', event: this.#modernise(event) }));
	}

	#modernise(event) {
		const { type, data } = event;
		if (type.startsWith('tool/code-dispatch')) {
			const renamed = { ...data, subCallId: modernCallId(data.subCallId) };
			return { ...event, type: type.replace('code', 'ptc'), data: renamed };
		}
		if (type === 'approval/asked') {
			return { ...event, data: { ...data, callId: modernCallId(data.callId) } };
		}
		if (type === 'tool/result' && !this.#gateway.flavour.nestedToolResults) {
			const [{ content, isError, toolCallId }] = data.message.content;
			const message = { ...data.message, role: 'tool', content, isError, toolCallId };
			return { ...event, data: { ...data, message } };
		}
		return event;
	}

	#resolve(address) {
		const id = address.sessionId ?? address.childSessionId;
		const { row, values } = this.get(id);
		if (address.kind === 'session') {
			if (row.origin !== 'subagent') return id;
			throw new RemoteError(
				'session/agent-busy',
				'a subagent needs the address of its parent',
			);
		}
		const isAnyMode = address.mode === 'unknown' && this.#gateway.flavour.unknownChildMode;
		const isChild =
			row.origin === 'subagent' && row.parentSessionId === address.parentSessionId;
		if (isChild && (isAnyMode || address.mode === values.subagent?.mode)) return id;
		throw new RemoteError('subagent/unauthorized', 'no such subagent of this parent');
	}
}

/** Calls made from `run_code` were renamed along with their events. */
export const modernCallId = (callId) => callId?.replace(/:code:(\d+)$/, ':ptc:$1');
