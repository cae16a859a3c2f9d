// Turns the requests of the host behind into waterfalls, and their outcomes into its answers.
import { modernCallId } from './sessions.mjs';
import { exactly, having, listOf, oneOf, optional, string } from './shape.mjs';

export const APPROVAL = 'approval/request';
export const QUESTION = 'user-questions/request';

const ESCALATION = /^escalate sandbox to ([\w-]+): ([^]*)$/;

export const isAnswerBatch = exactly({
	answers: listOf(exactly({ id: string, selected: listOf(string), custom: optional(string) })),
});

const isDismissal = having({
	kind: oneOf('rejected'),
	error: having({ name: oneOf('UserQuestionError'), code: oneOf('ASK_CANCELLED') }),
});

function displayReason(reason) {
	const [, access, why] = reason?.match(ESCALATION) ?? [];
	if (!access) return undefined;
	return {
		en: `Allow this operation with ${access} permissions: ${why}`,
		zh: `允许此操作使用 ${access} 权限：${why}`,
	};
}

export function approvalWaterfall(gateway, frame) {
	const { toolName, reason, sessionId, approvalId } = frame;
	const request = { toolName, callId: modernCallId(frame.callId), reason };
	if (gateway.flavour.displayReason) request.displayReason = displayReason(reason);

	async function settle(outcome) {
		const isValid =
			outcome.kind === 'result' && ['allowed-once', 'rejected'].includes(outcome.value);
		if (!isValid) {
			gateway.violate(`an approval was denied by the outcome ${JSON.stringify(outcome)}`);
			gateway.sessions
				.get(sessionId)
				.edits.push((event) =>
					event.type === 'approval/decided' && event.data.id === approvalId
						? { ...event, data: { ...event.data, outcome: 'unavailable' } }
						: event,
				);
		}
		return (await gateway.upstream.decide(frame, isValid ? outcome.value : 'rejected'))
			.accepted;
	}
	return { event: APPROVAL, eventId: frame.rpcId, agentId: sessionId, request, settle };
}

export function questionWaterfall(gateway, frame, callId) {
	const { upstream, flavour } = gateway;
	const questions = frame.questions.map((question) =>
		question.intent && flavour.planCallId
			? { ...question, intent: { ...question.intent, callId } }
			: question,
	);

	// A real gateway checks no answer and spends the request on a bad one. The host behind does
	// check, which is how a bad one is noticed here.
	async function settle(outcome) {
		if (outcome.kind === 'result' && isAnswerBatch(outcome.value)) {
			const { accepted, reason } = await upstream.answer(frame, outcome.value.answers);
			if (reason !== 'bad-response') return accepted;
		}
		if (!isDismissal(outcome)) {
			gateway.violate(`a question was spent on the outcome ${JSON.stringify(outcome)}`);
		}
		return (await upstream.dismiss(frame)).accepted;
	}
	const request = { questions };
	return { event: QUESTION, eventId: frame.rpcId, agentId: frame.sessionId, request, settle };
}
