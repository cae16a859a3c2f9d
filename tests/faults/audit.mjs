// What must hold after a run, judged against the host's own log.

const LEDGER_WORDS = { 'allowed-once': 'approved', rejected: 'rejected', cancelled: 'cancelled' };

const describe = ({ id, outcome, by, note }) => `${id} ${outcome} by ${by} (${note})`;

function judgeOutcome({ wishes, reasonsSent, claimed }, decisions, outcome) {
	const gave = Object.values(wishes).flat();
	return [
		outcome !== 'interrupted' && !gave.includes(outcome) && `nobody gave ${outcome}`,
		decisions.length > 1 && `the host logged ${decisions.join(' and ')}`,
		reasonsSent > 1 && `its reason was sent ${reasonsSent} times`,
		claimed && claimed !== outcome && `a command reported ${claimed}`,
	];
}

function judgeRows({ command, wishes }, rows, outcome) {
	// An automatic approval is committed before it is sent.
	const byRuleAlone =
		outcome === 'allowed-once' && ![...wishes.user, ...wishes.elsewhere].includes(outcome);
	if (rows.length === 0) return [byRuleAlone && 'a rule approved it, and the ledger has no row'];
	const [row] = rows;
	const isTrue = row.outcome === (LEDGER_WORDS[outcome] ?? 'cancelled');
	const isOurs = isTrue && outcome !== 'interrupted' && ![null, 'elsewhere'].includes(row.by);
	return [
		rows.length > 1 && `the ledger has ${rows.length} rows: ${rows.map(describe).join('; ')}`,
		row.summary && row.summary !== command && `the ledger calls it "${row.summary}"`,
		!isTrue && row.outcome !== 'unknown' && `the ledger says ${row.outcome}`,
		isOurs && !wishes[row.by]?.includes(outcome) && `the ledger credits ${row.by}`,
		isTrue && byRuleAlone && row.by !== 'rule' && `the ledger credits ${row.by}, not the rule`,
	];
}

/**
 * @param {import('./run.mjs').Case[]} cases
 * @param {object[]} ledger the rows of `log --json`
 * @param {{decisions: (request: object) => Promise<string[]>}} backend
 * @returns {Promise<string[]>} a line for each breach
 */
export async function audit(cases, ledger, backend) {
	const rowsOf = Map.groupBy(ledger, ({ session }) => session);
	const breaches = [];
	for (const one of cases) {
		const decisions = await backend.decisions(one.request);
		// A host that is killed may lose the end of its log; what it had told its clients stands.
		const outcome = decisions[0] ?? one.request.outcome;
		const rows = rowsOf.get(one.request.sessionId) ?? [];
		const found = [...judgeOutcome(one, decisions, outcome), ...judgeRows(one, rows, outcome)];
		for (const breach of found.filter(Boolean)) {
			breaches.push(`[${one.fault}] "${one.command}" was ${outcome}, but ${breach}`);
		}
	}
	return breaches;
}
