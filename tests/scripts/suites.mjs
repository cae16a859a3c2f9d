// The stages that run tests, each counted by its test cases.
import fs from 'node:fs';
import path from 'node:path';
import { run as runNodeTests } from 'node:test';
import { inspect } from 'node:util';
import { build, BUILDS, CORES, inParallel, ROOT, run } from './tools.mjs';

const SLOW_MACHINE_FACTOR = 20;
const FUZZ_SMOKE_RUNS = 20_000;
const FUZZ_SMOKE_SECONDS = 8;

const lastLines = (text, count = 80) => text.split('\n').slice(-count).join('\n');

function countCmocka(tally, { name, result, stdout, stderr = '' }) {
	const count = (label) => stdout.match(new RegExp(`^\\[ +${label} +\\] `, 'gm'))?.length ?? 0;
	const [started, passed, skipped] = [count('RUN'), count('OK'), count('SKIPPED')];
	if (result === 'OK') {
		// A test that is not a cmocka program is one case.
		tally.add({ passed: started > 0 ? passed : 1, failed: 0, skipped: started - passed });
	} else if (result === 'SKIP') {
		tally.skipped++;
	} else {
		tally.add({ passed, failed: Math.max(0, started - passed - skipped - 1), skipped });
		tally.fail(`${name} (${result})`, `${lastLines(stdout, 20)}\n${lastLines(stderr)}`);
	}
}

async function runUnitTests(tally, flavour, names) {
	await build(flavour);
	const log = path.join(ROOT, flavour.dir, 'meson-logs/testlog.json');
	fs.rmSync(log, { force: true });
	const options = ['--no-rebuild', `--timeout-multiplier=${SLOW_MACHINE_FACTOR}`];
	const { output } = await run(['meson', 'test', '-C', flavour.dir, ...options, ...names]);
	const results = fs.existsSync(log)
		? fs.readFileSync(log, 'utf8').split('\n').filter(Boolean)
		: [];
	if (results.length === 0) tally.fail('no unit test ran', output);
	for (const line of results) countCmocka(tally, JSON.parse(line));
}

export const unit = (tally, names) => runUnitTests(tally, BUILDS.plain, names);
export const sanitize = (tally, names) => runUnitTests(tally, BUILDS.sanitized, names);

/** The files in `dir` that end in `suffix`, without it: those in `names`, or all. */
function choose(dir, suffix, names) {
	if (names.length > 0) return names.map((name) => path.basename(name, suffix));
	return fs
		.globSync(`*${suffix}`, { cwd: path.join(ROOT, dir) })
		.map((file) => path.basename(file, suffix));
}

async function runNodeSuite(tally, dir, names, concurrency) {
	const files = choose(dir, '.test.mjs', names).map((name) =>
		path.join(ROOT, dir, `${name}.test.mjs`),
	);
	const printed = new Map();
	for await (const { type, data } of runNodeTests({ files, concurrency })) {
		if (type === 'test:stderr')
			printed.set(data.file, (printed.get(data.file) ?? '') + data.message);
		if (type !== 'test:pass' && type !== 'test:fail') continue;
		const { error, type: kind } = data.details;
		if (data.skip || data.todo) {
			tally.skipped++;
			console.log(`skipped ${data.name}: ${data.skip ?? data.todo}`);
		} else if (!error) {
			// A file that defines no test is reported as a test that passed.
			if (kind !== 'suite' && !data.name.endsWith('.test.mjs')) tally.passed++;
		} else if (error.failureType !== 'subtestsFailed') {
			tally.fail(
				data.name,
				`${inspect(error.cause ?? error)}\n${printed.get(data.file) ?? ''}`,
			);
		}
	}
}

const againstProgram = (dir) => async (tally, names) => {
	if (!process.env.DSH_CONSOLE_BIN) await build(BUILDS.plain, ['all']);
	// These tests spend much of their time waiting.
	await runNodeSuite(tally, dir, names, Math.min(CORES * 2, 8));
};

export const e2e = againstProgram('tests/e2e');
export const faults = againstProgram('tests/faults');

export const packages = (tally, names) => runNodeSuite(tally, 'tests/package', names, 1);

/**
 * With no `seconds`, a short run with a fixed seed from the kept inputs alone. With them, a search
 * that also carries on from what earlier searches found.
 */
export async function fuzz(tally, names, { seconds }) {
	const chosen = choose('tests/fuzz', '.c', names);
	const dir = `${BUILDS.sanitized.dir}/tests/fuzz`;
	await build(
		BUILDS.sanitized,
		chosen.map((name) => `tests/fuzz/fuzz-${name}`),
	);
	await inParallel(chosen, async (name) => {
		const corpus = `${dir}/${seconds ? 'corpus' : 'smoke'}-${name}`;
		if (!seconds) fs.rmSync(path.join(ROOT, corpus), { recursive: true, force: true });
		fs.mkdirSync(path.join(ROOT, corpus), { recursive: true });
		const existing = (file) => (fs.existsSync(path.join(ROOT, file)) ? [file] : []);
		const { ok, output } = await run([
			`${dir}/fuzz-${name}`,
			`-max_total_time=${seconds ?? FUZZ_SMOKE_SECONDS}`,
			...(seconds ? [] : ['-seed=1', `-runs=${FUZZ_SMOKE_RUNS}`]),
			'-timeout=60',
			`-artifact_prefix=${dir}/${name}-`,
			...existing(`tests/fuzz/${name}.dict`).map((file) => `-dict=${file}`),
			corpus,
			...existing(`tests/fuzz/seeds/${name}`),
		]);
		if (!ok) return tally.fail(`fuzzer ${name}`, lastLines(output));
		tally.passed++;
		if (seconds) console.log(`${name}: ${output.match(/^Done .*/m)}`);
	});
}
