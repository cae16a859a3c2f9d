// ssh:// targets, through the real ssh and an sshd on loopback with throw-away keys.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { atExit, endProcess } from '../host/system.mjs';
import { freePort, offline, scenario, until } from './harness.mjs';

const SSHD = '/usr/sbin/sshd';
const SSH = '/usr/bin/ssh';
const needsSshd = { skip: !fs.existsSync(SSHD) && 'sshd is not installed' };

function makeKey(file) {
	execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file]);
	return fs.readFileSync(`${file}.pub`, 'utf8');
}

/** Starts an sshd, which the user's ssh knows as `box`, `stranger` and, by a jump, `inner`. */
async function addSshd({ user, defer }) {
	const dir = fs.mkdtempSync(`${user.dir}/ssh`);
	const port = await freePort();
	fs.writeFileSync(`${dir}/known`, `[127.0.0.1]:${port} ${makeKey(`${dir}/host`)}`);
	makeKey(`${dir}/user`);
	const lines = (...all) => `${all.join('\n')}\n`;
	fs.writeFileSync(
		`${dir}/sshd`,
		lines(
			`ListenAddress 127.0.0.1:${port}`,
			`HostKey ${dir}/host`,
			`AuthorizedKeysFile ${dir}/user.pub`,
			'PidFile none',
			'StrictModes no',
			'PasswordAuthentication no',
			'KbdInteractiveAuthentication no',
		),
	);
	fs.writeFileSync(
		`${dir}/config`,
		lines(
			'Host stranger',
			'UserKnownHostsFile /dev/null',
			'Host inner',
			'ProxyJump box',
			'Host *',
			'HostName 127.0.0.1',
			`Port ${port}`,
			`User ${os.userInfo().username}`,
			`IdentityFile ${dir}/user`,
			'IdentitiesOnly yes',
			`UserKnownHostsFile ${dir}/known`,
		),
	);
	// As root, sshd wants the folder that its service would have made.
	if (process.getuid() === 0 && os.platform() === 'linux') {
		fs.mkdirSync('/run/sshd', { recursive: true });
	}
	const sshd = spawn(SSHD, ['-D', '-e', '-f', `${dir}/sshd`]);
	const release = atExit(() => sshd.kill());
	defer(() => endProcess(sshd).then(release));
	let log = '';
	sshd.stderr.on('data', (text) => (log += text));
	await until(
		() => `sshd to listen: ${log}`,
		() => log.includes('Server listening'),
	);
	// ssh finds its config by the account, whatever HOME says.
	user.standIn('ssh', `echo $$ >> '${dir}/pids'; exec ${SSH} -F '${dir}/config' "$@"`);
	return { pids: () => fs.readFileSync(`${dir}/pids`, 'utf8').trim().split('\n').map(Number) };
}

function viaSsh(machine, target) {
	const { port, search } = new URL(target);
	return `ssh://${machine}/${port}${search}`;
}

function hasEnded(pid) {
	try {
		return execFileSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).includes('Z');
	} catch {
		return true;
	}
}

const tunnelFolders = (user) =>
	fs.readdirSync(user.dirs.runtime).filter((name) => name.startsWith('dsh-console-'));

scenario('a request is settled through a jump host', needsSshd, async (rig) => {
	const { host, user } = rig;
	const sshd = await addSshd(rig);
	const env = { DSH_CONSOLE_HOST: viaSsh('inner', rig.target) };
	const request = await host.raise('bash');
	await user.ok(['approve', (await user.listed(request, { env })).id, '--force'], { env });
	assert.equal(await host.outcome(request), 'allowed-once');
	await until('ssh to end', () => sshd.pids().every(hasEnded));
	assert.deepEqual(tunnelFolders(user), []);
	assert.doesNotMatch(user.calls('ssh').join(), /token/);
});

scenario('the tunnel is private, comes back, and ends with the console', needsSshd, async (rig) => {
	const { host, user } = rig;
	const sshd = await addSshd(rig);
	await host.raise('bash');
	const watch = user.start(['--host', viaSsh('box', rig.target), 'watch']);
	await watch.waitFor('echo built');
	const [folder] = tunnelFolders(user);
	assert.equal(fs.statSync(`${user.dirs.runtime}/${folder}`).mode & 0o777, 0o700);

	process.kill(sshd.pids()[0], 'SIGKILL');
	await host.raiseBash('echo later');
	await watch.waitFor('echo later');
	await watch.stop('SIGKILL');
	await until('ssh to end', () => sshd.pids().every(hasEnded));
});

offline("ssh's own error is shown in place of a prompt", needsSshd, async (rig) => {
	await addSshd(rig);
	const unknown = await rig.user.run(['--host', viaSsh('stranger', rig.target), 'list']);
	assert.equal(unknown.status, 3);
	assert.match(unknown.stderr, /Host key verification failed.*`ssh stranger`/s);
	const idle = await rig.user.run(['--host', viaSsh('box', rig.target), 'list']);
	assert.equal(idle.status, 3);
	assert.match(idle.stderr, /Check that `dsh web` runs on port \d+ of that machine/);
});

offline('a target cannot pass options to ssh', async ({ user }) => {
	user.standIn('ssh');
	for (const target of ['ssh://-V', 'ssh://-V@box', 'ssh://box -V']) {
		assert.equal((await user.run([`--host=${target}`, 'list'])).status, 2);
	}
	assert.deepEqual(user.calls('ssh'), []);
});
