// run --write and the API's switch, on real engines.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { file, pg2click, Server } from './program.ts';
import { createShop } from './shop.ts';

const shop = await createShop();
after(shop.drop);
await shop.postgres.perform(`CREATE DOMAIN grade AS smallint DEFAULT 3 CHECK (VALUE > 0);
  CREATE TABLE notes (id int PRIMARY KEY, body text, done boolean NOT NULL DEFAULT false,
    price numeric(4, 1), mark grade)`);
await shop.load('notes');

const run = (sql: string, ...words: string[]) => pg2click(['run', ...shop.flags, ...words], sql);

async function write(sql: string, ...words: string[]) {
  const { status, stdout, stderr } = await run(sql, '--write', ...words);
  assert.equal(status, 0, stderr);
  return stdout;
}

const rows = async (columns = '*') =>
  (await shop.clickhouse.ask(`SELECT ${columns} FROM notes ORDER BY id`)).rows;

async function assertNoScratchTable() {
  assert.deepEqual((await shop.clickhouse.ask("SHOW TABLES LIKE '%pg2click%'")).rows, []);
}

test('a write needs --write', async () => {
  const { status, stderr } = await run('INSERT INTO notes (id) VALUES (1)');
  assert.equal(status, 3);
  assert.match(stderr, /--write/);
  assert.deepEqual(await rows(), []);
});

test('each kind of write runs, and leaves no table behind', async () => {
  assert.equal(
    await write('INSERT INTO notes (id) VALUES (1), ($1)', '--param', '1=2'),
    'INSERT\n',
  );
  await write('UPDATE notes SET mark = mark + (SELECT max(id) FROM notes) WHERE id = 1');
  assert.deepEqual((await rows('mark')).flat(), ['5', '3']);
  const failing = await run('UPDATE notes SET mark = 1 / (id - 2)', '--write');
  assert.equal(failing.status, 4);
  await write('DELETE FROM notes WHERE id = (SELECT min(id) FROM notes)');
  assert.deepEqual(await rows(), [['2', null, 'false', null, '3']]);
  await write('TRUNCATE notes');
  assert.deepEqual(await rows(), []);
  await assertNoScratchTable();
});

test("a VALUES list may be longer than ClickHouse's usual limit", async () => {
  const values = Array.from({ length: 9000 }, (_, id) => `(${id}, '${'x'.repeat(30)}')`);
  await write(`INSERT INTO notes (id, body) VALUES ${values}`);
  assert.equal((await rows('id')).length, values.length);
  await write('TRUNCATE notes');
});

test('COPY reads the rows that follow it, as pg_dump writes them', async () => {
  const data = '1\ta\\tb\\\\\\x41\\101\\\n\tyes\t1.25\n2\t\\N\tF\t\\N\n3\t\\\\N\t1\t 2 \n\\.\n\n';
  assert.equal(await write(`COPY notes (id, body, done, price) FROM stdin;\n${data}`), 'COPY 3\n');
  assert.deepEqual(await rows(), [
    ['1', 'a\tb\\AA\n', 'true', '1.3', '3'],
    ['2', null, 'false', null, '3'],
    ['3', '\\N', 'true', '2', '3'],
  ]);
  await write('TRUNCATE notes');
});

test('COPY in a file reads CSV from standard input, as a spreadsheet saves it', async () => {
  const statement = file('copy.sql', "COPY notes (id, body) FROM STDIN CSV HEADER DELIMITER ';'\n");
  await write('\uFEFFid;body\r\n1;"a;""b""\r\nc"\r\n2;\r\n3;""\r\n4;x\\y', statement);
  assert.deepEqual((await rows('body')).flat(), ['a;"b"\r\nc', null, '', 'x\\y']);
  await write('TRUNCATE notes');
});

for (const [data, problem] of [
  ['1,1\n2\n', /line 2: missing data/],
  ['1,1\n2,2,2\n', /line 2: extra data/],
  ['1,1\n2,"2\n', /unterminated/],
  ['1,1\n\\.\n2,2\n', /more after/],
  ['1,1\n,2\n', /not-null/],
  ['1,1\n2,0\n', /check constraint/],
  ['1,1\n2,40000\n', /smallint/],
] as const) {
  test(`COPY writes nothing if it meets ${problem}`, async () => {
    const { status, stderr } = await run(
      `COPY notes (id, mark) FROM STDIN CSV;\n${data}`,
      '--write',
    );
    assert.notEqual(status, 0);
    assert.match(stderr, problem);
    assert.deepEqual(await rows(), []);
    await assertNoScratchTable();
  });
}

test('the API writes only through /api/run, and only if the operator allows it', async () => {
  const insert = 'INSERT INTO notes (id) VALUES (1)';
  const closed = await Server.start(shop.flags);
  assert.equal((await closed.ask('run', insert)).status, 422);
  await closed.stop();
  const open = await Server.start([...shop.flags, '--allow-writes']);
  for (const path of ['verify', 'race']) assert.equal((await open.ask(path, insert)).status, 422);
  assert.deepEqual((await open.ask('explain', insert)).write.lacks, [
    'transactions',
    'unique-checks',
  ]);
  assert.deepEqual(await rows(), []);
  assert.deepEqual(await open.ask('run', insert), { status: 200, written: 'INSERT' });
  assert.equal((await open.ask('run', 'COPY notes (id) FROM STDIN;\n2\n')).written, 'COPY 1');
  assert.deepEqual((await rows('id')).flat(), ['1', '2']);
  await open.stop();
});
