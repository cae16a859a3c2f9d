// A TCP relay in front of a loopback port: a tunnel that can be cut, stalled and listened to.
// It emits 'up' and 'down' with each piece of data that it passes to and from the host.
import { EventEmitter } from 'node:events';
import net from 'node:net';
import { listen, LOOPBACK } from './system.mjs';

export class Relay extends EventEmitter {
	/** How many connections have been accepted. */
	connections = 0;
	#sockets = new Set();
	#stalled = new Set();
	#refusing = false;
	#trap;
	#server = net.createServer({ noDelay: true }, (near) => this.#accept(near));

	/** @param {number} hostPort */
	static async start(hostPort) {
		const relay = new Relay();
		relay.hostPort = hostPort;
		relay.port = await listen(relay.#server);
		relay.url = `http://${LOOPBACK}:${relay.port}`;
		return relay;
	}

	/** Drops every connection; with `refuse`, new ones too until `resume()`. */
	cut({ refuse = false } = {}) {
		this.#refusing = refuse;
		for (const { socket } of this.#sockets) socket.destroy();
	}

	/**
	 * Cuts the link in the middle of the next data that holds `text`.
	 * @param {'up' | 'down'} direction
	 * @returns {Promise<void>} resolves when that has happened
	 */
	cutAt(direction, text) {
		return this.#setTrap(direction, text, (_socket, peer, data) => {
			peer.write(data.subarray(0, data.indexOf(text) + 1));
			this.cut();
		});
	}

	/**
	 * Holds back the next data that holds `text`, and what follows it on that connection.
	 * @param {'up' | 'down'} direction
	 * @returns {Promise<() => void>} resolves when it arrives, to a function that lets it through
	 */
	holdAt(direction, text) {
		return this.#setTrap(direction, text, (socket, _peer, data) => {
			socket.pause().unshift(data);
			return () => socket.resume();
		});
	}

	/** The same as `cutAt`, but what remains of that data is only held back until `resume()`. */
	stallAt(direction, text) {
		return this.#setTrap(direction, text, (socket, peer, data) => {
			const end = data.indexOf(text) + 1;
			this.emit(direction, data.subarray(0, end));
			peer.write(data.subarray(0, end));
			this.stall([direction]);
			socket.unshift(data.subarray(end));
		});
	}

	/** Passes nothing in the given directions, with connections left open, until `resume()`. */
	stall(directions = ['up', 'down']) {
		this.#stalled = new Set(directions);
		for (const { socket, direction } of this.#sockets) {
			socket[this.#stalled.has(direction) ? 'pause' : 'resume']();
		}
	}

	resume() {
		this.#refusing = false;
		this.stall([]);
	}

	stop() {
		this.cut({ refuse: true });
		this.#server.close();
	}

	#setTrap(direction, text, spring) {
		return new Promise((resolve) => {
			this.#trap = { direction, text, spring: (...args) => resolve(spring(...args)) };
		});
	}

	#accept(near) {
		this.connections++;
		if (this.#refusing) return near.destroy();
		const far = net.connect({ port: this.hostPort, host: LOOPBACK, noDelay: true });
		this.#forward(near, far, 'up');
		this.#forward(far, near, 'down');
	}

	#forward(socket, peer, direction) {
		const entry = { socket, direction };
		this.#sockets.add(entry);
		socket.on('error', () => {}); // 'close' follows
		socket.on('close', () => {
			this.#sockets.delete(entry);
			peer.destroySoon();
		});
		socket.on('data', (data) => {
			const trap = this.#trap;
			if (trap?.direction === direction && data.includes(trap.text)) {
				this.#trap = undefined;
				trap.spring(socket, peer, data);
			} else {
				this.emit(direction, data);
				peer.write(data);
			}
		});
		if (this.#stalled.has(direction)) socket.pause();
	}
}
