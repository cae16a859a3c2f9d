// One run: rounds of requests, each under one fault, after which all must come right again.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { INSTANT_KEYS } from '../e2e/harness.mjs';
import { Gateway } from '../host/gateway/gateway.mjs';
import { Relay } from '../host/relay.mjs';
import { until } from '../host/wait.mjs';
import { audit } from './audit.mjs';
import { Consoles, prepareForFaults, sanitizerReports } from './consoles.mjs';
import { FAULTS } from './faults.mjs';
import { answerAsRival, commandFor, KINDS } from './kinds.mjs';
import { Random } from './random.mjs';

/**
 * @typedef {object} Case one request, and all that anybody meant to do about it
 * @property {number} number
 * @property {object} kind one of KINDS
 * @property {string} summary as a console should give it
 * @property {string} fault of its round
 * @property {object} request the host's
 * @property {{rule: string[], user: string[], elsewhere: string[]}} wishes outcomes, by who gave them
 * @property {string} [claimed] the outcome that a command reported as done
 * @property {boolean} [rivalWon] the host took another client's answer
 * @property {number} reasonsSent how often a message for the agent passed the relay
 */

const { allow, deny, person, question, plan } = KINDS;
const FOR_A_PERSON = [person, question, plan];
const MIX = [allow, allow, allow, deny, person, ...FOR_A_PERSON];

/** A wish is drawn as a number, before the kind of its request is known. */
const ROLLS = 12;
const chosen = (wishes, roll) => wishes[roll % wishes.length];

const LAST_ROW_SELECTED = /^▌.*\n\s*─+( (\d+)\/\2 ─)?\s*$/m;
const TO_FIRST_ROW = Array(100).fill('Left');

export class Run {
	/** @type {Case[]} */
	cases = [];
	/** How often each thing happened. */
	counts = {};
	#backend;
	#fault;
	#open = [];
	#commands = new Set();
	#answering = [];

	/** @param {{Backend: object, protocol: string, seed: number}} options */
	static async start(rig, { Backend, protocol, seed }) {
		const run = Object.assign(new Run(), { random: new Random(seed) });
		const backend = (run.#backend = await Backend.start());
		rig.defer(() => backend.stop());
		backend.afterBoot.add(() => {
			if (run.gateway) run.gateway.upstream.port = backend.port;
			else run.relay.hostPort = backend.port;
		});
		if (protocol !== 'apiproxy') {
			run.gateway = await Gateway.start(backend, { version: protocol });
			rig.defer(() => run.gateway.stop());
		}
		run.relay = await Relay.start((run.gateway ?? backend).port);
		rig.defer(() => run.relay.stop());
		run.relay.on('up', (data) => {
			for (const [, index] of `${data}`.matchAll(/because-(\d+)\./g)) {
				run.cases[index].reasonsSent++;
			}
		});
		const token = run.gateway ? `/?token=${run.gateway.login.token}` : '';
		run.user = rig.addUser({ target: run.relay.url + token });
		prepareForFaults(run.user);
		run.user.configure({ ...INSTANT_KEYS, 'sound.enabled': false });
		await run.user.ok(['rules', 'add', 'allow', 'echo allow *']);
		await run.user.ok(['rules', 'add', 'deny', 'echo deny *']);
		run.consoles = new Consoles(run.user);
		await run.#recover();
		return run;
	}

	note(what) {
		this.counts[what] = (this.counts[what] ?? 0) + 1;
	}

	/** Injects each of `faults`, in an order from the seed, until there were enough requests. */
	async play({ faults, requests, largestBatch }) {
		do {
			for (const fault of this.random.shuffled(faults)) {
				this.#fault = fault;
				await this.#round(largestBatch).catch((error) => {
					const events = this.consoles.recent.join('\n');
					const reports = sanitizerReports(this.user).join('\n');
					throw new Error(`after "${fault}": ${error.message}\n${events}\n${reports}`);
				});
				this.note('rounds');
			}
		} while (this.cases.length < requests);
	}

	/** A line for each broken invariant. */
	async breaches() {
		// The consoles have settled everything, but may still be writing that down.
		const isWritten = async () =>
			(await this.user.json(['log', '--outcome', 'pending'])).length === 0;
		await until('the ledger', isWritten).catch(() => {});
		await this.consoles.stop();
		const ledger = await this.user.json(['log']);
		for (const { outcome, by, summary } of ledger) {
			this.note(`ledger rows ${outcome}`);
			this.note(`ledger rows by ${by}`);
			if (!summary) this.note('ledger rows without arguments');
		}
		return [
			...sanitizerReports(this.user),
			...this.consoles.doubled.map((session) => `${session} was announced twice`),
			...(this.gateway?.violations ?? []),
			...(await audit(this.cases, ledger, this.#backend)),
		];
	}

	async raise(kind) {
		const number = this.cases.length;
		const one = {
			number,
			kind,
			summary: kind.summary(number),
			fault: this.#fault,
			wishes: { rule: kind.rulings, user: [], elsewhere: [] },
			reasonsSent: 0,
		};
		this.cases.push(one);
		this.note(`${kind.name}s`);
		one.request = await this.#backend.raise(kind.call(number));
		this.#open.push(one);
		return one;
	}

	/** Another client gives the very answers that the consoles meant to give. */
	echoAsRival() {
		const echo = (one) =>
			[...one.wishes.rule, ...one.wishes.user]
				.slice(0, 1)
				.map((wish) => this.#race(one, wish, 0));
		return Promise.all(this.#waiting.flatMap(echo));
	}

	async restartHost() {
		await Promise.all(this.#answering.filter(({ isRival }) => isRival));
		await this.#backend.restart();
		this.note('host restarts');
	}

	killConsoles() {
		for (const { child } of this.#commands) child.kill('SIGKILL');
		this.consoles.kill();
		this.note('kills');
	}

	get #waiting() {
		return (this.#open = this.#open.filter(({ request }) => !request.outcome));
	}

	async #round(largestBatch) {
		// Drawn before anything runs, so that timing does not change the plan.
		const { random } = this;
		const steps = Array.from({ length: 2 + random.below(largestBatch - 1) }, () => ({
			kind: random.pick(MIX),
			percentRoll: random.below(100),
			wishRoll: random.below(ROLLS),
			delayMs: random.below(8),
		}));
		const [early, late] = [random.below(ROLLS), random.below(ROLLS)];
		const usesKeys = random.below(2) === 0;
		const race = (one, { wishRoll, delayMs }) =>
			this.#race(one, chosen([...one.kind.answers, 'cancelled'], wishRoll), delayMs);

		// One request waits from before the fault, and a person answers it in the midst of it.
		const first = await this.raise(random.pick(FOR_A_PERSON));
		await this.#awaitShown();
		const id = this.consoles.shown.get(first.request.sessionId);
		await FAULTS[this.#fault](this, async ({ rivalPercent = 15 } = {}) => {
			this.#answering.push(this.#answerByCommand(first, id, early));
			if (rivalPercent === 100) race(first, steps[0]);
			for (const step of steps) {
				const one = await this.raise(step.kind);
				if (step.percentRoll < rivalPercent) race(one, step);
			}
		});
		await Promise.all(this.#answering.splice(0));
		await this.#recover();
		await this.#drain(late, usesKeys);
	}

	#race(one, wish, delayMs) {
		one.wishes.elsewhere.push(wish);
		const race = pause(delayMs).then(async () => {
			if (await answerAsRival(this.#backend.client, one.request, wish)) one.rivalWon = true;
		});
		this.#answering.push(Object.assign(race, { isRival: true }));
		this.note('rival answers');
		return race;
	}

	async #answerByCommand(one, id, roll) {
		const wish = chosen(one.kind.answers, roll + one.number);
		// A person who tries again may say it again, so only the first try has a reason.
		const reason = one.wishes.user.length === 0 ? `because-${one.number}.` : undefined;
		one.wishes.user.push(wish);
		const command = this.user.start(commandFor(one.kind, wish, id, reason));
		this.#commands.add(command);
		const { status, signal, stderr } = await command.exited();
		this.#commands.delete(command);
		assert.ok(signal === null || signal === 'SIGKILL', `a command died of ${signal}`);
		if (status === 0) one.claimed = wish;
		this.note('answers by command');
		return { status, stderr };
	}

	async #recover() {
		await this.consoles.revive();
		await until('the link', () => this.consoles.watch.isUp);
		await this.#awaitShown();
		const listed = async () =>
			(await this.user.json(['list'])).map((row) => row.summary).sort();
		const waiting = () => this.#waiting.map(({ summary }) => summary).sort();
		let rows;
		await until(
			() => `list to show ${waiting()}, not ${rows}`,
			async () => `${(rows = await listed())}` === `${waiting()}`,
		);
	}

	/** Nothing is missed: whatever no rule settles reaches both consoles, once. */
	async #awaitShown() {
		const { shown, dashboard } = this.consoles;
		const missed = () => this.#waiting.filter(({ request }) => !shown.has(request.sessionId));
		await until(
			() => `${missed().map(({ summary }) => summary)} to be shown`,
			() => missed().length === 0,
		);
		const count = (screen) => Number(screen.match(/(\d+) waiting/)?.[1] ?? 0);
		await dashboard.waitFor((screen) => count(screen) === this.#waiting.length);
	}

	/** A person can still answer: by command, and then the last one in the dashboard. */
	async #drain(roll, usesKeys) {
		const [last, ...others] = this.#waiting;
		const byCommand = async (one) => {
			const id = this.consoles.shown.get(one.request.sessionId);
			let failure;
			await until(
				() => `"${one.summary}" to take an answer: ${failure?.stderr}`,
				async () =>
					one.request.outcome ??
					(failure = await this.#answerByCommand(one, id, roll)).status === 0,
			);
		};
		for (const one of others) await byCommand(one);
		if (last) await (usesKeys ? this.#answerByKey(last, roll) : byCommand(last));
		await until('the queue to empty', () => this.#waiting.length === 0);
	}

	async #answerByKey(one, roll) {
		const [wish, key] = chosen(Object.entries(one.kind.keys), roll);
		const { dashboard } = this.consoles;
		one.wishes.user.push(wish);
		let screen;
		await until(
			() => `"${one.summary}" to take a key on this screen:\n${screen}`,
			async () => {
				if (one.request.outcome) return true;
				if (!one.kind.opened(one.number).test((screen = await dashboard.screen()))) {
					// After a step of the clock, interrupted requests may be listed below it.
					await dashboard.press(
						...(LAST_ROW_SELECTED.test(screen) ? TO_FIRST_ROW : ['Down']),
					);
					return false;
				}
				await dashboard.press(key);
				return until('its outcome', () => one.request.outcome, 2000).catch(() => false);
			},
		);
		this.note('answers by key');
	}
}
