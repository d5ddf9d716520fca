// Replays each case on the real servers. What its text gives must be what a pg_dump and the live
// servers give, each view must have PostgreSQL's rows, and ClickHouse must accept what `ddl` prints.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ClickHouse } from '../harness/clickhouse.ts';
import { clickhouseUrl, postgresUrl, runWithEngines } from '../harness/engines.ts';
import { buildFolder, projectRoot } from '../harness/paths.ts';
import { Postgres, quoteName } from '../harness/postgres.ts';
import {
  type Case,
  type Catalog,
  fileOf,
  readCaseFiles,
  readCatalog,
  run,
  tableSummary,
} from './catalogs.ts';

const database = `catalog_${process.pid}`;
const postgresTool = (name: string) => join(projectRoot, '.deps/env/bin', name);

function inDatabase(server: string): string {
  const url = new URL(server);
  url.pathname = database;
  return url.href;
}

/** PostgreSQL respells a view, so its text is left out here and its rows are compared instead. */
function tables({ description }: Catalog): string[] {
  return description.tables.map((table) => tableSummary({ ...table, query: null })).sort();
}

async function checkViews(postgres: Postgres, { description }: Catalog): Promise<void> {
  for (const { schema, name, query } of description.tables) {
    if (!query) continue;
    const rowsOf = async (from: string) =>
      (await postgres.ask(`SELECT * FROM ${from}`)).rows.sort();
    const actual = await rowsOf(`${quoteName(schema)}.${quoteName(name)}`);
    assert.ok(actual.length, `${name} needs rows to compare`);
    assert.deepEqual(await rowsOf(`(${query}) ours`), actual, name);
  }
}

async function checkDdl(clickhouse: ClickHouse, { description }: Catalog): Promise<void> {
  for (const { clickhouse: stored } of description.tables) {
    if (stored && !stored.database)
      for (const statement of stored.ddl) await clickhouse.perform(statement);
  }
}

async function checkCase({ inputs }: Case, postgres: Postgres, clickhouse: ClickHouse) {
  const textsOf = (wanted: string) => inputs.filter(({ kind }) => kind === wanted);
  const written = readCatalog(inputs);
  const servers = [];
  for (const { text } of textsOf('schema')) {
    const script = ['-qXv', 'ON_ERROR_STOP=1', '-f', fileOf(text), inDatabase(postgresUrl)];
    run(postgresTool('psql'), script);
  }
  if (textsOf('schema').length) {
    servers.push('--postgres', inDatabase(postgresUrl));
    const dump = { kind: 'schema', text: run(postgresTool('pg_dump'), [inDatabase(postgresUrl)]) };
    const dumped = readCatalog([dump, ...textsOf('target'), ...textsOf('snapshot')]);
    assert.deepEqual([dumped.problems, tables(dumped)], [[], tables(written)], 'from pg_dump');
    await checkViews(postgres, written);
    await checkViews(postgres, dumped);
  }
  for (const { text } of textsOf('target')) {
    for (const statement of text.trim().split(/;$/m).filter(Boolean))
      await clickhouse.perform(statement);
  }
  if (textsOf('target').length) servers.push('--clickhouse', inDatabase(clickhouseUrl));

  const snapshot = run(join(buildFolder, 'pg2click'), ['catalog', ...servers]);
  assert.doesNotMatch(snapshot, /sesame/);
  const live = readCatalog([{ kind: 'snapshot', text: snapshot }, ...textsOf('snapshot')]);
  assert.deepEqual([live.problems, tables(live)], [[], tables(written)], 'from the live servers');
  await checkDdl(clickhouse, written);
}

async function checkFactsAndSizes(postgres: Postgres, clickhouse: ClickHouse) {
  await postgres.perform(`
    ALTER DATABASE ${database} SET TimeZone = 'Asia/Kathmandu';
    CREATE TABLE copied AS SELECT generate_series(1, 30) AS n;
    CREATE TABLE split (n int) PARTITION BY HASH (n);
    CREATE TABLE split_0 PARTITION OF split FOR VALUES WITH (MODULUS 2, REMAINDER 0);
    CREATE TABLE split_1 PARTITION OF split FOR VALUES WITH (MODULUS 2, REMAINDER 1);
    INSERT INTO split SELECT generate_series(1, 50);
    ANALYZE`);
  await clickhouse.perform('CREATE TABLE copied (n Int32) ORDER BY n AS SELECT * FROM numbers(40)');
  const servers = [
    '--postgres',
    inDatabase(postgresUrl),
    '--clickhouse',
    inDatabase(clickhouseUrl),
  ];
  const text = run(join(buildFolder, 'pg2click'), ['catalog', ...servers]);
  const { facts, tables } = readCatalog([{ kind: 'snapshot', text }]).description;
  assert.deepEqual(
    tables.slice(0, 2).map(({ rows }) => rows),
    [40, 50],
  );
  assert.equal(facts.timeZone, 'Asia/Kathmandu');
  assert.equal(facts.collation, 'C.UTF-8');
  assert.match(facts.clickhouseVersion ?? '', /^\d+\.\d+$/);
}

type Check = (postgres: Postgres, clickhouse: ClickHouse) => Promise<void>;

async function passes(title: string, check: Check): Promise<boolean> {
  const postgres = await Postgres.create(database);
  const clickhouse = await ClickHouse.create(database);
  try {
    await check(postgres, clickhouse);
    return true;
  } catch (error) {
    console.error(
      `${title}: ${
        error instanceof assert.AssertionError
          ? `${error.message}\n${[error.actual]
              .flat(2)
              .filter((line) => ![error.expected].flat(2).includes(line))
              .join('\n')}`
          : error
      }`,
    );
    return false;
  } finally {
    await postgres.drop();
    await clickhouse.drop();
  }
}

await runWithEngines(async () => {
  const results = [await passes('facts and sizes', checkFactsAndSizes)];
  for (const each of readCaseFiles().flatMap(({ cases }) => cases)) {
    if (each.runsOnEngines)
      results.push(await passes(each.title, (...both) => checkCase(each, ...both)));
  }
  console.log(`${results.filter(Boolean).length} of ${results.length} passed`);
  return results.every(Boolean);
});
