// The demo's sessions and the small projects that they work in.
//
// Whatever is approved really runs. Every path here is inside the host's throw-away home folder,
// and every git remote is a folder beside it, so the alarming commands can harm nothing.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ask, bash, call, escalate, QUESTIONS } from '../host/scripts.mjs';

const FILES = {
	'.gitconfig':
		'[user]\n\tname = Demo\n\temail = demo@example.invalid\n[init]\n\tdefaultBranch = main\n',
	'.config/app/server.conf':
		'[server]\nhost = localhost\nport = 8080\nworkers = 4\n\n[log]\nlevel = info\n',
	'logs/server.log':
		'login ok user=demo\nlogin failed user=demo reason=token expired after 30 s\n',
	'src/api/session.py': 'TOKEN_LIFETIME_S = 30\n',
	'src/web/index.html': '<h1>Shop</h1>\n',
	'src/cli/README.md': '# Order service\n',
	'src/docs/.linkcheck': './tools/linkcheck\n',
	'src/docs/index.md': '# Handbook\n',
	'src/docs/tools/linkcheck': '#!/bin/sh\necho "12 links, none broken"\n',
	'src/billing/invoice.py': 'def total(lines):\n    return sum(lines)\n',
};

const PLAN = `# Send invoices in the background

Checkout waits for the mail server today, so a slow server makes **orders time out**.

## Steps

1. Add an \`outbox\` table, written in the same transaction as the order.
2. Send from a worker, retrying with a growing delay.
3. Remove the direct call from \`checkout()\`.

| Risk | Answer |
| --- | --- |
| An invoice goes out twice | a unique key for each order |
| The worker stops | an alert when the oldest row is 5 minutes old |
`;

/** Creates the projects under `home`, each a git repository with a local remote. */
export function createProjects(home) {
	for (const [name, text] of Object.entries(FILES)) {
		fs.mkdirSync(path.dirname(`${home}/${name}`), { recursive: true });
		fs.writeFileSync(`${home}/${name}`, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
	}
	const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
	for (const project of fs.readdirSync(`${home}/src`)) {
		const git = (...args) =>
			execFileSync('git', args, { cwd: `${home}/src/${project}`, env, stdio: 'pipe' });
		const remote = `${home}/remotes/${project}.git`;
		git('init', '--bare', remote);
		git('init');
		git('add', '--all');
		git('commit', '--message', 'Start the project');
		git('remote', 'add', 'origin', remote);
		git('push', '--set-upstream', 'origin', 'main');
	}
}

const shell = (command, description, why) => bash(command, { description, ...escalate(why) });
const step = (text, one) => ({ text, calls: [one] });

const fixLogin = (home) => ({
	title: 'Fix the login test',
	prompt: 'Fix the failing login test',
	cwd: `${home}/src/api`,
	steps: [
		step('The lifetime looks too short.', call('read', { file_path: 'session.py' })),
		step(
			'Raising it to an hour.',
			call('edit', { file_path: 'session.py', old_string: '= 30', new_string: '= 3600' }),
		),
		step(
			'The test passes now.',
			shell(
				'git add -A && git commit -m "fix login" && git push --force origin main',
				'Commit and push the fix',
				'The remote rejected a normal push.',
			),
		),
		step(
			'Checking what the server logged.',
			shell(
				'grep -n "login failed" ~/logs/server.log | tail -5',
				'Read the latest failures',
				'The log is outside the workspace.',
			),
		),
		{ text: 'Tokens expired after 30 seconds. They now last an hour.' },
	],
});

function changePort(home) {
	const config = `${home}/.config/app/server.conf`;
	const why = escalate('The server reads its settings from the home folder.');
	const proxy = 'upstream shop {\n    server localhost:9090;\n}\n';
	return {
		title: 'Change the port',
		prompt: 'Move the dev server to port 9090',
		cwd: `${home}/src/web`,
		steps: [
			step('Looking at the settings.', call('read', { file_path: config })),
			step(
				'',
				call('edit', {
					file_path: config,
					old_string: 'port = 8080',
					new_string: 'port = 9090',
					...why,
				}),
			),
			step(
				'The proxy must follow.',
				call('write', {
					file_path: `${home}/.config/app/proxy.conf`,
					content: proxy,
					...why,
				}),
			),
			step(
				'Old build output may still name the old port.',
				shell(
					'git reset --hard && git clean -fdx',
					'Start from a clean tree',
					'The sandbox keeps .git read-only.',
				),
			),
			{ text: 'The dev server now listens on port 9090.' },
		],
	};
}

const scaffold = (home) => ({
	title: 'Scaffold a service',
	prompt: 'Scaffold the new order service',
	cwd: `${home}/src/cli`,
	steps: [
		step('One choice shapes the rest.', ask(QUESTIONS.single)),
		step('Two more things.', ask(QUESTIONS.multi, QUESTIONS.free)),
		step(
			'Starting a branch for it.',
			shell(
				'git switch -c order-service && git push -u origin order-service',
				'Publish the branch',
				'The remote is outside the workspace.',
			),
		),
		{ text: 'The branch is ready.' },
	],
});

function checkLinks(home) {
	const { args } = shell(
		'$(cat .linkcheck) --external',
		'Check the links',
		'It keeps a cache in the home folder.',
	);
	const code = `return await tools.bash(${JSON.stringify(args)});`;
	return {
		title: '检查手册里的链接',
		prompt: '发布之前，请检查手册里的所有链接',
		cwd: `${home}/src/docs`,
		agentPreset: 'code',
		steps: [
			step('', call('run_code', { code, description: 'Check the links' })),
			{ text: '检查完毕。' },
		],
	};
}

const planInvoices = (home) => ({
	title: 'Plan the invoice queue',
	prompt: 'Plan how to stop invoices from slowing down checkout',
	cwd: `${home}/src/billing`,
	command: '/plan',
	steps: [
		step('Here is what I would do.', call('exit_plan_mode', { plan: PLAN })),
		{ text: 'Understood.' },
	],
});

/** The scripts, in the order in which they start. */
export const demoScripts = (home) =>
	[fixLogin, changePort, scaffold, checkLinks, planInvoices].map((script) => script(home));
