import assert from 'node:assert/strict';
import fs from 'node:fs';
import { INSTANT_KEYS, offline, until } from './harness.mjs';

const valueOf = async (user, key) => (await user.ok(['config', 'get', key])).trim();

/** Opens the form on one setting. */
async function openSetting(user, key) {
	const dashboard = await user.dashboard({ settings: INSTANT_KEYS });
	await dashboard.waitFor('Settings');
	await dashboard.press('4', '/');
	await dashboard.type(`${key}\r`);
	await dashboard.waitFor(`▌${key}`);
	return dashboard;
}

offline('a value is checked, saved, played and reset', async ({ user }) => {
	const dashboard = await openSetting(user, 'sound.chimes');
	await dashboard.waitFor(/Default +2/);
	await dashboard.press('Enter', 'C-u', '9', 'Enter');
	await dashboard.waitFor(/sound\.chimes.*1 to 4/);
	await dashboard.press('C-u', '1', 'Enter');
	await dashboard.waitFor('Save this setting?');
	await dashboard.press('y');
	await dashboard.waitFor(/sound\.chimes +\* 1/);
	assert.equal(await valueOf(user, 'sound.chimes'), '1');

	await dashboard.press('p');
	await until('the sound', () => user.sounds().length > 0);
	await dashboard.press('d');
	await dashboard.waitFor('Save this setting?');
	await dashboard.press('y');
	await dashboard.waitFor(/sound\.chimes +2/);
	assert.doesNotMatch(fs.readFileSync(user.configFile, 'utf8'), /chimes/);
});

offline('a switch reaches every console, and a broken file changes nothing', async ({ user }) => {
	const dashboard = await openSetting(user, 'terminal.bell');
	const other = await openSetting(user, 'terminal.bell');
	await dashboard.press('Space');
	await other.waitFor(/terminal\.bell +\* off/);
	fs.writeFileSync(user.configFile, '{\n"terminal": {"bell": maybe}\n}');
	await other.waitFor('line 2', 'The last good settings stay in force', /bell +\* off/);
});

offline('a rebound key shows in the footer, and a clash is refused', async ({ user }) => {
	const dashboard = await openSetting(user, 'keys.reset');
	await dashboard.press('Enter', 'C-u', 'q', 'Enter');
	await dashboard.waitFor('keys.quit');
	await dashboard.press('C-u', 'u', 'Enter');
	await dashboard.waitFor('Save this setting?');
	await dashboard.press('y');
	await dashboard.waitFor('u reset');
});

offline('commands typed into the wrong pane change no setting', async ({ user }) => {
	const dashboard = await user.dashboard();
	await dashboard.waitFor('Settings');
	await dashboard.press('4');
	await dashboard.waitFor('▌language');
	// An Enter by itself opens an editor, and the line after it lands there.
	await dashboard.press('Down', 'Enter');
	await dashboard.waitFor('go on');
	await dashboard.type('/usr/bin/make\r\ryarn build\r\rcd ..\r y\r');
	await dashboard.waitFor(/cancelled|typing/i);
	dashboard.signal('SIGTERM');
	await dashboard.exited();
	assert.equal(fs.existsSync(user.configFile), false);
});
