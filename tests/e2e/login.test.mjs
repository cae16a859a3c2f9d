// Logins, TLS, path prefixes and proxies, against the gateway stand-in.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { INSTANT_KEYS, listen, scenario } from './harness.mjs';

const gatewayOnly = { protocols: ['0.2.2'] };
const DAY_MS = 86_400_000;

function filesHolding(folder, text) {
	return fs
		.readdirSync(folder, { recursive: true, withFileTypes: true })
		.filter((entry) => entry.isFile())
		.filter((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name)).includes(text))
		.map((entry) => entry.name);
}

/** A proxy that takes every name to `port` on loopback, as a proxy in front of DSH would. */
async function addProxy({ defer }, port) {
	const seen = [];
	const toLoopback = (headers) => ({ ...headers, host: `127.0.0.1:${port}` });
	const server = http.createServer((request, response) => {
		seen.push(`${request.url} ${request.headers.cookie ?? ''}`);
		const { pathname, search } = new URL(request.url);
		const options = { method: request.method, headers: toLoopback(request.headers) };
		request.pipe(
			http.request(`http://127.0.0.1:${port}${pathname}${search}`, options, (reply) =>
				reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
			),
		);
	});
	server.on('connect', (_, near) => {
		const far = net.connect(port, '127.0.0.1');
		for (const socket of [near, far]) socket.on('error', () => {});
		near.write('HTTP/1.1 200 OK\r\n\r\n');
		near.once('data', (head) => {
			far.write(String(head).replace(/Host: .*/, `Host: 127.0.0.1:${port}`));
			near.pipe(far).pipe(near);
		});
	});
	defer(() => server.close());
	return { seen, url: `http://127.0.0.1:${await listen(server)}` };
}

scenario('login keeps the cookie and never the token', gatewayOnly, async (rig) => {
	const { gateway, host } = rig;
	const user = rig.addUser({ target: gateway.url });
	const { token } = gateway.login;
	const refused = await user.run(['list']);
	assert.equal(refused.status, 3);
	assert.match(refused.stderr, /dsh-console login/);

	const input = `Starting\r\ndsh web: ${gateway.tokenUrl} (LAN: http://lan.test/)\r\n`;
	let printed = await user.ok(['login'], { input });
	assert.match(printed, /Logged in to 127\.0\.0\.1:\d+ until \d{4}-/);
	gateway.login.rotateToken();
	await user.ok(['reject', (await user.listed(await host.raise('bash'))).id]);
	await user.ok(['--host', `localhost:${gateway.port}`, 'list']);
	printed += (await user.ok(['doctor'])) + (await user.ok(['--json', 'log']));

	const [cookie] = gateway.login.issued;
	assert.ok(!printed.includes(token) && !printed.includes(cookie));
	assert.deepEqual(filesHolding(user.dir, token), []);
	assert.deepEqual(filesHolding(user.dir, cookie), ['logins.json']);
	assert.equal(fs.statSync(`${user.stateDir}/logins.json`).mode & 0o777, 0o600);
});

scenario('an old token fails a login but not a stored one', gatewayOnly, async (rig) => {
	const { gateway, user, target } = rig;
	await user.ok(['list']);
	gateway.login.rotateToken();
	const { status, stderr } = await user.run(['login', target]);
	assert.equal(status, 3);
	assert.match(stderr, /refused the token/);
	assert.ok(!stderr.includes(new URL(target).searchParams.get('token')));
	await user.ok(['list']);
	assert.equal((await user.run(['login', gateway.url])).status, 2);
});

scenario('a cookie goes only to the address that issued it', gatewayOnly, async (rig) => {
	const { user, gateway } = rig;
	await user.ok(['list']);
	const tunnel = await rig.addRelay();
	let sent = '';
	tunnel.on('up', (data) => (sent += data));
	assert.equal((await user.run(['--host', tunnel.url, 'list'])).status, 3);
	assert.doesNotMatch(sent, /cookie/i);

	await user.ok(['login', '--host', `:${tunnel.port}`, gateway.tokenUrl]);
	await user.ok(['--host', tunnel.url, 'list']);
});

scenario('a login that is ending or over says how to renew it', gatewayOnly, async (rig) => {
	const { gateway, user } = rig;
	gateway.login.cookieMs = 2 * DAY_MS;
	assert.match(await user.ok(['doctor']), /warning +login +It expires in .*dsh-console login/s);
	gateway.login.revokeCookies();
	const { status, stdout } = await user.run(['--host', gateway.url, 'doctor']);
	assert.equal(status, 3);
	assert.match(stdout, /failed +login +The login has expired.*dsh-console login/s);
});

scenario('the dashboard takes a pasted URL and never shows it', gatewayOnly, async (rig) => {
	const user = rig.addUser({ target: rig.gateway.url });
	await rig.host.raise('bash');
	const dashboard = await user.dashboard();
	await dashboard.waitFor('needs a login');
	await dashboard.paste(rig.gateway.tokenUrl);
	await dashboard.press('Enter');
	await dashboard.waitFor('echo built');
	assert.ok(!dashboard.output().includes(rig.gateway.login.token));
	await user.ok(['list']);
});

scenario('a bad paste leaves the dashboard its login', gatewayOnly, async (rig) => {
	const { host, user, gateway } = rig;
	gateway.login.cookieMs = 2 * DAY_MS;
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
	await dashboard.waitFor('expires');
	gateway.login.rotateToken();
	await dashboard.press('L');
	await dashboard.paste(rig.target);
	await dashboard.press('Enter');
	await dashboard.waitFor('refused the token');
	await host.raise('bash');
	await dashboard.waitFor('echo built');
});

scenario('commands that log in anew disturb no running console', gatewayOnly, async (rig) => {
	const { host, user, gateway } = rig;
	await host.raise('bash');
	const watch = user.start(['watch']);
	await watch.waitFor('echo built');
	gateway.login.cookieMs += 60_000;
	await user.ok(['list']);
	await host.raiseBash('echo later');
	await watch.waitFor('echo later');
	assert.equal(watch.stdout.match(/link_up/g).length, 1);
});

scenario('a waiting console takes a login made elsewhere', gatewayOnly, async (rig) => {
	const user = rig.addUser({ target: rig.gateway.url });
	await rig.host.raise('bash');
	const watch = user.start(['watch']);
	await watch.waitFor('needs a login');
	await user.ok(['login', rig.gateway.tokenUrl]);
	await watch.waitFor('echo built');
});

scenario(
	'https is verified, and a path prefix is kept',
	{ ...gatewayOnly, gateway: { tls: true, prefix: '/team/dsh' } },
	async ({ host, user, gateway }) => {
		const request = await host.raise('bash');
		const { status, stderr } = await user.run(['list']);
		assert.equal(status, 3);
		assert.match(stderr, /certificate.*hosts\.ca_file/s);
		assert.deepEqual(gateway.login.issued, []);

		user.configure({ 'hosts.ca_file': gateway.caFile });
		await user.ok(['approve', (await user.listed(request)).id, '--force']);
		assert.equal(await host.outcome(request), 'allowed-once');
	},
);

scenario('plain HTTP to another machine needs consent', gatewayOnly, async (rig) => {
	const { host, gateway } = rig;
	const proxy = await addProxy(rig, gateway.port);
	const user = rig.addUser({ target: `http://dsh.test:3080/?token=${gateway.login.token}` });
	user.env.http_proxy = proxy.url;
	const { status, stderr } = await user.run(['list']);
	assert.equal(status, 3);
	assert.match(stderr, /hosts\.plain_http dsh\.test:3080/);
	assert.deepEqual(proxy.seen, ['http://dsh.test:3080/api/host.describe ']);

	await user.ok(['config', 'set', 'hosts.plain_http', 'dsh.test:3080']);
	assert.match((await user.listed(await host.raise('bash'))).summary, /echo built/);
});
