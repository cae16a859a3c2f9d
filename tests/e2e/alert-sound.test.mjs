import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { NO_REMINDERS, readLines, watch } from './alerts/watching.mjs';
import { APIPROXY, BINARY, INSTANT_KEYS, offline, ROOT, scenario, until } from './harness.mjs';

const ONE = { protocols: APIPROXY };
const CHIMES = ['approval', 'high-risk', 'question', 'finished'];
const SINGLE = { ...NO_REMINDERS, 'sound.chimes': 1 };

const source = (name) => `${ROOT}/sounds/${name}.wav`;
const played = (user) => user.sounds().map((args) => path.basename(args.at(-1)));
const heard = (user, count) => until(`${count} chimes`, () => user.sounds().length >= count);

/** A figure from sox's `stats`, in dB, after the given effects. */
function level(name, figure, ...effects) {
	const args = [source(name), '-n', ...effects, 'stats'];
	const { stderr } = spawnSync('sox', args, { encoding: 'utf8' });
	return Number(stderr.match(new RegExp(`${figure} +(\\S+)`))[1].replace('inf', 'Infinity'));
}

for (const name of CHIMES) {
	test(`the ${name} chime is short, clear and free of clicks`, () => {
		const info = (flag) => `${execFileSync('sox', ['--info', flag, source(name)])}`.trim();
		assert.deepEqual(['-e', '-b', '-c'].map(info), ['Signed Integer PCM', '16', '1']);
		assert.ok(info('-D') > 0.4 && info('-D') < 1);
		const [peak, body] = [level(name, 'Pk lev dB'), level(name, 'RMS lev dB')];
		assert.ok(peak > -9 && peak < -6, `two that overlap must not clip: ${peak} dB`);
		assert.ok(body > -24 && body < -14, `as loud as the others: ${body} dB`);
		assert.ok(Math.abs(level(name, 'DC offset')) < 0.001);
		assert.ok(level(name, 'Pk lev dB', 'trim', '0', '0.0003') < -35, 'it fades in');
		assert.ok(level(name, 'Pk lev dB', 'trim', '-0.005') < -60, 'it fades out');
		assert.ok(level(name, 'RMS lev dB', 'sinc', '6k') < body - 30, 'it is not shrill');
		assert.ok(level(name, 'RMS lev dB', 'sinc', '400') > body - 2, 'a laptop can play it');
	});
}

scenario('the cadence reaches the player, and ends with the request', async ({ host, user }) => {
	const trace = `${user.dir}/trace`;
	const cadence = { 'alerts.cadence_s': [0, 2], 'alerts.repeat_s': 3600, trace_file: trace };
	const watcher = await watch(user, { ...cadence, 'sound.chimes': 3, 'sound.volume': 40 });
	const request = await host.raise('bash');
	await heard(user, 6);
	await host.client.decide(request, 'rejected');
	await watcher.saw('settled');
	await watcher.stop();
	const file = `${user.stateDir}/sounds/approval.wav`;
	assert.deepEqual(user.sounds(), Array(6).fill(['-v', '0.40', file]));
	assert.deepEqual(fs.readFileSync(file), fs.readFileSync(source('approval')));
	assert.equal(readLines(trace).filter(({ event }) => event === 'chime').length, 2);
});

scenario('each kind of wait has its own chime', ONE, async ({ host, user }) => {
	const watcher = await watch(user, SINGLE);
	const question = await host.raise('question');
	await heard(user, 1);
	await host.client.dismiss(question);
	await watcher.saw('settled');
	await host.raiseBash('git -C /nonexistent push --force origin main');
	await heard(user, 2);
	assert.deepEqual(played(user), ['question.wav', 'high-risk.wav']);
});

scenario('what a mode settles is silent, as is a finished turn', ONE, async ({ host, user }) => {
	await user.ok(['mode', '--default', 'bypass']);
	const watcher = await watch(user, SINGLE);
	await host.turnEnd((await host.raise('bash')).sessionId);
	await watcher.saw('turn_finished');
	await host.raise('question');
	await heard(user, 1);
	assert.deepEqual(played(user), ['question.wav']);
});

scenario('two consoles make one sound, and one takes over', ONE, async ({ host, user }) => {
	const consoles = [await watch(user, SINGLE), await watch(user)];
	user.standIn('afplay', `echo $PPID >> '${user.dir}/players'`);
	const players = () => readLines(`${user.dir}/players`);
	const first = await host.raise('bash');
	for (const one of consoles) await one.saw('request');
	const pid = await until('a chime', () => players()[0]);
	await host.client.decide(first, 'rejected');
	for (const one of consoles) await one.saw('settled');

	process.kill(pid, 'SIGTSTP');
	const state = () => `${execFileSync('ps', ['-o', 'stat=', '-p', `${pid}`])}`.trim();
	await until('the console to stop', () => state().startsWith('T'));
	await host.raise('question');
	await until('a chime from the other console', () => players().some((one) => one !== pid));
	assert.deepEqual(played(user), ['approval.wav', 'question.wav']);
});

scenario('a console over SSH leaves the sound to a local one', ONE, async ({ host, user }) => {
	user.standIn('afplay', `echo $PPID >> '${user.dir}/players'`);
	const remote = await watch(user, SINGLE, { env: { SSH_CONNECTION: 'a 1 b 22' } });
	await host.raise('bash');
	await remote.saw('request');
	const local = await watch(user);
	await until('a chime', () => readLines(`${user.dir}/players`).length > 0);
	assert.deepEqual(new Set(readLines(`${user.dir}/players`)), new Set([local.child.pid]));
});

scenario('players that fail are reported once', ONE, async ({ host, user }) => {
	for (const name of ['afplay', 'pw-play', 'paplay', 'aplay']) {
		user.standIn(name, 'echo no audio device >&2; exit 1');
	}
	const watcher = await watch(user, { 'alerts.cadence_s': [0], 'alerts.repeat_s': 1 });
	await host.raise('bash');
	await until('several failures', () => user.calls('aplay').length >= 4);
	assert.match((await watcher.saw('notice')).text, /no audio device.*sound\.enabled/);
	assert.equal(watcher.events('notice').length, 1);
});

scenario('a mistyped sound is reported, and ours plays', ONE, async ({ host, user }) => {
	const watcher = await watch(user, { ...SINGLE, 'sound.approval': 'Glasss' });
	await host.raise('bash');
	assert.match((await watcher.saw('notice')).text, /no sound "Glasss"/);
	await heard(user, 1);
	assert.deepEqual(played(user), ['approval.wav']);
});

offline('a sound is ours, the system’s or a file, wherever the program lies', async (rig) => {
	const binary = `${rig.user.dir}/moved`;
	fs.copyFileSync(BINARY, binary);
	const user = rig.addUser({ binary });
	const system = `${user.dirs.data}/sounds/freedesktop/stereo/bell.oga`;
	fs.mkdirSync(path.dirname(system), { recursive: true });
	for (const file of [system, `${user.dirs.home}/-my chime.wav`]) fs.writeFileSync(file, '');
	user.configure({ 'sound.high_risk': 'bell', 'sound.question': '~/-my chime.wav' });
	user.standIn('afplay', 'exit 1');
	user.standIn('pw-play', 'exit 1');
	assert.match((await user.run(['doctor', '--alert'])).stdout, /paplay played/);
	const own = (name) => `${user.stateDir}/sounds/${name}.wav`;
	const files = [own('approval'), system, `${user.dirs.home}/-my chime.wav`, own('finished')];
	assert.deepEqual(
		user.calls('paplay'),
		files.map((file) => ['--volume=65536', file]),
	);
	assert.equal(user.calls('afplay').length, 1);
	assert.deepEqual(fs.readFileSync(own('finished')), fs.readFileSync(source('finished')));
});

offline('Settings plays the chosen sound, or says why it does not', async ({ user }) => {
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
	await dashboard.waitFor('Settings');
	await dashboard.press('4');
	await dashboard.waitFor('trace_file');
	await dashboard.press('/');
	await dashboard.waitFor('keep the filter');
	await dashboard.type('sound.question\r');
	await dashboard.waitFor('▌sound.question', 'p play');
	await dashboard.press('p');
	await heard(user, 1);
	assert.deepEqual(played(user), ['question.wav']);
	user.configure({ 'sound.enabled': false, 'sound.question': 'finished' });
	await dashboard.waitFor('* finished');
	await dashboard.press('p');
	await dashboard.waitFor('Sound is off');
});

offline('doctor --alert names a missing player and a missing UTF-8', async ({ user }) => {
	const env = { PATH: user.dirs.tmp, LANG: 'C' };
	const { stdout } = await user.run(['doctor', '--alert'], { env });
	assert.match(stdout, /No sound player/);
	assert.match(stdout, /no UTF-8/);
});
