// What the measures share: one real host, and the three contenders that can be pointed at it.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { User } from '../e2e/harness/user.mjs';
import { Host } from '../host/host.mjs';
import { Relay } from '../host/relay.mjs';
import { SyntheticHost } from '../host/synthetic.mjs';
import { until } from '../host/wait.mjs';
import { cpuMs, now } from './figures.mjs';
import { WebPage } from './page.mjs';
import { Pty } from './pty.mjs';

// The sound player is another program, and would compete for the cores with what is measured.
const SETTINGS = { 'input.hold_ms': 0, 'input.arm_ms': 0, 'sound.enabled': false };

export const ANCHOR_TITLE = 'Benchmark';

/** A harmless command that no screen has shown before. */
export const newCommand = () => `echo m${randomBytes(4).toString('hex')}`;

/** Resolves to the time at which `relay` next passes data that holds `text`. */
export function onWire(relay, direction, text) {
	let passedAt;
	const watch = (data) => {
		if (!data.includes(text)) return;
		passedAt = now();
		relay.off(direction, watch);
	};
	relay.on(direction, watch);
	return until(`${text} on the wire`, () => passedAt);
}

export class Stage {
	#cleanups = [];

	static async start({ quick, withPage }) {
		return Object.assign(new Stage(), { quick, withPage, host: await Host.start() });
	}

	/** `count`, or a tenth of it in a quick run. */
	scaled(count) {
		return this.quick ? Math.ceil(count / 10) : count;
	}

	/** Returns `thing`, and calls `end(thing)` when the measure is over. */
	own(thing, end) {
		this.#cleanups.push(() => end(thing));
		return thing;
	}

	async clear() {
		while (this.#cleanups.length > 0) await this.#cleanups.pop()();
		await this.host.reset();
	}

	user(target = this.host.url) {
		const user = new User({ target, home: this.host.dirs.home });
		user.configure(SETTINGS);
		return this.own(user, () => user.close());
	}

	async relay(port = this.host.port) {
		return this.own(await Relay.start(port), (relay) => relay.stop());
	}

	async synthetic() {
		return this.own(await SyntheticHost.start(), (host) => host.stop());
	}

	/** A new session, idle after one short turn. */
	async session(title = ANCHOR_TITLE) {
		const session = await this.host.play({ prompt: 'Say hello', title, steps: [] });
		await until('the greeting', () => this.host.events(session, 'turn/end')[0]);
		return session;
	}

	/** Waits until the host has finished what the last client asked of it. */
	hostAtRest() {
		return until('the host to go idle', async () => {
			const before = cpuMs([this.host.pid]);
			await sleep(100);
			return cpuMs([this.host.pid]) - before < 2;
		});
	}

	/** Rejects `request`, and waits for its turn to end. */
	async finish(request) {
		await this.host.client.decide(request, 'rejected');
		await this.host.turnEnd(request.sessionId);
	}

	/** The console with `args`, ready to be launched. */
	async prepare(user, args = []) {
		return this.own(await Pty.prepare([user.binary, ...args], user.env), (pty) => pty.close());
	}

	async prepareNodeClient(url) {
		const command = [process.execPath, `${import.meta.dirname}/node-client.mjs`, url];
		return this.own(await Pty.prepare(command, { HOME: this.host.dirs.home }), (pty) =>
			pty.close(),
		);
	}

	/** The dashboard, running and at rest. */
	async dashboard(user = this.user()) {
		const pty = await this.prepare(user);
		pty.launch();
		await pty.shows('dsh-console');
		await pty.quiet(300);
		return pty;
	}

	async page(url, session) {
		return this.own(await WebPage.open(url, session), (page) => page.close());
	}

	/**
	 * Runs `measure(contender, relay)` on each contender alone, and returns the results by name.
	 * With `relayed`, each reaches the host through a relay, where the wire can be timed.
	 */
	async compare({ session, relayed = false, only = ['ours', 'page', 'node'] }, measure) {
		const relay = relayed ? await this.relay() : undefined;
		const { url } = relay ?? this.host;
		const open = {
			ours: () => this.dashboard(this.user(url)),
			page: () => this.page(url, session),
			node: async () => {
				const pty = await this.prepareNodeClient(url);
				pty.launch();
				await pty.shows('connected');
				return pty;
			},
		};
		const results = {};
		for (const name of only.filter((one) => one !== 'page' || this.withPage)) {
			const contender = await open[name]();
			results[name] = await measure(contender, relay, name);
			await contender.close();
		}
		return results;
	}
}

/** The same figure taken from each contender's result. */
export const pick = (results, take) =>
	Object.fromEntries(Object.entries(results).map(([name, result]) => [name, take(result)]));
