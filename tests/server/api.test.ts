// The API on real engines: its answers, its limits, and what a request cannot do.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { clickhouseUrl, postgresUrl } from '../harness/engines.ts';
import { eventually, file, pg2click, Server } from './program.ts';
import { createShop, slowQuery } from './shop.ts';

const shop = await createShop();
const limits = [
  '--max-rows',
  '100',
  '--max-body',
  '10kB',
  '--max-queries',
  '1',
  '--timeout',
  '600',
];
const server = await Server.start([...shop.flags, ...limits]);
after(async () => {
  await server.stop();
  await shop.drop();
});

test('explain gives the report of the command line', async () => {
  for (const sql of ['SELECT id / 2 FROM orders JOIN order_items ON id = order_id', 'SELECT x']) {
    const { stdout } = await pg2click(['explain', '--json', ...shop.flags], sql);
    assert.deepEqual(await server.ask('explain', sql), { status: 200, ...JSON.parse(stdout) });
  }
});

test("run gives PostgreSQL's text, and says when a limit cut it", async () => {
  const sql = `SELECT id, email, id > 2 AS late, '"\\<é' AS odd FROM customers WHERE id IN (2, 3) ORDER BY id`;
  const whole = await server.ask('run', sql, { limit: 2 });
  assert.deepEqual(whole.columns[2], { name: 'late', type: 'boolean' });
  assert.deepEqual(whole.rows, (await shop.postgres.ask(sql)).rows);
  assert.equal(whole.truncated, false);
  const cut = await server.ask('run', sql, { limit: 1 });
  assert.deepEqual([cut.rowCount, cut.truncated], [1, true]);
  const empty = await server.ask('run', 'SELECT id FROM orders WHERE id < 0');
  assert.deepEqual([empty.columns.length, empty.rows], [1, []]);
});

test('verify and race answer', async () => {
  const sql = 'SELECT count(*) FROM orders o JOIN customers c ON c.id < o.customer_id';
  assert.equal((await server.ask('verify', sql)).outcome, 'same');
  assert.equal((await server.ask('race', sql)).same, true);
});

test('a query that is not exact, or that raises, has its own code', async () => {
  const { status, error } = await server.ask('run', 'SELECT nope');
  assert.deepEqual([status, error.code, error.span], [422, 'invalid', { start: 7, end: 11 }]);
  const raised = await server.ask('run', 'SELECT 1 / (id - 5) FROM orders');
  assert.deepEqual([raised.status, raised.error.code], [422, 'query-failed']);
});

test('a request cannot write', async () => {
  for (const sql of [
    'DELETE FROM reviews',
    'TRUNCATE reviews',
    'WITH gone AS (DELETE FROM reviews RETURNING *) SELECT * FROM gone',
    'SELECT 1; COMMIT; DELETE FROM reviews',
    'SELECT * INTO copied FROM reviews',
    'INSERT INTO reviews SELECT * FROM reviews',
  ]) {
    for (const path of ['run', 'verify', 'race']) {
      assert.equal((await server.ask(path, sql)).status, 422, sql);
    }
  }
  assert.equal((await server.ask('query', 'TRUNCATE reviews')).status, 403);
  const { outcome, postgres } = await server.ask('verify', 'TABLE reviews');
  assert.ok(outcome === 'same' && postgres.rowCount > 0);
});

test("a request cannot read a server's file", async () => {
  const path = file('private.txt', 'for our eyes only');
  for (const sql of [
    `SELECT pg_read_file('${path}')`,
    `SELECT file('${path}')`,
    `SELECT * FROM file('${path}', 'LineAsString')`,
    `SELECT '\\'' || file(''${path}'') --'`,
    `SELECT 1 AS "\`, file('${path}') --"`,
  ]) {
    for (const route of ['run', 'verify']) {
      assert.doesNotMatch(JSON.stringify(await server.ask(route, sql)), /our eyes/, sql);
    }
  }
});

test('a request cannot choose a server, or learn how to reach ours', async () => {
  for (const field of ['clickhouse', 'postgres', 'settings']) {
    assert.equal((await server.ask('run', 'SELECT 1', { [field]: server.url })).status, 400);
  }
  assert.equal((await server.ask('run', `SELECT * FROM url('${server.url}healthz')`)).status, 422);
  const told = await (await fetch(`${server.url}api/catalog`)).text();
  assert.match(told, /orders/);
  for (const { host, password } of [new URL(postgresUrl), new URL(clickhouseUrl)]) {
    assert.ok(!told.includes(host) && !(password && told.includes(password)));
  }
});

test('a request cannot lift a limit', async () => {
  const sql = 'SELECT a.id FROM orders a, orders b';
  for (const rest of [{}, { limit: 1000 }]) {
    assert.equal((await server.ask('run', sql, rest)).error.code, 'too-many-rows');
  }
  assert.equal((await server.ask('run', `${sql} SETTINGS max_result_rows = 0`)).status, 422);
  const unlimit = "SELECT set_config('statement_timeout', '0', false)";
  assert.equal((await server.ask('verify', unlimit)).status, 422);
  assert.equal((await server.ask('explain', `SELECT '${'x'.repeat(2_000_000)}'`)).status, 413);
  const chunked = { body: new Blob(['x'.repeat(20_000)]).stream(), duplex: 'half' };
  assert.equal((await server.send('explain', null, chunked)).status, 413);
});

test("a request can lower the server's memory budget, but not raise it", async () => {
  const tight = await Server.start([...shop.flags, '--max-memory', '100MB']);
  const sql = 'SELECT o.total, i.quantity FROM order_items i JOIN orders o ON o.id = i.order_id';
  const sizes = { orders: 20_000_000, order_items: 80_000_000 };
  const plan = (on: Server, maxMemory?: number | null) =>
    on.ask('explain', sql, { options: { sizes, maxMemory } });
  const usual = await plan(tight);
  assert.notDeepEqual(await plan(server, 1e12), usual);
  for (const budget of [1e12, 0, null]) assert.deepEqual(await plan(tight, budget), usual);
  assert.deepEqual(await plan(tight, 5e7), await plan(server, 5e7));
  await tight.stop();
});

for (const [path, engine] of [
  ['run', 'clickhouse'],
  ['verify', 'postgres'],
] as const) {
  test(`a slow ${path} starves nothing, and stops on ${engine} when its tab closes`, async () => {
    const tab = new AbortController();
    const slow = server.send(path, { sql: slowQuery }, { signal: tab.signal }).catch(() => {});
    await shop.runsSlowQuery(engine, true);
    const refused = await server.send('run', { sql: 'SELECT 1' });
    assert.deepEqual([refused.status, refused.headers.get('Retry-After')], [429, '1']);
    assert.equal((await server.ask('explain', 'SELECT 1')).status, 200);
    assert.equal((await fetch(`${server.url}healthz`)).status, 200);
    tab.abort();
    await slow;
    await shop.runsSlowQuery(engine, false);
    await eventually(
      'a free slot',
      async () => (await server.ask(path, 'SELECT 1')).status === 200,
    );
  });
}

test('a query past the time limit gets 504', async () => {
  const hasty = await Server.start([...shop.flags, '--timeout', '1']);
  for (const path of ['run', 'verify', 'race']) {
    assert.equal((await hasty.ask(path, slowQuery)).status, 504);
  }
  await hasty.stop();
});

test('a long result streams, and one that breaks off is never whole JSON', async () => {
  const roomy = await Server.start([...shop.flags, '--max-rows', '200000', '--timeout', '600']);
  const sql = 'SELECT a.placed_at, b.status, c.total FROM orders a, orders b, orders c';
  const streamed = await roomy.send('run', { sql, limit: 150_000 });
  assert.equal(streamed.headers.get('Transfer-Encoding'), 'chunked');
  assert.equal((await streamed.json()).rows.length, 150_000);
  await assert.rejects((await roomy.send('run', { sql })).json());
  await roomy.stop();
});

test('raw SQL runs once the operator allows it', async () => {
  const raw = await Server.start([...shop.flags, '--allow-raw-sql']);
  assert.deepEqual((await raw.ask('query', 'SELECT toUInt8(300)')).rows, [['44']]);
  assert.equal((await raw.ask('query', 'TRUNCATE reviews')).status, 422);
  await raw.stop();
});

test('stopping cancels a slow query and tells its client', async () => {
  const stopping = await Server.start([...shop.flags, '--timeout', '600']);
  const slow = stopping.ask('run', slowQuery);
  await shop.runsSlowQuery('clickhouse', true);
  await stopping.stop();
  assert.equal((await slow).error.code, 'cancelled');
  await shop.runsSlowQuery('clickhouse', false);
});
