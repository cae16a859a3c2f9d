// The kinds of request, and how a person, a key and another client answer each. Outcomes are in the
// ledger's words. A question's answer names who gave it, so that the host's log can tell.
import { ask, bash, call } from '../host/scripts.mjs';

const approval = (word, ruling) => ({
	name: 'approval',
	rulings: ruling ? [ruling] : [],
	answers: ['approved', 'rejected'],
	keys: { approved: 'y', rejected: 'n' },
	summary: (number) => `echo ${word} ${number}`,
	call: (number) => bash(`echo ${word} ${number}`),
	opened: (number) => new RegExp(`\\$ echo ${word} ${number}\\b`),
});

/**
 * `rulings` are what a rule does about it, `answers` what a person may, and `opened` matches the
 * dashboard once it is selected.
 */
export const KINDS = {
	allow: approval('allow', 'approved'),
	deny: approval('deny', 'rejected'),
	person: approval('person'),
	question: {
		name: 'question',
		rulings: [],
		answers: ['answered', 'dismissed'],
		keys: { dismissed: 'n' },
		summary: (number) => `Question ${number}?`,
		call: (number) =>
			ask({
				id: 'q',
				question: `Question ${number}?`,
				options: [{ label: `Choice ${number}.` }],
			}),
		opened: (number) => new RegExp(`Choice ${number}\\.`),
	},
	plan: {
		name: 'plan',
		rulings: [],
		answers: ['approved', 'rejected', 'dismissed'],
		keys: { approved: 'y', dismissed: 'n' },
		summary: (number) => `Plan ${number}`,
		call: (number) => call('exit_plan_mode', { plan: `# Plan ${number}\n\nStep ${number}.\n` }),
		opened: (number) => new RegExp(`Step ${number}\\.`),
	},
};

/** The command line that gives `wish`. `reason` may be left out. */
export function commandFor(kind, wish, id, reason) {
	if (wish === 'approved') return ['approve', id];
	if (wish === 'answered') return ['answer', id, 'by-user'];
	// It is the reason that tells keeping a plan from dismissing it.
	const words = kind.name === 'plan' ? wish === 'rejected' && (reason ?? 'Think again') : reason;
	return ['reject', id, ...(words ? ['--reason', words] : [])];
}

/**
 * Gives `wish` as another client.
 * @param {import('../host/client.mjs').Client} client
 * @returns {Promise<boolean>} whether the host took it as the answer
 */
export async function answerAsRival(client, request, wish) {
	if (wish === 'cancelled') {
		await client.call('session.cancel', { sessionId: request.sessionId });
		return false;
	}
	if (request.approvalId) {
		return (await client.decide(request, wish === 'approved' ? 'allowed-once' : wish)).accepted;
	}
	if (wish === 'dismissed') return (await client.dismiss(request)).accepted;
	const [{ id, intent }] = request.questions;
	const answer =
		wish === 'approved' ? { selected: [intent.approve] } : { selected: [], custom: 'by-rival' };
	return (await client.answer(request, [{ id, ...answer }])).accepted;
}

const ENDINGS = {
	approved: /^Plan approved/,
	rejected: /keep planning/,
	answered: /^\{"answers"/,
	dismissed: /user cancelled|user dismissed/,
	cancelled: /aborted/,
};

/** Each outcome that a session's log holds for its one request, with what the agent was told. */
export function loggedOutcomes(events, { approvalId }) {
	return events.flatMap(({ type, data }) => {
		if (approvalId) {
			const isIt = type === 'approval/decided' && data.id === approvalId;
			return isIt ? [{ outcome: data.outcome.replace('allowed-once', 'approved') }] : [];
		}
		const text = type === 'tool/result' ? data.message.content[0].content[0].text : '';
		const outcome = Object.keys(ENDINGS).find((word) => ENDINGS[word].test(text));
		return outcome ? [{ outcome, text }] : [];
	});
}
