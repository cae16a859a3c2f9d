// Private folders, loopback ports and child processes, so that many rigs can run at once.
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const LOOPBACK = '127.0.0.1';

// Not the system's temporary folder: DSH's sandbox may write there, so nothing in it is "outside".
export const CACHE = path.join(
	process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'),
	'dsh-rig',
);

const exitTasks = new Set();
process.on('exit', () => [...exitTasks].reverse().forEach((task) => task()));
for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) {
	process.on(signal, () => process.exit(128 + os.constants.signals[signal]));
}

/**
 * Runs the synchronous `task` when this process ends, however it ends.
 * @returns {() => void} runs the task now instead
 */
export function atExit(task) {
	exitTasks.add(task);
	return () => exitTasks.delete(task) && task();
}

/** A new empty folder that is gone after `remove()`, or once this process ends. */
export function makeScratch() {
	fs.mkdirSync(CACHE, { recursive: true });
	const dir = fs.realpathSync(fs.mkdtempSync(path.join(CACHE, 'run-')));
	const remove = atExit(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
	return { dir, remove };
}

/** Creates each folder named in the values of `dirs`, and returns `dirs`. */
export function makeDirs(dirs) {
	for (const dir of Object.values(dirs)) fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
	return dirs;
}

/** Starts `server` on loopback and returns its port. */
export async function listen(server, port = 0) {
	await once(server.listen(port, LOOPBACK), 'listening');
	return server.address().port;
}

/** A free port below the range that the system hands out, so it stays free over a restart. */
export async function freePort() {
	for (;;) {
		const server = net.createServer();
		try {
			const port = await listen(server, randomInt(20_000, 32_000));
			await once(server.close(), 'close');
			return port;
		} catch (error) {
			if (error.code !== 'EADDRINUSE') throw error;
		}
	}
}

/** A port that refuses connections and that nobody can take: the near end of a connection. */
export async function closedPort() {
	const server = net.createServer((socket) => socket.unref().on('error', () => {})).unref();
	const socket = net.connect(await listen(server), LOOPBACK);
	await once(socket, 'connect');
	socket.unref();
	const release = () => {
		socket.destroy();
		server.close();
	};
	return { port: socket.localPort, release };
}

/** The whole body of an HTTP request or response. */
export async function readBody(stream) {
	return Buffer.concat(await stream.toArray()).toString();
}

export const isRunning = (child) => child.exitCode === null && child.signalCode === null;

/** Signals `child` and waits until it is gone, killing it if it lingers. */
export async function endProcess(child, signal = 'SIGTERM') {
	if (!isRunning(child)) return;
	const lingering = setTimeout(() => child.kill('SIGKILL'), 8000);
	child.kill(signal);
	await once(child, 'exit');
	clearTimeout(lingering);
}
