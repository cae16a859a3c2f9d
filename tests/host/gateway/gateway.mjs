// A strict stand-in for the releases of DSH that speak the gateway protocol. It translates to an
// apiproxy host behind it, so a real agent loop stands behind every request.
//
// Whatever a right client never does is added to `violations`, which fails the test: a malformed
// frame or argument, an invalid answer, `next` for a known request, waking a cold session, a
// cookie sent to another authority. inject.mjs raises what the host behind cannot.
import { Client } from '../client.mjs';
import { listen, LOOPBACK } from '../system.mjs';
import { CALLS, checkedArgs, STREAMS } from './endpoints.mjs';
import { FLAVOURS } from './flavours.mjs';
import { Login } from './login.mjs';
import { approvalWaterfall, questionWaterfall } from './requests.mjs';
import { GatewayServer } from './server.mjs';
import { Sessions } from './sessions.mjs';
import { RemoteError } from './shape.mjs';
import { Waterfalls } from './waterfalls.mjs';

const UPSTREAM_CODES = {
	'session-not-found': 'session/not-found',
	'agent-busy': 'session/agent-busy',
	'bad-request': 'gateway/bad-request',
};

export class Gateway {
	/** @type {string[]} */
	violations = [];
	/** @type {{endpoint: string, args: object}[]} every call made and stream opened */
	traffic = [];
	/** Endpoint name to `(args, stream) => value`, run in the place of its own code. */
	overrides = new Map();
	/** Session id to a function that changes its next waterfall before anyone sees it. */
	disguises = new Map();
	timedQuestions = [];
	pongs = 0;
	heartbeatDrops = 0;
	isUp = false;
	waterfalls = new Waterfalls();
	sessions = new Sessions(this);
	#latestCallIds = new Map();
	#http;

	/**
	 * @param {{port: number, afterBoot?: Set<Function>}} host
	 * @param {object} [options]
	 * @param {keyof FLAVOURS} [options.version]
	 * @param {boolean} [options.tls] serve https; `caFile` then names the certificate
	 * @param {string} [options.prefix] a path such as '/dsh' above every route
	 * @param {boolean} [options.autoReview] offer the preset `auto`
	 * @param {number} [options.pingMs]
	 */
	static async start(host, options = {}) {
		const {
			version = '0.2.2',
			tls = false,
			prefix = '',
			autoReview = false,
			pingMs = 2000,
		} = options;
		const gateway = Object.assign(new Gateway(), { host, prefix, autoReview, pingMs });
		gateway.flavour = FLAVOURS[version];
		const bound = tls && gateway.flavour.originCookies ? 'https://' : '';
		gateway.login = new Login(bound, (what) => gateway.violate(what));
		gateway.#http = new GatewayServer(gateway, tls);
		gateway.caFile = gateway.#http.caFile;
		gateway.upstream = new Client(host.port)
			.on('frame', (frame, rpcId) => gateway.#see({ ...frame, rpcId }))
			.on('close', () => gateway.#goDown());
		await gateway.#connect();
		host.afterBoot?.add(gateway.#connect);
		gateway.port = await listen(gateway.#http.server);
		gateway.url = `${tls ? 'https' : 'http'}://${LOOPBACK}:${gateway.port}${prefix}`;
		return gateway;
	}

	/** The URL as `dsh web` prints it. It outlives a restart, unless `login.rotateToken()` is called. */
	get tokenUrl() {
		return `${this.url}/?token=${this.login.token}`;
	}

	stop() {
		this.host.afterBoot?.delete(this.#connect);
		this.upstream.close();
		this.#goDown();
		this.#http.server.close();
	}

	violate(what) {
		this.violations.push(what);
	}

	/** Returns the violations so far and forgives them, for a test that provokes one. */
	takeViolations() {
		return this.violations.splice(0);
	}

	emit(event, ...args) {
		this.waterfalls.broadcast({ type: 'emit', event, args });
	}

	/** Sends `text` as it is on every socket. */
	sendRaw(text) {
		for (const socket of this.#http.sockets) socket.send(text);
	}

	dropConnections() {
		this.#http.dropAll();
	}

	hasCall(name) {
		return this.#find(CALLS, name) !== undefined;
	}

	/** The `result` of a call. */
	async call(name, payload) {
		try {
			return { ok: true, value: await this.#run(CALLS, name, payload) };
		} catch (error) {
			return { ok: false, error: this.#failure(error) };
		}
	}

	openStream(name, payload, stream) {
		this.#run(STREAMS, name, payload, stream).catch((error) =>
			stream.fail(this.#failure(error)),
		);
	}

	#find(table, name) {
		return Object.hasOwn(table, name) && !this.flavour.lacks.includes(name)
			? table[name]
			: undefined;
	}

	async #run(table, name, payload, stream) {
		const endpoint = this.#find(table, name);
		if (!endpoint)
			throw new RemoteError('gateway/invocation-unavailable', `no endpoint ${name}`);
		const args = checkedArgs(name, endpoint, payload);
		this.traffic.push({ endpoint: name, args });
		const override = this.overrides.get(name);
		return override ? override(args, stream) : endpoint.run(this, args, stream);
	}

	#failure(error) {
		// A TypeError is a fault of the stand-in itself, and must not pass as the host's refusal.
		if (error.isViolation || error instanceof TypeError) this.violate(error.stack);
		const code = error instanceof RemoteError ? error.code : UPSTREAM_CODES[error.code];
		return { code: code ?? 'gateway/internal', message: error.message, details: {} };
	}

	#connect = async () => {
		this.upstream.close();
		this.#goDown();
		await this.upstream.connect();
		[this.facts] = await Promise.all([
			this.upstream.call('host.describe'),
			this.sessions.list(),
		]);
		await this.upstream.sync();
		this.isUp = true;
	};

	#goDown() {
		this.isUp = false;
		this.dropConnections();
		this.waterfalls.clear();
		this.sessions.coolAll();
	}

	#see(frame) {
		const { type, sessionId, event } = frame;
		if (event?.type === 'tool/call') this.#latestCallIds.set(sessionId, event.data.callId);
		if (type === 'approval/requested') {
			this.#open(
				Object.assign(approvalWaterfall(this, frame), { approvalId: frame.approvalId }),
			);
		} else if (type === 'question/requested') {
			this.#open(questionWaterfall(this, frame, this.#latestCallIds.get(sessionId)));
		} else if (type === 'approval/resolved') {
			const waterfall = this.waterfalls.pending.find(
				(one) => one.approvalId === frame.approvalId,
			);
			this.waterfalls.cancel(waterfall?.eventId);
		} else if (type === 'question/resolved') {
			this.waterfalls.cancel(frame.questionRpcId);
			this.timedQuestions.findLast((timed) => timed.sessionId === sessionId)?.resolved();
		} else {
			this.sessions.see(frame);
		}
	}

	#open(waterfall) {
		this.disguises.get(waterfall.agentId)?.(waterfall);
		this.disguises.delete(waterfall.agentId);
		this.waterfalls.open(waterfall);
	}
}
