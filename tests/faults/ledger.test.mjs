// With a ledger that cannot be used, nothing is approved unseen, and a person can still answer.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { watch } from '../e2e/alerts/watching.mjs';
import { INSTANT_KEYS, scenario, until } from '../e2e/harness.mjs';
import { ledgerFile, lockLedger, prepareForFaults, setClock, setDiskFull } from './consoles.mjs';

async function makeLedger({ host, user }) {
	const request = await host.raise('bash');
	await user.ok(['reject', (await user.listed(request)).id]);
	await user.ok(['rules', 'add', 'allow', 'echo allow *']);
	return ledgerFile(user);
}

async function answerByHand({ host }, dashboard) {
	const request = await host.raiseBash('echo allow 1');
	await dashboard.waitFor('$ echo allow 1', '1 waiting', /ledger/i);
	assert.ok(await host.isPending(request), 'a rule approved what could not be recorded');
	await dashboard.press('y');
	assert.equal(await host.outcome(request), 'allowed-once');
}

const DAMAGE = {
	'not a database': (file) => fs.writeFileSync(file, 'some notes\n'.repeat(1000)),
	'cut short': (file) => fs.truncateSync(file, 5000),
	'overwritten inside': (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(0xa5, 4096)),
	'from a newer version'(file) {
		const ledger = new DatabaseSync(file);
		ledger.exec('PRAGMA user_version = 999');
		ledger.close();
	},
};

for (const [name, damage] of Object.entries(DAMAGE)) {
	scenario(`a ledger that is ${name} is left as it is`, async (rig) => {
		const file = await makeLedger(rig);
		// Closing the last connection moves all that is in the write-ahead log into the file.
		lockLedger(rig.user)();
		damage(file);
		const before = fs.readFileSync(file);
		const dashboard = await rig.user.dashboard({ settings: INSTANT_KEYS });
		await answerByHand(rig, dashboard);
		dashboard.signal('SIGTERM');
		await dashboard.exited();
		assert.ok(fs.readFileSync(file).equals(before), 'the ledger was written to');
	});
}

scenario('a locked ledger leaves the decision to a person', async (rig) => {
	await makeLedger(rig);
	rig.defer(lockLedger(rig.user));
	await answerByHand(rig, await rig.user.dashboard({ settings: INSTANT_KEYS }));
});

const LINUX = { skip: process.platform !== 'linux' };

scenario('rules rest while the disk is full, and then work again', LINUX, async (rig) => {
	await makeLedger(rig);
	prepareForFaults(rig.user);
	const dashboard = await rig.user.dashboard({ settings: INSTANT_KEYS });
	assert.equal(await rig.host.outcome(await rig.host.raiseBash('echo allow 0')), 'allowed-once');
	setDiskFull(dashboard.pid, true);
	await answerByHand(rig, dashboard);
	setDiskFull(dashboard.pid, false);
	assert.equal(await rig.host.outcome(await rig.host.raiseBash('echo allow 2')), 'allowed-once');
});

scenario('no row stays pending because our clock is behind the host’s', LINUX, async (rig) => {
	const { host, user } = rig;
	prepareForFaults(user);
	setClock(user, -3600);
	const request = await host.raise('bash');
	const watcher = await watch(user);
	await watcher.saw('request');
	const outcomes = async () => `${(await user.json(['log'])).map(({ outcome }) => outcome)}`;
	await until('its row', async () => (await outcomes()) === 'pending');
	await watcher.stop('SIGKILL');
	await host.client.decide(request, 'rejected');
	await watch(user);
	await until('the row to be closed', async () => /^(unknown|rejected)$/.test(await outcomes()));
});
