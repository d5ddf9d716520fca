// Times each family of mappings against ClickHouse's nearest plain function.
//   node tests/bench/functions/main.ts [ROWS] [--only REGEX] [--runs N] [--sql]
// The time is the whole server's, so leave it to start its own engines.
import { parseArgs } from 'node:util';
import type { ClickHouse } from '../../harness/clickhouse.ts';
import { runWithEngines } from '../../harness/engines.ts';
import { Stage } from '../../harness/stage.ts';
import { families, fill, schema } from './mappings.ts';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    runs: { type: 'string', default: '3' },
    sql: { type: 'boolean', default: false },
  },
});
const rows = Number(positionals[0] ?? 10_000_000);
const runs = Number(flags.runs);
if (![rows, runs].every((count) => Number.isInteger(count) && count > 0)) {
  throw new Error('the rows and the runs must be whole numbers above 0');
}

async function serverMilliseconds(clickhouse: ClickHouse): Promise<number> {
  const { rows } = await clickhouse.ask(
    `SELECT sum(value) / 1000 FROM system.events
     WHERE event IN ('UserTimeMicroseconds', 'SystemTimeMicroseconds')`,
  );
  return Number(rows[0]?.[0]);
}

/** The least CPU time of the runs. The rows are computed, and not sent. */
async function cost(clickhouse: ClickHouse, statement: string): Promise<number> {
  const settings = { max_threads: 1, max_execution_time: 0, default_format: 'Null' };
  let least = Infinity;
  for (let run = 0; run < runs; run++) {
    const before = await serverMilliseconds(clickhouse);
    await clickhouse.ask(statement, settings);
    least = Math.min(least, (await serverMilliseconds(clickhouse)) - before);
  }
  return least;
}

await runWithEngines(async () => {
  const { clickhouse, translator } = await Stage.open({ schema });
  await clickhouse.ask(fill(rows), { max_execution_time: 0 });
  await clickhouse.ask('OPTIMIZE TABLE t FINAL', { max_execution_time: 0 });

  const only = new RegExp(flags.only);
  console.log('| Family | PostgreSQL | Nearest plain function | Ours, ms | Plain, ms | Ratio |');
  console.log('|---|---|---|--:|--:|--:|');
  for (const [family, pairs] of Object.entries(families)) {
    const query = (item: string) =>
      `SELECT ${item} AS r FROM t${family === 'aggregates' ? ' GROUP BY g' : ''}`;
    for (const [source, plain] of pairs.filter(([text]) => only.test(`${family} ${text}`))) {
      const { verdict, sql, error } = await translator.explain(query(source));
      if (verdict !== 'exact' || !sql) throw new Error(`${source}: ${error?.message}`);
      const ours = await cost(clickhouse, sql);
      const theirs = await cost(clickhouse, query(plain));
      const figures = [ours.toFixed(0), theirs.toFixed(0), (ours / theirs).toFixed(1)];
      console.log(`| ${family} | \`${source}\` | \`${plain}\` | ${figures.join(' | ')} |`);
      if (flags.sql) console.log(sql);
    }
  }
  return true;
});
