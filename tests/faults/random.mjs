/** A seeded generator, so that a seed gives the same plan of requests and faults. */
export class Random {
	#state;

	/** @param {number} seed */
	constructor(seed) {
		this.#state = seed >>> 0;
	}

	/** A whole number from 0 to `limit` - 1. */
	below(limit) {
		this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
		return Math.floor((this.#state / 2 ** 32) * limit);
	}

	pick(items) {
		return items[this.below(items.length)];
	}

	shuffled(items) {
		const left = [...items];
		return items.map(() => left.splice(this.below(left.length), 1)[0]);
	}
}
