// Large queries translate, output grows no faster than input, and a huge query is answered or
// refused without harm to the translator.
import { runWithEngines } from '../harness/engines.ts';
import { readFixture } from '../harness/fixture.ts';
import { judge } from '../harness/judge.ts';
import { Stage } from '../harness/stage.ts';
import { Crash } from '../harness/translator.ts';
import { type Family, families } from './large_queries.ts';

/** The refusal or the error must be about size: classes 53 and 54, or the parser's own limit. */
const isAboutSize = (sqlstate: string, message: string) =>
  /^5[34]/.test(sqlstate) || /too |(more|larger) than|at most|limit|exhausted/.test(message);

async function check(
  stage: Stage,
  { name, make, usual, compared, huge }: Family,
): Promise<string | undefined> {
  const { outcome, detail } = await judge(stage, { sql: make(compared) });
  if (outcome !== 'same') return `${outcome} at ${compared}: ${detail.slice(0, 300)}`;
  const report = await stage.translator.explain(make(usual));
  if (report.error) return `${report.verdict} at ${usual}: ${report.error.message}`;

  // Indentation grows with depth, and a CUBE's sets double with each key.
  const size = (sql?: string | null) => sql?.replace(/\s+/g, ' ').length ?? 0;
  const half = await stage.translator.explain(make(usual / 2));
  const growth = size(report.sql) / size(half.sql);
  if (growth > 3 && name !== 'CUBE')
    return `twice the input gives ${growth.toFixed(1)} times the output`;

  const { error } = await stage.translator.explain(make(huge));
  if (error && !isAboutSize(error.sqlstate, error.message)) return `at ${huge}: ${error.message}`;
  const after = await stage.translator.explain('SELECT id FROM a');
  return after.verdict === 'exact' ? undefined : `after ${huge}, a plain query is ${after.verdict}`;
}

await runWithEngines(async () => {
  const stage = await Stage.open(readFixture('standard'));
  const chosen = families.filter(({ name }) => new RegExp(process.argv[2] ?? '').test(name));
  let failures = 0;
  for (const family of chosen) {
    const complaint = await check(stage, family).catch((error) => {
      if (error instanceof Crash) return error.message;
      throw error;
    });
    if (!complaint) continue;
    console.log(`${family.name}: ${complaint}`);
    failures++;
  }
  console.log(`${chosen.length} families of large queries, ${failures} failed`);
  return failures === 0;
});
