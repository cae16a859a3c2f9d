// The test runner behind tests/run.
import { parseArgs } from 'node:util';
import { format, lint } from './lint.mjs';
import { e2e, faults, fuzz, packages, sanitize, unit } from './suites.mjs';
import { build, BUILDS, Tally } from './tools.mjs';

const USAGE = `usage: tests/run [STAGE [NAME]...]...

With no arguments, runs every stage but format. A NAME narrows the stage before it.

  build                 everything, with warnings as errors, in build/
  lint [PATH]...        clang-format, clang-tidy, prettier, eslint, shellcheck and flake8
  unit [TEST]...        the unit tests
  sanitize [TEST]...    the same under ASan and UBSan, in build-sanitize/
  fuzz [FUZZER]...      a short run of each fuzzer; --seconds N for a real search
  e2e [FILE]...         the program against a real DSH, on both protocols
  faults [FILE]...      the same while hosts, links, terminals, clocks and disks fail
  package               installs from the tarball, the .deb and a git URL
  format [PATH]...      rewrites C and JavaScript in the house style`;

const STAGES = {
	build: () => build(BUILDS.plain),
	lint,
	unit,
	sanitize,
	fuzz,
	e2e,
	faults,
	package: packages,
	format,
};

function exitWithUsage(status) {
	console[status === 0 ? 'log' : 'error'](USAGE);
	process.exit(status);
}

function parsePlan() {
	const options = { help: { type: 'boolean' }, seconds: { type: 'string' } };
	const { values, positionals } = parseArgs({ allowPositionals: true, strict: false, options });
	if (values.help) exitWithUsage(0);
	const { seconds = 1, ...unknown } = values;
	if (!(Number(seconds) > 0) || Object.keys(unknown).length > 0) exitWithUsage(2);
	const everything = Object.keys(STAGES).filter((stage) => stage !== 'format');
	const plan = [];
	for (const word of positionals.length > 0 ? positionals : everything) {
		if (Object.hasOwn(STAGES, word)) plan.push({ stage: word, names: [] });
		else if (plan.length > 0) plan.at(-1).names.push(word);
		else exitWithUsage(2);
	}
	return { plan, options: values };
}

// A check that finds nothing is not a test, so only its failures enter the count.
const { plan, options } = parsePlan();
const total = new Tally();
for (const { stage, names } of plan) {
	const tally = new Tally();
	const startedAt = performance.now();
	await STAGES[stage](tally, names, options).catch((error) => tally.fail(stage, error.message));
	const seconds = Math.round((performance.now() - startedAt) / 1000);
	const isClean = tally.passed + tally.failed + tally.skipped === 0;
	console.log(`${stage.padEnd(8)} ${`${seconds} s`.padStart(6)}  (${isClean ? 'clean' : tally})`);
	total.add(tally);
	if (stage === 'build' && tally.failed > 0) break;
}
console.log(`${total}`);
process.exit(total.failed > 0 ? 1 : 0);
