// One run: rounds of requests, each under one fault, after which all must come right again.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { INSTANT_KEYS } from '../e2e/harness.mjs';
import { Gateway } from '../host/gateway/gateway.mjs';
import { Relay } from '../host/relay.mjs';
import { until } from '../host/wait.mjs';
import { audit } from './audit.mjs';
import { Consoles, prepareForFaults } from './consoles.mjs';
import { FAULTS } from './faults.mjs';
import { Random } from './random.mjs';

/**
 * @typedef {object} Case one request, and all that anybody meant to do about it
 * @property {string} command harmless; its second word selects a rule, or none
 * @property {string} fault of its round
 * @property {object} request the host's
 * @property {{rule: string[], user: string[], elsewhere: string[]}} wishes outcomes, by who gave them
 * @property {string} [claimed] the outcome that a command reported as done
 * @property {number} reasonsSent how often a message for the agent passed the relay
 */

const RULE_WISHES = { allow: ['allowed-once'], deny: ['rejected'], person: [] };
const KINDS = ['allow', 'allow', 'deny', 'person', 'person'];
const ANSWERS = ['allowed-once', 'rejected'];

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
					throw new Error(`after "${fault}": ${error.message}\n${events}`);
				});
				this.note('rounds');
			}
		} while (this.cases.length < requests);
	}

	/** A line for each broken invariant. */
	async breaches() {
		// The consoles have settled everything, but may still be writing that down.
		let ledger;
		const isWritten = async () =>
			(ledger = await this.user.json(['log'])).every((row) => row.outcome !== 'pending');
		await until('the ledger', isWritten).catch(() => {});
		for (const { outcome, summary } of ledger) {
			this.note(`ledger rows ${outcome}`);
			if (!summary) this.note('ledger rows without arguments');
		}
		return [
			...this.consoles.doubled.map((session) => `${session} was announced twice`),
			...(this.gateway?.violations ?? []),
			...(await audit(this.cases, ledger, this.#backend)),
		];
	}

	async raise(kind) {
		const one = {
			command: `echo ${kind} ${this.cases.length}`,
			fault: this.#fault,
			wishes: { rule: RULE_WISHES[kind], user: [], elsewhere: [] },
			reasonsSent: 0,
		};
		this.cases.push(one);
		one.request = await this.#backend.raise(one.command);
		this.#open.push(one);
		return one;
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
		const plan = Array.from({ length: 2 + random.below(largestBatch - 1) }, () => ({
			kind: random.pick(KINDS),
			rivalRoll: random.below(100),
			rivalWish: random.pick([...ANSWERS, 'cancelled']),
			delayMs: random.below(8),
		}));
		const [early, late] = [random.pick(ANSWERS), random.pick(ANSWERS)];
		const usesKeys = random.below(2) === 0;

		// One request waits from before the fault, and a person answers it in the midst of it.
		const first = await this.raise('person');
		await this.#awaitShown();
		const id = this.consoles.shown.get(first.request.sessionId);
		await FAULTS[this.#fault](this, async ({ rivalPercent = 15 } = {}) => {
			this.#answering.push(this.#answerByCommand(first, id, early));
			if (rivalPercent === 100) this.#race(first, plan[0]);
			for (const step of plan) {
				const one = await this.raise(step.kind);
				if (step.rivalRoll < rivalPercent) this.#race(one, step);
			}
		});
		await Promise.all(this.#answering.splice(0));
		await this.#recover();
		await this.#drain(late, usesKeys);
	}

	#race(one, { rivalWish, delayMs }) {
		one.wishes.elsewhere.push(rivalWish);
		const race = pause(delayMs).then(() => this.#backend.settle(one.request, rivalWish));
		this.#answering.push(Object.assign(race, { isRival: true }));
		this.note('rival answers');
	}

	async #answerByCommand(one, id, wish) {
		const reason = `because-${this.cases.indexOf(one)}.`;
		// A person who tries again may say it again, so only the first try has a reason.
		const withReason = one.wishes.user.length === 0 ? ['--reason', reason] : [];
		one.wishes.user.push(wish);
		const command = this.user.start(
			wish === 'allowed-once' ? ['approve', id] : ['reject', id, ...withReason],
		);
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
		const waiting = () => this.#waiting.map(({ command }) => command).sort();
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
			() => `${missed().map(({ command }) => command)} to be shown`,
			() => missed().length === 0,
		);
		const count = (screen) => Number(screen.match(/(\d+) waiting/)?.[1] ?? 0);
		await dashboard.waitFor((screen) => count(screen) === this.#waiting.length);
	}

	/** A person can still answer: by command, and then the last one in the dashboard. */
	async #drain(wish, usesKeys) {
		const [last, ...others] = this.#waiting;
		const byCommand = async (one) => {
			const id = this.consoles.shown.get(one.request.sessionId);
			let failure;
			await until(
				() => `"${one.command}" to take an answer: ${failure?.stderr}`,
				async () =>
					one.request.outcome ??
					(failure = await this.#answerByCommand(one, id, wish)).status === 0,
			);
		};
		for (const one of others) await byCommand(one);
		if (last) await (usesKeys ? this.#answerByKey(last, wish) : byCommand(last));
		await until('the queue to empty', () => this.#waiting.length === 0);
	}

	async #answerByKey(one, wish) {
		const { dashboard } = this.consoles;
		one.wishes.user.push(wish);
		await until(`"${one.command}" to take a key`, async () => {
			if (one.request.outcome) return true;
			await dashboard.press('Down');
			if (!new RegExp(`\\$ ${one.command}\\b`).test(await dashboard.screen())) return false;
			await dashboard.press(wish === 'allowed-once' ? 'y' : 'n');
			return until('its outcome', () => one.request.outcome, 2000).catch(() => false);
		});
		this.note('answers by key');
	}
}
