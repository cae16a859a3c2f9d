// The two hosts that a run can use, behind one interface. Each has a `port` and `afterBoot`, as a
// Gateway needs, and a `client` for a rival. Every request has a session of its own, by which it is
// known, and gains an `outcome` once it is settled.
import { Client } from '../host/client.mjs';
import { Host } from '../host/host.mjs';
import { inTurn } from '../host/scripts.mjs';
import { SyntheticHost } from '../host/synthetic.mjs';

/** The real DSH: a few requests a second. */
export class RealBackend {
	#host;

	static async start() {
		const backend = new RealBackend();
		const { port, afterBoot, client } = (backend.#host = await Host.start());
		return Object.assign(backend, { port, afterBoot, client });
	}

	raise(call) {
		const command = call.name === 'exit_plan_mode' ? '/plan' : undefined;
		return this.#host.raise({ prompt: 'Take the next step', command, steps: inTurn(call) });
	}

	restart() {
		return this.#host.restart('SIGKILL');
	}

	/** The log of the request's session. */
	async events({ sessionId }) {
		// A killed host may not have saved a session that it had only just made.
		const { events } = await this.client
			.call('session.history', { sessionId })
			.catch((error) =>
				error.code === 'session-not-found' ? { events: [] } : Promise.reject(error),
			);
		return events.map(({ event }) => event);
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
		await backend.#boot();
		return backend;
	}

	/** The port changes with each restart. */
	async #boot() {
		this.#host = await SyntheticHost.start();
		this.port = this.#host.port;
		this.client = new Client(this.port);
	}

	async raise(call) {
		return this.#host.raiseCall(call);
	}

	async restart() {
		for (const request of this.#host.pending.values()) request.outcome = 'interrupted';
		this.#host.pending.clear();
		this.#host.stop();
		await this.#boot();
		for (const reconnect of this.afterBoot) await reconnect();
	}

	async events({ log }) {
		return log.map(({ event }) => event);
	}

	stop() {
		this.#host.stop();
	}
}
