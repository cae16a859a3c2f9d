// One WebSocket that carries many streams, with the host's heartbeat and its exact framing.
import { anything, either, exactly, name, oneOf, optional, parseJson } from './shape.mjs';

const MISSED_PINGS_ALLOWED = 2;

const isCommonFrame = either(
	exactly({ type: oneOf('open'), streamId: name, endpoint: name, payload: anything }),
	exactly({ type: oneOf('cancel'), streamId: name }),
);
const isUplinkFrame = either(
	exactly({ type: oneOf('item'), streamId: name, value: optional(anything) }),
	exactly({ type: oneOf('end'), streamId: name }),
);

/** The host's end of one stream. */
class Stream {
	isOpen = true;
	#cleanups = [];

	constructor(socket, id) {
		Object.assign(this, { socket, id });
	}

	send(value) {
		this.#write({ type: 'item', value });
	}

	end() {
		this.#write({ type: 'end' });
		this.close();
	}

	fail(error) {
		this.#write({ type: 'error', error });
		this.close();
	}

	/** Runs `cleanup` when the stream is over, which may be now. */
	onClose(cleanup) {
		if (this.isOpen) this.#cleanups.push(cleanup);
		else cleanup();
	}

	/** Keeps the stream in `set` while it is open. */
	join(set) {
		set.add(this);
		this.onClose(() => set.delete(this));
	}

	close() {
		this.isOpen = false;
		for (const cleanup of this.#cleanups.splice(0)) cleanup();
	}

	#write(frame) {
		if (this.isOpen) this.socket.send(JSON.stringify({ streamId: this.id, ...frame }));
	}
}

function keepAlive(socket, gateway) {
	let unanswered = 0;
	const timer = setInterval(() => {
		if (unanswered++ < MISSED_PINGS_ALLOWED) return socket.ping();
		gateway.heartbeatDrops++;
		socket.terminate();
	}, gateway.pingMs);
	socket.on('pong', () => {
		unanswered = 0;
		gateway.pongs++;
	});
	socket.on('close', () => clearInterval(timer));
}

/** Serves `socket` until it closes. */
export function serveMux(socket, gateway) {
	const streams = new Map();
	const refuse = (code, why) => {
		gateway.violate(why);
		socket.close(code, 'invalid Remote stream request');
	};
	const open = ({ streamId, endpoint, payload }) => {
		if (streams.has(streamId)) return refuse(1008, `stream id ${streamId} is in use`);
		const stream = new Stream(socket, streamId);
		streams.set(streamId, stream);
		stream.onClose(() => streams.delete(streamId));
		gateway.openStream(endpoint, payload, stream);
	};

	keepAlive(socket, gateway);
	socket.on('error', () => {}); // 'close' follows
	socket.on('close', () => [...streams.values()].forEach((stream) => stream.close()));
	socket.on('message', (data, isBinary) => {
		if (isBinary) return refuse(1003, 'a binary message');
		const frame = parseJson(data);
		if (gateway.flavour.uplinkFrames && isUplinkFrame(frame)) return;
		if (!isCommonFrame(frame)) return refuse(1008, `a malformed frame: ${data}`);
		if (frame.type === 'open') open(frame);
		else streams.get(frame.streamId)?.[gateway.flavour.endAfterCancel ? 'end' : 'close']();
	});
}
