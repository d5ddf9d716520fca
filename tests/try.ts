// Compares queries from standard input, each ended by a semicolon at the end of a line.
//   node tests/try.ts [--fixture NAME|PATH] [--options JSON] [--all] [--no-hostile] < queries.sql
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { runWithEngines } from './harness/engines.ts';
import { readFixture } from './harness/fixture.ts';
import { isFault, judge } from './harness/judge.ts';
import { showJudgement, Tally } from './harness/output.ts';
import { Stage } from './harness/stage.ts';

const { values: flags } = parseArgs({
  allowNegative: true,
  options: {
    fixture: { type: 'string', default: 'standard' },
    options: { type: 'string', default: '{}' },
    all: { type: 'boolean', default: false },
    hostile: { type: 'boolean', default: true },
  },
});

await runWithEngines(async () => {
  const queries = (await text(process.stdin)).split(/;[ \t]*$/m).filter((sql) => sql.trim());
  const options = JSON.parse(flags.options);
  const stage = await Stage.open(readFixture(flags.fixture), options.collation);
  const tally = new Tally();
  let passed = true;
  for (const [index, sql] of queries.entries()) {
    const result = await judge(stage, { sql, options, hostile: flags.hostile });
    tally.add(result.outcome);
    passed &&= !isFault(result);
    if (flags.all || result.outcome !== 'same')
      console.log(showJudgement(`#${index + 1}`, result, sql));
  }
  console.log(tally.lines().join(', '));
  return passed;
});
