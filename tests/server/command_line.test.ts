// The commands that need no engine, and every way of getting a command wrong.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { buildFolder, projectRoot } from '../harness/paths.ts';
import { file, pg2click, shopSchema } from './program.ts';

const shop = ['--schema', shopSchema];
const join = 'SELECT c.name, o.id / 2 FROM orders o JOIN customers c ON c.id = o.customer_id';

test('translate prints the SQL alone, from a file or from standard input', async () => {
  const piped = await pg2click(['translate', ...shop], join);
  assert.deepEqual([piped.status, piped.stderr], [0, '']);
  assert.match(piped.stdout, /^SELECT.*intDiv.*[^\n]\n$/s);
  const saved = file('windows.sql', `\uFEFF${join};\r\n`);
  assert.deepEqual(await pg2click(['translate', saved, `--schema=${shopSchema}`]), piped);
});

test('an unknown column shows its line, carets under it and a hint', async () => {
  const { status, stdout, stderr } = await pg2click(
    ['translate', ...shop],
    "SELECT id,\r\n\t'藤' AS x, totl\r\nFROM orders",
  );
  assert.deepEqual([status, stdout], [1, '']);
  const [message, ...rest] = stderr.split('\n');
  assert.match(message ?? '', /^error: .*"totl".*42703/);
  assert.deepEqual(rest.slice(0, 3), [
    ' --> <stdin>:2:12',
    "2 |  '藤' AS x, totl",
    `  | ${' '.repeat(12)}^^^^`,
  ]);
  assert.match(rest[3] ?? '', /^hint: .*total/);
});

test('a very long line is shown only around the error, with no control characters', async () => {
  const query = `SELECT ${'1, '.repeat(500)}'\u001b[2J', nope, ${'2, '.repeat(500)}3`;
  const { stderr } = await pg2click(['translate'], query);
  assert.match(stderr, /^1 \| \.\.\..{50,160}\.\.\.$/m);
  assert.ok(!stderr.includes('\u001b'));
});

const failures: [words: string[], input: string, status: number, message: RegExp][] = [
  [['translate'], 'SELECT 1 +', 1, /syntax error/],
  [['translate'], 'SELECT * FROM orders', 1, /give the tables with --schema/],
  [['translate', 'missing.sql'], '', 1, /cannot read missing.sql/],
  [['translate', 'SELECT 1'], '', 1, /names a file/],
  [['translate'], "SELECT pg_read_file('x')", 3, /pg_read_file/],
  [[], '', 2, /Usage/],
  [['transalte'], '', 2, /unknown command/],
  [['translate', '--shcema', 'x'], '', 2, /unknown option --shcema/],
  [['translate', '--schema'], '', 2, /needs a value/],
  [['translate', '--json'], '', 2, /not an option of this command/],
  [['translate', 'a.sql', 'b.sql'], '', 2, /one argument/],
  [['translate', '--max-memory', 'lots'], '', 2, /150MB/],
  [['translate', '--rows', 'orders=-1'], '', 2, /whole number/],
  [['translate', '--param', 'x'], '', 2, /NAME=VALUE/],
  [['explain', '--json', '--html'], '', 2, /choose one/],
  [['ddl'], '', 2, /--schema/],
  [['run'], 'SELECT 1', 2, /--clickhouse/],
  [['run', '--format', 'xml'], 'SELECT 1', 2, /xml/],
  [['verify', '--clickhouse', 'http://127.0.0.1:1'], 'SELECT 1', 2, /--postgres/],
  [['serve', '--listen', '8432'], '', 2, /HOST:PORT/],
  [['serve', '--listen', '0.0.0.0:0'], '', 2, /needs a token/],
  [['serve', '--listen', '127.0.0.1:0', '--allow-host', 'sql.example'], '', 2, /needs a token/],
  [['serve', '--allow-origin', '*'], '', 2, /one origin/],
  [['serve', '--allow-raw-sql'], '', 2, /not safe/],
  [['serve', '--listen', '127.0.0.1:0', '--engines', '/nowhere'], '', 4, /pg2click-fetch-engines/],
];
for (const [words, input, status, message] of failures) {
  test(`pg2click ${words.join(' ')} <<< ${input} exits ${status}`, async () => {
    const ending = await pg2click(words, input);
    assert.deepEqual([ending.status, ending.stdout], [status, '']);
    assert.match(ending.stderr, message);
  });
}

test('no error repeats a password', async () => {
  for (const words of [
    ['--postgres', 'postgresql://me:hunter2@%zz/db'],
    ['--postgres', 'postgresql://me:a@hunter2@127.0.0.1/db'],
    ['--postgres', "password='hunter2"],
    ['--postgres', 'user=me', 'password=hunter2'],
    ['--config', file('typo.conf', 'password=hunter2')],
  ]) {
    const { status, stderr } = await pg2click(['ddl', ...words]);
    assert.equal(status, 2, stderr);
    assert.doesNotMatch(stderr, /hunter2/);
  }
});

test('every command has help', async () => {
  const commands: string[] =
    (await pg2click(['--help'])).stdout.match(/(?<=^ {2})[a-z-]+(?= {2})/gm) ?? [];
  assert.ok(commands.includes('translate') && commands.includes('serve'));
  for (const command of commands) {
    const { status, stdout } = await pg2click([command, '--help']);
    assert.equal(status, 0);
    assert.match(stdout, new RegExp(`Usage: pg2click ${command} `));
  }
  assert.match((await pg2click(['--version'])).stdout, /^pg2click \d+\.\d+/);
});

test('a flag wins over the config file, which may hold flags of other commands', async () => {
  const lines = ['# zones', `schema = ${shopSchema}`, 'time-zone = "Asia/Tokyo"', 'quiet', ''];
  const words = ['translate', '--config', file('pg2click.conf', lines.join('\r\n'))];
  const query = 'SELECT placed_at::timestamptz FROM orders';
  assert.match((await pg2click(words, query)).stdout, /Asia\/Tokyo/);
  const overridden = await pg2click([...words, '--time-zone', 'Europe/Paris'], query);
  assert.match(overridden.stdout, /Europe\/Paris/);
});

test('explain gives one report as text, JSON and HTML', async () => {
  const report = JSON.parse((await pg2click(['explain', '--json', ...shop], join)).stdout);
  assert.equal(`${report.sql.trimEnd()}\n`, (await pg2click(['translate', ...shop], join)).stdout);
  const text = (await pg2click(['explain', ...shop], join)).stdout.replace(/\s+/g, ' ');
  for (const part of [report.notes[0].text, report.joins[0].reason, 'Verdict: exact']) {
    assert.ok(text.includes(part), part);
  }
  const markup = `SELECT 7 / 2, '</code><script>{{x}}' AS "<img>"`;
  const html = (await pg2click(['explain', '--html'], markup)).stdout;
  assert.doesNotMatch(html, /<script|<img|\{\{/);
  assert.match(html, /<mark [^>]+>7 \/ 2<\/mark>/);
  assert.equal(html.split('<mark').length, html.split('</mark>').length);
});

test('explain --json reports an invalid query too', async () => {
  const { status, stdout } = await pg2click(['explain', '--json'], 'SELECT nope');
  assert.deepEqual([status, JSON.parse(stdout).verdict], [1, 'invalid']);
});

test('several statements give a readiness report', async () => {
  const workload = `${join};\nSELECT pg_read_file('a');\nSELECT pg_read_file('b');\nSELECT 1;`;
  const { status, stdout } = await pg2click(['explain', ...shop], workload);
  assert.equal(status, 0);
  assert.match(stdout, /50\.0% +2 queries +.*pg_read_file/);
  assert.match(stdout, /exact +2 +50\.0%/);
  const json = await pg2click(['explain', '--json', ...shop], workload);
  assert.equal(JSON.parse(json.stdout).queries.length, 4);
});

test('a snapshot stands in for the schema', async () => {
  const snapshot = file('shop.json', (await pg2click(['catalog', ...shop])).stdout);
  const ddl = await pg2click(['ddl', ...shop]);
  assert.match(ddl.stdout, /CREATE TABLE orders.*;\n$/s);
  assert.deepEqual(await pg2click(['ddl', '--catalog', snapshot]), ddl);
});

test("the README's command prints what the README shows", () => {
  const readme = readFileSync(`${projectRoot}/README.md`, 'utf8');
  const [, command = '', shown] = /```sh\n(echo .*?)```\s*```sql\n(.*?)```/s.exec(readme) ?? [];
  const script = command.replace('build/pg2click', `${buildFolder}/pg2click`);
  assert.equal(execFileSync('sh', ['-c', script], { cwd: projectRoot, encoding: 'utf8' }), shown);
});
