// A suite that passes proves nothing unless its judge can fail.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit } from './audit.mjs';
import { KINDS } from './kinds.mjs';

const decided = (outcome) => ({ type: 'approval/decided', data: { id: 'a', outcome } });
const told = (text) => ({
	type: 'tool/result',
	data: { message: { content: [{ content: [{ text }] }] } },
});

const APPROVED = decided('allowed-once');
const ROW = { session: 's', kind: 'approval', summary: 'echo', outcome: 'approved', by: 'rule' };

async function judge({ rows = [ROW], log = [APPROVED], wishes, ...changes }) {
	const one = {
		kind: KINDS.allow,
		summary: 'echo',
		request: { sessionId: 's', approvalId: 'a', outcome: 'interrupted' },
		wishes: { rule: ['approved'], user: [], elsewhere: [], ...wishes },
		...changes,
	};
	return (await audit([one], rows, { events: async () => log })).join('\n');
}

/** A question or plan to which the user gave `wish`, and whose agent got `text`. */
const asked = (kind, wish, text, outcome = wish) => ({
	kind: KINDS[kind],
	request: { sessionId: 's' },
	wishes: { rule: [], user: [wish] },
	log: [told(text)],
	rows: [{ ...ROW, kind, outcome, by: 'user' }],
});

test('the audit accepts the truth, and doubt', async () => {
	for (const changes of [
		{},
		{ rows: [{ ...ROW, outcome: 'unknown' }] },
		{ rows: [{ ...ROW, by: null }] },
		asked('question', 'answered', '{"answers":"by-user"}'),
		asked('plan', 'approved', 'Plan approved'),
	]) {
		assert.equal(await judge(changes), '');
	}
});

test('the audit finds each kind of breach', async () => {
	for (const [changes, complaint] of [
		[{ wishes: { rule: [] } }, /nobody gave approved/],
		[{ log: [APPROVED, APPROVED] }, /the host logged/],
		[{ reasonsSent: 2 }, /sent 2 times/],
		[{ claimed: 'rejected' }, /a command reported rejected/],
		[{ rows: [] }, /no row/],
		[{ rows: [ROW, ROW] }, /2 rows/],
		[{ rows: [{ ...ROW, outcome: 'pending' }] }, /says pending/],
		[{ rows: [{ ...ROW, by: 'user' }] }, /credits user/],
		[{ rows: [{ ...ROW, by: 'elsewhere' }] }, /credits elsewhere/],
		[{ rivalWon: true }, /credits rule/],
		[{ rows: [{ ...ROW, summary: 'ls' }] }, /calls it "ls"/],
		[{ rows: [{ ...ROW, kind: 'plan' }] }, /calls it a plan/],
		[{ log: [] }, /says approved/],
		[asked('question', 'answered', '{"answers":[]}'), /the agent got/],
		[asked('plan', 'rejected', 'Plan approved'), /nobody gave approved/],
		[asked('plan', 'rejected', 'keep planning', 'approved'), /says approved/],
	]) {
		assert.match(await judge(changes), complaint);
	}
});
