// Runs a host for trying things by hand: tests/node tests/host/cli.mjs --help
import readline from 'node:readline';
import { parseArgs } from 'node:util';
import { Gateway } from './gateway/gateway.mjs';
import { Host } from './host.mjs';
import { SCRIPTS } from './scripts.mjs';

const USAGE = `usage: tests/node tests/host/cli.mjs [--gateway VERSION] [COMMAND]...

Starts DSH and prints one JSON line with its URL. Runs each COMMAND, then each line of standard
input, and stays up until it gets a signal or "quit". With --gateway (0.1.5, 0.1.7 or 0.2.2), the URL
is that of a stand-in for that release, in front of it.

  ${Object.keys(SCRIPTS).join(' | ')}
                     raise a ready-made request
  run COMMAND        raise an approval for a shell command; approving it really runs it
  pending            list what waits
  allow | reject     settle the oldest request as another client would
  call METHOD JSON   call the host's API
  restart | quit`;

const { values: options, positionals } = parseArgs({
	allowPositionals: true,
	options: { help: { type: 'boolean' }, gateway: { type: 'string' } },
});
if (options.help) {
	console.log(USAGE);
	process.exit(0);
}

const print = (value) => console.log(JSON.stringify(value ?? null));
const host = await Host.start();
const gateway = options.gateway && (await Gateway.start(host, { version: options.gateway }));
if (gateway) gateway.violate = (what) => console.error(`violation: ${what}`);
print({ url: gateway?.tokenUrl ?? host.url, pid: process.pid, ...host.dirs });

async function settleOldest(outcome) {
	const [oldest] = await host.pending();
	if (!oldest) throw new Error('nothing waits');
	return oldest.questions ? host.client.dismiss(oldest) : host.client.decide(oldest, outcome);
}

const COMMANDS = {
	run: (command) => host.raiseBash(command),
	pending: () => host.pending(),
	allow: () => settleOldest('allowed-once'),
	reject: () => settleOldest('rejected'),
	call(text) {
		const [method, payload] = splitWord(text);
		return host.client.call(method, JSON.parse(payload || '{}'));
	},
	restart: () => host.restart(),
	quit: () => process.exit(0),
};

function splitWord(text) {
	return text.match(/^\s*(\S*)\s*([^]*)$/).slice(1);
}

async function obey(line) {
	const [word, rest] = splitWord(line);
	try {
		if (Object.hasOwn(SCRIPTS, word)) print(await host.raise(word));
		else if (Object.hasOwn(COMMANDS, word)) print(await COMMANDS[word](rest));
		else if (word) console.error(USAGE);
	} catch (error) {
		console.error(error.message);
	}
}

for (const line of positionals) await obey(line);
for await (const line of readline.createInterface(process.stdin)) await obey(line);
