import assert from 'node:assert/strict';
import fs from 'node:fs';
import { offline, scenario, until } from './harness.mjs';
import {
	held,
	newFile,
	OPAQUE,
	settled,
	settledRow,
	storedBytes,
	watch,
} from './policy-helpers.mjs';

const add = (user, ...args) => user.ok(['rules', 'add', ...args]);

offline('rules are added, listed, explained and removed', async ({ user }) => {
	assert.match(await user.ok(['rules', 'list']), /no rules/);
	assert.match(await add(user, 'allow', 'git *'), /rule 1: allow git \* \(everywhere\)/);
	assert.match(
		await add(user, 'deny', 'git push *', '--folder', '.', '--for', '30m'),
		/in ~, for 30m/,
	);
	assert.match(await user.ok(['check', 'git status']), /allow git \*/);
	assert.match(await user.ok(['check', 'env git push origin fix']), /deny git push \*/);
	assert.doesNotMatch(await user.ok(['check', 'git log && touch x']), /allow git/);
	assert.match(await user.ok(['rules', 'remove', '1']), /Removed rule 1: allow git/);
	assert.equal((await user.run(['rules', 'remove', '1'])).status, 1);
	const [left, ...more] = await user.json(['rules', 'list']);
	assert.deepEqual([left.number, left.folder, more], [2, user.dirs.home, []]);
	assert.equal(fs.statSync(`${user.stateDir}/policy.json`).mode & 0o777, 0o600);
});

offline('a mistake adds no rule', async ({ user }) => {
	for (const [args, message] of [
		[['permit', 'ls'], /allow, ask or deny/],
		[['allow', 'git', 'README.md'], /in quotes/],
		[['allow', 'make && make test'], /each part/],
		[['allow', ''], /empty/],
		[['allow', 'ls', '--folder', ''], /--folder/],
		[['allow', 'ls', '--session', ''], /--session/],
	]) {
		const { status, stderr } = await user.run(['rules', 'add', ...args]);
		assert.equal(status, 2, stderr);
		assert.match(stderr, message);
	}
	const asAgent = await user.run(['rules', 'add', 'allow', '*'], { env: { DSH_SHELL: '1' } });
	assert.equal(asAgent.status, 1);
	assert.deepEqual(await user.json(['rules', 'list']), []);
	assert.match(await add(user, 'deny', 'edit'), /deny tool:edit/);
	assert.match((await user.run(['rules', 'add', 'deny', 'bash'])).stderr, /tool:bash/);
});

offline('rules added at the same moment are all kept', async ({ user }) => {
	const patterns = Array.from({ length: 6 }, (_, i) => `make target${i}`);
	await Promise.all(patterns.map((pattern) => add(user, 'allow', pattern)));
	const rules = await user.json(['rules', 'list']);
	assert.deepEqual(rules.map((rule) => rule.pattern).sort(), patterns);
});

scenario('an allow rule covers its own commands and nothing chained to them', async (rig) => {
	const { host, user } = rig;
	await add(user, 'allow', 'echo *');
	await add(user, 'allow', 'pwd');
	const watcher = await watch(user);
	await settled(rig, await host.raiseBash('echo a && pwd'), 'approved', 'rule');
	const file = newFile(host);
	for (const tail of [`&& touch ${file}`, `$(touch ${file})`, `\ntouch ${file}`, `> ${file}`]) {
		const args = { description: 'echo a', justification: 'echo a' };
		await held(rig, watcher, await host.raiseBash(`echo a ${tail}`, { args }));
	}
	assert.ok(!fs.existsSync(file));
});

scenario('deny and ask rules hold in a bypass, and the agent is told why', async (rig) => {
	const { host, user } = rig;
	await user.ok(['mode', '--default', 'bypass']);
	await add(user, 'deny', 'touch *');
	await add(user, 'ask', 'tool:write');
	const watcher = await watch(user);
	const file = newFile(host);
	await settled(rig, await host.raiseBash(`env sh -c '/bin/touch ${file}'`), 'rejected', 'rule');
	await host.modelSaw(/\[dsh-console\].*deny touch \*/s);
	assert.ok(!fs.existsSync(file));
	await held(rig, watcher, await host.raise('write'));
	await held(rig, watcher, await host.raiseBash(OPAQUE));
});

scenario('a rule keeps to its session, folder, path and time', async (rig) => {
	const { host, user } = rig;
	const session = await host.createSession();
	await add(user, 'allow', 'echo session', '--session', session);
	await add(user, 'allow', 'echo folder', '--folder', host.dirs.work);
	await add(user, 'allow', 'path:~/outside');
	await add(user, 'allow', 'echo late', '--for', '1s');
	const watcher = await watch(user);
	await settled(rig, await host.raiseBash('echo session', { session }), 'approved', 'rule');
	await held(rig, watcher, await host.raiseBash('echo session'));
	await settled(rig, await host.raiseBash('echo folder'), 'approved', 'rule');
	await held(rig, watcher, await host.raiseBash('echo folder', { cwd: host.dirs.outside }));
	await settled(rig, await host.raise('edit'), 'approved', 'rule');
	await until('the rule to end', async () => (await user.json(['rules', 'list'])).length === 3);
	await held(rig, watcher, await host.raiseBash('echo late'));
});

scenario('a secret matches by its hash, and is stored nowhere', async (rig) => {
	const { host, user } = rig;
	const printed = await add(user, 'allow', 'TOKEN=fake123 true');
	const watcher = await watch(user);
	const prompt = 'Run it; my password is fake789';
	await settled(rig, await host.raiseBash('TOKEN=fake123 true', { prompt }), 'approved', 'rule');
	await held(rig, watcher, await host.raiseBash('TOKEN=fake456 true'));
	await held(rig, watcher, await host.raiseBash('echo URL=fake000 > ~/outside/.env'));
	const args = { justification: 'It uses fake321.' };
	await held(rig, watcher, await host.raiseBash('export TOKEN=fake321; $TOKEN', { args }));
	assert.doesNotMatch(printed + watcher.stdout + storedBytes(user), /fake\d{3}/);
});

scenario('approving once teaches nothing, but a suggestion can be taken', async (rig) => {
	const { host, user } = rig;
	const watcher = await watch(user);
	for (let i = 0; i < 3; i++) {
		const request = await host.raiseBash("echo 'it works'");
		await user.ok(['approve', (await held(rig, watcher, request)).id]);
		await settledRow(user, request);
	}
	assert.deepEqual(await user.json(['rules', 'list']), []);
	const [suggestion, ...more] = await user.json(['rules', 'suggest']);
	assert.deepEqual([suggestion.pattern, suggestion.saved, more], ["echo 'it works'", 3, []]);
	await add(user, 'allow', suggestion.pattern, '--folder', suggestion.folder);
	await settled(rig, await host.raiseBash('echo it\\ works'), 'approved', 'rule');
	assert.match(await user.ok(['rules', 'suggest']), /Nothing to suggest/);
});

scenario('a policy file that breaks under a running console approves nothing more', async (rig) => {
	const { host, user } = rig;
	await user.ok(['mode', '--default', 'bypass']);
	const watcher = await watch(user);
	fs.writeFileSync(`${user.stateDir}/policy.json`, '{"version": 1, "rules": [');
	await watcher.waitFor('policy.json');
	await held(rig, watcher, await host.raise('bash'));
	assert.equal((await user.run(['rules', 'add', 'allow', 'ls'])).status, 2);
});
