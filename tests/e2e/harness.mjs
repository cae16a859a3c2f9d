// The end-to-end harness: the real binary against the real DSH, once for each protocol.
//
//   import { INSTANT_KEYS, scenario } from './harness.mjs';
//
//   scenario('y approves', async ({ host, user }) => {
//       const request = await host.raise('bash');
//       const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
//       await dashboard.waitFor('echo built');
//       await dashboard.press('y');
//       assert.equal(await host.outcome(request), 'allowed-once');
//       await host.turnEnd(request.sessionId);
//       assert.ok(fs.existsSync(request.file));
//   });
//
// Run a file with `tests/node --test tests/e2e/NAME.test.mjs`. DSH_CONSOLE_BIN names the binary
// (build/dsh-console), DSH_TEST_PROTOCOLS narrows the protocols ('apiproxy', say) and
// DSH_TEST_WAIT_MS shortens the wait before a condition counts as failed.
//
// A test is handed a Rig (below), and all that it starts through the rig is stopped after it:
//
//   host      ../host/host.mjs      raise, raiseBash, play, outcome, isPending, toolResult, modelSaw,
//                                   turnEnd, restart; host.client.decide answers as a rival
//   user      harness/user.mjs      run, ok, json, listed, start, dashboard, configure, sounds
//   terminal  harness/terminal.mjs  waitFor, waitForGone, press, type, paste, resize, screen, exited
//   relay     ../host/relay.mjs     cut, cutAt, holdAt, stall, resume
//   gateway   ../host/gateway/      the stand-in for newer hosts, in front of `host`; its
//                                   violations fail the test; `inject` raises what only it can
//
// The tests of a file share one host, on which nothing waits when a test begins but earlier
// sessions are still listed; `ownHost: true` gives a new one. `offline` runs a test with no host.
// An approved command really runs, unconfined: script only what is harmless if wrongly approved.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Gateway } from '../host/gateway/gateway.mjs';
import { Host } from '../host/host.mjs';
import { Relay } from '../host/relay.mjs';
import { closedPort, LOOPBACK } from '../host/system.mjs';
import { User } from './harness/user.mjs';

export * as inject from '../host/gateway/inject.mjs';
export { textOf } from '../host/model.mjs';
export { ask, bash, call, escalate, inTurn, PLAN, QUESTIONS } from '../host/scripts.mjs';
export { freePort, listen, readBody, ROOT } from '../host/system.mjs';
export { until } from '../host/wait.mjs';
export { BINARY, parseLines } from './harness/user.mjs';

export const APIPROXY = ['apiproxy'];
export const GATEWAYS = ['0.1.5', '0.1.7', '0.2.2'];
export const BOTH_PROTOCOLS = [...APIPROXY, '0.2.2'];
export const ALL_PROTOCOLS = [...APIPROXY, ...GATEWAYS];

/** Settings for tests that are not about the deliberate-key rules: a key acts at once. */
export const INSTANT_KEYS = { 'input.hold_ms': 0, 'input.arm_ms': 0 };

const TEST_LIMIT_MS = 300_000;
const wantedProtocols = process.env.DSH_TEST_PROTOCOLS?.split(',') ?? ALL_PROTOCOLS;

let sharedHost;
after(() => sharedHost?.stop());

/**
 * What a test works with: `t` (its node:test context), `protocol`, `host`, `gateway` (unless on
 * apiproxy), `target` (the host's URL as DSH prints it) and `user`, whose commands go to `target`.
 * The functions may be taken apart from it.
 */
class Rig {
	#cleanups = [];

	constructor(t) {
		this.t = t;
	}

	/** Runs `cleanup` after the test, last in first out. */
	defer = (cleanup) => this.#cleanups.push(cleanup);

	/** Another account, with its own settings and ledger. Options: `target`, `home`, `binary`. */
	addUser = (options) => {
		const user = new User({ target: this.target, home: this.host?.dirs.home, ...options });
		this.defer(() => user.close());
		return user;
	};

	/** Another real host. */
	addHost = async () => {
		const host = await Host.start();
		this.defer(() => host.stop());
		return host;
	};

	/** A gateway in front of `host`, with the options of `Gateway.start`. */
	addGateway = async (options, host = this.host) => {
		const gateway = await Gateway.start(host, options);
		this.defer(() => {
			gateway.stop();
			assert.deepEqual(gateway.violations, [], 'the client broke the gateway protocol');
		});
		return gateway;
	};

	/** A relay to the host at `target`; its own `target` is the same URL through the relay. */
	addRelay = async (target = this.target) => {
		const url = new URL(target);
		const relay = await Relay.start(Number(url.port));
		this.defer(() => relay.stop());
		url.port = relay.port;
		return Object.assign(relay, { target: url.href });
	};

	/** The URL of a port on which nothing listens. */
	addDeadTarget = async () => {
		const { port, release } = await closedPort();
		this.defer(release);
		return `http://${LOOPBACK}:${port}`;
	};

	async run(body) {
		const failures = [];
		const attempt = (step) =>
			Promise.resolve()
				.then(step)
				.catch((error) => failures.push(error));
		await attempt(body);
		while (this.#cleanups.length > 0) await attempt(this.#cleanups.pop());
		if (failures.length > 0) throw failures[0];
	}
}

async function borrowSharedHost(rig) {
	const host = (sharedHost ??= await Host.start());
	rig.defer(async () => {
		// A host that cannot be reset must not fail the tests that follow.
		sharedHost = undefined;
		await host.reset().then(
			() => (sharedHost = host),
			() => host.stop(),
		);
	});
	return host;
}

function define(name, options, body) {
	test(name, { timeout: TEST_LIMIT_MS, ...options }, (t) => {
		const rig = new Rig(t);
		return rig.run(() => body(rig));
	});
}

/**
 * Defines a test for each protocol: `scenario(name, [options], async (rig) => {})`.
 * Options: `protocols` (BOTH_PROTOCOLS), `ownHost`, `gateway` (its options), and node:test's.
 */
export function scenario(name, ...rest) {
	const body = rest.pop();
	const { protocols = BOTH_PROTOCOLS, ownHost = false, gateway, ...options } = rest[0] ?? {};
	for (const protocol of protocols.filter((one) => wantedProtocols.includes(one))) {
		define(`${name} [${protocol}]`, options, async (rig) => {
			rig.protocol = protocol;
			rig.host = ownHost ? await rig.addHost() : await borrowSharedHost(rig);
			if (GATEWAYS.includes(protocol)) {
				rig.gateway = await rig.addGateway({ version: protocol, ...gateway });
			}
			rig.target = rig.gateway?.tokenUrl ?? rig.host.url;
			rig.user = rig.addUser();
			await body(rig);
		});
	}
}

/** Defines a test that needs no host: its user's target is a closed port. */
export function offline(name, ...rest) {
	const body = rest.pop();
	define(name, rest[0], async (rig) => {
		rig.target = await rig.addDeadTarget();
		rig.user = rig.addUser();
		await body(rig);
	});
}
