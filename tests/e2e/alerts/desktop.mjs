// A real notification server: dunst, on a display and a session bus of its own.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { atExit, endProcess } from '../../host/system.mjs';
import { until } from '../../host/wait.mjs';

// With no service folders, the bus starts nothing by itself.
const busConfig = (socket) => `<busconfig>
	<type>session</type>
	<listen>unix:path=${socket}</listen>
	<policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
	</policy>
</busconfig>`;

// dunst lists a notification's buttons to its menu program, and presses the one printed back.
const MENU = `#!/bin/sh
cat > "$0.new" && mv "$0.new" "$0.offered"
grep -F "$(cat "$0.choice")" "$0.offered"
`;

export class Desktop {
	#defer;
	#user;

	/** Starts the bus alone, and points the user's consoles at it. */
	static async startBus({ user, defer }) {
		const desktop = new Desktop();
		desktop.#defer = defer;
		desktop.#user = user;
		const config = `${user.dir}/bus.conf`;
		fs.writeFileSync(config, busConfig(`${user.dir}/bus`));
		const args = ['--nofork', '--print-address', `--config-file=${config}`];
		user.env.DBUS_SESSION_BUS_ADDRESS = await firstLine(desktop.#spawn('dbus-daemon', args));
		return desktop;
	}

	static async start(rig) {
		const desktop = await Desktop.startBus(rig);
		await desktop.startServer();
		return desktop;
	}

	async startServer() {
		const { dir } = this.#user;
		const screen = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '800x600x24'];
		const DISPLAY = `:${await firstLine(this.#spawn('Xvfb', screen))}`;
		fs.writeFileSync(`${dir}/menu`, MENU, { mode: 0o755 });
		fs.writeFileSync(`${dir}/dunstrc`, `[global]\nmarkup = full\ndmenu = ${dir}/menu\n`);
		this.server = this.#spawn('dunst', ['-config', `${dir}/dunstrc`], { DISPLAY });
		const isRunning = () => this.#control('count').catch(() => false);
		await until('dunst to start', isRunning);
	}

	async shown() {
		return Number(await this.#control('count', 'displayed'));
	}

	waitForShown(count) {
		return until(`${count} notifications`, async () => (await this.shown()) === count);
	}

	/** The notifications that have been closed, newest first: `{summary, body, appname}`. */
	async history() {
		const [items] = JSON.parse(await this.#control('history')).data;
		const plain = (item) => Object.entries(item).map(([key, { data }]) => [key, data]);
		return items.map((item) => Object.fromEntries(plain(item)));
	}

	/** Presses the button with this label if there is one, and returns the labels on offer. */
	async press(label) {
		const menu = `${this.#user.dir}/menu`;
		fs.rmSync(`${menu}.offered`, { force: true });
		fs.writeFileSync(`${menu}.choice`, `#${label} (`);
		await this.#control('context');
		await until('the menu', () => fs.existsSync(`${menu}.offered`));
		const offered = fs.readFileSync(`${menu}.offered`, 'utf8');
		return [...offered.matchAll(/^#(\S+) \(/gm)].map(([, name]) => name).sort();
	}

	async #control(...args) {
		return (await promisify(execFile)('dunstctl', args, { env: this.#user.env })).stdout;
	}

	#spawn(program, args, env) {
		const child = spawn(program, args, {
			env: { ...this.#user.env, ...env },
			stdio: ['ignore', 'pipe', 'ignore'],
		});
		child.once(
			'exit',
			atExit(() => child.kill('SIGKILL')),
		);
		this.#defer(() => child.kill('SIGCONT') && endProcess(child));
		return child;
	}
}

async function firstLine(child) {
	let text = '';
	child.stdout.on('data', (data) => (text += data));
	await once(child, 'spawn');
	await until(`${child.spawnfile} to start`, () => text.includes('\n'));
	return text.trim();
}
