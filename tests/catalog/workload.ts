// The readiness report of a script and of a pg_stat_statements export.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildFolder } from '../harness/paths.ts';
import { fileOf } from './catalogs.ts';

interface Workload {
  weight: string;
  queries: { name: string | null; line: number; verdict: string; share: number }[];
  blockers: { message: string; share: number; queries: number[] }[];
}

const schema = fileOf('CREATE TABLE t (a int, note text);');

function explain(text: string): string {
  const words = ['explain', '--json', '--schema', schema, fileOf(text)];
  return spawnSync(join(buildFolder, 'pg2click'), words, { encoding: 'utf8' }).stdout;
}

const report = (text: string): Workload => JSON.parse(explain(text));

const exported = [
  ['queryid', 'calls', 'total_exec_time', 'query'],
  ['-11', '900', '1000.5', '"SELECT ""a"", note\nFROM t WHERE a = $1; "'],
  ['12', '5', '500.25', 'SELECT missing FROM t'],
  ['13', '5', '1500.75', 'SELECT a FROM absent'],
  ['14', '5', '1.0005e3', 'SELECT 1 FROM absent'],
  ['15', '70', '9000', "ALTER ROLE r PASSWORD 'sesame'"],
];
const csv = exported.map((row) => `${row.join(',')}\n`).join('');

test('an export is weighed by time, and its blockers are ranked', () => {
  const { weight, queries, blockers } = report(csv);
  assert.equal(weight, 'time');
  assert.deepEqual(
    queries.map(({ name, line, verdict, share }) => [name, line, verdict, share]),
    [
      ['-11', 2, 'exact', 0.25],
      ['12', 4, 'invalid', 0.125],
      ['13', 5, 'invalid', 0.375],
      ['14', 6, 'invalid', 0.25],
      ['15', 7, 'skipped', 0],
    ],
  );
  assert.deepEqual(
    blockers.map(({ share, queries }) => [share, queries]),
    [
      [0.625, [2, 3]],
      [0.125, [1]],
    ],
  );
});

test('a spreadsheet may save the export its own way', () => {
  const withSemicolons = exported.map((row) => row.join(';').replace(/(\d)\.(\d)/, '$1,$2'));
  const shares = (text: string) => report(text).queries.map(({ share }) => share);
  assert.deepEqual(shares(`\uFEFFBusiest queries\r\n${withSemicolons.join('\r\n')}`), shares(csv));
  assert.deepEqual(shares(exported.map((row) => row.join('\t')).join('\n')), shares(csv));
});

test('a script is weighed by count', () => {
  const { weight, queries } = report(
    "BEGIN;\n-- name: first\nSELECT ';' FROM t;;\n\nSELEC 1;\nUPDATE t SET a = 1",
  );
  assert.equal(weight, 'count');
  assert.deepEqual(
    queries.map(({ name, line, verdict, share }) => [name, line, verdict, share]),
    [
      [null, 1, 'skipped', 0],
      ['first', 3, 'exact', 0.5],
      [null, 5, 'invalid', 0.5],
      [null, 6, 'skipped', 0],
    ],
  );
});

test('no password reaches the report', () => {
  assert.doesNotMatch(explain(csv), /sesame/);
  const text = explain(
    "SELECT 1; SELECT * FROM dblink('host=h password=sesame', 'q') AS r (a int)",
  );
  assert.match(text, /dblink/);
  assert.doesNotMatch(text, /sesame/);
});
