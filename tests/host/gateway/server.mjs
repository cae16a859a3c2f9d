// The gateway's HTTP side: login, the envelope of a call, and the upgrade to the socket.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { WebSocketServer } from 'ws';
import { LOOPBACK, makeScratch, readBody } from '../system.mjs';
import { serveMux } from './mux.mjs';
import { anything, having, oneOf, parseJson, string } from './shape.mjs';

const KEEP_ALIVE_MS = 5000;

/** A throw-away certificate for loopback, which is its own authority. */
function makeCertificate() {
	const { dir } = makeScratch();
	const files = { key: `${dir}/key.pem`, cert: `${dir}/cert.pem` };
	const options = `req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1
		-subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:${LOOPBACK}`.split(/\s+/);
	execFileSync('openssl', [...options, '-keyout', files.key, '-out', files.cert], {
		stdio: 'pipe',
	});
	return files;
}

// Written in two steps, so that the reply is chunked like the real host's.
function reply(response, status, text, headers = {}) {
	response.writeHead(status, { 'content-type': 'text/plain', ...headers }).write(text);
	response.end();
}

export class GatewayServer {
	#gateway;
	#connections = new Set();
	#upgrader = new WebSocketServer({ noServer: true });

	constructor(gateway, useTls) {
		this.#gateway = gateway;
		const files = useTls ? makeCertificate() : undefined;
		this.caFile = files?.cert;
		this.server = files
			? https.createServer({
					key: fs.readFileSync(files.key),
					cert: fs.readFileSync(files.cert),
				})
			: http.createServer();
		this.server.keepAliveTimeout = KEEP_ALIVE_MS;
		this.server.on('connection', (connection) => this.#admit(connection));
		this.server.on('upgrade', (...args) => this.#upgrade(...args));
		this.server.on('request', (request, response) => {
			this.#serve(request, response).catch((error) => response.destroy(error));
		});
	}

	/** The open WebSockets. */
	get sockets() {
		return this.#upgrader.clients;
	}

	dropAll() {
		for (const connection of this.#connections) connection.destroy();
	}

	#admit(connection) {
		if (!this.#gateway.isUp) return connection.destroy();
		this.#connections.add(connection);
		connection.on('close', () => this.#connections.delete(connection));
	}

	/** The request's path below the prefix, and its query. */
	#route(request) {
		const { prefix } = this.#gateway;
		const { pathname, searchParams } = new URL(request.url, 'http://localhost');
		const route = pathname.startsWith(`${prefix}/`) ? pathname.slice(prefix.length) : '';
		if (route !== '/' && searchParams.has('token'))
			this.#gateway.violate(`a token in ${pathname}`);
		return { route, searchParams };
	}

	#upgrade(request, connection, head) {
		const { route } = this.#route(request);
		const notFound = route === '/api/remote.mux' ? undefined : [404, 'not found'];
		const [status, text] = this.#gateway.login.refusal(request) ?? notFound ?? [];
		connection.on('error', () => {}); // 'close' follows
		if (status) {
			const headers = `Connection: close\r\nContent-Length: ${text.length}`;
			connection.end(
				`HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\n${headers}\r\n\r\n${text}`,
			);
			return;
		}
		this.#upgrader.handleUpgrade(request, connection, head, (socket) =>
			serveMux(socket, this.#gateway),
		);
	}

	async #serve(request, response) {
		const { route, searchParams } = this.#route(request);
		const body = await readBody(request);
		if (route === '/') return this.#logIn(request, response, searchParams.getAll('token'));
		if (!route.startsWith('/api/')) return reply(response, 404, 'not found');
		const refusal = this.#gateway.login.refusal(request);
		if (refusal) return reply(response, ...refusal);
		return this.#call(route.slice('/api/'.length), request, body, response);
	}

	#logIn(request, response, tokens) {
		const { login, flavour } = this.#gateway;
		const cookie = login.exchange(request, tokens);
		const location = flavour.loginRedirect;
		if (cookie) return reply(response, 303, '', { location, 'set-cookie': cookie });
		if (!login.hasCookie(request))
			return reply(response, 401, 'dsh web authentication required');
		if (tokens.length > 0) return reply(response, 303, '', { location });
		return reply(response, 200, '<!doctype html>', { 'content-type': 'text/html' });
	}

	async #call(method, request, body, response) {
		const gateway = this.#gateway;
		const refuse = (status, why) => {
			gateway.violate(`${method}: ${why}`);
			reply(response, status, why);
		};
		if (request.method !== 'POST' || !gateway.hasCall(method))
			return reply(response, 404, 'not found');
		if (!/^application\/json\b/.test(request.headers['content-type'])) {
			return refuse(415, 'content type must be application/json');
		}
		const call = parseJson(body);
		const envelope = {
			type: oneOf('client-request'),
			rpcId: string,
			method: oneOf(method),
			payload: anything,
		};
		if (!having(envelope)(call)) return refuse(400, 'malformed envelope');
		const result = await gateway.call(method, call.payload);
		const text = JSON.stringify({ type: 'server-response', rpcId: call.rpcId, result });
		reply(response, 200, text, { 'content-type': 'application/json' });
	}
}
