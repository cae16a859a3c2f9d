// The real `dsh web` process, on loopback with a home folder of its own.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { atExit, CACHE, endProcess, isRunning, LOOPBACK } from './system.mjs';
import { until } from './wait.mjs';

const PACKAGE = path.join(import.meta.dirname, '../node_modules/@deepseek-ai/dsh');
const BOOT_LIMIT_MS = 120_000;

// Built from nothing, so that no real key, proxy or display reaches the host.
const environment = (dirs, modelUrl) => ({
	PATH: `${path.dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
	LANG: 'C.UTF-8',
	HOME: dirs.home,
	TMPDIR: dirs.tmp,
	DSH_HOME: path.join(dirs.home, '.dsh'),
	DSH_TELEMETRY_DISABLED: '1',
	DEEPSEEK_API_KEY: 'scripted-not-a-key',
	DEEPSEEK_BASE_URL: modelUrl,
	DEEPSEEK_SEARCH_BASE_URL: modelUrl,
	NODE_COMPILE_CACHE: path.join(CACHE, 'compiled'),
});

/**
 * Starts DSH and waits until its API is up.
 * @param {{port: number, dirs: Record<string, string>, modelUrl: string}} options
 * @returns {Promise<{pid: number, stop: (signal?: string) => Promise<void>}>}
 */
export async function bootDsh({ port, dirs, modelUrl }) {
	const { bin } = JSON.parse(fs.readFileSync(path.join(PACKAGE, 'package.json'), 'utf8'));
	const child = spawn(
		process.execPath,
		[path.join(PACKAGE, bin.dsh), 'web', '--no-open', '--host', LOOPBACK, '--port', `${port}`],
		{ cwd: dirs.work, env: environment(dirs, modelUrl), stdio: ['ignore', 'pipe', 'pipe'] },
	);
	child.once(
		'exit',
		atExit(() => child.kill('SIGKILL')),
	);
	let output = '';
	for (const stream of [child.stdout, child.stderr])
		stream.on('data', (data) => (output += data));

	// The port opens before the API exists; the printed URL is the real sign of readiness.
	const isReady = () => {
		if (!isRunning(child)) throw new Error(`DSH did not start:\n${output}`);
		return output.includes(`http://${LOOPBACK}:${port}`);
	};
	await until(() => `DSH to start:\n${output}`, isReady, BOOT_LIMIT_MS);
	return { pid: child.pid, stop: (signal) => endProcess(child, signal) };
}
