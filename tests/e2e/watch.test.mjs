// watch and status.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ask, inTurn, offline, parseLines, scenario, until } from './harness.mjs';

const tmuxLine = (user, options) => user.ok(['status', '--tmux'], options);

const tmuxShows = (user, pattern, options) =>
	until(`${pattern} in the status`, async () => pattern.test(await tmuxLine(user, options)));

scenario('watch prints each event, masked, and decides nothing by itself', async (rig) => {
	const { host, user } = rig;
	const watch = user.start(['watch', '--json']);
	const request = await host.raiseBash('TOKEN=fake123 true');
	const { id } = await user.listed(request);
	await watch.waitFor(id);
	await host.client.decide(request, 'rejected');
	await watch.waitFor('"settled"');
	const waiting = await host.raise('bash');
	const { status, stdout } = await watch.stop();
	assert.equal(status, 0);
	assert.doesNotMatch(stdout, /fake123/);
	const events = parseLines(stdout).filter((line) => JSON.stringify(line).includes(id));
	assert.deepEqual(
		events.map(({ event }) => event),
		['request', 'settled'],
	);
	assert.ok(await host.isPending(waiting));
});

scenario('watch keeps deciding, and can be stopped, while its output is blocked', async (rig) => {
	const { host, user } = rig;
	await user.ok(['mode', '--default', 'bypass']);
	// head(1) fills the pipe, which sleep(1) never reads, so the very first line blocks.
	const script =
		'{ head -c 9999999 /dev/zero & "$0" watch & echo "pid $!." >&2; wait $!; echo "ended $?" >&2; } | sleep 600';
	const terminal = await user.terminal(['sh', '-c', script, user.binary]);
	const [, pid] = (await terminal.waitFor(/pid \d+\./)).match(/pid (\d+)/);
	assert.equal(await host.outcome(await host.raise('bash')), 'allowed-once');
	process.kill(Number(pid));
	await terminal.waitFor('ended 0');
});

scenario('watch ends when its reader has gone', async ({ host, user }) => {
	const watch = user.start(['watch']);
	await watch.waitFor('link_up');
	watch.child.stdout.destroy();
	await host.raise('bash');
	assert.equal((await watch.exited()).status, 0);
});

scenario('status counts what waits, with or without a console', async ({ host, user }) => {
	await tmuxShows(user, /DSH ok.*no console/);
	await host.raiseBash('false && git push --force origin main');
	await host.raise({ prompt: 'Ask', steps: inTurn(ask({ id: 'a', question: '#(true)' })) });
	const [row] = await user.json(['status']);
	assert.deepEqual([row.link, row.waiting, row.high_risk, row.console], ['up', 2, 1, false]);
	user.start(['watch']);
	await tmuxShows(user, /^#\[fg=red,bold\]DSH 2 waiting!#\[default\]\n$/);
	assert.match(await user.ok(['status']), /2 waiting.*A console is running/);
});

scenario('status --tmux never shows a stale count', async ({ host, user, addRelay }) => {
	const relay = await addRelay();
	const options = { env: { DSH_CONSOLE_HOST: relay.target } };
	const watch = user.start(['watch'], options);
	const request = await host.raise('bash');
	await tmuxShows(user, /1 waiting#\[default\]\n/, options);
	const connections = relay.connections;
	await tmuxLine(user, options);
	assert.equal(relay.connections, connections, 'a running console spares the host');

	relay.cut({ refuse: true });
	await tmuxShows(user, /^#\[fg=red\]DSH offline#\[default\]\n$/, options);
	relay.resume();
	await tmuxShows(user, /1 waiting#\[default\]\n/, options);

	await watch.stop('SIGKILL');
	await host.client.decide(request, 'rejected');
	await host.outcome(request);
	assert.doesNotMatch(await tmuxLine(user, options), /waiting/);
});

scenario('each keep-alive renews the status of an idle console', async ({ user }) => {
	user.configure({ 'hosts.keepalive_s': 1 });
	const file = `${user.stateDir}/status/${user.start(['watch']).child.pid}`;
	const versions = new Set();
	await until('the same counts to be written again and again', async () => {
		const text = await fs.promises.readFile(file, 'utf8').catch(() => null);
		return text && versions.add(JSON.parse(text).until).size >= 5;
	});
});

offline('status --tmux says when there is no host', async ({ user }) => {
	assert.equal(await tmuxLine(user), '#[fg=red]DSH offline#[default]\n');
});
