// The `$events` stream: who holds which request, and what an answer does to it.
import { randomUUID } from 'node:crypto';
import { RemoteError } from './shape.mjs';

/**
 * @typedef {object} Waterfall
 * @property {string} event
 * @property {string} eventId
 * @property {string} agentId
 * @property {object} request
 * @property {(outcome: object) => Promise<boolean>} settle applies the winning outcome (`next` when
 *     every holder passed); false if the host behind had taken another answer by then
 */

export class Waterfalls {
	#clients = new Map();
	#pending = new Map();

	/** @returns {Waterfall[]} */
	get pending() {
		return [...this.#pending.values()].map(({ waterfall }) => waterfall);
	}

	listen(stream, home) {
		const clientId = randomUUID();
		this.#clients.set(clientId, stream);
		stream.onClose(() => {
			this.#clients.delete(clientId);
			for (const { holders } of this.#pending.values()) holders.delete(stream);
		});
		stream.send({ type: 'ready', clientId, host: { home } });
		for (const entry of this.#pending.values()) deliver(entry, stream);
	}

	broadcast(value) {
		for (const stream of this.#clients.values()) stream.send(value);
	}

	/** @param {Waterfall} waterfall */
	open(waterfall) {
		const entry = { waterfall, holders: new Set() };
		this.#pending.set(waterfall.eventId, entry);
		for (const stream of this.#clients.values()) deliver(entry, stream);
	}

	/** Withdraws a request from all who hold it. */
	cancel(eventId) {
		const entry = this.#pending.get(eventId);
		this.#pending.delete(eventId);
		for (const stream of entry?.holders ?? []) stream.send({ type: 'cancel', eventId });
	}

	/** Forgets every request without a word, as a host that dies does. */
	clear() {
		this.#pending.clear();
	}

	/**
	 * Takes a client's answer. One that comes too late succeeds like any other, to no effect.
	 * @param {(waterfall: Waterfall) => void} inspect sees the request, if the answer counts
	 */
	async answer({ clientId, eventId, outcome }, inspect) {
		const stream = this.#clients.get(clientId);
		if (!stream) {
			const message = 'api gateway: Remote event result identifies no active event stream';
			throw new RemoteError('gateway/internal', message);
		}
		const entry = this.#pending.get(eventId);
		if (!entry?.holders.delete(stream)) return;
		inspect(entry.waterfall);
		if (outcome.kind === 'next' && entry.holders.size > 0) return;
		this.cancel(eventId);
		if (!(await entry.waterfall.settle(outcome))) stream.send({ type: 'cancel', eventId });
	}
}

function deliver({ waterfall: { event, eventId, agentId, request }, holders }, stream) {
	holders.add(stream);
	stream.send({ type: 'waterfall', event, eventId, agentId, request });
}
