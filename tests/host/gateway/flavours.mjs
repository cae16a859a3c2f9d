// How the releases that speak the gateway protocol differ.

const V0_1_5 = {
	version: '0.1.5',
	logVersion: 3,
	loginRedirect: '/',
	/** Endpoints that answer 404. */
	lacks: [
		'session/projections',
		'session/state',
		'permissionPresets/catalog',
		'pluginManager/listBundles',
		'userQuestions/answer',
		'userQuestions/attachWait',
	],
	presetsInProjection: true,
	nestedToolResults: true,
	followWakes: true,
};

const V0_1_7 = {
	version: '0.1.7',
	logVersion: 4,
	loginRedirect: './',
	lacks: ['session/state', 'userQuestions/answer', 'userQuestions/attachWait'],
	followWakes: true,
	displayReason: true,
	markedRows: true,
	uplinkFrames: true,
	unknownChildMode: true,
	planCallId: true,
};

const V0_2_2 = {
	...V0_1_7,
	version: '0.2.2',
	lacks: [],
	followWakes: false,
	batchedChanges: true,
	markedProjections: true,
	optionalThroughSeq: true,
	endAfterCancel: true,
	originCookies: true,
};

export const FLAVOURS = Object.fromEntries(
	[V0_1_5, V0_1_7, V0_2_2].map((one) => [one.version, one]),
);
