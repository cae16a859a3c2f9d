// Formatting and static checks, for every language in the tree.
import fs from 'node:fs';
import path from 'node:path';
import { build, BUILDS, inParallel, mustRun, ROOT, run } from './tools.mjs';

const MAX_LINES = 500;
const MODULES = path.join(ROOT, 'tests/node_modules');
const PRETTIER = [process.execPath, `${MODULES}/prettier/bin/prettier.cjs`, '--log-level=warn'];
const ESLINT = [
	process.execPath,
	`${MODULES}/eslint/bin/eslint.js`,
	'-c',
	'tests/eslint.config.mjs',
];

// The analyser explores about a fifth of its default number of states in a function, which keeps
// the whole tree to a few minutes. `clang-tidy -p build FILE` goes to full depth.
const TIDY_FLAGS = [
	'-Wno-unknown-warning-option',
	'-Xclang',
	'-analyzer-config',
	'-Xclang',
	'max-nodes=50000',
];

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

const isC = (file) => /\.[ch]$/.test(file);
const isJs = (file) => file.endsWith('.mjs');
const isPython = (file) => file.endsWith('.py');
const isShell = (file) => /\.(ba)?sh$/.test(file) || /^#!.*\b(ba)?sh\n/.test(read(file));

/** The files at or under `paths` (by default the whole tree), relative to the root. */
function sourceFiles(paths) {
	const isGenerated = (file) => /^(build|\.git$|\.cache$)|node_modules$|__pycache__$/.test(file);
	const walk = (file) => {
		if (isGenerated(file)) return [];
		if (!fs.statSync(path.join(ROOT, file)).isDirectory()) return [file];
		return fs.readdirSync(path.join(ROOT, file)).flatMap((name) => walk(path.join(file, name)));
	};
	return paths.length > 0 ? paths.flatMap((one) => walk(path.relative(ROOT, one))) : walk('');
}

const onFiles = (command, files) => (files.length > 0 ? [[...command, ...files]] : []);

export async function format(_tally, paths) {
	const files = sourceFiles(paths);
	const commands = [
		...onFiles(['clang-format', '-i'], files.filter(isC)),
		...onFiles([...PRETTIER, '--write'], files.filter(isJs)),
	];
	await inParallel(commands, (command) => mustRun(command));
}

// Listed, yet not built here. clang-tidy borrows the flags of a neighbour.
function isForAnotherSystem(file) {
	const list = path.join(path.dirname(file), 'meson.build');
	return fs.existsSync(path.join(ROOT, list)) && read(list).includes(`'${path.basename(file)}'`);
}

/** A clang-tidy command for each C file. One that no target builds would go unchecked, so it fails. */
async function tidyCommands(tally, sources) {
	if (sources.length === 0) return [];
	const { dir } = BUILDS.plain;
	// Some sources include generated headers.
	await build(BUILDS.plain, ['all']);
	const database = JSON.parse(read(`${dir}/compile_commands.json`));
	const built = new Set(
		database.map(({ directory, file }) => path.relative(ROOT, path.resolve(directory, file))),
	);
	const tidy = [
		'clang-tidy',
		'--quiet',
		'-p',
		dir,
		...TIDY_FLAGS.map((flag) => `--extra-arg=${flag}`),
	];
	return sources.flatMap((file) => {
		if (built.has(file) || isForAnotherSystem(file)) return [[...tidy, file]];
		tally.fail(`${file} is in no meson.build`);
		return [];
	});
}

export async function lint(tally, paths) {
	const files = sourceFiles(paths);
	for (const file of files.filter((one) => isC(one) || isJs(one))) {
		const lines = read(file).split('\n').length - 1;
		if (lines > MAX_LINES)
			tally.fail(`${file} has ${lines} lines; split it below ${MAX_LINES}`);
	}
	const commands = [
		...onFiles(['clang-format', '--dry-run', '--Werror'], files.filter(isC)),
		...onFiles([...PRETTIER, '--check'], files.filter(isJs)),
		...onFiles(ESLINT, files.filter(isJs)),
		...onFiles(['shellcheck', '--external-sources'], files.filter(isShell)),
		...onFiles(['flake8', '--max-line-length=100'], files.filter(isPython)),
		...(await tidyCommands(
			tally,
			files.filter((file) => file.endsWith('.c')),
		)),
	];
	await inParallel(commands, async (command) => {
		const { ok, output } = await run(command);
		const tool = path.basename(command[command[0] === process.execPath ? 1 : 0]);
		if (!ok) tally.fail(tool, output);
	});
}
