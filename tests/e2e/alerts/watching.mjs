// What the tests of alerts share.
import fs from 'node:fs';
import { parseLines, until } from '../harness.mjs';

/** Settings under which each wait gets its first alert and no reminder. */
export const NO_REMINDERS = { 'alerts.cadence_s': [0], 'alerts.repeat_s': 3600 };

/** The whole lines of JSON in `text`. */
export const wholeLines = (text) => parseLines(text.slice(0, text.lastIndexOf('\n') + 1));

export const readLines = (file) =>
	fs.existsSync(file) ? wholeLines(fs.readFileSync(file, 'utf8')) : [];

/** Starts `watch --json`. `events(name)` lists what it printed, and `saw(name, count)` waits. */
export async function watch(user, settings = {}, options = {}) {
	user.configure(settings);
	const command = user.start(['watch', '--json'], options);
	command.events = (name) => wholeLines(command.stdout).filter(({ event }) => event === name);
	command.saw = (name, count = 1) =>
		until(
			() => `${count} of ${name} in:\n${command.stdout}${command.stderr}`,
			() => command.events(name)[count - 1],
		);
	await command.saw('link_up');
	return command;
}
