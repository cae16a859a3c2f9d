// macOS's `log` is played by a script here. None of this has run against the real one.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { NO_REMINDERS, watch } from './alerts/watching.mjs';
import { APIPROXY, INSTANT_KEYS, scenario, until } from './harness.mjs';

const ONE = { protocols: APIPROXY };
const BOTH = { 'macos.privacy': true, 'macos.admin': true, 'sound.chimes': 1, ...NO_REMINDERS };

function standInLog(user) {
	const files = { privacy: `${user.dir}/privacy.log`, admin: `${user.dir}/admin.log` };
	for (const file of Object.values(files)) fs.writeFileSync(file, '');
	user.standIn(
		'log',
		`echo "Filtering the log data using $3"
		case $3 in *TCC*) file='${files.privacy}' ;; *) file='${files.admin}' ;; esac
		tail -n +1 -f "$file" &
		while kill -0 $PPID; do sleep 1; done 2>/dev/null
		kill $!`,
	);
	const write = (file, text) => {
		const time = new Date().toISOString().replace('T', ' ').slice(0, -1);
		fs.appendFileSync(file, `${time} Df agent[1:2] [com.apple:log] ${text}\n`);
	};
	return {
		prompt: (id, service, app = 'com.deepseek.dsh') =>
			write(
				files.privacy,
				`AUTHREQ_PROMPTING: msgID=${id}, service=kTCCService${service}, subject=Sub:{${app}}`,
			),
		result: (id) => write(files.privacy, `AUTHREQ_RESULT: msgID=${id}, authValue=0,`),
		admin: (text) => write(files.admin, text),
	};
}

scenario('a privacy prompt waits in the queue until its result', ONE, async ({ user }) => {
	const log = standInLog(user);
	const dashboard = await user.dashboard({ settings: { ...BOTH, ...INSTANT_KEYS } });
	log.prompt('1.1', 'Microphone', 'org.example.other');
	log.prompt('2.1', 'Camera');
	const screen = await dashboard.waitFor('the camera', /answer this on the Mac/i, '1 waiting');
	assert.doesNotMatch(screen, /microphone/);
	await until('a chime', () => user.sounds().length === 1);
	log.result('2.1');
	await dashboard.waitForGone('1 waiting');
	assert.deepEqual(
		user.calls('log').map((args) => args.toSpliced(2, 1)),
		Array(2).fill(['stream', '--predicate', '--style', 'compact']),
	);
});

scenario('one dialog that both logs tell of is one request', ONE, async ({ user }) => {
	const log = standInLog(user);
	log.admin('Using modern UI');
	log.admin('SC confirmation dialog detected');
	log.prompt('3.1', 'SystemPolicyAllFiles');
	const watcher = await watch(user, BOTH);
	await watcher.saw('request');
	await until('a chime', () => user.sounds().length > 0);
	log.admin('<dialogID: com.apple.SecurityAgent.ExecuteWithPrivileges, bundleID: <private>');
	log.result('3.1');
	await watcher.saw('settled');
	assert.equal(watcher.events('request').length, 1);
	assert.equal(user.sounds().length, 1);
});

scenario('a prompt ends at its cap; the app and the switches are settings', ONE, async (rig) => {
	const log = standInLog(rig.user);
	const settings = { 'macos.admin': false, 'macos.privacy_cap_s': 1, 'macos.apps': ['my.term'] };
	const watcher = await watch(rig.user, { ...BOTH, ...settings });
	log.prompt('4.1', 'Camera');
	log.prompt('5.1', 'Photos', 'MY.TERM');
	assert.match((await watcher.saw('request')).summary, /photos/);
	await watcher.saw('settled');
	assert.equal(rig.user.calls('log').length, 1);
});

scenario('a log that fails is reported once, and started again', ONE, async ({ user }) => {
	user.standIn('log', 'echo must be admin >&2; exit 77');
	const watcher = await watch(user, BOTH);
	await until('both watchers to restart', () => user.calls('log').length >= 4);
	assert.match((await watcher.saw('notice')).text, /must be admin.*macos\.privacy/);
	assert.equal(watcher.events('notice').length, 1);
});
