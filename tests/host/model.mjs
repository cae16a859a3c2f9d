// A scripted stand-in for DeepSeek's streaming chat endpoint. A script is bound to a prompt, and
// its Nth step is the reply to the Nth model call after that prompt.
import { randomBytes } from 'node:crypto';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen, LOOPBACK, readBody } from './system.mjs';

/**
 * @typedef {{name: string, args: object | string, id?: string}} Call `args` as text is sent raw
 * @typedef {object} Step
 * @property {string} [think] reasoning
 * @property {string} [text]
 * @property {Call[]} [calls]
 * @property {number} [tokens] filler tokens to stream before the calls
 * @property {number} [gapMs] pause after each streamed piece
 * @property {Promise<unknown>} [after] the reply is held until this settles
 * @property {number} [status] fail with this HTTP status instead of replying
 */

const KEPT_REQUESTS = 200;
const ARGUMENT_PIECE = /[^]{1,65536}/gu;

export const newCallId = () => `call_${randomBytes(6).toString('hex')}`;

/** The plain text of a chat message. */
export const textOf = ({ content }) =>
	typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('');

/** The pieces in which `step` is streamed. */
function* deltasOf(step) {
	yield { role: 'assistant' };
	if (step.think) yield { reasoning_content: step.think };
	if (step.text) yield { content: step.text };
	for (let sent = 0; sent < (step.tokens ?? 0); sent++) yield { content: 'tok ' };
	for (const [index, { name, args, id = newCallId() }] of (step.calls ?? []).entries()) {
		yield { tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] };
		const raw = typeof args === 'string' ? args : JSON.stringify(args);
		for (const piece of raw.match(ARGUMENT_PIECE) ?? []) {
			yield { tool_calls: [{ index, function: { arguments: piece } }] };
		}
	}
}

export class Model {
	/** The `messages` of the latest agent calls, oldest first. */
	requests = [];
	#scripts = new Map();
	#server = http.createServer((request, response) => {
		this.#serve(request, response).catch((error) => response.destroy(error));
	});

	static async start() {
		const model = new Model();
		model.url = `http://${LOOPBACK}:${await listen(model.#server)}`;
		return model;
	}

	/**
	 * @param {string} prompt
	 * @param {Step[]} steps
	 * @param {string} [title] of the session; by default the prompt's first words
	 */
	script(prompt, steps, title = prompt.split(/\s+/).slice(0, 5).join(' ')) {
		this.#scripts.delete(prompt);
		this.#scripts.set(prompt, { steps, title });
	}

	stop() {
		this.#server.closeAllConnections();
		this.#server.close();
	}

	#titleStep(messages) {
		const text = messages.map(textOf).join('\n');
		const prompt = [...this.#scripts.keys()].findLast((known) =>
			text.includes(JSON.stringify(known)),
		);
		return { text: this.#scripts.get(prompt)?.title ?? 'Scripted session' };
	}

	#agentStep(messages) {
		if (this.requests.push(messages) > KEPT_REQUESTS) this.requests.shift();
		const start = messages.findLastIndex(
			(message) => message.role === 'user' && this.#scripts.has(textOf(message)),
		);
		const steps = start < 0 ? [] : this.#scripts.get(textOf(messages[start])).steps;
		const played = messages.slice(start).filter(({ role }) => role === 'assistant').length;
		return steps[played] ?? { text: 'Done.' };
	}

	async #serve(request, response) {
		if (!request.url.endsWith('/chat/completions')) return response.writeHead(404).end();
		const { messages, tools, model } = JSON.parse(await readBody(request));
		// The only call that DSH makes without tools asks for the session's title.
		const step = tools?.length ? this.#agentStep(messages) : this.#titleStep(messages);
		await step.after;
		if (step.status) {
			return response.writeHead(step.status).end('{"error":{"message":"scripted failure"}}');
		}
		const send = (choice, usage) => {
			const choices = [{ index: 0, ...choice }];
			const chunk = {
				id: 'scripted',
				object: 'chat.completion.chunk',
				model,
				choices,
				usage,
			};
			response.write(`data: ${JSON.stringify(chunk)}\n\n`);
		};
		response.writeHead(200, { 'content-type': 'text/event-stream' });
		for (const delta of deltasOf(step)) {
			if (response.destroyed) return;
			send({ delta, finish_reason: null });
			if (step.gapMs) await sleep(step.gapMs);
		}
		send(
			{ delta: {}, finish_reason: step.calls?.length ? 'tool_calls' : 'stop' },
			{ prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
		);
		response.end('data: [DONE]\n\n');
	}
}
