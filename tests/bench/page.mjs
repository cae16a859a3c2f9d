// DSH's own web page in headless Chromium, at its best: the browser is already running, its cache
// is warm, the right session is selected, and the clock stops when the DOM changes, before paint.
/* global document, MutationObserver, window */
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { until } from '../host/wait.mjs';
import { withDescendants } from './figures.mjs';

const OFFLINE_FLAGS = [
	'--disable-gpu',
	'--disable-quic',
	'--no-first-run',
	'--disable-background-networking',
	'--disable-component-update',
	'--disable-sync',
];

function findChromium() {
	const found = process.env.PATH.split(':')
		.flatMap((dir) => ['chromium', 'chromium-browser'].map((name) => path.join(dir, name)))
		.find((file) => fs.existsSync(file));
	if (!found) throw new Error('No chromium on PATH. Run ./bootstrap bench, or pass --no-page.');
	return found;
}

// Runs in the page, before its own scripts.
function instrument(sessionId) {
	localStorage.setItem('dsh.sessions.current', JSON.stringify({ sessionId }));
	window.cards = [];
	new MutationObserver(() => {
		const text = document.querySelector('[data-approval-key]')?.textContent;
		const at = performance.timeOrigin + performance.now();
		if (text && text !== window.cards.at(-1)?.text) window.cards.push({ text, at });
	}).observe(document, { childList: true, subtree: true, characterData: true });
}

export class WebPage {
	#browser;
	#browserPid;
	#page;
	#url;

	static async open(url, sessionId) {
		const web = new WebPage();
		web.#url = url;
		web.#browser = await chromium.launch({
			executablePath: findChromium(),
			args: OFFLINE_FLAGS,
		});
		web.#page = await web.#browser.newPage({ locale: 'en-US' });
		await web.#page.addInitScript(
			`if (location.protocol === 'http:') (${instrument})(${JSON.stringify(sessionId)})`,
		);
		const notice = web.#page.getByRole('dialog').getByRole('button', { name: 'Continue' });
		await web.#page.addLocatorHandler(notice, () => notice.click());
		await web.#page.goto(url);
		await web.#page.getByRole('tab', { name: 'Chat' }).click();
		const inspector = await web.#browser.newBrowserCDPSession();
		const { processInfo } = await inspector.send('SystemInfo.getProcessInfo');
		web.#browserPid = processInfo.find(({ type }) => type === 'browser').id;
		return web;
	}

	/** Chromium's own list leaves out the zygotes, which hold their share of its pages. */
	get pids() {
		return withDescendants(this.#browserPid);
	}

	/** Loads the page again, and returns when that began. */
	async launch() {
		await this.#page.goto('about:blank');
		await this.#page.goto(this.#url, { waitUntil: 'commit' });
		return this.#page.evaluate(() => performance.timeOrigin);
	}

	/** Resolves to the time at which an approval card first held `text`. */
	async shows(text) {
		const find = () =>
			this.#page.evaluate(
				(wanted) => window.cards.find((card) => card.text.includes(wanted))?.at,
				text,
			);
		return until(`${text} in the page`, find);
	}

	/** Clicks Reject from inside the page, and returns when. */
	reject() {
		return this.#page
			.getByRole('button', { name: 'Reject', exact: true })
			.evaluate((button) => {
				const at = performance.timeOrigin + performance.now();
				button.click();
				return at;
			});
	}

	close() {
		return this.#browser.close();
	}
}
