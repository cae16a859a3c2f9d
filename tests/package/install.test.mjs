// Each way of installing gives a program that does its job once the sources are gone.
// All three start from the latest commit, not from the working tree.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { APIPROXY, INSTANT_KEYS, ROOT, scenario, until } from '../e2e/harness.mjs';

const INSTALLED = [
	'share/man/man1/dsh-console.1*',
	'share/man/man5/dsh-console.5*',
	'share/bash-completion/completions/dsh-console',
	'share/zsh/*/_dsh-console',
	'share/fish/vendor_completions.d/dsh-console.fish',
];

const options = {
	protocols: APIPROXY,
	timeout: 1_800_000,
	skip: !fs.existsSync(`${ROOT}/.git`) && 'releases are made from a git checkout',
};
const hasDpkg = spawnSync('dpkg-shlibdeps', ['--version']).status === 0;

async function run(program, ...args) {
	return (await promisify(execFile)(program, args, { maxBuffer: 1 << 26 })).stdout.trim();
}

const buildRelease = (what, dir) => run(`${ROOT}/tests/package/build`, what, dir);

async function installAndRemove(source, prefix) {
	await run(`${source}/bootstrap`, 'install', '--prefix', prefix);
	fs.rmSync(source, { recursive: true });
}

async function checkInstall({ host, addUser }, prefix) {
	for (const file of INSTALLED) assert.equal(fs.globSync(file, { cwd: prefix }).length, 1, file);
	const user = addUser({ binary: `${prefix}/bin/dsh-console` });
	const request = await host.raise('bash');
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
	await dashboard.waitFor('echo built', request.file.split('/').at(-1));

	const chime = (await until('a chime', () => user.sounds()[0])).find((arg) =>
		arg.endsWith('.wav'),
	);
	assert.equal(fs.readFileSync(chime, 'latin1').slice(0, 4), 'RIFF');
	assert.ok(!chime.startsWith(ROOT), chime);
	user.configure({ language: 'zh' });
	await dashboard.waitFor(/\p{Script=Han}/u);

	await dashboard.press('y');
	assert.equal(await host.outcome(request), 'allowed-once');
	await host.turnEnd(request.sessionId);
	assert.equal(fs.readFileSync(request.file, 'utf8'), 'built\n');
	await until(
		'the ledger to agree',
		async () => (await user.json(['log']))[0]?.outcome === 'approved',
	);
}

scenario('an install from the tarball', options, async (rig) => {
	const { dir } = rig.user;
	const tarball = await buildRelease('tarball', dir);
	await run('tar', '-xzf', tarball, '-C', dir);
	await installAndRemove(tarball.replace(/\.tar\.gz$/, ''), `${dir}/a prefix`);
	await checkInstall(rig, `${dir}/a prefix`);
});

scenario('an install from a git URL', options, async (rig) => {
	const { dir } = rig.user;
	await run('git', 'clone', '--quiet', '--depth=1', `file://${ROOT}`, `${dir}/clone`);
	await installAndRemove(`${dir}/clone`, `${dir}/prefix`);
	await checkInstall(rig, `${dir}/prefix`);
});

scenario(
	'the unpacked .deb',
	{ ...options, skip: options.skip || (!hasDpkg && 'no dpkg') },
	async (rig) => {
		const { dir } = rig.user;
		const deb = await buildRelease('deb', dir);
		assert.match(await run('dpkg-deb', '--field', deb, 'Depends'), /libuv1.*\(>= /);
		await run('dpkg-deb', '--extract', deb, `${dir}/root`);
		await checkInstall(rig, `${dir}/root/usr`);
	},
);
