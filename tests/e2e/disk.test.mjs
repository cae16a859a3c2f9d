// The look at the disk, which the host of these tests shares with the console.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { call, escalate, inTurn, scenario } from './harness.mjs';
import { held, newFile, settled, watch } from './policy-helpers.mjs';

function raiseOverwrite(host, file) {
	const content = 'port = 9090\n';
	const steps = inTurn(
		call('read', { file_path: file }),
		call('write', { file_path: file, content, ...escalate('It is outside the workspace.') }),
	);
	return host.raise({ prompt: 'Replace the file', steps });
}

const show = async (user, request) => user.ok(['show', (await user.listed(request)).id]);

scenario('a write is compared with the file that it replaces', async ({ host, user }) => {
	const file = newFile(host);
	fs.writeFileSync(file, 'port = 8080\n');
	await raiseOverwrite(host, file);
	const dashboard = await user.dashboard();
	await dashboard.waitFor(/[-−] ?port = 8080/);
	await dashboard.waitFor(/\+ ?port = 9090/);
});

scenario('an edit gets its context', async ({ host, user }) => {
	await host.raise('edit');
	await (await user.dashboard()).waitFor('host = localhost');
});

scenario('what a secret file holds is not shown', async ({ host, user }) => {
	const file = `${host.dirs.outside}/.env`;
	fs.writeFileSync(file, 'NAME=private-words\n');
	const text = await show(user, await raiseOverwrite(host, file));
	assert.match(text, /may hold secrets/);
	assert.doesNotMatch(text, /private-words/);
});

scenario('a link to a shell profile stops auto and rules', async (rig) => {
	const { host, user } = rig;
	const link = newFile(host);
	fs.symlinkSync(`${host.dirs.home}/.zshrc`, link);
	await user.ok(['mode', '--default', 'auto']);
	await user.ok(['rules', 'add', 'allow', `echo > ${link}`]);
	const watcher = await watch(user);
	const request = await host.raiseBash(`echo > ${link}`);
	assert.equal((await held(rig, watcher, request)).risk, 'high');
	assert.match(await show(user, request), /leads to ~\/\.zshrc/);
	assert.equal((await user.run(['approve', (await user.listed(request)).id])).status, 1);
});

scenario('a deny rule follows a link', async (rig) => {
	const { host, user } = rig;
	const [link, target] = [newFile(host), newFile(host)];
	fs.symlinkSync(target, link);
	await user.ok(['rules', 'add', 'deny', `path:${target}`]);
	await watch(user);
	await settled(rig, await host.raiseBash(`echo > ${link}`), 'rejected', 'rule');
});

scenario('a delete says what it would remove', async ({ host, user }) => {
	const cwd = fs.mkdtempSync(`${host.dirs.work}/repository-`);
	const git = (...args) => execFileSync('git', args, { cwd, env: user.env, stdio: 'ignore' });
	fs.mkdirSync(`${cwd}/build`);
	for (const name of ['a', 'b', 'c']) fs.writeFileSync(`${cwd}/build/${name}`, name);
	git('init');
	git('add', 'build/a', 'build/b');
	git('config', 'core.fsmonitor', user.standIn('monitor'));
	const request = await host.raiseBash('rm -r build', { cwd });
	assert.match(await show(user, request), /build: 3 files, 1 not in git/);
	assert.equal((await user.listed(request)).risk, 'high');
	assert.deepEqual(user.calls('monitor'), []);

	user.configure({ 'risk.look_at_disk': false });
	assert.doesNotMatch(await show(user, request), /3 files/);
});
