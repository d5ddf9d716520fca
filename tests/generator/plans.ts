// Random inputs for the join planner. None of them may change an answer.
import type { Options, Report } from '../harness/translator.ts';
import type { Context } from './scope.ts';

export function randomSizes({ dice, world }: Context): Options {
  const stored = world.tables.filter(({ name }) => /^t\d/.test(name));
  const sizes = stored.map(({ name }) => [name, 10 ** dice.between(1, 9)]);
  const budget = dice.chance(0.5) ? { maxMemory: dice.pick([1.5e8, 1e9, 2e9]) } : {};
  return { sizes: Object.fromEntries(sizes), ...budget };
}

/** Forces one join only: another join's alternatives may no longer be allowed after that. */
export function randomForce({ dice }: Context, { joins }: Report): Options | undefined {
  const choices = joins.flatMap(({ id, alternatives }) =>
    alternatives.filter(({ allowed }) => allowed).map((other) => ({ force: { [id]: other.id } })),
  );
  return choices.length ? dice.pick(choices) : undefined;
}
