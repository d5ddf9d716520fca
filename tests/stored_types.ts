// Everyday expressions over the ClickHouse types that existing tables have. X is the column.
import { runWithEngines } from './harness/engines.ts';
import { readFixture } from './harness/fixture.ts';
import { judge } from './harness/judge.ts';
import { showJudgement, Tally } from './harness/output.ts';
import { Stage } from './harness/stage.ts';

const list = (text: string) => text.trim().split(/\s*[;\n]\s*/);

const expressions = {
  'id u8 u32 u64 dec big f': `
    X - 10; -X; X / -2; X - u8; (X - 300) / 7; X * -1.5; X::text; abs(X - 20); X > -1
    X IN (-1, 0, 7); coalesce(nullif(X, 0), -1); greatest(X, -1); CASE WHEN b THEN X ELSE -1 END
    X::float8 / 3; lag(X, 1, -1) OVER (ORDER BY id); sum(X - 9) OVER (ORDER BY id); ARRAY[X, -1]
    X = ANY (arr); round(X::numeric / 3, 2); to_json(X)`,
  'dt dl d ms': `
    X - interval '2 days'; X + interval '10 years'; X + interval '1.5 seconds'; X::date - 10
    X::date + 1000; date_trunc('week', X); date_trunc('day', X); date_trunc('year', X)
    extract(epoch FROM X); extract(hour FROM X::timestamp); X::text; X::timestamp::time
    to_char(X, 'YYYY-MM-DD HH24:MI'); X > '1950-01-01'; X < '2200-01-01'; X - dl; age(X, dl)
    X >= '2024-03-10 15:00:00.5'::timestamp; X IN ('1960-01-01', '2024-03-10'); to_jsonb(X)
    coalesce(X, '1900-05-05'); least(X, '1950-01-01'); X AT TIME ZONE 'America/Los_Angeles'
    lag(X, 1, '1950-01-01') OVER (ORDER BY id); date_bin('5 days', X, '2001-01-01')
    ARRAY[X, '1950-01-01']`,
  'lc fs': `
    length(X); X || '!'; X = 'ab'; X IN ('', 'abcd', 'ab'); upper(X); X LIKE '%b'; right(X, 1)
    coalesce(X, 'none'); X > 'ab'; md5(X); X = ANY (tags); string_to_array(X, 'b')
    rpad(X, 5, '.'); to_json(X); X ~ 'b$'`,
  'en es': `X > 'new'; X = es; en < X`,
  b: 'X AND id > 1; NOT X; X::int',
  arr: `
    X || ARRAY[-1::bigint]; X[1] - 5; X[9]; -1 = ANY (X); -1 <> ALL (X); X @> '{-1}'; X && '{-1}'
    array_position(X, 7); array_position(X, -1); array_remove(X, -1); X = '{1,-1}'`,
  tags: 'X[5]; array_append(X, NULL)',
  ip: `X << '10.0.0.0/8'; host(X)`,
  uid: 'X::text',
};

const forEachColumn = list(`
  SELECT X, count(*) FROM e GROUP BY ROLLUP (X) ORDER BY 1, 2
  SELECT id, e.X, e.X::text FROM g LEFT JOIN e USING (id) ORDER BY 2 DESC, 1
  SELECT array_agg(X ORDER BY id) FILTER (WHERE id = 2), count(DISTINCT X) FROM e`);

/** X of e meets Y of g. */
const pairs = list(`
  id e_id; u32 e_id; u64 amount; u8 amount; dec amount; f amount; big amount; d day; dt at
  dl day; ms at; lc name; fs name; en::text en`);
const forEachPair = list(`
  SELECT e.id, g.id FROM e FULL JOIN g ON e.X = g.Y
  SELECT id, e.X IN (SELECT g.Y FROM g), e.X > ALL (SELECT g.Y FROM g WHERE id <> 3) FROM e
  SELECT id FROM g WHERE g.Y IN (SELECT e.X FROM e)
  SELECT e.X FROM e UNION SELECT g.Y FROM g
  SELECT e.X FROM e EXCEPT SELECT g.Y FROM g`);

function fill(templates: string[], [x = '', y = '']: string[]): string[] {
  return templates.map((sql) => sql.replace(/\bX\b/g, x).replace(/\bY\b/g, y));
}

const queries = [
  ...Object.entries(expressions).flatMap(([columns, texts]) => {
    const selects = list(texts).map((text) => `SELECT id, ${text} FROM e`);
    return columns.split(' ').flatMap((column) => fill([...selects, ...forEachColumn], [column]));
  }),
  ...pairs.flatMap((pair) => fill(forEachPair, pair.split(' '))),
];

await runWithEngines(async () => {
  const stage = await Stage.open(readFixture('stored-types'));
  const tally = new Tally();
  let passed = true;
  for (const [timeZone, hostile] of [
    ['UTC', true],
    ['America/New_York', false],
  ] as const) {
    for (const sql of queries) {
      const result = await judge(stage, { sql, options: { timeZone }, hostile });
      tally.add(result.outcome);
      if (result.outcome === 'same' || result.outcome === 'split') continue;
      passed = false;
      console.log(showJudgement(timeZone, result, sql));
    }
  }
  console.log(tally.lines().join(', '));
  return passed;
});
