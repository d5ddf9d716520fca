// Split plans through the program, as a PostgreSQL user who may only read.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { postgresUrl } from '../harness/engines.ts';
import { file, pg2click, Server } from './program.ts';
import { createShop } from './shop.ts';

const shop = await createShop();
const [, ownerUrl = '', , clickhouseUrl = ''] = shop.flags;
const database = new URL(ownerUrl).pathname.slice(1);
const reader = `${database}_reader`;
await shop.postgres.perform(`
  CREATE ROLE ${reader} LOGIN PASSWORD 'reader';
  REVOKE TEMPORARY ON DATABASE ${database} FROM PUBLIC;
  CREATE FUNCTION shout(words text) RETURNS text LANGUAGE plpgsql AS $$
    BEGIN RETURN upper(words) || '!'; END $$;
  CREATE FUNCTION vandalise() RETURNS int LANGUAGE plpgsql SECURITY DEFINER AS $$
    BEGIN DELETE FROM reviews; RETURN 1; END $$;
  CREATE TABLE hits (id bigint NOT NULL, site int NOT NULL);
  CREATE TABLE visits (id bigint NOT NULL, site int NOT NULL) PARTITION BY RANGE (id);
  CREATE TABLE visits_old PARTITION OF visits FOR VALUES FROM (0) TO (10000000);
  CREATE TABLE visits_new PARTITION OF visits FOR VALUES FROM (10000000) TO (MAXVALUE);
  INSERT INTO visits VALUES (10000000, 0), (10000001, 1), (10000002, 7);
  GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${reader}`);
// These rows are in ClickHouse alone, so a right answer cannot have come from PostgreSQL.
for (const table of ['hits', 'visits_old']) {
  await shop.clickhouse.perform(`CREATE TABLE ${table} (id Int64, site Int32) ENGINE = Memory
    AS SELECT number, number % 4 FROM numbers(10000000)`);
}
after(async () => {
  await shop.postgres.perform(`DROP OWNED BY ${reader}; DROP ROLE ${reader}`);
  await shop.drop();
});

const readerUrl = Object.assign(new URL(database, postgresUrl), {
  username: reader,
  password: 'reader',
});
const flags = ['--postgres', readerUrl.href, '--clickhouse', clickhouseUrl];
const run = (query: string, ...words: string[]) => pg2click(['run', ...flags, ...words], query);
const shouting = 'SELECT shout(status::text), count(*) FROM orders GROUP BY status ORDER BY status';

test('translate exits 3, and explain shows both parts', async () => {
  const translated = await pg2click(['translate', ...flags], shouting);
  assert.deepEqual([translated.status, translated.stdout], [3, '']);
  const { stdout } = await pg2click(['explain', ...flags], shouting);
  assert.match(stdout, /ClickHouse: fragment_1\n[\s\S]*GROUP BY[\s\S]*Finished in PostgreSQL\n/);
});

for (const query of [
  shouting,
  `SELECT o.*, shout(c.name || '"\\') FROM orders o LEFT JOIN customers c ON c.id = o.customer_id`,
  `SELECT shout(coupon), avg(total), stddev(total) FROM orders
   WHERE to_tsvector(status::text) <> '' GROUP BY coupon`,
  "SELECT shout('x'), 1 / (id - 5) FROM orders",
  "SELECT shout('x'), sum(1 / (id - 5)) FROM orders",
]) {
  test(`verify agrees on ${query}`, async () => {
    const words = ['verify', '--json', '--time-zone', 'Asia/Kolkata', ...flags];
    const { stdout, stderr } = await pg2click(words, query);
    assert.equal(JSON.parse(stdout || '{}').outcome, 'same', stdout + stderr);
  });
}

test('every format prints a split result as it prints an exact one', async () => {
  const query = `SELECT length(name) - 99 AS n, id > 2 AS late, email, '=' || name AS formula,
    ARRAY[id, NULL] AS ids, ARRAY[name, 'a "b', ''] AS names FROM customers ORDER BY id`;
  for (const format of ['table', 'csv', 'jsonl']) {
    const exact = await run(query, '--format', format);
    assert.deepEqual(await run(query, '--format', format, '--keep-in-postgres', 'length'), exact);
  }
  const sheet = await run(query, '--format', 'spreadsheet', '--keep-in-postgres', 'length');
  assert.match(sheet.stdout, /\n-\d+,.*"'=/);
});

test('parameters reach the engine that needs them', async () => {
  const query = 'SELECT shout(:word) AS cry FROM customers WHERE id = :id';
  const given = await run(query, '--format', 'csv', '--param', 'word=hi', '--param', 'id=1');
  assert.equal(given.stdout, 'cry\nHI!\n', given.stderr);
  for (const only of ['word=hi', 'id=1']) {
    assert.match((await run(query, '--param', only)).stderr, /parameter \w+ has no value/);
  }
});

test('of ten million rows, only the groups are moved', async () => {
  const query = `SELECT shout(site::text), count(*), avg(id)::int FROM hits WHERE id >= 8
    GROUP BY site ORDER BY 1`;
  const { stdout, stderr } = await run(query, '--format', 'csv', '--max-moved-rows', '4');
  const rows = [0, 1, 2, 3].map((site) => `${site}!,2499998,${5000002 + site}\n`);
  assert.equal(stdout, `shout,count,avg\n${rows.join('')}`, stderr);
});

test('a partitioned table on both engines moves one row for each group', async () => {
  const query = 'SELECT site, count(*), max(id) FROM visits GROUP BY site ORDER BY site';
  const { stdout, stderr } = await run(query, '--format', 'csv', '--max-moved-rows', '4');
  const rows = ['0,2500001,10000000', '1,2500001,10000001', '2,2500000,9999998'];
  assert.equal(
    stdout,
    `site,count,max\n${rows.join('\n')}\n3,2500000,9999999\n7,1,10000002\n`,
    stderr,
  );
});

test('moving too many rows is an error, with no rows printed', async () => {
  const { status, stdout, stderr } = await run('SELECT shout(id::text) FROM hits');
  assert.deepEqual([status, stdout], [4, '']);
  assert.match(stderr, /moves more than 1000000 rows.*--max-moved-rows/s);
});

test('without PostgreSQL, run says what it needs', async () => {
  const schema = file('split.sql', 'CREATE TABLE hits (id bigint)');
  const words = ['run', '--schema', schema, '--clickhouse', clickhouseUrl];
  const { status, stderr } = await pg2click(words, 'SELECT to_tsvector(id::text) FROM hits');
  assert.equal(status, 3);
  assert.match(stderr, /with --postgres/);
});

test('the API runs split plans, and they neither write nor reach past the schema', async () => {
  const server = await Server.start(shop.flags);
  const answer = await server.ask(
    'run',
    'SELECT shout(name) AS cry, email FROM customers WHERE id = 3',
  );
  assert.deepEqual(
    [answer.sql, answer.columns[0], answer.rowCount],
    [null, { name: 'cry', type: 'text' }, 1],
  );
  assert.match(answer.rows[0][0], /!$/);
  const verified = await server.ask('verify', 'SELECT shout(name) FROM customers WHERE id < 3');
  assert.deepEqual([verified.outcome, verified.rowsMoved], ['same', 2]);
  for (const [path, sql, code] of [
    ['race', 'SELECT shout(name) FROM customers', 'split'],
    ['run', 'SELECT vandalise()', 'query-failed'],
    ['run', "SELECT pg_read_file('PG_VERSION')", 'refused'],
    ['run', "SELECT shout(current_setting('data_directory'))", 'refused'],
    ['run', "SELECT query_to_xml('SELECT 1', true, true, '')", 'refused'],
    ['verify', 'SELECT shout(rolname) FROM pg_authid', 'refused'],
  ] as const) {
    assert.equal((await server.ask(path, sql)).error?.code, code, sql);
  }
  await server.stop();
});
