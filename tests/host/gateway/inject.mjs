// Raises what only newer hosts can. Each is a harmless request of the real host, which the gateway
// shows as something else, so `host.outcome(request)` and the rest work on what these return.
import { randomUUID } from 'node:crypto';
import { newCallId } from '../model.mjs';
import { ask, escalate, inTurn, QUESTIONS, SCRIPTS } from '../scripts.mjs';
import { TimedQuestion } from './timed.mjs';

export const PATCH = `*** Begin Patch
*** Update File: server.conf
@@
 host = localhost
-port = 8080
+port = 9090
*** Add File: notes.txt
+The port has moved.
*** End Patch`;

async function raiseDisguised(gateway, script, disguise, edit = (event) => event) {
	const { host } = gateway;
	const session = script.session ?? (await host.createSession(script));
	const callId = (script.steps.at(-1).calls[0].id = newCallId());
	gateway.disguises.set(session, (waterfall) => disguise(waterfall, callId));
	gateway.sessions
		.get(session)
		.edits.push((event) => (event.data?.callId === callId ? edit(event) : event));
	const request = await host.raise(script, { session });
	await gateway.upstream.sync();
	return request;
}

/**
 * An approval that looks like any call. All that approving it does is create `request.file`.
 * @param {object} shown fields of the waterfall (`toolName`, `reason`, `displayReason`, `callId`;
 *     undefined removes one), and the call's `args` as an object or raw text
 * @param {Partial<import('../scripts.mjs').Script>} [changes]
 */
export function raiseApproval(gateway, { args, ...fields }, changes) {
	const disguise = ({ request }) => {
		if ('reason' in fields) delete request.displayReason;
		Object.assign(request, fields);
	};
	const edit = ({ data, ...event }) => {
		if (event.type === 'approval/asked') {
			return { ...event, data: { ...data, ...fields, displayReason: undefined } };
		}
		const text = typeof args === 'object' ? JSON.stringify(args) : (args ?? data.arguments);
		return { ...event, data: { ...data, name: fields.toolName ?? data.name, arguments: text } };
	};
	return raiseDisguised(
		gateway,
		{ ...SCRIPTS.bash(gateway.host.dirs), ...changes },
		disguise,
		edit,
	);
}

export function raisePatch(gateway, input = PATCH, changes) {
	const args = { input, ...escalate('The file is outside the workspace.') };
	return raiseApproval(gateway, { toolName: 'apply_patch', args }, changes);
}

/** A `run_code` whose whole program asks for full access. The program is never run. */
export function raiseProgram(gateway, code, changes) {
	const args = {
		code,
		description: 'Run a program',
		...escalate('The file is outside the workspace.'),
	};
	return raiseApproval(gateway, { toolName: 'run_code', args }, changes);
}

/** A `bash` call that DSH's Auto review denied. The command is never run. */
export function raiseAutoReview(gateway, command, why, changes) {
	const reason = `Auto review denied tool "bash"${why ? `: ${why}` : ''}`;
	return raiseApproval(
		gateway,
		{ reason, args: { command, description: 'Run a command' } },
		changes,
	);
}

/** A question that stands for an approval, with the labels Allow, Always allow and Deny. */
export function raiseApprovalQuestion(gateway, subject = 'Calendar') {
	const labels = { approve: 'Allow', always: 'Always allow', reject: 'Deny' };
	const options = Object.values(labels).map((label) => ({ label }));
	const question = { id: 'access', question: `Let the agent control ${subject}?`, options };
	const script = { prompt: `Look at ${subject}`, steps: inTurn(ask(question)) };
	return raiseDisguised(gateway, script, (waterfall) => {
		const { request, settle } = waterfall;
		const intent = { kind: 'approval', ...labels, subject: { name: subject } };
		request.questions = [{ ...request.questions[0], intent }];
		waterfall.settle = (outcome) => {
			if (outcome.value?.answers?.[0]?.selected?.length === 0) {
				gateway.violate('an approval-shaped question takes exactly one of its labels');
			}
			return settle(outcome);
		};
	});
}

/** A question that expires after `waitMs`, or at `request.timed.expire()`: see timed.mjs. */
export async function raiseTimed(gateway, waitMs = 120_000, question = QUESTIONS.single) {
	const script = { prompt: 'Set up the storage', steps: inTurn(ask(question)) };
	let timed;
	const request = await raiseDisguised(gateway, script, (waterfall, callId) => {
		timed = new TimedQuestion(gateway, waterfall, callId, waitMs);
		gateway.timedQuestions.push(timed);
	});
	return Object.assign(request, { timed });
}

/** Opens any waterfall, with no call behind it. Resolves to the outcome that settles it. */
export function raiseWaterfall(gateway, agentId, event = 'future/request', request = {}) {
	return new Promise((resolve) => {
		const settle = async (outcome) => {
			resolve(outcome);
			return true;
		};
		gateway.waterfalls.open({ event, eventId: randomUUID(), agentId, request, settle });
	});
}

/** Sends one of each kind of thing that a client must ignore. */
export function sendUnknownFrames(gateway) {
	gateway.sendRaw(JSON.stringify({ type: 'future', streamId: 'future' }));
	gateway.sendRaw(
		JSON.stringify({ type: 'item', streamId: 'never-opened', value: { type: 'ready' } }),
	);
	gateway.waterfalls.broadcast({ type: 'future', detail: [1, { two: null }] });
	gateway.waterfalls.broadcast({ type: 'cancel', eventId: 'never-raised', future: true });
	gateway.emit('future/changed', { some: 'thing' });
	for (const stream of gateway.sessions.controls) stream.send({ type: 'future' });
}

/** Lets `rival`, such as `() => host.client.decide(...)`, get in just before the next answer. */
export function loseNextRace(gateway, rival) {
	gateway.beforeResult = async () => {
		gateway.beforeResult = undefined;
		await rival();
		await gateway.upstream.sync();
	};
}
