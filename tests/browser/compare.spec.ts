// The comparison behind the proof in the tab. It needs no browser.
import { expect, test } from '@playwright/test';
import { answerOf, failedAnswer, type Row } from '../../web/src/answer.ts';
import { compare, sameCell } from '../../web/src/proof/compare.ts';

const answer = (...rows: Row[]) =>
  answerOf(
    [
      { name: 'k', type: 'text' },
      { name: 'v', type: 'numeric' },
    ],
    rows,
    0,
  );
const unordered = { order: null, deterministic: true };
const byKey = { order: { columns: [0], complete: true }, deterministic: true };

test('only inexact numbers have a tolerance', () => {
  const cases = [
    ['numeric', '1.50', '1.5', true],
    ['numeric', '0.3333333333333333', '0.33333333333333333333', true],
    ['numeric', '6.6633333333', '6.66', false],
    ['numeric', '0', null, false],
    ['numeric', 'NaN', '0', false],
    ['double precision', 'Infinity', '1e308', false],
    ['real', '1.000001', '1', true],
    ['numeric[]', '{1.0,NULL}', '{1,NULL}', true],
    ['numeric[]', '{1,2}', '{1,NULL}', false],
    ['bigint', '9007199254740993', '9007199254740992', false],
    ['text', '1.0', '1', false],
    ['text', '', null, false],
  ] as const;
  for (const [type, a, b, same] of cases) expect(sameCell(type, a, b), `${a} ${b}`).toBe(same);
});

test('duplicates count, and the rows left over are named', () => {
  const { outcome, postgres, clickhouse } = compare(
    answer(['a', '1'], ['a', '1'], ['b', '2']),
    answer(['b', '2'], ['a', '1'], ['b', '2']),
    unordered,
  );
  expect(outcome).toBe('different');
  expect(postgres.unmatched).toEqual([{ row: 1, values: ['a', '1'] }]);
  expect(clickhouse.unmatched).toEqual([{ row: 2, values: ['b', '2'] }]);
});

test('order counts as far as ORDER BY fixes it', () => {
  const rows = answer(['a', '1'], ['a', '2'], ['b', '3']);
  expect(compare(rows, answer(['b', '3'], ['a', '1'], ['a', '2']), unordered).outcome).toBe('same');
  expect(compare(rows, answer(['b', '3'], ['a', '1'], ['a', '2']), byKey).outcome).toBe(
    'different',
  );
  expect(compare(rows, answer(['a', '2'], ['a', '1'], ['b', '3']), byKey).outcome).toBe('same');
});

test('an error is never the same answer as rows', () => {
  expect(compare(answer(), failedAnswer('no'), unordered).outcome).toBe('different');
  expect(compare(failedAnswer('no'), answer(), unordered).outcome).toBe('different');
  expect(compare(failedAnswer('no'), failedAnswer('no'), unordered).outcome).toBe('undetermined');
});
