// Waiting for conditions. The limit only ends a test that has already failed, so it is generous.
import { setTimeout as sleep } from 'node:timers/promises';

export const WAIT_LIMIT_MS = Number(process.env.DSH_TEST_WAIT_MS ?? 45_000);

/**
 * Calls `probe` until it gives a truthy value, and returns that value.
 * @template T
 * @param {string | (() => string)} what names the condition when it never comes true
 * @param {() => T | Promise<T>} probe
 * @returns {Promise<T>}
 */
export async function until(what, probe, limitMs = WAIT_LIMIT_MS) {
	const deadline = performance.now() + limitMs;
	for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 1.5, 100)) {
		const value = await probe();
		if (value) return value;
		if (performance.now() > deadline) {
			throw new Error(`timed out waiting for ${typeof what === 'function' ? what() : what}`);
		}
		await sleep(pauseMs);
	}
}

/** Whether `text` holds `pattern`, a string or a regular expression. */
export const matches = (text, pattern) =>
	typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) >= 0;
