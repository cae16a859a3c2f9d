import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { watch } from './alerts/watching.mjs';
import { APIPROXY, INSTANT_KEYS, ROOT, scenario } from './harness.mjs';

const ONE = { protocols: APIPROXY };
const CATALOGUE = `${ROOT}/ui/po/zh_CN.po`;
const RISKY = 'git -C /nonexistent push --force origin main';

test('every text has its Chinese, with the same % directives', () => {
	const input = execFileSync(`${ROOT}/ui/po/update`, ['--template']);
	const compared = spawnSync('msgcmp', ['--no-fuzzy-matching', CATALOGUE, '-'], { input });
	assert.equal(compared.status, 0, `see ui/po/README.md:\n${compared.stderr}`);
	// The merge marks each format as one, whatever the catalogue itself says.
	const merged = execFileSync('msgmerge', ['--quiet', CATALOGUE, '-'], { input });
	const checked = spawnSync(
		'msgfmt',
		['--check-format', '--statistics', '-o', '/dev/null', '-'],
		{
			input: merged,
			env: { ...process.env, LC_ALL: 'C' },
		},
	);
	assert.match(`${checked.stderr}`, /^\d+ translated messages\.\n$/);
});

for (const [how, env, settings, size] of [
	['LANG', { LANG: 'zh_CN.UTF-8' }, {}, { cols: 120, rows: 40 }],
	['LANGUAGE', { LANGUAGE: 'zh_CN:en' }, {}, { cols: 41, rows: 14 }],
	['the setting', {}, { language: 'zh' }, { cols: 40, rows: 14 }],
]) {
	scenario(`${how} chooses Chinese, with no locale installed`, ONE, async ({ host, user }) => {
		const request = await host.raiseBash(RISKY);
		// An empty LOCPATH hides the locales that this machine may have, but for C.UTF-8.
		const dashboard = await user.dashboard({
			settings: { ...INSTANT_KEYS, ...settings },
			env: { LOCPATH: user.dirs.tmp, ...env },
			...size,
		});
		await dashboard.waitFor('1 个待处理', '拒绝', /覆盖/);
		await dashboard.press('n');
		assert.equal(await host.outcome(request), 'rejected');
	});
}

scenario('the language changes at once', ONE, async ({ user }) => {
	const dashboard = await user.dashboard();
	await dashboard.waitFor('Nothing is waiting');
	user.configure({ language: 'zh' });
	await dashboard.waitFor('没有待处理的请求');
	user.configure({ language: 'en' });
	await dashboard.waitFor('Nothing is waiting');
});

scenario('JSON does not change with the language', ONE, async ({ host, user }) => {
	const request = await host.raiseBash(RISKY);
	const english = await user.listed(request);
	const dashboard = await user.dashboard({ settings: { ...INSTANT_KEYS, language: 'zh' } });
	const watcher = await watch(user);
	assert.deepEqual(await user.listed(request), english);
	await dashboard.waitFor('1 个待处理', 'origin main');
	await dashboard.press('n');
	await watcher.saw('settled');
	const printed = watcher.stdout + (await user.ok(['log', '--json']));
	assert.match(printed, /"rejected"/);
	assert.doesNotMatch(printed, /\p{Script=Han}/u);
});
