// run, verify and race, on real engines.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { after, test } from 'node:test';
import { pg2click, Running, shopSchema } from './program.ts';
import { createShop, slowQuery } from './shop.ts';

const shop = await createShop();
after(shop.drop);

async function verify(query: string, ...words: string[]) {
  const ending = await pg2click(['verify', '--json', ...shop.flags, ...words], query);
  assert.ok(ending.stdout, ending.stderr);
  return { status: ending.status, ...JSON.parse(ending.stdout) };
}

/** Makes a table that holds different rows on the two engines. */
async function diverge(table: string, inPostgres: string, inClickHouse: string) {
  await shop.postgres.perform(`CREATE TABLE ${table} (k int NOT NULL, v text NOT NULL);
    INSERT INTO ${table} VALUES ${inPostgres}`);
  await shop.clickhouse.perform(`CREATE TABLE ${table} (k Int32, v String) ENGINE = Memory`);
  await shop.clickhouse.perform(`INSERT INTO ${table} VALUES ${inClickHouse}`);
}

test("run prints PostgreSQL's names and values", async () => {
  const query = 'SELECT id / 2 AS half, email, id > 2 AS late FROM customers WHERE id = 3';
  const { stdout } = await pg2click(['run', '--format', 'jsonl', ...shop.flags], query);
  assert.deepEqual(JSON.parse(stdout), { half: 1, email: null, late: true });
  const csv = await pg2click(['run', '--format', 'csv', ...shop.flags], query);
  assert.equal(csv.stdout.replaceAll('\r', ''), 'half,email,late\n1,,t\n');
});

for (const query of [
  'SELECT * FROM orders',
  'SELECT coupon, avg(total), sum(total) / 7 FROM orders GROUP BY 1 ORDER BY 1',
  'SELECT id FROM orders WHERE id < 0',
  'SELECT id FROM orders ORDER BY status',
  'SELECT id, id FROM customers ORDER BY name DESC, id',
  'SELECT 1 / (id - 5) FROM orders',
]) {
  test(`verify agrees on ${query}`, async () => {
    const { status, outcome, reason } = await verify(query);
    assert.deepEqual([status, outcome], [0, 'same'], reason);
  });
}

test('verify shows timestamps in the chosen zone', async () => {
  const query = 'SELECT placed_at::timestamptz AS at FROM orders WHERE id = 1';
  const { outcome, postgres, clickhouse } = await verify(query, '--time-zone', 'Asia/Kolkata');
  assert.equal(outcome, 'same');
  assert.match(postgres.rows[0][0], /\+05:30$/);
  assert.deepEqual(clickhouse.rows, postgres.rows);
});

test('verify gives both engines the parameters, in any style', async () => {
  for (const [placeholder, name] of [
    ['$1', '1'],
    [':who', 'who'],
    ['?', '1'],
  ]) {
    const query = `SELECT id FROM customers WHERE name = ${placeholder}`;
    const { outcome, clickhouse } = await verify(query, '--param', `${name}=Hazel's Kitchen`);
    assert.deepEqual([outcome, clickhouse.rows], ['same', [['8']]]);
    assert.equal((await verify(query, '--null-param', `${name}`)).clickhouse.rowCount, 0);
    const missing = await pg2click(['verify', ...shop.flags], query);
    assert.match(missing.stderr, /has no value/);
  }
  const list = await verify('SELECT id FROM customers WHERE id = ANY($1)', '--param', '1={1,3}');
  assert.deepEqual([list.outcome, list.clickhouse.rowCount], ['same', 2]);
});

test('verify exits 5 and shows the rows once one is changed', async () => {
  await diverge('changed', "(1, 'a'), (2, 'b'), (3, 'c')", "(1, 'a'), (2, 'b '), (3, 'c')");
  const { status, stdout } = await pg2click(['verify', ...shop.flags], 'TABLE changed');
  assert.equal(status, 5);
  assert.match(stdout, /Only in PostgreSQL\n.*\n +2 +"2" +"b"\n/);
  assert.match(stdout, /Only in ClickHouse\n.*\n +2 +"2" +"b "\n/);
  // The changed row is the last one, but nothing ties with it.
  assert.equal((await verify('SELECT * FROM changed ORDER BY k LIMIT 2')).outcome, 'different');
});

test('verify sees an order that differs on keys outside the result', async () => {
  await diverge('swapped', "(1, 'a'), (2, 'b')", "(2, 'a'), (1, 'b')");
  assert.equal((await verify('SELECT v FROM swapped')).outcome, 'same');
  const { outcome, reason } = await verify('SELECT v FROM swapped ORDER BY k');
  assert.equal(outcome, 'different');
  assert.match(reason, /order/);
});

test('verify tells ties from differences', async () => {
  await diverge('tied', "(1, 'a'), (2, 'x'), (2, 'y')", "(1, 'a'), (2, 'z'), (2, 'z')");
  const cut = await verify('SELECT * FROM tied ORDER BY k LIMIT 2; -- one of a tie');
  assert.deepEqual([cut.status, cut.outcome], [0, 'undetermined']);
  assert.equal((await verify('SELECT * FROM tied ORDER BY k LIMIT 3')).outcome, 'different');
  assert.equal((await verify('SELECT random()')).outcome, 'undetermined');
});

test('an error on one side alone is a difference', async () => {
  await diverge('zero', "(0, '')", "(1, '')");
  const { status, postgres } = await verify('SELECT 1 / k FROM zero');
  assert.deepEqual([status, postgres.error], [5, 'division by zero']);
});

test('race runs every allowed alternative, and they agree', async () => {
  const query = 'SELECT c.name, o.total FROM orders o JOIN customers c ON c.id = o.customer_id';
  const ending = await pg2click(['race', '--json', '--rounds', '1', ...shop.flags], query);
  assert.equal(ending.status, 0, ending.stderr);
  const { entries, same } = JSON.parse(ending.stdout);
  assert.ok(same && entries.length > 1 && entries[0].join === null);
  for (const { outcome, seconds, error } of entries) {
    assert.deepEqual([outcome, error, seconds > 0], ['same', null, true]);
  }
  const ran = entries.flatMap(({ algorithms }: { algorithms: string[] }) => algorithms);
  assert.ok(ran.includes('full_sorting_merge') && ran.includes('grace_hash'), ran.join());
  const table = await pg2click(['race', '--rounds', '1', ...shop.flags], query);
  assert.match(table.stdout, /--force \S+=\S+ .* ms .* same +full_sorting_merge/);
});

for (const [command, engine] of [
  ['run', 'clickhouse'],
  ['verify', 'postgres'],
] as const) {
  test(`Ctrl-C and --timeout stop the query of ${command} on ${engine}`, async () => {
    const running = new Running([command, ...shop.flags], slowQuery);
    await shop.runsSlowQuery(engine, true);
    running.child.kill('SIGINT');
    assert.equal((await running.ended).status, 130);
    await shop.runsSlowQuery(engine, false);

    const { status, stderr } = await pg2click([command, '--timeout=1', ...shop.flags], slowQuery);
    assert.deepEqual([status, /time limit/.test(stderr)], [4, true], stderr);
    await shop.runsSlowQuery(engine, false);
  });
}

test('a server that hangs up is named, with exit status 4 and no password', async () => {
  const rude = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(rude, 'listening');
  const address = `me:hunter2@127.0.0.1:${(rude.address() as AddressInfo).port}/db`;
  for (const [engine, ...words] of [
    ['PostgreSQL', 'verify', ...shop.flags, '--postgres', `postgresql://${address}`],
    ['ClickHouse', 'run', '--schema', shopSchema, '--clickhouse', `http://${address}`],
  ]) {
    const { status, stderr } = await pg2click(words, 'SELECT 1');
    assert.deepEqual([status, stderr.includes(`${engine}`)], [4, true], stderr);
    assert.doesNotMatch(stderr, /hunter2/);
  }
  rude.close();
});
