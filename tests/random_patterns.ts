// Runs generated regular expressions through each function that takes one, on both engines.
//   node tests/random_patterns.ts [--count N] [--seed N] [--refusals]
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { Dice } from './generator/dice.ts';
import { runWithEngines } from './harness/engines.ts';
import { readFixture } from './harness/fixture.ts';
import { isFault, isUntranslated, judge } from './harness/judge.ts';
import { showJudgement, Tally } from './harness/output.ts';
import { Stage } from './harness/stage.ts';

const { values: flags } = parseArgs({
  options: {
    count: { type: 'string', default: '500' },
    seed: { type: 'string' },
    refusals: { type: 'boolean', default: false },
  },
});

const words = (text: string) => text.split(' ');
const atoms = [
  ' ',
  ...words(String.raw`a a a b b b c é A , . . .* abc aba cab the [ab] [^a] \d \s \S \n \w \W`),
];
const quantifiers = words('* * + + ? ? *? +? ?? {2} {1,2} {0,2}? {2,} {1,1}?');
const constraints = words(String.raw`^ ^ $ $ \y \y \m \M \Y \A \Z`);
const looks = words('?= ?! ?<= ?<!');
const calls = [
  't ~ P',
  't ~ P',
  'substring(t FROM P)',
  'regexp_match(t, P)',
  'regexp_match(t, P)',
  String.raw`regexp_replace(t, P, '<\1|\&>')`,
  String.raw`regexp_replace(t, P, '<\2|\1>', 'g')`,
  String.raw`regexp_replace(t, P, '<\&>', 'g')`,
  String.raw`regexp_replace(t, P, '\1')`,
  "regexp_replace(t, P, '', 'g')",
  "regexp_replace(t, P, 'x', 2, 2)",
  "regexp_matches(t, P, 'g')",
  'regexp_count(t, P)',
  'regexp_split_to_array(t, P)',
  "regexp_substr(t, P, 1, 2, '', 1)",
  'regexp_instr(t, P, 1, 2, 1)',
];

function item(dice: Dice, depth: number): string {
  if (dice.chance(0.1)) return dice.pick(constraints);
  if (depth && dice.chance(0.07)) return `(${dice.pick(looks)}${pattern(dice, 0)})`;
  const atom =
    depth && dice.chance(0.35)
      ? `(${dice.pick(['', '', '?:'])}${pattern(dice, depth - 1)})`
      : dice.pick(atoms);
  return dice.chance(0.4) && atom !== '.*' ? atom + dice.pick(quantifiers) : atom;
}

function pattern(dice: Dice, depth: number): string {
  const sequence = () =>
    Array.from({ length: dice.pick([1, 1, 2, 2, 3]) }, () => item(dice, depth)).join('');
  return dice.chance(0.2) ? `${sequence()}|${sequence()}` : sequence();
}

function query(dice: Dice): string {
  const options = dice.chance(0.15) ? `(?${dice.pick(words('i n p w x'))})` : '';
  const reference = dice.chance(0.03) ? String.raw`\1` : '';
  const literal = `'${options}${pattern(dice, dice.pick([1, 1, 2]))}${reference}'`;
  return `SELECT id, ${dice.pick(calls).replace('P', () => literal)} AS found FROM phrases`;
}

await runWithEngines(async () => {
  const stage = await Stage.open(readFixture('text'));
  const tally = new Tally();
  const first = Number(flags.seed ?? randomInt(1e9));
  let passed = true;
  for (let seed = first; seed < first + Number(flags.count); seed++) {
    const sql = query(new Dice(seed));
    const result = await judge(stage, { sql, options: {}, hostile: false });
    tally.add(result.outcome);
    passed &&= !isFault(result);
    if (isFault(result) || (flags.refusals && isUntranslated(result)))
      console.log(showJudgement(`seed ${seed}`, result, sql));
  }
  console.log(tally.lines().join(', '));
  return passed;
});
