// Tool calls and ready-made scripts for the model.
//
// An approved call really runs, unconfined. Script only what is harmless if wrongly approved.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** The arguments that make a call ask for approval. */
export const escalate = (justification, access = 'danger-full-access') => ({
	sandbox_permissions: access,
	justification,
});

export const call = (name, args) => ({ name, args });

/** A `bash` call that asks for full access; `more` adds or replaces arguments. */
export const bash = (command, more = {}) =>
	call('bash', {
		command,
		description: 'Run a command',
		...escalate('It needs more than the sandbox allows.'),
		...more,
	});

export const ask = (...questions) => call('ask_user_question', { questions });

/** One step for each call. */
export const inTurn = (...calls) => calls.map((one) => ({ calls: [one] }));

export const QUESTIONS = {
	single: {
		id: 'db',
		header: 'Database',
		question: 'Which database should the service use?',
		options: [
			{ label: 'SQLite (Recommended)', description: 'One file, nothing to run.' },
			{ label: 'PostgreSQL', description: 'Needs a server.' },
		],
	},
	multi: {
		id: 'os',
		header: 'Targets',
		question: 'Which systems should CI cover?',
		multi_select: true,
		options: [{ label: 'Linux' }, { label: 'macOS' }, { label: 'FreeBSD' }],
	},
	free: { id: 'name', question: 'What should the package be called?' },
};

export const PLAN = '# Add a health endpoint\n\n1. Add `GET /health`.\n2. Cover it with a test.\n';

const OUTSIDE = escalate('The file is outside the workspace.');

const newFile = (dirs, name, extension) =>
	path.join(dirs.outside, `${name}-${randomUUID().slice(0, 6)}.${extension}`);

const asking = (prompt, ...questions) => ({ prompt, steps: inTurn(ask(...questions)) });

/**
 * @typedef {object} Script
 * @property {string} prompt
 * @property {import('./model.mjs').Step[]} steps
 * @property {string} [title] of a new session
 * @property {string} [session] an existing session to play in
 * @property {string} [cwd] of a new session
 * @property {string} [agentPreset] of a new session, such as 'code'
 * @property {string} [command] a slash command to run first
 * @property {string} [file] what an approval would create or change
 */

/** @type {Record<string, (dirs: Record<string, string>) => Script>} */
export const SCRIPTS = {
	bash(dirs) {
		const file = newFile(dirs, 'stamp', 'txt');
		const steps = inTurn(bash(`echo built > ~/outside/${path.basename(file)}`, OUTSIDE));
		return { prompt: 'Record the build stamp', steps, file };
	},
	write(dirs) {
		const file = newFile(dirs, 'app', 'conf');
		const content = 'port = 8080\ndebug = false\n';
		const steps = inTurn(call('write', { file_path: file, content, ...OUTSIDE }));
		return { prompt: 'Create the shared config file', steps, file };
	},
	edit(dirs) {
		const file = newFile(dirs, 'server', 'conf');
		fs.writeFileSync(file, 'host = localhost\nport = 8080\ndebug = false\n');
		const change = { old_string: 'port = 8080', new_string: 'port = 9090' };
		const steps = inTurn(
			call('read', { file_path: file }),
			call('edit', { file_path: file, ...change, ...OUTSIDE }),
		);
		return { prompt: 'Change the server port', steps, file };
	},
	code(dirs) {
		const { file, steps } = SCRIPTS.bash(dirs);
		const code = `return await tools.bash(${JSON.stringify(steps[0].calls[0].args)});`;
		const program = call('run_code', { code, description: 'Write the stamp' });
		return {
			prompt: 'Stamp from a program',
			steps: inTurn(program),
			agentPreset: 'code',
			file,
		};
	},
	question: () => asking('Set up the storage', QUESTIONS.single),
	multi: () => asking('Set up the CI matrix', QUESTIONS.multi),
	free: () => asking('Publish this as a package', QUESTIONS.free),
	questions: () => asking('Scaffold the new service', ...Object.values(QUESTIONS)),
	plan: () => ({
		prompt: 'Plan a health endpoint',
		command: '/plan',
		steps: inTurn(call('exit_plan_mode', { plan: PLAN })),
	}),
};
