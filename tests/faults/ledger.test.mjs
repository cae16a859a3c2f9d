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
	setDiskFull(rig.user, true);
	await answerByHand(rig, dashboard);
	const refusal = await rig.user.run(['rules', 'add', 'deny', 'echo allow *']);
	assert.match(refusal.stderr, /No space left on device/);
	const { id } = await rig.user.listed(await rig.host.raise('bash'));
	assert.match((await rig.user.run(['approve', id])).stderr, /disk is full.*Free some space/);
	setDiskFull(rig.user, false);
	assert.equal(await rig.host.outcome(await rig.host.raiseBash('echo allow 2')), 'allowed-once');
});

scenario('no row stays pending because our clock is behind the host’s', LINUX, async (rig) => {
	const { host, user } = rig;
	prepareForFaults(user);
	setClock(user, -3600);
	const request = await host.raise('bash');
	const watcher = await watch(user);
	const { at } = await watcher.saw('request');
	assert.ok(Date.parse(at) <= Date.now() - 3_600_000, 'the clock was not set back');
	const outcomes = async () => `${(await user.json(['log'])).map(({ outcome }) => outcome)}`;
	await until('its row', async () => (await outcomes()) === 'pending');
	await watcher.stop('SIGKILL');
	await host.client.decide(request, 'rejected');
	await watch(user);
	await until('the row to be closed', async () => /^(unknown|rejected)$/.test(await outcomes()));
});

scenario('rows that a locked ledger kept open are closed once it is free', async (rig) => {
	const { host, user } = rig;
	const outcomes = async () => `${(await user.json(['log'])).map(({ outcome }) => outcome)}`;
	const request = await host.raise('bash');
	const killed = await watch(user, { 'hosts.keepalive_s': 1 });
	await until('its row', async () => (await outcomes()) === 'pending');
	await killed.stop('SIGKILL');
	await host.client.decide(request, 'rejected');
	const unlock = lockLedger(user);
	await (await watch(user)).saw('notice').finally(unlock);
	await until('the row to be closed', async () => (await outcomes()) === 'unknown');
});

for (const [mishap, strike] of Object.entries({
	dies: (command) => command.stop('SIGKILL'),
	'loses the link': () => {},
})) {
	scenario(`a console that ${mishap} is not credited with the page’s answer`, async (rig) => {
		const { host, user } = rig;
		const relay = await rig.addRelay();
		const options = { env: { DSH_CONSOLE_HOST: relay.target } };
		await user.ok(['rules', 'add', 'allow', 'echo allow *']);
		const held = relay.holdAt('up', 'allowed-once');
		const decider = await watch(user, {}, options);
		const request = await host.raiseBash('echo allow 1');
		await held;
		await strike(decider);
		relay.cut({ refuse: true });
		// With no rule, and a link that works, this one only looks on.
		await user.ok(['rules', 'remove', '1']);
		const onlooker = await watch(user);
		await onlooker.saw('request');
		assert.ok((await host.client.decide(request, 'allowed-once')).accepted);
		await onlooker.saw('settled');
		relay.resume();
		if (mishap !== 'dies') await decider.saw('settled');
		const [row] = await user.json(['log']);
		assert.deepEqual([row.outcome, row.by], ['approved', null]);
		assert.match(row.note, /echo allow/);
	});
}
