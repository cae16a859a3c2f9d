// Past a limit of the manual comes a clear refusal, on the connection that there is. Getting
// there takes long, so this runs only with DSH_FAULT_REQUESTS set.
import assert from 'node:assert/strict';
import { offline, until } from '../e2e/harness.mjs';
import { SyntheticHost } from '../host/synthetic.mjs';

const MAX_WAITING = 10_000;
const SESSIONS = 100;
const LIMIT_MS = 600_000;
const LONG = { timeout: Infinity };

offline('a request too many is refused in words, and the link stays up', LONG, async (rig) => {
	const host = await SyntheticHost.start();
	rig.defer(() => host.stop());
	const sessions = Array.from({ length: SESSIONS }, () => host.createSession());
	for (let count = 0; count <= MAX_WAITING; count++) {
		host.raise(`echo ${count}`, sessions[count % SESSIONS]);
	}
	const watcher = rig.user.start(['--host', host.url, 'watch']);
	await until(
		'the refusal',
		() => watcher.stdout.includes(`More than ${MAX_WAITING} requests`),
		LIMIT_MS,
	);
	assert.equal(host.pending.size, MAX_WAITING + 1);
	assert.doesNotMatch(watcher.stdout, /link_down/);
});
