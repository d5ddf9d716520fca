// The comparison must tell wrong answers from right ones, or every other suite passes for nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Nested } from './postgres.ts';
import { firstMisplaced, sameBag, withTieBreakers } from './rows.ts';
import { statements } from './stage.ts';
import { equal, fromClickHouse, fromPostgres, Near } from './values.ts';

function agree(type: string, postgres: string | null, clickhouse: Nested, rounds = false): boolean {
  const column = { name: 'x', type, base: type.replace('[]', ''), isArray: type.endsWith('[]') };
  const expected = fromPostgres(column, postgres, { rounds, timeZone: 'UTC' });
  return equal(expected, fromClickHouse(column, clickhouse));
}

type Pair = Parameters<typeof agree>;

const alike: Pair[] = [
  ['numeric', '1.50', '1.5'],
  ['numeric', '0.00001', '1e-5'],
  ['numeric', '0.33333333333333333333', '0.3333333333', true],
  ['float8', 'NaN', 'nan'],
  ['float8', '-Infinity', '-inf'],
  ['float4', '0.1', '0.10000000149'],
  ['bool', 't', '1'],
  ['bpchar', 'a  ', 'a'],
  ['bytea', '\\xff00', '\xff\0'],
  ['timestamp', '2024-01-01 00:00:10', '2024-01-01 00:00:10.000000'],
  ['timestamptz', '2024-01-01 05:30:00.5+05:30', '2024-01-01 00:00:00.500000'],
  ['jsonb', '{"a": 1.50, "b": "/"}', '{"b":"\\/","a":1.5}'],
  ['text[]', '{NULL,"NULL","a,b"}', [null, 'NULL', 'a,b']],
  ['int4[]', null, []],
  ['record', '(1,,"a b",t)', ['1', null, 'a b', 'true']],
];

const different: Pair[] = [
  ['int4', null, '0'],
  ['text', '', null],
  ['text', 'a ', 'a'],
  ['int8', '9007199254740993', '9007199254740992'],
  ['numeric', '18446744073709551614', '18446744073709552000'],
  ['numeric', '123456789012.25', '123456789012.24', true],
  ['numeric', '6.6633333333333333', '6.66', true],
  ['float8', '1', '1.00000001'],
  ['float8', 'NaN', null],
  ['float8', 'NaN', 'inf'],
  ['float8', '0', 'nan'],
  ['bool', 'f', null],
  ['bytea', '\\xff', '\xfe'],
  ['timestamp', '2024-01-01 00:00:00.000001', '2024-01-01 00:00:00.000000'],
  ['jsonb', '9007199254740993', '9007199254740992'],
  ['jsonb', '1', '"1"'],
  ['jsonb', 'null', null],
  ['int4[]', '{1,NULL}', ['1']],
  ['int4[]', '{{1},{2}}', ['1', '2']],
];

test('values that keep the promise are equal', () => {
  for (const pair of alike) assert.ok(agree(...pair), JSON.stringify(pair));
});

test('values that break it are not', () => {
  for (const pair of different) assert.ok(!agree(...pair), JSON.stringify(pair));
});

test('bags count duplicates, and pair approximate numbers', () => {
  assert.ok(!sameBag([['a'], ['a'], ['b']], [['a'], ['b'], ['b']]));
  assert.ok(sameBag([[new Near(1, 1e-9)], [new Near(2, 1e-9)]], [['2.0000000001'], ['1']]));
});

test('only tied rows may change places', () => {
  const rows = (letters: string) => [...letters].map((letter) => [letter]);
  const check = (actual: string) => firstMisplaced(rows('abcde'), rows('adcbe'), rows(actual));
  assert.equal(check('acbde'), -1);
  assert.equal(check('abced'), 1);
  assert.equal(check('bacde'), 0);
});

test('tie breakers join the outermost ORDER BY only', () => {
  const broken = (sql: string) => withTieBreakers(sql, ['1'], 4)?.replace(/\s+/g, ' ').trim();
  assert.equal(broken("SELECT rank() OVER (ORDER BY k), 'limit' FROM a -- order by"), undefined);
  assert.equal(
    broken('SELECT v FROM a ORDER BY k LIMIT 2'),
    'SELECT v FROM a ORDER BY k , 1 LIMIT 2',
  );
  assert.equal(
    broken('SELECT v FROM a ORDER BY k FETCH FIRST ROW WITH TIES'),
    'SELECT v FROM a ORDER BY k , 1 LIMIT 4',
  );
});

test('a script splits outside quotes only', () => {
  assert.deepEqual(statements("A ';\n' `;\n`;\n-- it's\nB;\n"), ["A ';\n' `;\n`", "\n-- it's\nB"]);
});
