// What DSH 0.1.0-rc.8 asks and logs for the calls that the synthetic host knows.

const PLAN_REVIEW = {
	id: 'plan-review',
	header: 'Plan review',
	question: 'Approve this plan and leave plan mode?',
	options: [{ label: 'Approve' }, { label: 'Keep planning' }],
	intent: { kind: 'plan-review', approve: 'Approve' },
};

/** The `questions` that a call puts; undefined if it asks for an approval instead. */
export const questionsOf = ({ name, args }) =>
	name === 'exit_plan_mode' ? [{ ...PLAN_REVIEW, detail: args.plan }] : args.questions;

const failure = (text, code) => ({ text: `Error: ${text}`, isError: true, code });

/**
 * The result of a call that put `questions`.
 * @param {object[] | 'dismissed' | 'cancelled'} answers
 * @returns {{text: string, isError: boolean, code?: string}}
 */
export function resultOf([{ intent }], answers) {
	if (answers === 'cancelled') {
		return failure('ask_user_question was aborted before the user answered', 'ASK_ABORTED');
	}
	if (answers === 'dismissed') {
		return intent
			? failure('The user dismissed the plan review to speak instead')
			: failure('the user cancelled ask_user_question', 'ASK_CANCELLED');
	}
	if (!intent) return { text: JSON.stringify({ answers }), isError: false };
	const [{ selected, custom }] = answers;
	return selected[0] === intent.approve && !custom
		? { text: 'Plan approved', isError: false }
		: failure(`The user chose to keep planning; their feedback: ${custom}`);
}
