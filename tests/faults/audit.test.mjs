// A suite that passes proves nothing unless its judge can fail.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audit } from './audit.mjs';

const ROW = { session: 's', summary: 'echo', outcome: 'approved', by: 'rule' };

async function judge({ rows = [ROW], log = ['allowed-once'], wishes, ...changes }) {
	const one = {
		command: 'echo',
		request: { sessionId: 's', outcome: 'interrupted' },
		wishes: { rule: ['allowed-once'], user: [], elsewhere: [], ...wishes },
		...changes,
	};
	return (await audit([one], rows, { decisions: async () => log })).join('\n');
}

test('the audit accepts the truth, and unknown', async () => {
	assert.equal(await judge({}), '');
	assert.equal(await judge({ rows: [{ ...ROW, outcome: 'unknown' }] }), '');
});

test('the audit finds each kind of breach', async () => {
	for (const [changes, complaint] of [
		[{ wishes: { rule: [] } }, /nobody gave allowed-once/],
		[{ log: ['allowed-once', 'allowed-once'] }, /the host logged/],
		[{ reasonsSent: 2 }, /sent 2 times/],
		[{ claimed: 'rejected' }, /a command reported rejected/],
		[{ rows: [] }, /no row/],
		[{ rows: [ROW, ROW] }, /2 rows/],
		[{ rows: [{ ...ROW, outcome: 'pending' }] }, /says pending/],
		[{ rows: [{ ...ROW, by: 'user' }] }, /credits user/],
		[{ rows: [{ ...ROW, summary: 'ls' }] }, /calls it "ls"/],
		[{ log: [] }, /says approved/],
	]) {
		assert.match(await judge(changes), complaint);
	}
});
