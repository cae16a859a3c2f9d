// Running other programs from the test runner.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { atExit, ROOT } from '../host/system.mjs';

export { ROOT };
export const CORES = os.availableParallelism();

/**
 * Runs a program from the project's root, and returns all that it printed.
 * @param {string[]} command
 * @returns {Promise<{ok: boolean, output: string}>}
 */
export async function run([program, ...args], { env, cwd = ROOT } = {}) {
	const child = spawn(program, args, {
		cwd,
		env: { ...process.env, ...env },
		stdio: ['ignore', 'pipe', 'pipe'],
	});
	const forget = atExit(() => child.kill());
	let output = '';
	for (const stream of [child.stdout, child.stderr]) {
		stream.setEncoding('utf8').on('data', (text) => (output += text));
	}
	try {
		const [status] = await once(child, 'close');
		return { ok: status === 0, output };
	} catch (error) {
		return { ok: false, output: `${error.message}; ./bootstrap test installs what is missing` };
	} finally {
		forget();
	}
}

/** Like `run`, but returns the output alone and throws it if the program fails. */
export async function mustRun(command, options) {
	const { ok, output } = await run(command, options);
	if (!ok) throw new Error(`${command.join(' ')} failed:\n${output}`);
	return output;
}

/** Awaits `task(item)` for all items, one for each core at a time. */
export async function inParallel(items, task) {
	const queue = items.values();
	const work = async () => {
		for (const item of queue) await task(item);
	};
	await Promise.all(Array.from({ length: CORES }, work));
}

/** The build folders that the tests use, with warnings as errors. */
export const BUILDS = {
	plain: { dir: 'build', options: [] },
	sanitized: {
		dir: 'build-sanitize',
		env: { CC: 'clang' },
		options: [
			'-Db_sanitize=address,undefined',
			'-Db_lundef=false',
			'-Doptimization=1',
			'-Dc_args=-fsanitize=fuzzer-no-link -fno-sanitize-recover=all',
		],
	},
};

export async function configure({ dir, env, options }) {
	const isSetUp = fs.existsSync(path.join(ROOT, dir, 'build.ninja'));
	await mustRun(['meson', isSetUp ? 'configure' : 'setup', dir, '-Dwerror=true', ...options], {
		env,
	});
}

/** Builds `targets`, or all that the default build and the unit tests need. */
export async function build(flavour, targets = ['all', 'meson-test-prereq']) {
	await configure(flavour);
	const { ok, output } = await run(['ninja', '-C', flavour.dir, '-k', '0', ...targets]);
	if (!ok) throw new Error(output.replace(/^\[\d+\/\d+\] .*\n/gm, ''));
}

/** The count of one stage. A failure's details are printed as it is added. */
export class Tally {
	passed = 0;
	failed = 0;
	skipped = 0;

	fail(title, details = '') {
		this.failed++;
		console.log(`\nFAILED ${title}\n${details.trimEnd()}\n`);
	}

	add({ passed, failed, skipped }) {
		this.passed += passed;
		this.failed += failed;
		this.skipped += skipped;
	}

	toString() {
		const skipped = this.skipped > 0 ? `, ${this.skipped} skipped` : '';
		return `${this.passed} passed, ${this.failed} failed${skipped}`;
	}
}
