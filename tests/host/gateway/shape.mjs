// Predicates for the shapes of JSON values, and the errors that the gateway sends.

/** A failure with a code of the protocol. `isViolation` marks one that no right client causes. */
export class RemoteError extends Error {
	constructor(code, message, { isViolation = false } = {}) {
		super(message);
		Object.assign(this, { code, isViolation });
	}
}

export const misuse = (code, message) => new RemoteError(code, message, { isViolation: true });

export const anything = (value) => value !== undefined;
export const string = (value) => typeof value === 'string';
export const name = (value) => string(value) && value !== '';
export const record = (value) =>
	typeof value === 'object' && value !== null && !Array.isArray(value);
export const integerFrom = (least) => (value) => Number.isSafeInteger(value) && value >= least;
export const oneOf =
	(...allowed) =>
	(value) =>
		allowed.includes(value);
export const optional = (fits) => (value) => value === undefined || fits(value);
export const listOf = (fits) => (value) =>
	Array.isArray(value) && value.every((item) => fits(item));
export const either =
	(...shapes) =>
	(value) =>
		shapes.some((fits) => fits(value));

/** An object with these fields, and maybe others. */
export const having = (fields) => (value) =>
	record(value) && Object.entries(fields).every(([key, fits]) => fits(value[key]));

/** An object with these fields and no others. */
export const exactly = (fields) => (value) =>
	having(fields)(value) && Object.keys(value).every((key) => Object.hasOwn(fields, key));

/** The value of the JSON `text`, or undefined. */
export function parseJson(text) {
	try {
		return JSON.parse(text);
	} catch {
		return undefined;
	}
}
