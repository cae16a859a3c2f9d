// The token exchange, the signed cookie and the fence around the API.
import { createHash, createHmac, randomBytes } from 'node:crypto';
import { parseJson } from './shape.mjs';

const DAY_MS = 86_400_000;
const LOOPBACK_NAME = /^(localhost|\[::1\]|127(\.\d+){3})(:\d+)?$/;

const cookieName = (authority) =>
	`dsh-auth-${createHash('sha256').update(authority).digest('base64url')}`;

export class Login {
	/** Lifetime of the cookies issued from now on. */
	cookieMs = 30 * DAY_MS;
	/** The value of every cookie issued. */
	issued = [];
	#key;
	#prefix;
	#violate;

	/** @param {string} prefix of the text that a cookie is bound to, before the Host header */
	constructor(prefix, violate) {
		this.#prefix = prefix;
		this.#violate = violate;
		this.rotateToken();
		this.revokeCookies();
	}

	/** As a restart of a real host does. Cookies stay good. */
	rotateToken() {
		this.token = randomBytes(32).toString('base64url');
	}

	revokeCookies() {
		this.#key = randomBytes(32);
	}

	/** The Set-Cookie header that `tokens` earn, if any. */
	exchange(request, tokens) {
		if (tokens.length !== 1 || tokens[0] !== this.token) return undefined;
		const authority = this.#authority(request);
		const issuedAt = Date.now();
		const claims = { version: 1, authority, issuedAt, expiresAt: issuedAt + this.cookieMs };
		const body = Buffer.from(JSON.stringify(claims)).toString('base64url');
		const value = `v1.${body}.${this.#sign(body)}`;
		this.issued.push(value);
		return [
			`${cookieName(authority)}=${value}`,
			`Max-Age=${Math.floor(this.cookieMs / 1000)}`,
			'Path=/',
			`Expires=${new Date(claims.expiresAt).toUTCString()}`,
			'HttpOnly',
			'SameSite=Strict',
		].join('; ');
	}

	hasCookie(request) {
		if (!request.headers.cookie) return false;
		const authority = this.#authority(request);
		const [name, value = ''] = request.headers.cookie.split('=');
		if (name !== cookieName(authority) || value.includes(';')) {
			this.#violate(`${authority} was sent more than its own cookie`);
			return false;
		}
		const [version, body = '', signature] = value.split('.');
		const claims = parseJson(Buffer.from(body, 'base64url'));
		return (
			version === 'v1' &&
			signature === this.#sign(body) &&
			claims.authority === authority &&
			claims.expiresAt > Date.now()
		);
	}

	/** The HTTP status and text that keep `request` from the API, if any do. */
	refusal(request) {
		const { host = '', origin, 'sec-fetch-site': site } = request.headers;
		const isForeign = origin !== undefined && URL.parse(origin)?.host !== host;
		if (!LOOPBACK_NAME.test(host) || isForeign || site === 'cross-site')
			return [403, 'forbidden'];
		return this.hasCookie(request) ? undefined : [401, 'unauthorized'];
	}

	#authority(request) {
		return this.#prefix + request.headers.host?.toLowerCase();
	}

	#sign(body) {
		return createHmac('sha256', this.#key).update(body).digest('base64url');
	}
}
