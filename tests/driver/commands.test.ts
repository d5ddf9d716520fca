// query, perform and server-version, as a user runs them.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { clickhouseUrl } from '../harness/engines.ts';
import { answer, assertFailure, compressions, eventually, output, run, start } from './program.ts';

const sample = String.raw`SELECT * FROM VALUES('n Nullable(Int64), s String, a Array(Float64)',
  (9007199254740993, 'a,"b"\n', [nan, 0.5]), (NULL, '', []), (-1, '=日本\x1b', [1]))`;
const print = (format: string, sql = sample) => output('query', '--format', format, sql);

test('csv tells NULL from an empty string', async () => {
  assert.equal(
    await print('csv'),
    'n,s,a\n9007199254740993,"a,""b""\n","{NaN,0.5}"\n,"",{}\n-1,=日本\x1b,{1}\n',
  );
});

test('the spreadsheet format keeps text from running as a formula', async () => {
  const sheet = await print('spreadsheet', "SELECT -1 AS `@n`, '=1+1' AS s, 'a;=b' AS t");
  assert.equal(sheet, `\ufeff"'@n","s","t"\n-1,"'=1+1","a;=b"\n`);
});

test('jsonl keeps every digit, byte and column', async () => {
  assert.deepEqual((await print('jsonl')).split('\n'), [
    String.raw`{"n":9007199254740993,"s":"a,\"b\"\n","a":["NaN",0.5]}`,
    '{"n":null,"s":"","a":[]}',
    String.raw`{"n":-1,"s":"=日本\u001b","a":[1]}`,
    '',
  ]);
  const nested = String.raw`SELECT 1 a, a, 2 a_1, '\xff' b, map(1, (true, NULL)) m,
    CAST(('x', 1.5) AS Tuple(p String, q Decimal(3, 2))) t, '{"k": [1]}'::JSON j`;
  assert.deepEqual(JSON.parse(await print('jsonl', nested)), {
    a: 1,
    a_2: 1,
    a_1: 2,
    b: '\udcff',
    m: { 1: [true, null] },
    t: { p: 'x', q: 1.5 },
    j: { k: [1] },
  });
});

test('a table lines up wide characters and shows control characters', async () => {
  assert.deepEqual((await print('table')).split('\n'), [
    '                n | s         | a',
    '------------------+-----------+-----------',
    String.raw` 9007199254740993 | a,"b"\n   | {NaN,0.5}`,
    '             NULL |           | {}',
    String.raw`               -1 | =日本\x1b | {1}`,
    '(3 rows)',
    '',
  ]);
  const lines = (await print('table', 'SELECT number FROM numbers(2000)')).split('\n');
  assert.deepEqual([lines.length, lines.at(-3), lines.at(-2)], [2004, '   1999', '(2000 rows)']);
});

test('rows keep their order when threads share a block, however long their text', async () => {
  const sql = "SELECT number, toLowCardinality(materialize(repeat('x', 900))) FROM numbers(30000)";
  const lines = (await answer(sql)).split('\n');
  assert.equal(lines.length, 30000);
  assert.ok(lines.every((line, number) => line === `${number},${'x'.repeat(900)}`));
});

test('an empty result has its header, and a statement with no result has none', async () => {
  assert.equal(await print('csv', 'SELECT 1 AS a, 2 AS b WHERE 0'), 'a,b\n');
  assert.equal(await print('csv', "SHOW TABLES LIKE 'no such table'"), '');
  assert.equal(await print('csv', 'DROP TABLE IF EXISTS no_such_table'), '');
});

test('SQL comes from standard input as editors save it, with settings and parameters', async () => {
  const sql = '\ufeff-- note\r\nSELECT toDateTime({t:UInt8}) AS t;\r\n';
  const words = ['--set', 'session_timezone=Asia/Tokyo', '--set', 'param_t=1', '--format', 'csv'];
  const outcome = await start(['query', ...words], {}, sql).ended;
  assert.equal(outcome.out, 't\n1970-01-01 09:00:01\n', outcome.error);
  assert.equal(await output('perform', 'SELECT 1'), '');
});

test('the password comes from the environment or a file', async (t) => {
  const url = new URL(clickhouseUrl);
  const password = decodeURIComponent(url.password);
  const words = ['server-version', '--clickhouse', Object.assign(url, { password: '' }).href];
  const folder = mkdtempSync(join(tmpdir(), 'pg2click-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'password'), `${password}\r\n`);
  const version = await output(...words, '--clickhouse-password-file', join(folder, 'password'));
  assert.match(version, /^\d+\.\d+[.\d]*\n$/);
  assert.equal((await start(words, { CLICKHOUSE_PASSWORD: password }).ended).out, version);
  for (const compression of compressions) {
    const wrong = { CLICKHOUSE_PASSWORD: 'not-the-password' };
    const outcome = await start([...words, '--compression', compression], wrong).ended;
    assertFailure(outcome, 4, /Authentication failed/);
    assert.doesNotMatch(outcome.error, /not-the-password/);
  }
});

test('mistakes in the command are named', async () => {
  assertFailure(await run('query', 'SELECT 1 FORMAT CSV'), 2, /take FORMAT CSV out/);
  assertFailure(await run('query', '--format', 'xml', 'SELECT 1'), 2, /--format takes/);
  assertFailure(await run('query', '--compression', 'gz', 'SELECT 1'), 2, /lz4 or zstd/);
  assertFailure(await run('query', '--set', 'x', 'SELECT 1'), 2, /NAME=VALUE/);
  assertFailure(await run('perform'), 2, /no SQL/);
});

for (const compression of compressions) {
  test(`each shape of error is reported, with compression ${compression}`, async () => {
    const query = (...words: string[]) =>
      run('query', '--format', 'csv', '--compression', compression, ...words);
    const failingAt = (row: number) =>
      `SELECT rand64(), throwIf(number = ${row}, 'boom') FROM numbers(${row + 1})`;
    assertFailure(await query('SELECT nope'), 4, /UNKNOWN_IDENTIFIER/);
    assertFailure(await query(failingAt(70_000)), 4, /boom.*code 395/);
    const late = await query(failingAt(600_000));
    assertFailure(late, 4, /boom.*code 395/);
    assert.ok(late.out.length > 0, 'rows came before the error');
    const progress = ['--set', 'send_progress_in_http_headers=1'];
    const slow = `SELECT sum(sleep(0.2) + throwIf(number = 3, 'boom')) FROM numbers(4)
      SETTINGS max_block_size = 1`;
    assertFailure(await query(...progress, slow), 4, /boom.*code 395/);
    const tooLong = `param_p=${'%'.repeat(50_000)}`;
    const refused = await query('--set', tooLong, '--set', 'x=1', 'SELECT 1');
    assertFailure(refused, 4, /ClickHouse: /);
  });
}

test('a long, silent query outlives the idle timeout', async () => {
  const sql = 'SELECT sum(sleep(1)) FROM numbers(4) SETTINGS max_block_size = 1';
  assert.equal(await answer(sql, '--idle-timeout', '1'), '0');
});

test('Ctrl-C stops the query on the server', async () => {
  const name = `interrupted_${process.pid}`;
  const sql = `SELECT sum(sleep(0.05)) AS ${name} FROM system.numbers SETTINGS max_block_size = 1`;
  const running = `SELECT count() FROM system.processes WHERE query LIKE 'SELECT sum%${name}%'`;
  const { child, ended } = start(['query', sql]);
  await eventually('the query starts', async () => (await answer(running)) === '1');
  child.kill('SIGINT');
  assertFailure(await ended, 130, /cancelled/);
  await eventually('the query stops', async () => (await answer(running)) === '0');
});
