// The benchmark behind tests/bench/run. It prints a Markdown table, a row at a time.
import os from 'node:os';
import { parseArgs } from 'node:util';
import { BINARY } from '../e2e/harness/user.mjs';
import { commands, history, rate } from './measures/commands.mjs';
import { endurance, idle, memory, tokens } from './measures/footprint.mjs';
import { answer, arrival, automatic, gateway, launch } from './measures/latency.mjs';
import { diff, queue } from './measures/painting.mjs';
import { Stage } from './stage.mjs';

// Those that leave many sessions on the shared host come last.
const MEASURES = {
	memory,
	arrival,
	answer,
	automatic,
	gateway,
	tokens,
	idle,
	queue,
	diff,
	endurance,
	rate,
	history,
	commands,
	launch,
};

const USAGE = `usage: tests/bench/run [--quick] [--no-page] [MEASURE]...

Measures ${BINARY} (DSH_CONSOLE_BIN). Linux only.
\`./bootstrap bench\` builds a release binary first and installs Chromium.

  --quick     a tenth of the repeats and sizes: checks that it works, and gives no real figures
  --no-page   leave out DSH's web page

Measures: ${Object.keys(MEASURES).join(' ')}`;

const { values: options, positionals } = parseArgs({
	allowPositionals: true,
	options: {
		help: { type: 'boolean' },
		quick: { type: 'boolean' },
		'no-page': { type: 'boolean' },
	},
});
if (options.help || positionals.some((name) => !Object.hasOwn(MEASURES, name))) {
	console.log(USAGE);
	process.exit(options.help ? 0 : 2);
}

const printRow = (...cells) => console.log(`| ${cells.map((cell) => cell ?? '').join(' | ')} |`);
const verdict = (isMet) => (isMet === undefined ? '' : isMet ? 'met' : '**missed**');

const stage = await Stage.start({ quick: options.quick, withPage: !options['no-page'] });
const machine = `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;
const load = `load ${os.loadavg()[0].toFixed(1)} at the start`;
console.log(
	`${machine}, ${load}, Node ${process.versions.node}${options.quick ? '; a quick run' : ''}.\n`,
);
printRow('Measure', 'dsh-console', 'Web page', 'Node client', 'Target', 'Result');
printRow(...Array(6).fill('---'));

for (const name of positionals.length > 0 ? positionals : Object.keys(MEASURES)) {
	try {
		for await (const row of MEASURES[name](stage)) {
			printRow(row.what, row.ours, row.page, row.node, row.target, verdict(row.isMet));
		}
	} catch (error) {
		printRow(name, 'could not be measured', '', '', '', '**failed**');
		console.error(error);
		process.exitCode = 1;
	}
	await stage.clear();
}
await stage.host.stop();
process.exit();
