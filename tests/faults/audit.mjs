// What must hold after a run, judged against the host's own log.
import { loggedOutcomes } from './kinds.mjs';

/** What each word that the host tells its clients can stand for. */
const MEANINGS = {
	'allowed-once': ['approved'],
	rejected: ['rejected'],
	answered: ['answered', 'approved', 'rejected'],
	cancelled: ['cancelled', 'dismissed'],
	interrupted: ['interrupted'],
};

/** The vaguer word that a console may have for an outcome that was not its own doing. */
function vaguely({ kind }, outcome) {
	if (outcome === 'interrupted' || outcome === 'dismissed') return 'cancelled';
	return kind.name === 'plan' && outcome !== 'cancelled' ? 'answered' : outcome;
}

const describe = ({ id, outcome, by, note }) => `${id} ${outcome} by ${by} (${note})`;

function judgeOutcome({ wishes, reasonsSent, claimed, rivalWon }, logged, outcome) {
	const gave = Object.values(wishes).flat();
	const signature = rivalWon ? 'by-rival' : 'by-user';
	const told = outcome === 'answered' ? logged[0]?.text : undefined;
	return [
		outcome !== 'interrupted' && !gave.includes(outcome) && `nobody gave ${outcome}`,
		logged.length > 1 && `the host logged ${logged.length} outcomes`,
		told && !told.includes(`"${signature}"`) && `the agent got ${told}`,
		reasonsSent > 1 && `its reason was sent ${reasonsSent} times`,
		claimed && claimed !== outcome && `a command reported ${claimed}`,
	];
}

function judgeDecider({ wishes, rivalWon }, { by }, outcome) {
	if (by === null || outcome === 'interrupted') return false;
	const wasElsewhere = rivalWon || outcome === 'cancelled';
	const isTrue =
		by === 'elsewhere' ? wasElsewhere : !wasElsewhere && wishes[by]?.includes(outcome);
	return !isTrue && `the ledger credits ${by}`;
}

function judgeRows(one, rows, outcome) {
	const { kind, summary, wishes, rivalWon } = one;
	if (rows.length === 0) {
		// Only a person in the dashboard may answer before the decision is committed.
		const byRule = wishes.rule.includes(outcome) && !wishes.user.includes(outcome) && !rivalWon;
		return [byRule && 'a rule settled it, and the ledger has no row'];
	}
	const [row] = rows;
	const isTrue = [outcome, vaguely(one, outcome)].includes(row.outcome);
	// A host that was killed may have lost an outcome, which its log then calls interrupted.
	const isExcused = row.outcome === 'unknown' || (one.isUnlogged && row.outcome === 'cancelled');
	return [
		rows.length > 1 && `the ledger has ${rows.length} rows: ${rows.map(describe).join('; ')}`,
		row.kind !== kind.name && `the ledger calls it a ${row.kind}`,
		row.summary && row.summary !== summary && `the ledger calls it "${row.summary}"`,
		!isTrue && !isExcused && `the ledger says ${row.outcome}`,
		isTrue && judgeDecider(one, row, outcome),
	];
}

/**
 * @param {import('./run.mjs').Case[]} cases
 * @param {object[]} ledger the rows of `log --json`
 * @param {{events: (request: object) => Promise<object[]>}} backend
 * @returns {Promise<string[]>} a line for each breach
 */
export async function audit(cases, ledger, backend) {
	const rowsOf = Map.groupBy(ledger, ({ session }) => session);
	const breaches = [];
	for (const one of cases) {
		const logged = loggedOutcomes(await backend.events(one.request), one.request);
		const isUnlogged = logged.length === 0;
		const rows = rowsOf.get(one.request.sessionId) ?? [];
		const judge = (outcome) =>
			[
				...judgeOutcome(one, logged, outcome),
				...judgeRows({ ...one, isUnlogged }, rows, outcome),
			]
				.filter(Boolean)
				.map((breach) => `[${one.fault}] "${one.summary}" was ${outcome}, but ${breach}`);
		// Where the log was lost, what the host had told its clients stands.
		const readings = (isUnlogged ? MEANINGS[one.request.outcome] : [logged[0].outcome]).map(
			judge,
		);
		breaches.push(...readings.sort((a, b) => a.length - b.length)[0]);
	}
	return breaches;
}
