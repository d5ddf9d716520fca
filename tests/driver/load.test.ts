// load, from the real PostgreSQL to the real ClickHouse.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { clickhouseUrl, postgresUrl } from '../harness/engines.ts';
import { Postgres } from '../harness/postgres.ts';
import { answer, assertFailure, compressions, eventually, output, run, start } from './program.ts';
import { type Fault, withProxy } from './proxy.ts';

const name = `load_test_${process.pid}`;
const inDatabase = (url: string) => Object.assign(new URL(url), { pathname: name }).href;
const clickhouse = `--clickhouse=${inDatabase(clickhouseUrl)}`;
const words = ['load', `--postgres=${inDatabase(postgresUrl)}`, clickhouse];
const load = (...more: string[]) => run(...words, ...more);
const loaded = (...more: string[]) => output(...words, ...more);
const ask = (sql: string) => answer(sql, clickhouse);
const perform = (sql: string) => output('perform', clickhouse, sql);
const tablesLike = (pattern: string) =>
  ask(`SELECT count() FROM system.tables WHERE database = '${name}' AND name LIKE '${pattern}'`);

let postgres: Postgres;
before(async () => {
  postgres = await Postgres.create(name);
  await output('perform', `CREATE DATABASE ${name}`);
});
after(async () => {
  await postgres.drop();
  await output('perform', `DROP DATABASE ${name} SYNC`);
});

const numbers = (table: string, count: number) =>
  postgres.perform(`CREATE TABLE ${table} (n int PRIMARY KEY);
    INSERT INTO ${table} SELECT generate_series(1, ${count})`);

test('with no names, every table is copied once', async () => {
  await postgres.perform(`CREATE TABLE parts (n int) PARTITION BY RANGE (n);
    CREATE TABLE parts_all PARTITION OF parts DEFAULT; INSERT INTO parts VALUES (1), (2);
    CREATE VIEW parts_view AS TABLE parts; CREATE TABLE "Odd ""\`name" ("a\\ b" text)`);
  const lines = (await loaded()).trim().split('\n').sort();
  assert.deepEqual(lines, ['Odd "`name: 0 rows', 'parts: 2 rows']);
  assertFailure(await load('parts_view'), 1, /It is a view/);
  assertFailure(await load('missing'), 1, /PostgreSQL has no table missing/);
});

test('values arrive exactly, under each compression', async () => {
  await postgres.perform(String.raw`CREATE TYPE mood AS ENUM ('sad', 'o''k');
    CREATE TABLE kinds (id int PRIMARY KEY, b boolean, big bigint, r real, d float8,
      n numeric(20, 4), t text, c char(4), bin bytea, j jsonb, u uuid, day date, ts timestamp,
      tz timestamptz, m mood, span interval, grid int[][], words text[], cs char(2)[], bins bytea[]);
    INSERT INTO kinds VALUES (1, true, -9223372036854775808, 0.1, 1e23, -1.5, E'\\N\t\n\\é', 'a',
      '\x00ff', '{"a": 1}', '00112233-4455-6677-8899-aabbccddeeff', '1900-01-01',
      '1969-12-31 23:59:59.000001', '2024-03-01 00:00:00+05:30', 'o''k', '1 day', '{{1,NULL},{3,4}}',
      ARRAY['NULL', NULL, 'a"\,{'], '{x}', ARRAY['\x41'::bytea]);
    INSERT INTO kinds (id, grid, words, cs, bins) VALUES (2, '{}', '{}', '{}', '{}')`);
  for (const compression of compressions) {
    assert.equal(await loaded('KINDS', `--compression=${compression}`), 'kinds: 2 rows\n');
    const sql = 'SELECT * REPLACE (toString(big) AS big, hex(bin) AS bin) FROM kinds ORDER BY id';
    const lines = (await output('query', clickhouse, '--format=jsonl', sql)).trim().split('\n');
    const [full, empty] = lines.map((line) => JSON.parse(line));
    assert.deepEqual(full, {
      id: 1,
      b: true,
      big: '-9223372036854775808',
      r: 0.1,
      d: 1e23,
      n: -1.5,
      t: '\\N\t\n\\é',
      c: 'a',
      bin: '00FF',
      j: '{"a": 1}',
      u: '00112233-4455-6677-8899-aabbccddeeff',
      day: '1900-01-01',
      ts: '1969-12-31 23:59:59.000001',
      tz: '2024-02-29 18:30:00.000000',
      m: "o'k",
      span: '1 day',
      grid: [
        [1, null],
        [3, 4],
      ],
      words: ['NULL', null, 'a"\\,{'],
      cs: ['x'],
      bins: ['A'],
    });
    assert.deepEqual(Object.values(empty), [2, ...Array(15).fill(null), [], [], [], []]);
  }
});

test("floats print as PostgreSQL's do", async () => {
  await postgres.perform(`CREATE TABLE floats AS
    SELECT n, (sin(n) * 10 ^ (n % 600 - 300))::float8 d, (sin(n) * 10 ^ (n % 70 - 35))::real r,
      round(sin(n) * 1e4) * 10 ^ (n % 40 - 12) AS short FROM generate_series(1, 20000) n`);
  await loaded('floats');
  const sql = 'SELECT d, r, short FROM floats ORDER BY n';
  assert.equal(await ask(sql), (await postgres.ask(sql)).rows.join('\n'));
});

test('a second run replaces the rows of the first, but not those of others', async () => {
  await numbers('again', 3);
  await loaded('again');
  await postgres.perform('UPDATE again SET n = 10 WHERE n = 1');
  await loaded('again');
  assert.equal(await ask('SELECT count(), sum(n) FROM again'), '3,15');
  await perform('INSERT INTO again VALUES (100)');
  assertFailure(await load('again'), 1, /holds 4 rows.*--replace/);
  assert.equal(await ask('SELECT sum(n) FROM again'), '115');
  await loaded('again', '--replace');
  assert.equal(await ask('SELECT sum(n) FROM again'), '15');
});

test('a value that does not fit stops the load and leaves the old rows', async () => {
  await numbers('narrow', 100);
  await perform("CREATE TABLE narrow (n Int8) ENGINE = MergeTree ORDER BY n COMMENT 'mine'");
  await loaded('narrow');
  await postgres.perform('INSERT INTO narrow SELECT generate_series(101, 200000)');
  assertFailure(await load('narrow'), 1, /narrow: row 128, column "n": '128' is out of range/);
  assert.equal(await ask('SELECT count() FROM narrow'), '100');
  assert.match(await ask('SHOW CREATE TABLE narrow'), /COMMENT 'mine pg2click load: 100 rows'/);
  assert.equal(await tablesLike('pg2click%'), '0');
});

test('a NULL array is stored as [] only when asked', async () => {
  await postgres.perform('CREATE TABLE lists (a int[]); INSERT INTO lists VALUES (NULL)');
  assertFailure(await load('lists'), 1, /no NULL array/);
  assert.equal(await tablesLike('lists'), '0');
  await loaded('lists', '--null-arrays-as-empty');
  assert.equal(await ask('SELECT a FROM lists'), '{}');
});

test('the count check sees rows that the engine merged', async () => {
  await postgres.perform(
    'CREATE TABLE merged (n int NOT NULL); INSERT INTO merged VALUES (1), (1)',
  );
  await perform('CREATE TABLE merged (n Int32) ENGINE = ReplacingMergeTree ORDER BY n');
  assertFailure(await load('merged'), 5, /PostgreSQL has 2 rows, but ClickHouse kept 1/);
});

test('a materialized view gets the rows once', async () => {
  await numbers('feeder', 3);
  await perform('CREATE TABLE feeder (n Int32) ENGINE = MergeTree ORDER BY n');
  await perform('CREATE MATERIALIZED VIEW fed ENGINE = Memory AS SELECT n FROM feeder');
  await loaded('feeder');
  assertFailure(await load('feeder'), 1, /feeds materialized views/);
  assert.equal(await ask('SELECT count() FROM fed'), '3');
});

test('an insert whose reply is lost is not sent again', async () => {
  await numbers('unconfirmed', 3);
  let inserts = 0;
  const isInsert = (path: string) => path.includes('decompress=1');
  const fault: Fault = {
    rewrite(path) {
      inserts += Number(isInsert(path));
      return path;
    },
    when: isInsert,
    send: (_, reply) => reply.destroy(),
  };
  const outcome = await withProxy(fault, (url) =>
    load('unconfirmed', '--clickhouse', inDatabase(url)),
  );
  assertFailure(outcome, 4, /lost the connection/);
  assert.equal(inserts, 1);
  assert.equal(await tablesLike('unconfirmed'), '0');
});

test('Ctrl-C stops the copy on PostgreSQL and leaves nothing behind', async () => {
  await numbers('locked', 3);
  await postgres.perform('BEGIN; LOCK TABLE locked');
  const waiting = `SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'locked'::regclass`;
  const waiters = async () => (await postgres.ask(waiting)).rows[0]?.[0];
  const { child, ended } = start([...words, 'locked']);
  await eventually('the copy waits', async () => (await waiters()) === '1');
  child.kill('SIGINT');
  assertFailure(await ended, 130, /cancelled/);
  assert.equal(await waiters(), '0');
  await postgres.perform('ROLLBACK');
  assert.equal(await tablesLike('locked'), '0');
  assert.equal(await tablesLike('pg2click%'), '0');
});
