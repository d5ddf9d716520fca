/** A weight, and what to do if it is drawn. `false` counts as no weight. */
export type Choice<T> = [number | false | undefined, () => T];

/** Seeded random draws: the same seed gives the same sequence on every machine. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2c1b3c6d);
  }

  /** A counter passed through MurmurHash3's finalizer. */
  #fraction(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.#fraction() < probability;
  }

  between(low: number, high: number): number {
    return low + Math.floor(this.#fraction() * (high - low + 1));
  }

  pick<T>(items: readonly T[]): T {
    if (!items.length) throw new Error('nothing to pick from');
    return items[this.between(0, items.length - 1)] as T;
  }

  /** Up to `count` different items, in random order. */
  sample<T>(items: readonly T[], count: number): T[] {
    const rest = [...items];
    return items.slice(0, count).flatMap(() => rest.splice(this.between(0, rest.length - 1), 1));
  }

  several<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  choose<T>(...choices: Choice<T>[]): T {
    let rest = this.#fraction() * choices.reduce((sum, [weight]) => sum + (weight || 0), 0);
    for (const [weight, make] of choices) {
      rest -= weight || 0;
      if (rest < 0) return make();
    }
    throw new Error('no choice has any weight');
  }
}
