// No size, budget or forced strategy may change an answer. Runs random join queries as planned
// from the schema, then with random sizes, then with some of their alternatives forced.
//   node tests/plan/strategies.ts [--count N] [--seed N]
import { parseArgs } from 'node:util';
import { Dice } from '../generator/dice.ts';
import { runWithEngines } from '../harness/engines.ts';
import { readFixture } from '../harness/fixture.ts';
import { judge } from '../harness/judge.ts';
import { showJudgement, Tally } from '../harness/output.ts';
import { Stage } from '../harness/stage.ts';
import type { Options, Report } from '../harness/translator.ts';
import { randomShape, tableNames } from './shapes.ts';

const { values: flags } = parseArgs({
  options: { count: { type: 'string', default: '200' }, seed: { type: 'string', default: '0' } },
});

function randomOptions(dice: Dice): Options {
  const sizes = tableNames.map((name) => [name, 10 ** dice.between(1, 9)]);
  return {
    ...(dice.chance(0.5) ? { sizes: Object.fromEntries(sizes) } : {}),
    ...(dice.chance(0.25) ? { maxMemory: 1.5e8 } : {}),
    ...(dice.chance(0.3) ? { maxStaleness: 300 } : {}),
  };
}

/** One algorithm and one rewrite, since there are many more of the first. */
function someForces(dice: Dice, { joins }: Report): Record<string, string>[] {
  const allowed = joins.flatMap(({ id, alternatives }) =>
    alternatives.filter(({ allowed }) => allowed).map((other) => [id, other.id] as const),
  );
  const groups = Object.groupBy(allowed, ([, id]) => String(/hash|merge/.test(id)));
  return Object.values(groups).map((group = []) => Object.fromEntries([dice.pick(group)]));
}

await runWithEngines(async () => {
  const stage = await Stage.open(readFixture('plan-dictionaries'));
  const [outcomes, rules] = [new Tally(), new Tally()];
  let failures = 0;
  for (let i = 0; i < Number(flags.count); i++) {
    const seed = Number(flags.seed) + i;
    const dice = new Dice(seed);
    const sql = randomShape(dice);
    const check = async (options: Options) => {
      const result = await judge(stage, { sql, options });
      outcomes.add(result.outcome);
      for (const rule of new Set(result.report?.notes.map((note) => note.rule))) rules.add(rule);
      if (result.outcome === 'same') return result.report;
      failures++;
      console.log(showJudgement(`seed ${seed} ${JSON.stringify(options)}`, result, sql));
      return undefined;
    };
    const options = randomOptions(dice);
    const report = await check(options);
    for (const force of report ? someForces(dice, report) : []) await check({ ...options, force });
  }
  console.log(`Rules: ${rules.lines().join(', ')}\nRuns: ${outcomes.lines().join(', ')}`);
  return !failures;
});
