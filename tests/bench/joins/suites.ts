// A suite is a folder with schema.sql, queries.sql, and its rows: ClickHouse statements in
// rows.sql, or data/TABLE.csv.gz.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { ClickHouse } from '../../harness/clickhouse.ts';
import { statements } from '../../harness/stage.ts';

export interface Suite {
  name: string;
  folder: string;
  schema: string;
  queries: { name: string; sql: string }[];
}

/** One part for each table, so that no merge builds statistics unasked. */
const loading = {
  max_execution_time: 600,
  max_memory_usage: 8e9,
  min_insert_block_size_rows: 1e8,
  min_insert_block_size_bytes: 0,
  max_insert_threads: 1,
  materialize_statistics_on_insert: 0,
  async_insert: 0,
};

export function readSuite(folder: string): Suite {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const queries = [...read('queries.sql').matchAll(/^-- name: *(\S+)\n((?:(?!^-- name:).)*)/gms)];
  return {
    name: basename(folder),
    folder,
    schema: read('schema.sql'),
    queries: queries.map(([, name = '', sql = '']) => ({ name, sql })),
  };
}

/**
 * Makes `copies` of the rows. Integer columns whose names end alike (`o_custkey`, `c_custkey`)
 * are shifted alike, if a table of more than 100 rows has such a column as its whole key.
 */
async function multiply(clickhouse: ClickHouse, tables: string[], copies: number): Promise<void> {
  const list = async (sql: string) =>
    (await clickhouse.ask(sql)).rows.map((row) => row.map(String));
  const ending = (column: string) => column.slice(column.indexOf('_') + 1);
  const large = await list(
    'SELECT name, sorting_key FROM system.tables WHERE database = currentDatabase() AND total_rows > 100',
  );
  const steps = new Map<string, string>();
  for (const [table, key = ''] of large.filter(([, key]) => /^\w+$/.test(key ?? ''))) {
    steps.set(ending(key), `${await list(`SELECT max(${key}) FROM ${table}`)}`);
  }
  for (const [table = ''] of large.filter(([name = '']) => tables.includes(name))) {
    const columns = (await list(`DESCRIBE ${table}`)).map(([name = '']) =>
      steps.has(ending(name)) ? `${name} + number * ${steps.get(ending(name))}` : name,
    );
    await clickhouse.perform(`RENAME TABLE ${table} TO sample`);
    await clickhouse.perform(`CREATE TABLE ${table} AS sample`);
    const copy = `INSERT INTO ${table} SELECT ${columns} FROM numbers(${copies}) AS n, sample`;
    await clickhouse.ask(copy, loading);
    await clickhouse.perform('DROP TABLE sample SYNC');
  }
}

export async function loadRows(clickhouse: ClickHouse, { folder }: Suite, copies: number) {
  const script = join(folder, 'rows.sql');
  if (existsSync(script)) {
    for (const insert of statements(readFileSync(script, 'utf8'))) {
      await clickhouse.ask(insert, loading);
    }
    return;
  }
  const tables = readdirSync(join(folder, 'data')).map((file) => basename(file, '.csv.gz'));
  for (const table of tables) {
    const rows = gunzipSync(readFileSync(join(folder, 'data', `${table}.csv.gz`)));
    await clickhouse.ask(`INSERT INTO ${table} FORMAT CSV\n${rows}`, loading);
  }
  if (copies > 1) await multiply(clickhouse, tables, copies);
}
