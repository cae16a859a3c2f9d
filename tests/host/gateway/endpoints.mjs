// Every endpoint: the exact names and the shapes of its arguments, and what it does.
import { APPROVAL, QUESTION } from './requests.mjs';
import {
	anything,
	either,
	exactly,
	having,
	integerFrom,
	listOf,
	misuse,
	name,
	oneOf,
	optional,
	record,
	string,
} from './shape.mjs';

const STOCK_PRESETS = ['read-only', 'workspace-write', 'danger-full-access'];

const address = either(
	having({ kind: oneOf('session'), sessionId: name }),
	having({
		kind: oneOf('subagent'),
		parentSessionId: name,
		childSessionId: name,
		mode: oneOf('one-shot', 'continuable', 'unknown'),
	}),
);
const maxMessages = optional(integerFrom(1));
const forSession = having({ sessionId: name });

const outcome = either(
	exactly({ kind: oneOf('next') }),
	exactly({ kind: oneOf('result'), value: optional(anything) }),
	exactly({
		kind: oneOf('rejected'),
		error: exactly({
			name,
			message: string,
			code: optional(string),
			details: optional(anything),
		}),
	}),
);

async function takeResult(gateway, args) {
	await gateway.beforeResult?.(args);
	await gateway.waterfalls.answer(args, ({ event }) => {
		if (args.outcome.kind === 'next' && [APPROVAL, QUESTION].includes(event)) {
			gateway.violate(`next was sent for ${event}`);
		}
	});
}

function page(gateway, { request }) {
	if (request.throughSeq === undefined && !gateway.flavour.optionalThroughSeq) {
		throw misuse('gateway/input-invalid', 'throughSeq is required');
	}
	return gateway.sessions.page(request);
}

async function prompt(gateway, { request: { requestId, sessionId, mode, content } }) {
	if (content.every(({ text }) => text.trim() === '')) {
		throw misuse('gateway/bad-request', 'the prompt is blank');
	}
	const { requestIds } = gateway.sessions.get(sessionId);
	if (requestIds.has(requestId)) return { accepted: true };
	requestIds.add(requestId);
	return gateway.upstream.call('session.prompt', { sessionId, mode, content }, requestId);
}

// Auto review is only named: behind it the session keeps a preset that asks.
async function execute(gateway, { agentId, line }) {
	const { sessions, upstream, autoReview } = gateway;
	if (autoReview && line === '/permission auto') {
		const { commandId } = await upstream.command(agentId, '/permission workspace-write');
		sessions.project(agentId, 'permissions', { currentValue: 'auto' });
		return { commandId, result: { kind: 'success', text: 'preset auto' } };
	}
	const { overlay } = sessions.get(agentId);
	const [, preset] = line.match(/^\/permission (\S+)$/) ?? [];
	const value = await upstream.command(agentId, line);
	if (overlay.permissions && STOCK_PRESETS.includes(preset)) {
		sessions.project(agentId, 'permissions', { currentValue: preset });
	}
	return value;
}

function catalog({ autoReview }) {
	const named = (values) => values.map((value) => ({ value, name: value }));
	return {
		options: named([...STOCK_PRESETS, ...(autoReview ? ['auto'] : [])]),
		defaultOptions: named(STOCK_PRESETS),
		defaultPreset: 'workspace-write',
	};
}

function state(gateway, { request: { sessionId } }) {
	const { seq, isLive, row } = gateway.sessions.get(sessionId);
	const pendingInput = gateway.waterfalls.pending
		.filter(({ agentId }) => agentId === sessionId)
		.map(({ event }) => ({ [APPROVAL]: 'approval', [QUESTION]: 'question' })[event] ?? 'other');
	return { cursor: seq, active: isLive, running: row.running, queue: [], pendingInput };
}

const findTimed = (gateway, { agentId, callId }) =>
	gateway.timedQuestions.find((timed) => timed.sessionId === agentId && timed.callId === callId);

/** Called by POST. */
export const CALLS = {
	'$events/result': { args: { clientId: name, eventId: name, outcome }, run: takeResult },
	'session/list': {
		args: { _request: record },
		run: async (gateway) => ({ items: await gateway.sessions.list() }),
	},
	'session/page': {
		args: {
			request: having({
				address,
				throughSeq: optional(integerFrom(-1)),
				beforeSeq: optional(integerFrom(0)),
				maxMessages,
			}),
		},
		run: page,
	},
	'session/projections': {
		args: { request: forSession },
		run: (gateway, { request }) => gateway.sessions.projections(request.sessionId),
	},
	'session/state': { args: { request: forSession }, run: state },
	'session/modelCatalog': {
		args: {},
		run: ({ facts: { provider, model } }) => ({ default: { provider, model }, groups: [] }),
	},
	'session/prompt': {
		args: {
			request: having({
				requestId: name,
				sessionId: name,
				mode: oneOf('steer', 'queue'),
				content: listOf(having({ type: oneOf('text'), text: string })),
			}),
		},
		run: prompt,
	},
	'session/cancel': {
		args: { request: forSession },
		run: (gateway, { request: { sessionId } }) =>
			gateway.upstream.call('session.cancel', { sessionId }),
	},
	'commands/execute': {
		args: { agentId: name, line: string, submittedAttachments: listOf(anything) },
		run: execute,
	},
	'permissionPresets/catalog': { args: {}, run: catalog },
	'pluginManager/listBundles': {
		args: {},
		run: ({ flavour }) => [{ name: '@deepseek-ai/dsh-base', version: flavour.version }],
	},
	'pluginInventory/list': {
		args: {},
		run: (gateway) => gateway.upstream.call('pluginInventory/list', { args: {} }),
	},
	'userQuestions/answer': {
		args: { agentId: name, callId: name, answer: record },
		run: (gateway, args) => findTimed(gateway, args)?.answerLate(args.answer) ?? false,
	},
};

/** Opened on the socket. */
export const STREAMS = {
	$events: {
		args: {},
		run: (gateway, _args, stream) => gateway.waterfalls.listen(stream, gateway.facts.home),
	},
	'session/control': {
		args: {},
		run: (gateway, _args, stream) => gateway.sessions.control(stream),
	},
	'session/follow': {
		args: { request: having({ address, maxMessages, assistantStream: optional(oneOf(true)) }) },
		run: (gateway, { request }, stream) => gateway.sessions.follow(request, stream),
	},
	'userQuestions/attachWait': {
		args: { agentId: name, callId: name },
		run(gateway, args, stream) {
			const timed = findTimed(gateway, args);
			if (timed) timed.attach(stream);
			else stream.end();
		},
	},
};

/** The arguments in `payload`, once they are known to suit `endpoint`. */
export function checkedArgs(endpointName, endpoint, payload) {
	const refuse = (code, what) =>
		misuse(
			endpointName === '$events/result' ? 'gateway/internal' : code,
			`${endpointName} got ${what}: ${JSON.stringify(payload)}`,
		);
	if (!exactly({ args: record })(payload)) throw refuse('gateway/bad-request', 'a bad payload');
	const names = (object) => Object.keys(object).sort().join();
	if (names(payload.args) !== names(endpoint.args)) {
		throw refuse('gateway/arguments-invalid', 'other argument names');
	}
	if (!having(endpoint.args)(payload.args))
		throw refuse('gateway/input-invalid', 'bad arguments');
	return payload.args;
}
