// The ledger as `log` and `report` show it, after real decisions.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { SyntheticHost } from '../host/synthetic.mjs';
import { INSTANT_KEYS, offline, scenario, until } from './harness.mjs';
import { isComplete } from './policy-helpers.mjs';

/** Waits until the ledger holds `count` entries and all are complete, and returns them. */
const settled = (user, count) =>
	until(`${count} settled entries`, async () => {
		const entries = await user.json(['log']);
		const isDone = entries.length === count && entries.every(isComplete);
		return isDone && entries;
	});

const results = (entries) => entries.map(({ outcome, by }) => `${outcome} by ${by}`);

scenario('two consoles keep one true row for each request', async ({ host, user }) => {
	const watchers = [user.start(['watch']), user.start(['watch'])];
	const raise = async (command) => {
		const request = await host.raiseBash(command);
		await Promise.all(watchers.map((watcher) => watcher.waitFor(command)));
		return Object.assign(request, await user.listed(request));
	};
	await user.ok(['approve', (await raise('echo one')).id]);
	await user.ok(['reject', (await raise('echo two')).id, '--reason', '=Not now']);
	await host.client.decide(await raise('echo three'), 'allowed-once');
	await host.cancel((await raise('echo four')).sessionId);
	await user.ok(['rules', 'add', 'deny', 'echo five']);
	await host.outcome(await host.raiseBash('echo five'));

	const entries = await settled(user, 5);
	assert.deepEqual(results(entries), [
		'approved by user',
		'rejected by user',
		'approved by elsewhere',
		'cancelled by elsewhere',
		'rejected by rule',
	]);
	const summaries = async (...options) =>
		(await user.json(['log', ...options])).map(({ summary }) => summary);
	assert.deepEqual(await summaries('--by', 'Rule,user', '--outcome', 'rejected'), [
		'echo two',
		'echo five',
	]);
	assert.deepEqual(await summaries('--session', entries[2].session), ['echo three']);
	assert.deepEqual(await summaries('--search', 'FOUR', '--since', '1h'), ['echo four']);
	assert.deepEqual(await summaries('--limit', '2'), ['echo four', 'echo five']);
	assert.match(
		await user.ok(['log', '--csv']),
		/^id,asked_at,.*\n.*\n.*"echo two".*"'=Not now"\n/,
	);

	const [report] = await user.json(['report']);
	assert.deepEqual(
		[report.total, report.approved_by_user, report.rejected_by_rule, report.cancelled],
		[5, 1, 1, 1],
	);
	assert.match(await user.ok(['report']), /Rejected by a rule +1 +20%[^]*Agents waited/);

	assert.equal((await user.json(['log', 'prune', '--before', '1d']))[0].removed, 0);
	assert.equal((await user.json(['log', 'prune', '--before', '2999-01-01']))[0].removed, 5);
	assert.equal((await user.json(['report']))[0].total, 0);
});

scenario('a row that a killed console left pending does not stay so', async ({ host, user }) => {
	const request = await host.raiseBash('echo orphan');
	const killed = user.start(['watch']);
	await until('the row', async () => (await user.json(['log'])).length === 1);
	await killed.stop('SIGKILL');
	await host.client.decide(request, 'rejected');
	await host.outcome(request);
	user.start(['watch']);
	const [entry] = await settled(user, 1);
	assert.deepEqual([entry.outcome, entry.by, entry.settled_at], ['unknown', null, null]);
});

offline('a host that comes back has only its own rows closed', async (rig) => {
	const { user } = rig;
	const [steady, flaky] = [await SyntheticHost.start(), await SyntheticHost.start()];
	rig.defer(() => [steady, flaky].forEach((host) => host.stop()));
	const relay = await rig.addRelay(flaky.url);
	const watcher = user.start(['--host', steady.url, '--host', relay.target, 'watch']);
	await watcher.waitFor(/link_up[^]*link_up/);
	const hosts = Object.entries({ steady, flaky });
	const requests = hosts.map(([name, host]) => host.raise(`echo ${name}`));
	for (const [name] of hosts) await watcher.waitFor(`echo ${name}`);
	hosts.forEach(([, host], index) => host.settle(requests[index], 'rejected'));
	await settled(user, 2);

	// As if another console had stored requests that this one has yet to hear of.
	const ledger = new DatabaseSync(`${user.stateDir}/ledger.db`, { timeout: 30_000 });
	ledger.exec("UPDATE entries SET outcome = 'pending', host_outcome = 'pending'");
	ledger.close();
	relay.cut();
	const outcome = async (name) => (await user.json(['log', '--search', name]))[0].outcome;
	await until('its row to be closed', async () => (await outcome('flaky')) === 'unknown');
	assert.equal(await outcome('steady'), 'pending');
});

scenario(
	'a damaged ledger is left alone, and a person can still answer',
	async ({ host, user }) => {
		const file = `${user.stateDir}/ledger.db`;
		const damage = 'not a database\n'.repeat(500);
		fs.mkdirSync(user.stateDir, { mode: 0o700 });
		fs.writeFileSync(file, damage);
		const log = await user.run(['log']);
		assert.equal(log.status, 1);
		assert.match(log.stderr, /ledger\.db.*Move it away/);

		const request = await host.raiseBash('echo still');
		const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
		await dashboard.waitFor('$ echo still');
		await dashboard.press('n');
		assert.equal(await host.outcome(request), 'rejected');
		await dashboard.press('3');
		await dashboard.waitFor('The ledger cannot be read.');
		assert.equal(fs.readFileSync(file, 'utf8'), damage);
	},
);

offline('log and report name what is wrong with an option', async ({ user }) => {
	for (const [args, message] of [
		[['log', '--risk', 'high,severe'], /'severe'.*low, medium/],
		[['log', '--since', '2027-02-30'], /--since takes a duration/],
		[['log', '--limit', '-1'], /--limit takes a number/],
		[['log', '--csv', '--json'], /not both/],
		[['log', 'prune'], /--before 90d/],
		[['report', '--since', 'lately'], /'lately'/],
	]) {
		const { status, stderr } = await user.run(args);
		assert.equal(status, 2, args.join(' '));
		assert.match(stderr, message);
	}
	assert.equal(await user.ok(['log']), '');
	const fromAgent = await user.run(['log', 'prune', '--before', '1d'], {
		env: { DSH_SHELL: '1' },
	});
	assert.equal(fromAgent.status, 1);
});
