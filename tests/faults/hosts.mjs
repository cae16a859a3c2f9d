// The two hosts that a run can use, behind one interface. Each has a `port` and `afterBoot`, as a
// Gateway needs. Every request has a session of its own, by which it is known, and gains an
// `outcome` once it is settled.
import { Host } from '../host/host.mjs';
import { SyntheticHost } from '../host/synthetic.mjs';

/** The real DSH: a few requests a second. */
export class RealBackend {
	#host;

	static async start() {
		const backend = new RealBackend();
		backend.#host = await Host.start();
		return Object.assign(backend, {
			port: backend.#host.port,
			afterBoot: backend.#host.afterBoot,
		});
	}

	raise(command) {
		return this.#host.raiseBash(command);
	}

	/** Answers as another client. */
	async settle(request, outcome) {
		if (outcome === 'cancelled') await this.#host.cancel(request.sessionId);
		else await this.#host.client.decide(request, outcome);
	}

	restart() {
		return this.#host.restart('SIGKILL');
	}

	/** The outcomes that the host has logged for `request`. */
	async decisions({ sessionId, approvalId }) {
		// A killed host may not have saved a session that it had only just made.
		const { events } = await this.#host.client
			.call('session.history', { sessionId })
			.catch((error) =>
				error.code === 'session-not-found' ? { events: [] } : Promise.reject(error),
			);
		return events
			.map(({ event }) => event)
			.filter(({ type, data }) => type === 'approval/decided' && data.id === approvalId)
			.map(({ data }) => data.outcome);
	}

	stop() {
		return this.#host.stop();
	}
}

/** The agentless stand-in: thousands a second. */
export class SyntheticBackend {
	afterBoot = new Set();
	#host;

	static async start() {
		const backend = new SyntheticBackend();
		backend.#host = await SyntheticHost.start();
		return backend;
	}

	/** It changes with each restart. */
	get port() {
		return this.#host.port;
	}

	async raise(command) {
		return this.#host.raise(command);
	}

	async settle(request, outcome) {
		this.#host.settle(request, outcome);
	}

	async restart() {
		for (const request of this.#host.pending.values()) request.outcome = 'interrupted';
		this.#host.pending.clear();
		this.#host.stop();
		this.#host = await SyntheticHost.start();
		for (const reconnect of this.afterBoot) await reconnect();
	}

	async decisions({ outcome }) {
		return outcome === 'interrupted' ? [] : [outcome];
	}

	stop() {
		this.#host.stop();
	}
}
