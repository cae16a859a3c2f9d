// list, show, approve, reject, answer, sessions and preset, judged by their effect on the host.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { ask, inTurn, offline, parseLines, scenario, until } from './harness.mjs';
import { held, storedBytes, watch } from './policy-helpers.mjs';

// High risk by its text, and harmless when run: the branch is never reached.
const RISKY = 'false && git push --force origin main';
// eslint-disable-next-line no-control-regex
const RAW_CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028\u202e]/;

scenario('list gives the public fields, oldest first', async ({ host, user }) => {
	assert.equal(await user.ok(['list']), '');
	const approval = await host.raise('bash');
	await host.raise('question');
	await host.raise('plan');
	const rows = await user.json(['list']);
	assert.deepEqual(
		rows.map((row) => row.kind),
		['approval', 'question', 'plan'],
	);
	for (const key of 'id host session title cwd tool summary risk verdict reasons'.split(' ')) {
		assert.ok(key in rows[0], key);
	}
	assert.equal(rows[0].session, approval.sessionId);
	assert.equal(rows[0].cwd, host.dirs.work);
	assert.equal(rows[0].tool, 'bash');
	assert.match(rows[0].summary, /^echo built > /);
	assert.deepEqual(parseLines(await user.ok(['list', '--json'])), rows);
	assert.match(await user.ok(['list']), new RegExp(`^${rows[0].id} .* echo built > `, 'm'));
	assert.equal((await host.pending()).length, 3);
});

scenario('approve runs the command, and a second try says how it ended', async ({ host, user }) => {
	const request = await host.raise('bash');
	const { id } = await user.listed(request);
	assert.match(await user.ok(['approve', id.slice(0, 5)]), new RegExp(`^approved ${id}: echo`));
	await host.turnEnd(request.sessionId);
	assert.equal(fs.readFileSync(request.file, 'utf8'), 'built\n');
	const late = await user.run(['reject', id]);
	assert.equal(late.status, 4);
	assert.match(late.stderr, /already settled .* approved by you/);
});

scenario('reject takes its reason to the model', async ({ host, user }) => {
	const request = await host.raise('write');
	const { id } = await user.listed(request);
	const [row] = await user.json(['reject', id, '--reason', 'use the staging path']);
	assert.deepEqual([row.outcome, row.by], ['rejected', 'user']);
	await host.modelSaw('use the staging path');
	await host.turnEnd(request.sessionId);
	assert.ok(!fs.existsSync(request.file));
});

scenario('high risk needs --force', async ({ host, user }) => {
	const request = await host.raiseBash(RISKY);
	const { id } = await user.listed(request);
	const refused = await user.run(['approve', id]);
	assert.equal(refused.status, 1);
	assert.match(refused.stderr, /--force/);
	assert.ok(await host.isPending(request));
	await user.ok(['approve', '--force', id]);
	assert.equal(await host.outcome(request), 'allowed-once');
});

scenario('a wrong id, command or shell decides nothing', async ({ host, user }) => {
	const approval = await host.raise('bash');
	const { id } = await user.listed(approval);
	const status = async (args, options) => (await user.run(args, options)).status;
	assert.equal(await status(['approve', '']), 2);
	assert.equal(await status(['approve', 'zzzz']), 4);
	assert.equal(await status(['answer', id, 'yes']), 1);
	assert.equal(await status(['approve', id], { env: { DSH_SHELL: '1' } }), 1);
	assert.equal(await status(['show', id], { env: { DSH_SHELL: '1' } }), 0);
	const question = await user.listed(await host.raise('questions'));
	assert.equal(await status(['approve', question.id]), 1);
	assert.equal(await status(['answer', question.id, 'PostgreSQL']), 2);
	assert.equal(await status(['answer', question.id, '', '["Plan 9"]', '']), 2);
	assert.equal((await host.pending()).length, 2);
});

scenario('a lost race is reported loudly', async ({ host, user, addRelay }) => {
	const request = await host.raise('bash');
	const relay = await addRelay();
	const env = { DSH_CONSOLE_HOST: relay.target };
	const { id } = await user.listed(request, { env });
	const holding = relay.holdAt('up', '"rejected"');
	const rejecting = user.start(['reject', id], { env });
	const release = await holding;
	await host.client.decide(request, 'allowed-once');
	await host.outcome(request);
	release();
	const { status, stdout, stderr } = await rejecting.exited();
	assert.deepEqual([status, stdout], [4, '']);
	assert.match(stderr, /TOO LATE.*APPROVED elsewhere/);
});

scenario('an answer after another console saw the end exits with 4', async (rig) => {
	const { host, user } = rig;
	const watcher = await watch(user);
	const request = await host.raise('bash');
	const { id } = await held(rig, watcher, request);
	// What a console that is a moment ahead of this command has written.
	const ledger = new DatabaseSync(`${user.stateDir}/ledger.db`, { timeout: 5000 });
	ledger.exec("UPDATE entries SET host_outcome = 'cancelled', outcome = 'cancelled'");
	ledger.close();
	const { status, stderr } = await user.run(['approve', id]);
	assert.equal(status, 4);
	assert.match(stderr, /TOO LATE/);
	assert.ok(await host.isPending(request));
});

scenario('a secret typed as an answer reaches the agent and is not stored', async (rig) => {
	const { host, user } = rig;
	const steps = inTurn(
		ask(
			{ id: 'pw', question: 'What is the database password?' },
			{ id: 'name', question: 'What shall it be called?' },
		),
	);
	const request = await host.raise({ prompt: 'Set up the database', steps });
	await user.ok(['answer', (await user.listed(request)).id, 'swordfish', 'shop']);
	assert.match((await host.toolResult(request)).text, /swordfish/);
	assert.match((await user.json(['log']))[0].note, /^\{secret:\w+\}; shop$/);
	assert.doesNotMatch(storedBytes(user), /swordfish/);
});

scenario('answer takes labels, lists, free text and skips', async ({ host, user }) => {
	const answered = async (script, ...answers) => {
		const request = await host.raise(script);
		await user.ok(['answer', (await user.listed(request)).id, ...answers]);
		return JSON.parse((await host.toolResult(request)).text).answers;
	};
	assert.deepEqual(await answered('questions', 'PostgreSQL', '["Linux","macOS"]', '- 删除'), [
		{ id: 'db', selected: ['PostgreSQL'] },
		{ id: 'os', selected: ['Linux', 'macOS'] },
		{ id: 'name', selected: [], custom: '- 删除' },
	]);
	assert.deepEqual(await answered('question', ''), [{ id: 'db', selected: [] }]);
});

scenario('a question is dismissed, a plan accepted or sent back', async ({ host, user }) => {
	const decide = async (script, verb, ...more) => {
		const request = await host.raise(script);
		const [row] = await user.json([verb, (await user.listed(request)).id, ...more]);
		return { outcome: row.outcome, ...(await host.toolResult(request)) };
	};
	assert.equal((await decide('question', 'reject')).outcome, 'dismissed');
	const accepted = await decide('plan', 'approve');
	assert.deepEqual([accepted.outcome, accepted.isError], ['approved', false]);
	assert.match((await decide('plan', 'reject', '--reason', 'add metrics')).text, /add metrics/);
});

scenario(
	'a plan is not sent back for a yes, nor a session taken for a request',
	async ({ host, user }) => {
		const { id, session } = await user.listed(await host.raise('plan'));
		assert.match((await user.run(['answer', id, 'Yes'])).stderr, /dsh-console approve/);
		assert.match((await user.run(['approve', session])).stderr, /is a session/);
		assert.equal((await host.pending()).length, 1);
	},
);

scenario('show gives the whole, true action', async ({ host, user }) => {
	const command = `TOKEN=fake123 true${' '.repeat(300)}; echo ${'x'.repeat(200_000)}\necho tail`;
	const row = await user.listed(await host.raiseBash(command, { args: { workdir: '/tmp' } }));
	assert.doesNotMatch(JSON.stringify(row), /fake123/);
	const shown = await user.ok(['show', row.id]);
	assert.ok(shown.includes(command.replace('\n', '\n  | ')));
	assert.match(shown, /workdir:\s+(\| )?\/tmp/);
	assert.match(shown, /FULL ACCESS/);
	assert.equal((await user.json(['show', row.id]))[0].arguments.command, command);

	const edit = await user.listed(await host.raise('edit'));
	assert.match(await user.ok(['show', edit.id]), /- port = 8080\n[^]*\+ port = 9090\n/);
	const plan = await user.listed(await host.raise('plan'));
	assert.match(await user.ok(['show', plan.id]), /Cover it with a test/);
});

scenario('control characters never come out raw', async ({ host, user }) => {
	const hostile = 'a\r\x1b[2K\x1b]52;c;aGk=\x07\u009b1m\u202e\u200b\u2028\x1b]';
	const watch = user.start(['watch']);
	const approval = await user.listed(
		await host.raiseBash(`true '${hostile}'`, {
			args: { justification: hostile, description: hostile },
			prompt: `Go ${hostile}`,
			title: hostile,
		}),
	);
	const option = { label: hostile, description: hostile };
	const steps = inTurn(ask({ id: 'q', header: hostile, question: hostile, options: [option] }));
	const question = await user.listed(await host.raise({ prompt: 'Ask', steps }));
	await watch.waitFor(approval.id);
	await watch.waitFor(question.id);
	const reads = [['list'], ['sessions'], ['show', approval.id], ['show', question.id]];
	for (const args of [...reads, ...reads.map((one) => [...one, '--json'])]) {
		assert.doesNotMatch(await user.ok(args), RAW_CONTROL, args.join(' '));
	}
	assert.match(await user.ok(['show', approval.id]), /true 'a\\r\\x1b\[2K.*<U\+202E>/);
	assert.doesNotMatch(await user.ok(['reject', approval.id]), RAW_CONTROL);
	assert.doesNotMatch((await user.run(['show', approval.id])).stderr, RAW_CONTROL);
	assert.doesNotMatch((await watch.stop()).stdout, RAW_CONTROL);
});

scenario('list fits a narrow terminal, and marks the cut', async ({ host, user }) => {
	const { id } = await user.listed(await host.raiseBash(`echo ${'删除build，'.repeat(9)}`));
	const terminal = await user.terminal(['sh', '-c', '"$0" list; cat', user.binary], { cols: 41 });
	const lines = (await terminal.waitFor(id, '…')).trim().split('\n');
	assert.equal(lines.length, 2);
	assert.match(lines[1], /echo 删除.*…$/);
});

scenario('sessions and preset read and switch the preset', async ({ host, user }) => {
	const { sessionId } = await host.raise('bash');
	const row = (await user.json(['sessions'])).find(({ id }) => id === sessionId);
	assert.deepEqual(
		[row.state, row.preset, row.mode, row.cwd],
		['waiting', 'workspace-write', 'ask', host.dirs.work],
	);
	const [short] = (await user.ok(['sessions'])).match(/^\S+(?= +waiting)/m);
	assert.equal(await user.ok(['preset', '--session', short]), 'workspace-write\n');
	const unknown = await user.run(['preset', '--session', short, 'read-mostly']);
	assert.equal(unknown.status, 2);
	assert.match(unknown.stderr, /read-only/);
	assert.match(await user.ok(['preset', '--session', short, 'danger-full-access']), /NO SANDBOX/);
	await until('the switch', async () => (await host.preset(sessionId)) === 'danger-full-access');
});

scenario('a dead host is named, and does not hide a live one', async (rig) => {
	const { host, user } = rig;
	const request = await host.raise('bash');
	const dead = await rig.addDeadTarget();
	const hosts = ['--host', dead, '--host', rig.target];
	const { status, stdout, stderr } = await user.run([...hosts, 'list', '--json']);
	assert.equal(status, 3);
	assert.ok(stderr.includes(new URL(dead).port));
	const [{ id }] = parseLines(stdout);
	assert.equal((await user.run(['reject', id.slice(0, 4), ...hosts])).status, 3);
	await user.ok(['reject', id, ...hosts]);
	assert.equal(await host.outcome(request), 'rejected');
});

offline('with no host, every command that needs one exits with 3', async ({ user }) => {
	const lines = ['list', 'sessions', 'status', 'show a', 'approve a', 'reject a', 'answer a b'];
	for (const line of [...lines, 'preset --session a']) {
		const { status, stdout, stderr } = await user.run(line.split(' '));
		assert.deepEqual([status, stdout], [3, ''], line);
		assert.match(stderr, /^dsh-console: .*\d+.*\n$/, line);
	}
});

offline('--host does not pass for the scope of a default mode or a rule', async ({ user }) => {
	const host = ['--host', user.env.DSH_CONSOLE_HOST];
	for (const change of [
		['mode', '--default', 'auto'],
		['rules', 'add', 'allow', 'ls'],
	]) {
		const { status, stderr } = await user.run([...host, ...change]);
		assert.equal(status, 0);
		assert.match(stderr, /for every host/);
	}
	assert.equal((await user.run([...host, 'mode', '--default'])).stderr, '');
});
