// The seeded fault suite. By default it injects each fault once, on each protocol and each host.
//
//   DSH_FAULT_REQUESTS=10000 DSH_FAULT_SEED=7 tests/node --test tests/faults/soak.test.mjs
//
// The requests are shared between the protocols on the synthetic host; the real host takes a
// twentieth as many on top. A seed fixes the requests, the answers and the faults, but not how the
// processes are scheduled. DSH_FAULT_ONLY keeps the faults whose names hold that text. With
// DSH_CONSOLE_BIN=build-sanitize/dsh-console, any finding of a sanitizer is a breach too.
import assert from 'node:assert/strict';
import { BOTH_PROTOCOLS, offline } from '../e2e/harness.mjs';
import { FAULTS } from './faults.mjs';
import { RealBackend, SyntheticBackend } from './hosts.mjs';
import { Run } from './run.mjs';

const seed = Number(process.env.DSH_FAULT_SEED ?? 1);
const share = Number(process.env.DSH_FAULT_REQUESTS ?? 0) / BOTH_PROTOCOLS.length;
const faults = Object.keys(FAULTS).filter((name) =>
	name.includes(process.env.DSH_FAULT_ONLY ?? ''),
);
const OPTIONS = { skip: process.platform !== 'linux', timeout: Infinity };
const HOSTS = {
	synthetic: { Backend: SyntheticBackend, requests: share, largestBatch: share ? 80 : 16 },
	real: { Backend: RealBackend, requests: share / 20, largestBatch: 3 },
};

for (const [name, { Backend, ...size }] of Object.entries(HOSTS)) {
	for (const protocol of BOTH_PROTOCOLS) {
		offline(`faults on the ${name} host, seed ${seed} [${protocol}]`, OPTIONS, async (rig) => {
			const run = await Run.start(rig, { Backend, protocol, seed });
			await run.play({ faults, ...size });
			const breaches = await run.breaches();
			rig.t.diagnostic(JSON.stringify({ requests: run.cases.length, ...run.counts }));
			assert.deepEqual(breaches, []);
		});
	}
}
