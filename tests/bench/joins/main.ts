// Times our SQL beside sqlglot's on one ClickHouse, without column statistics and then with them.
// Ours is planned from the PostgreSQL schema alone.
//   node tests/bench/joins/main.ts [SUITE_FOLDER...] [--copies N] [--rounds N] [--name REGEX] [--race]
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ClickHouse, type Settings } from '../../harness/clickhouse.ts';
import { openResources, runWithEngines } from '../../harness/engines.ts';
import { statements } from '../../harness/stage.ts';
import { Translator } from '../../harness/translator.ts';
import { loadRows, readSuite, type Suite } from './suites.ts';

const { values: flags, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    copies: { type: 'string', default: '1' },
    rounds: { type: 'string', default: '3' },
    name: { type: 'string', default: '' },
    race: { type: 'boolean', default: false },
  },
});

const timing: Settings = {
  use_query_condition_cache: 0,
  // Otherwise a join's order would depend on the queries that ran before it.
  use_hash_table_stats_for_join_reordering: 0,
  max_memory_usage: 6e9,
  max_execution_time: 120,
};
/** What an expert would switch on for a translator that sets nothing itself. */
const expert: Settings = {
  join_use_nulls: 1,
  aggregate_functions_null_for_empty: 1,
  cast_keep_nullable: 1,
  joined_subquery_requires_alias: 0,
};

interface Runner {
  sql: string;
  settings?: Settings;
}

/** The least milliseconds of any round: by the clock, and of the server's processor time. */
interface Times {
  wall: number;
  cpu: number;
  rows: number;
}

async function cpuMilliseconds(clickhouse: ClickHouse): Promise<number> {
  const { rows } = await clickhouse.ask(
    `SELECT sum(value) FROM system.events
     WHERE event IN ('UserTimeMicroseconds', 'SystemTimeMicroseconds')`,
  );
  return Number(rows[0]?.[0]) / 1000;
}

/** The runners take turns, so that a slow spell of the machine falls on all of them. */
async function time(clickhouse: ClickHouse, runners: Runner[], rounds: number): Promise<Times[]> {
  const best = runners.map(() => ({ wall: Infinity, cpu: Infinity, rows: 0 }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, { sql, settings }] of runners.entries()) {
      const before = await cpuMilliseconds(clickhouse);
      const start = performance.now();
      const { rows } = await clickhouse.ask(sql, { ...timing, ...settings });
      const wall = Math.min(best[index]?.wall ?? 0, performance.now() - start);
      const cpu = Math.min(best[index]?.cpu ?? 0, (await cpuMilliseconds(clickhouse)) - before);
      best[index] = { wall, cpu, rows: rows.length };
    }
  }
  return best;
}

function peerSql(queries: string[]): string[] {
  const python = resolve(import.meta.dirname, '../../../.deps/sqlglot/bin/python');
  const script = join(import.meta.dirname, 'peer.py');
  return JSON.parse(execFileSync(python, [script], { input: JSON.stringify(queries) }).toString());
}

const geometricMean = (ratios: number[]) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length).toFixed(2);

async function compare(clickhouse: ClickHouse, translator: Translator, { queries }: Suite) {
  const theirs = peerSql(queries.map(({ sql }) => sql));
  const gains: { wall: number; cpu: number }[] = [];
  console.log('| Query | sqlglot, ms | Ours, ms | Gain | sqlglot, CPU ms | Ours, CPU ms | Gain |');
  for (const [index, { name, sql }] of queries.entries()) {
    const runners = [
      { sql: theirs[index] ?? '', settings: expert },
      { sql: (await translator.explain(sql)).sql ?? '' },
    ];
    const peerRuns = await time(clickhouse, runners.slice(0, 1), 1).then(Boolean, () => false);
    const [peer, ours] = peerRuns ? await time(clickhouse, runners, Number(flags.rounds)) : [];
    if (!peer || peer.rows !== ours?.rows) {
      console.log(`| ${name} | left out: sqlglot's ${peer ? 'has other rows' : 'fails'} |`);
      continue;
    }
    gains.push({ wall: peer.wall / ours.wall, cpu: peer.cpu / ours.cpu });
    const cells = (['wall', 'cpu'] as const).map(
      (by) => `${peer[by].toFixed()} | ${ours[by].toFixed()} | ${(peer[by] / ours[by]).toFixed(2)}`,
    );
    console.log(`| ${name} | ${cells.join(' | ')} |`);
  }
  const [wall, cpu] = [gains.map((gain) => gain.wall), gains.map((gain) => gain.cpu)];
  console.log(`| Geometric mean | | | ${geometricMean(wall)} | | | ${geometricMean(cpu)} |`);
}

/** How the planner's choice fares against each allowed alternative, by processor time. */
async function race(clickhouse: ClickHouse, translator: Translator, { queries }: Suite) {
  let close = 0;
  for (const { name, sql } of queries) {
    const report = await translator.explain(sql);
    const entries = new Map([[report.sql ?? '', 'the choice']]);
    for (const { id, alternatives } of report.joins) {
      for (const other of alternatives.filter(({ allowed }) => allowed)) {
        const forced = (await translator.explain(sql, { force: { [id]: other.id } })).sql ?? '';
        // A direct join reads its table again for each block, which takes minutes here.
        if (other.id !== 'direct' && !entries.has(forced)) entries.set(forced, `${id}=${other.id}`);
      }
    }
    const runners = [...entries.keys()].map((text) => ({ sql: text }));
    const times = (await time(clickhouse, runners, Number(flags.rounds))).map(({ cpu }) => cpu);
    const behind = (times[0] ?? 0) / Math.min(...times);
    const winner = [...entries.values()][times.indexOf(Math.min(...times))];
    console.log(`| ${name} | ${behind.toFixed(2)} times the winner, ${winner} |`);
    if (behind <= 1.2) close++;
  }
  console.log(`The choice is within 20% of the winner in ${close} of ${queries.length}.`);
}

async function measure(suite: Suite): Promise<void> {
  const clickhouse = await ClickHouse.create(`pg2click_bench_${randomBytes(6).toString('hex')}`);
  const translator = new Translator({ schema: suite.schema });
  openResources.add({ close: () => clickhouse.drop().then(() => translator.close()) });
  for (const create of statements((await translator.catalog()).ddl))
    await clickhouse.perform(create);
  const views = statements(suite.schema).filter((text) => /^\s*CREATE VIEW/i.test(text));
  for (const view of peerSql(views)) await clickhouse.ask(view, expert);
  await loadRows(clickhouse, suite, Number(flags.copies));

  console.log(`\n${suite.name}, without column statistics`);
  await compare(clickhouse, translator, suite);
  if (flags.race) await race(clickhouse, translator, suite);
  const tables = await clickhouse.ask(
    `SELECT name FROM system.tables WHERE database = currentDatabase() AND engine = 'MergeTree'`,
  );
  for (const [table] of tables.rows) {
    const settings = { mutations_sync: 1, max_execution_time: 600 };
    await clickhouse.ask(`ALTER TABLE ${table} MATERIALIZE STATISTICS ALL`, settings);
  }
  console.log(`\n${suite.name}, with column statistics`);
  await compare(clickhouse, translator, suite);
}

await runWithEngines(async () => {
  for (const folder of folders.length ? folders : [join(import.meta.dirname, 'enrichment')]) {
    const suite = readSuite(folder);
    const queries = suite.queries.filter(({ name }) => new RegExp(flags.name).test(name));
    await measure({ ...suite, queries });
  }
  return true;
});
