// Keys on a crowded screen.
import { atMost, median, ms, number, repeat } from '../figures.mjs';
import { newCommand } from '../stage.mjs';
import { largeWrite } from './footprint.mjs';

// In the terminal's application mode, as the terminfo entry has them.
const DOWN = '\x1bOB';
const PAGE_DOWN = '\x1b[6~';

async function repaints(stage, dashboard, key) {
	await dashboard.quiet(300);
	const samples = await repeat(stage.scaled(60), () => dashboard.repaint(key));
	return {
		time: median(samples.map((one) => one.ms)),
		bytes: median(samples.map((one) => one.bytes)),
	};
}

export async function* queue(stage) {
	const host = await stage.synthetic();
	const count = stage.scaled(1000);
	const [first] = Array.from({ length: count }, () => host.raise(newCommand()));
	const dashboard = await stage.prepare(stage.user(host.url));
	dashboard.launch();
	await dashboard.shows(first.command);
	await dashboard.shows(new RegExp(`${number(count).replace(',', ',?')} waiting`));
	const { time, bytes } = await repaints(stage, dashboard, DOWN);
	yield {
		what: `Key to paint with ${number(count)} requests waiting (synthetic host)`,
		ours: ms(time),
		...atMost(time, 5),
	};

	const screenful = dashboard.screen.replace(/\s/g, '').length;
	yield {
		what: 'Bytes written to move the selection',
		ours: number(bytes),
		target: `under the ${number(screenful)} characters on screen`,
		isMet: bytes < screenful,
	};
}

export async function* diff(stage) {
	await stage.host.raise(largeWrite(stage.host, 1));
	const dashboard = await stage.dashboard();
	await dashboard.shows('setting_0');
	await dashboard.quiet(300);
	const opening = (await dashboard.repaint('\r')).ms;
	yield { what: 'Key to paint, opening a 1 MB diff', ours: ms(opening), ...atMost(opening, 5) };
	const { time } = await repaints(stage, dashboard, PAGE_DOWN);
	yield { what: 'Key to paint, paging through it', ours: ms(time), ...atMost(time, 5) };
}
