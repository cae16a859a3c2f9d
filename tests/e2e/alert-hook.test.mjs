import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { readLines, watch } from './alerts/watching.mjs';
import { APIPROXY, scenario, until } from './harness.mjs';

const ONE = { protocols: APIPROXY };

/** Sets a hook that keeps its input, and returns a function that waits for so many events. */
function recordHook(user, then = '') {
	const file = `${user.dir}/hook`;
	user.configure({ 'hook.command': `cat >> '${file}'; ${then}` });
	return async (count) => {
		await until(`${count} events at the hook`, () => readLines(file).length >= count);
		return readLines(file);
	};
}

function lastingClaims(user) {
	const ledger = new DatabaseSync(`${user.stateDir}/ledger.db`, { timeout: 30_000 });
	const { count } = ledger
		.prepare('SELECT count(*) AS count FROM claims WHERE expires_at > 9e18')
		.get();
	ledger.close();
	return count;
}

scenario('the hook gets masked JSON on its input, and nowhere else', async ({ host, user }) => {
	const seen = `${user.dir}/seen`;
	const hooked = recordHook(user, `{ pwd; env; ps -ww -o args= -p $$; echo end; } > '${seen}'`);
	await watch(user, { language: 'zh', trace_file: `${user.dir}/trace` });
	const request = await host.raiseBash('TOKEN=fake123 echo "marker $(date)"');
	const [event] = await hooked(1);
	assert.equal(event.event, 'request');
	assert.equal(event.session, request.sessionId);
	assert.match(event.summary, /echo "marker \$\(date\)"/);
	assert.doesNotMatch(JSON.stringify(event), /fake123|\p{Script=Han}/u);

	const read = () => fs.existsSync(seen) && fs.readFileSync(seen, 'utf8');
	await until('the hook to end', () => `${read()}`.endsWith('end\n'));
	assert.doesNotMatch(read(), /marker/);
	assert.equal(read().split('\n')[0], path.dirname(user.configFile));
	const trace = fs.readFileSync(`${user.dir}/trace`, 'utf8');
	assert.match(trace, /marker/);
	assert.doesNotMatch(trace, /fake123/);
	assert.equal(fs.statSync(`${user.dir}/trace`).mode & 0o777, 0o600);
});

scenario('a delayed hook hears only of what still waits', ONE, async ({ host, user }) => {
	const hooked = recordHook(user);
	const watcher = await watch(user, { 'hook.delay_s': 3600 });
	const quick = await host.raise('bash');
	const slow = await host.raise('question');
	await watcher.saw('request', 2);
	await host.client.decide(quick, 'rejected');
	await watcher.saw('settled');
	user.configure({ 'hook.delay_s': 1 });
	const [event, ...others] = await hooked(1);
	assert.deepEqual([event.session, others], [slow.sessionId, []]);
});

scenario('each kind of event has its switch', ONE, async ({ host, user }) => {
	const hooked = recordHook(user);
	await watch(user, {
		'alerts.on.approval': false,
		'alerts.on.turn_finished': true,
	});
	await host.client.decide(await host.raise('bash'), 'rejected');
	assert.deepEqual(
		(await hooked(1)).map(({ event }) => event),
		['turn_finished'],
	);
});

scenario('two consoles run the hook once for each request', ONE, async ({ host, user }) => {
	const hooked = recordHook(user);
	const consoles = [await watch(user), await watch(user)];
	const sessions = [];
	for (let count = 1; count <= 3; count++) {
		sessions.push((await host.raise('bash')).sessionId);
		for (const one of consoles) await one.saw('request', count);
		await hooked(count);
	}
	assert.deepEqual(
		(await hooked(3)).map(({ session }) => session),
		sessions,
	);
});

scenario(
	'a restart repeats only the calls of the hook that failed',
	ONE,
	async ({ host, user }) => {
		const hooked = recordHook(user, `! rm '${user.dir}/offline' 2>/dev/null`);
		const first = await watch(user);
		const passed = await host.raise('bash');
		await hooked(1);
		await until('the run to be marked as done', () => lastingClaims(user) === 1);
		fs.writeFileSync(`${user.dir}/offline`, '');
		const failed = await host.raise('question');
		await first.saw('notice');
		await first.stop();

		await (await watch(user)).saw('request', 2);
		await until('the second try to be marked as done', () => lastingClaims(user) === 2);
		assert.deepEqual(
			(await hooked(3)).map(({ session }) => session),
			[passed, failed, failed].map(({ sessionId }) => sessionId),
		);
	},
);

scenario('a hook that fails is reported once', ONE, async ({ host, user }) => {
	const hooked = recordHook(user, 'echo no route >&2; exit 7');
	const watcher = await watch(user);
	for (let count = 1; count <= 3; count++) {
		await host.raise('bash');
		await hooked(count);
	}
	assert.match((await watcher.saw('notice')).text, /status 7: no route/);
	assert.equal(watcher.events('notice').length, 1);
});

scenario('hooks and players that hang delay nothing', ONE, async ({ host, user }) => {
	const hooked = recordHook(user, 'exec sleep 600');
	user.standIn('afplay', 'exec sleep 600');
	const watcher = await watch(user);
	for (let count = 0; count < 6; count++) await host.raise('bash');
	await watcher.saw('request', 6);
	assert.equal((await hooked(4)).length, 4);
	assert.equal((await watcher.stop()).signal, null);
});
