// Opens the dashboard on a real DSH whose model is scripted: demo.mjs PATH-OF-DSH-CONSOLE
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Host } from '../host/host.mjs';
import { makeDirs, makeScratch } from '../host/system.mjs';
import { createProjects, demoScripts } from './sessions.mjs';

const WAITING_AT_START = 3;
const ARRIVAL_GAP_MS = 8000;
const THINKING_GAP_MS = 250;

if (!process.stdin.isTTY || !process.stdout.isTTY) {
	console.error('The demo opens the dashboard, so it needs a terminal. Run it in one.');
	process.exit(2);
}

console.log('Starting DSH with a scripted model. Whatever you approve is harmless.');
const host = await Host.start();
createProjects(host.dirs.home);
const scripts = demoScripts(host.dirs.home);
for (const script of scripts.splice(0, WAITING_AT_START)) {
	await host.raise(script);
	for (const step of script.steps) step.gapMs = THINKING_GAP_MS;
}

const { dir } = makeScratch();
const folders = makeDirs({ XDG_CONFIG_HOME: `${dir}/config`, XDG_STATE_HOME: `${dir}/state` });
const dashboard = spawn(process.argv[2], ['--host', host.url], {
	env: { ...process.env, ...folders, HOME: host.dirs.home },
	stdio: 'inherit',
});

// The dashboard must restore the terminal and close its ledger before its folders go.
for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) {
	process.removeAllListeners(signal).on(signal, () => dashboard.kill(signal));
}

async function playTheRest() {
	for (const script of scripts) {
		await sleep(ARRIVAL_GAP_MS);
		await host.play(script);
	}
}
// If the host is gone, the dashboard says so itself.
playTheRest().catch(() => {});

const [status] = await once(dashboard, 'exit');
await host.stop();
console.log('The demo has stopped and removed its files. Next: ./bootstrap install');
process.exit(status ?? 1);
