// A timed question: its deadline, the clients that hold it off, and its life after expiry.
import { isAnswerBatch } from './requests.mjs';
import { misuse } from './shape.mjs';

export class TimedQuestion {
	/** 'open', then 'continued' once it has expired, and 'over' when no answer is taken any more. */
	state = 'open';
	/** The `userQuestions/attachWait` streams that stop the clock. */
	holders = new Set();
	/** The answers that came after expiry. */
	lateAnswers;
	#gateway;
	#waterfall;
	#deadline;
	#timer;
	#settleUntimed;

	/** Makes `waterfall`, which is not yet open, a timed one. */
	constructor(gateway, waterfall, callId, waitMs) {
		this.callId = callId;
		this.sessionId = waterfall.agentId;
		this.#gateway = gateway;
		this.#waterfall = waterfall;
		this.#deadline = Date.now() + waitMs;
		this.#settleUntimed = waterfall.settle;
		waterfall.request.wait = { callId, timed: true };
		waterfall.settle = (outcome) =>
			outcome.error?.code === 'ASK_TIMED_OUT' && outcome.error.name === 'UserQuestionError'
				? this.expire()
				: this.#settleUntimed(outcome);
		this.#publish();
		this.#arm();
	}

	attach(stream) {
		if (this.state !== 'open') return stream.end();
		clearTimeout(this.#timer);
		stream.join(this.holders);
		stream.onClose(() => this.#arm());
		stream.send({ remainingMs: Math.max(0, this.#deadline - Date.now()) });
	}

	/** Lets the time run out now: the agent carries on, and the question stays answerable. */
	async expire() {
		if (this.state !== 'open') return false;
		this.#leave('continued');
		this.#gateway.waterfalls.cancel(this.#waterfall.eventId);
		this.#gateway.sessions.get(this.sessionId).edits.push((event) => this.#asPending(event));
		const error = { name: 'UserQuestionError', code: 'ASK_CANCELLED' };
		const isFirst = await this.#settleUntimed({ kind: 'rejected', error });
		this.#publish();
		return isFirst;
	}

	/** The host behind has settled the question. */
	resolved() {
		if (this.state !== 'open') return;
		this.#leave('over');
		this.#publish();
	}

	async answerLate(batch) {
		if (this.state !== 'continued') return false;
		const ids = (items) => JSON.stringify(items.map(({ id }) => id).sort());
		if (
			!isAnswerBatch(batch) ||
			ids(batch.answers) !== ids(this.#waterfall.request.questions)
		) {
			throw misuse('gateway/internal', 'a late answer must name each question exactly once');
		}
		this.state = 'over';
		this.lateAnswers = batch.answers;
		await this.#gateway.upstream.say(this.sessionId, JSON.stringify(batch), 'steer');
		this.#publish();
		return true;
	}

	#arm() {
		if (this.state !== 'open' || this.holders.size > 0) return;
		// The host may be gone by the deadline, and the question with it.
		const expire = () => this.expire().catch(() => {});
		this.#timer = setTimeout(expire, this.#deadline - Date.now()).unref();
	}

	#leave(state) {
		this.state = state;
		clearTimeout(this.#timer);
		for (const stream of [...this.holders]) stream.end();
	}

	#publish() {
		const { callId, state, lateAnswers: answers } = this;
		const { questions } = this.#waterfall.request;
		this.#gateway.sessions.project(this.sessionId, 'userQuestions', {
			active: state === 'over' ? [] : [{ callId, questions, state }],
			settled: answers ? [{ callId, answers }] : [],
		});
	}

	#asPending(event) {
		const { message } = event.data;
		if (event.type !== 'tool/result' || message.source.callId !== this.callId) return event;
		const content = [
			{ type: 'text', text: JSON.stringify({ pending: true, callId: this.callId }) },
		];
		const result = { ...message.content[0], content, isError: false };
		return {
			...event,
			data: { ...event.data, error: undefined, message: { ...message, content: [result] } },
		};
	}
}
