import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createProjects, demoScripts } from '../demo/sessions.mjs';
import { APIPROXY, BINARY, offline, ROOT, scenario, until } from './harness.mjs';

const firstChoices = ({ questions }) =>
	questions.map(({ id, options }) => ({ id, selected: options ? [options[0].label] : [] }));

scenario(
	'the demo raises every kind and risk, and all of it runs',
	{ protocols: APIPROXY },
	async ({ host, user }) => {
		createProjects(host.dirs.home);
		const seen = new Set();
		for (const script of demoScripts(host.dirs.home)) {
			const session = await host.play(script);
			const next = async () =>
				(await host.pending())[0] ?? host.events(session, 'turn/end')[0];
			for (let request; (request = await until('a request or the end', next)).rpcId;) {
				const { kind, risk } = await user.listed(request);
				seen.add(kind === 'approval' ? risk : kind);
				if (request.questions) await host.client.answer(request, firstChoices(request));
				else await host.client.decide(request, 'allowed-once');
				const { text, isError } = await host.toolResult(request);
				assert.ok(!isError && !text.includes('exit code'), text);
			}
		}
		assert.deepEqual([...seen].sort(), [
			'critical',
			'high',
			'low',
			'medium',
			'plan',
			'question',
			'unknown',
		]);
	},
);

for (const [ending, end] of Object.entries({
	'a quit': (terminal) => terminal.press('C-c'),
	'a hang-up': (terminal) => terminal.signal('SIGHUP'),
})) {
	offline(`the demo leaves nothing behind after ${ending}`, async ({ user }) => {
		const terminal = await user.terminal([
			process.execPath,
			`${ROOT}/tests/demo/demo.mjs`,
			BINARY,
		]);
		await terminal.waitFor('git push --force origin main', 'server.conf', 'Which database');
		const children = execFileSync('pgrep', ['-P', `${terminal.pid}`], {
			encoding: 'utf8',
		}).match(/\d+/g);
		assert.equal(children.length, 2);
		await end(terminal);
		await terminal.exited();
		for (const pid of children)
			assert.throws(() => process.kill(Number(pid), 0), { code: 'ESRCH' });
		assert.deepEqual(fs.globSync(`${user.dirs.cache}/dsh-rig/run-*`), []);
		assert.ok(!fs.existsSync(user.stateDir));
	});
}
