// The Sessions and History screens.
import assert from 'node:assert/strict';
import { APIPROXY, bash, call, INSTANT_KEYS, inTurn, offline, scenario } from './harness.mjs';

const patterns = async (user) => (await user.json(['rules', 'list'])).map((rule) => rule.pattern);

scenario(
	'Sessions shows state, preset and mode, and leads to the request',
	{ ownHost: true },
	async ({ host, user }) => {
		await host.raiseBash('echo first', { title: 'Earlier work' });
		const request = await host.raiseBash('echo second', { title: '修复登录' });
		await user.ok(['mode', '--session', request.sessionId, 'bypass-except-escalation']);
		const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
		await dashboard.waitFor('$ echo first');
		await dashboard.press('2');
		await dashboard.waitFor(/1 waiting +修复登录 .*workspace-write +bypass-except-escalation/);
		await dashboard.press('/');
		await dashboard.type('修复\r');
		await dashboard.waitFor(
			/Waits for +echo second/,
			(screen) => !screen.includes('Earlier work'),
		);
		await dashboard.press('Enter');
		await dashboard.waitFor('$ echo second');
	},
);

scenario('History tells what happened meanwhile, and filters it', async ({ host, user }) => {
	await user.ok(['rules', 'add', 'allow', 'echo routine']);
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
	await dashboard.waitFor('History');
	await dashboard.press('3');
	await dashboard.waitFor('Nothing has been asked yet.');
	await host.outcome(await host.raiseBash('echo routine'));
	const { id } = await user.listed(await host.raiseBash('echo unwanted'));
	await user.ok(['reject', id, '--reason', 'Use the script']);
	await dashboard.waitFor(/rejected +user .*echo unwanted.*\n.*approved +rule .*echo routine/);

	await dashboard.press('1');
	await dashboard.waitForGone('[Log]');
	await dashboard.press('3');
	await dashboard.waitFor('2 since you last looked · 1 approved automatically · 1 by you');
	await dashboard.press('Enter');
	await dashboard.waitFor('You decided this.', /Note +Use the script/, id);
	await dashboard.press('Escape');
	await dashboard.waitFor('echo routine');
	await dashboard.press('b');
	await dashboard.waitFor('anything automatic');
	await dashboard.press('Down', 'Enter');
	await dashboard.waitFor('One of your rules', (screen) => !screen.includes('echo unwanted'));
	await dashboard.press('Tab');
	await dashboard.waitFor(/Approved by a rule +1 +50%/, /Rejected by hand +1/, 'By hour');
});

scenario(
	'what is approved again and again becomes a rule',
	{ protocols: APIPROXY },
	async ({ host, user }) => {
		for (let round = 0; round < 4; round++) {
			await user.ok(['approve', (await user.listed(await host.raiseBash('uname -s'))).id]);
		}
		const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
		await dashboard.waitFor('History');
		await dashboard.press('3', 'BTab');
		await dashboard.waitFor(/suggested +uname/);
		await dashboard.press('Enter');
		await dashboard.waitFor('Add this rule?');
		await dashboard.press('y');
		await dashboard.waitFor(/1 +allow +uname/);
		assert.equal(await host.outcome(await host.raiseBash('uname -s')), 'allowed-once');
	},
);

offline('only deliberate keys remove a rule', async ({ user }) => {
	await user.ok(['rules', 'add', 'deny', 'git push *']);
	await user.ok(['rules', 'add', 'allow', 'make test']);
	const dashboard = await user.dashboard({ settings: { 'input.arm_ms': 0 } });
	await dashboard.waitFor('History');
	await dashboard.press('3');
	await dashboard.waitFor('[Log]');
	await dashboard.press('BTab');
	await dashboard.waitFor(/deny +git push \*/);
	await dashboard.press('Down', 'd');
	await dashboard.waitFor('Remove this rule?');
	// The list moves under the question, which still names the same rule.
	await user.ok(['rules', 'add', 'ask', 'make install']);
	await user.ok(['rules', 'remove', '1']);
	await dashboard.waitForGone('git push');
	await dashboard.press('y');
	await dashboard.waitFor('Removed the rule: make test');

	await dashboard.type('dy\rdocker ps\r\rdd\ryes\r');
	await dashboard.waitFor(/cancelled|typing/);
	assert.deepEqual(await patterns(user), ['make install']);
});

scenario(
	'stored reasons are shown in Chinese too',
	{ protocols: APIPROXY },
	async ({ host, user }) => {
		await user.ok(['reject', (await user.listed(await host.raise('write'))).id]);
		const dashboard = await user.dashboard({ settings: { ...INSTANT_KEYS, language: 'zh' } });
		await dashboard.waitFor('历史');
		await dashboard.press('3');
		await dashboard.waitFor(/风险 +中风险 +\p{Script=Han}.*app-\w+\.conf/u);
		assert.match((await user.json(['log']))[0].reasons[0], /^Writes /);
	},
);

scenario(
	'a subagent stands under its parent, and its refusal is in History',
	async ({ host, user, protocol }) => {
		const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
		await dashboard.waitFor('Nothing is waiting.');
		const prompt = `Look around ${protocol}`;
		host.model.script(prompt, inTurn(bash('echo refused')));
		const delegate = call('subagent', {
			description: 'Look around',
			prompt,
			run_in_background: false,
		});
		await host.turnEnd(
			await host.play({
				prompt: 'Delegate',
				title: `Parent ${protocol}`,
				steps: inTurn(delegate),
			}),
		);
		await dashboard.press('2');
		await dashboard.waitFor(new RegExp(`Parent ${protocol}.*\\n.*└ Look around`));
		await dashboard.press('3');
		await dashboard.waitFor(/rejected +elsewhere .*echo refused/, 'DSH itself');
	},
);
