// The algorithm that the report names is the one in ClickHouse's EXPLAIN, and a memory budget holds.
import assert from 'node:assert/strict';
import { runWithEngines } from '../harness/engines.ts';
import { Stage } from '../harness/stage.ts';
import type { Options } from '../harness/translator.ts';

const sizes = { lines: 3_000_000, sales: 1_500_000, shops: 1000 };
const fixture = {
  schema: `
    CREATE TABLE shops (id integer PRIMARY KEY, name text NOT NULL);
    CREATE TABLE sales (id integer PRIMARY KEY, shop integer NOT NULL, ref integer NOT NULL, note text NOT NULL);
    CREATE TABLE lines (sale integer, line integer, other integer NOT NULL, PRIMARY KEY (sale, line));`,
  targetData: `
    INSERT INTO shops SELECT number, toString(number) FROM numbers(${sizes.shops});
    INSERT INTO sales SELECT number, number % 1000, number, repeat('x', 30) FROM numbers(${sizes.sales});
    INSERT INTO lines SELECT intDiv(number, 2), number % 2, intDiv(number, 2) FROM numbers(${sizes.lines});`,
};

const inExplain = {
  GraceHashJoin: 'grace_hash',
  ConcurrentHashJoin: 'parallel_hash',
  FullSortingMergeJoin: 'full_sorting_merge',
  PartialMergeJoin: 'partial_merge',
  DirectKeyValueJoin: 'direct',
  HashJoin: 'hash',
};

const small = 'SELECT max(s.note), max(p.name) FROM sales s JOIN shops p ON p.id = s.shop';
const large = (on: string) => `SELECT max(s.note), sum(l.line) FROM lines l JOIN sales s ON ${on}`;
const chain = `${large('s.id = l.sale').replace('max(s.note)', 'max(p.name || s.note)')} LEFT JOIN shops p ON p.id = s.shop`;
const maxMemory = 150e6;

/** What the planner chooses by itself. `direct` never wins, and is only forced. */
const choices: [string, Options, string[]][] = [
  [small, {}, ['hash']],
  [large('s.id = l.sale'), {}, ['parallel_hash']],
  [large('s.id = l.sale'), { maxMemory }, ['full_sorting_merge']],
  [large('s.ref = l.sale'), { maxMemory }, ['partial_merge']],
  [large('s.ref = l.other'), { maxMemory }, ['grace_hash']],
  [chain, { maxMemory }, ['full_sorting_merge', 'hash']],
];

await runWithEngines(async () => {
  const { clickhouse, translator } = await Stage.open(fixture);
  const agreed = async (sql: string, options: Options) => {
    const report = await translator.explain(sql, { sizes, ...options });
    const { rows } = await clickhouse.ask(`EXPLAIN json = 1, actions = 1 ${report.sql}`);
    const used = [...rows.join('').matchAll(/"Algorithm": "([^"]*)"/g)].map(
      ([, name = '']) => Object.entries(inExplain).find(([known]) => name.includes(known))?.[1],
    );
    const named = report.joins.map(({ algorithm }) => algorithm);
    assert.deepEqual(used.toReversed(), named, `${report.sql}`);
    return { report, named };
  };

  const forced = new Set<string>();
  for (const [sql, options, expected] of choices) {
    const { report, named } = await agreed(sql, options);
    assert.deepEqual(named, expected, sql);
    if (options.maxMemory) await clickhouse.ask(`${report.sql}`, { max_memory_usage: maxMemory });
    for (const { id, alternatives } of report.joins) {
      for (const other of alternatives) {
        if (!other.allowed || !Object.values(inExplain).includes(other.id)) continue;
        const result = await agreed(sql, { ...options, force: { [id]: other.id } });
        assert.ok(result.named.includes(other.id));
        forced.add(other.id);
      }
    }
  }
  assert.equal(forced.size, 6);

  const unbudgeted = await translator.explain(large('s.id = l.sale'), { sizes });
  await assert.rejects(clickhouse.ask(`${unbudgeted.sql}`, { max_memory_usage: maxMemory }), {
    code: 'MEMORY_LIMIT_EXCEEDED',
  });

  const refusal = async (force: object) =>
    (await translator.explain(small, { force })).error?.message;
  assert.equal(await refusal({ nowhere: 'hash' }), 'the query has no join nowhere to force');
  assert.equal(await refusal({ p: 'quick' }), 'the join p has no alternative quick');
  assert.equal(await refusal({ p: 'dictionary' }), 'the join p cannot use dictionary');
  return true;
});
