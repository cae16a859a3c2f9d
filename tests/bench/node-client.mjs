// The least that a Node client can do: parse every frame, and print each approval with its
// arguments. It rates, stores and draws nothing. usage: node-client.mjs URL
const url = process.argv[2];
const calls = new Map();

async function fetchArguments({ sessionId, callId }) {
	const method = 'session.history';
	const response = await fetch(`${url}/api/${method}`, {
		method: 'POST',
		headers: { 'content-type': 'application/json' },
		body: JSON.stringify({
			type: 'client-request',
			rpcId: '1',
			method,
			payload: { sessionId, maxMessages: 1 },
		}),
	});
	const { events } = (await response.json()).result.value;
	return events.findLast(
		({ event }) => event.type === 'tool/call' && event.data.callId === callId,
	).event.data.arguments;
}

const socket = new WebSocket(`${url}/api/events.mux`);
socket.onopen = () => console.log('connected');
socket.onmessage = async ({ data }) => {
	const { payload } = JSON.parse(data);
	if (payload.event?.type === 'tool/call')
		calls.set(payload.sessionId, payload.event.data.arguments);
	if (payload.type !== 'approval/requested') return;
	const args = calls.get(payload.sessionId) ?? (await fetchArguments(payload));
	console.log(payload.toolName, args.slice(0, 100));
};
