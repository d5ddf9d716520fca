/** Decides whether two answers agree, once both are in PostgreSQL's spelling. */
import type { Report } from 'pg2click';
import type { Answer, Comparison, Outcome, Row } from '../answer.ts';
import { counted } from '../format.ts';

/** Quotients, averages and floats agree to within these; all else must be equal. */
const TOLERANCES: Record<string, number> = { numeric: 1e-9, 'double precision': 1e-9, real: 1e-5 };

const toleranceOf = (type: string) => TOLERANCES[type.replace('[]', '')] ?? 0;

export function sameCell(type: string, a: string | null, b: string | null): boolean {
  const tolerance = toleranceOf(type);
  if (a === b || a === null || b === null || !tolerance) return a === b;
  // An array of numbers is cut into its numbers and the punctuation between them.
  const left = a.split(/([{},])/);
  const right = b.split(/([{},])/);
  return (
    left.length === right.length &&
    left.every((part, index) => {
      if (part === right[index]) return true;
      const [x, y] = [Number.parseFloat(part), Number.parseFloat(right[index] ?? '')];
      const bound = tolerance * Math.max(Math.abs(x), Math.abs(y));
      return Number.isFinite(bound) && Math.abs(x - y) <= bound;
    })
  );
}

function sameRow(types: string[], a: Row | undefined, b: Row | undefined, columns: number[]) {
  return columns.every((at) => sameCell(types[at] ?? '', a?.[at] ?? null, b?.[at] ?? null));
}

/** Pairs the rows off, in any order, and gives the positions of those that are left on each side. */
function leftOver(types: string[], expected: Row[], actual: Row[]): [number[], number[]] {
  const columns = [...types.keys()];
  const exactPart = (row: Row) =>
    JSON.stringify(row.filter((_, at) => !toleranceOf(types[at] ?? '')));
  const waiting = Map.groupBy(expected.keys(), (index) => exactPart(expected[index] ?? []));
  const extra = [...actual.keys()].filter((index) => {
    const candidates = waiting.get(exactPart(actual[index] ?? [])) ?? [];
    const found = candidates.findIndex((at) =>
      sameRow(types, expected[at], actual[index], columns),
    );
    if (found >= 0) candidates.splice(found, 1);
    return found < 0;
  });
  return [[...waiting.values()].flat().sort((a, b) => a - b), extra];
}

function withUnmatched(answer: Answer, positions: number[]): Answer {
  const unmatched = positions.map((row) => ({ row, values: answer.rows[row] ?? [] }));
  return { ...answer, unmatched, unmatchedCount: positions.length };
}

export function compare(
  postgres: Answer,
  clickhouse: Answer,
  { order, deterministic }: Pick<Report, 'order' | 'deterministic'>,
): Comparison {
  const result = (outcome: Outcome, reason: string) => ({ outcome, reason, postgres, clickhouse });
  if (postgres.error && clickhouse.error)
    return result(
      'undetermined',
      'Both engines raise an error: read them to see whether the cause is the same.',
    );
  if (postgres.error)
    return result('different', 'PostgreSQL raises an error, and ClickHouse does not.');
  if (clickhouse.error) return result('different', 'ClickHouse raises an error.');
  if (postgres.columns.length !== clickhouse.columns.length) {
    return result('different', 'The number of columns differs.');
  }

  const types = postgres.columns.map((column) => column.type);
  const [missing, extra] = leftOver(types, postgres.rows, clickhouse.rows);
  postgres = withUnmatched(postgres, missing);
  clickhouse = withUnmatched(clickhouse, extra);
  const inOrder = postgres.rows.every((row, index) =>
    sameRow(types, row, clickhouse.rows[index], order?.columns ?? []),
  );
  const everyColumn = [...types.keys()];

  if (!missing.length && !extra.length) {
    if (!inOrder) return result('different', 'The rows are the same, in another order.');
    const rows = counted(postgres.rowCount, 'row');
    const identical = postgres.rows.every((row, at) =>
      sameRow(types, row, clickhouse.rows[at], everyColumn),
    );
    if (order && !order.complete && !identical) {
      return result(
        'same',
        `Both give the same ${rows}. Their order differs, and may be right: a sort key is not among the columns.`,
      );
    }
    return result('same', postgres.rowCount ? `Both give the same ${rows}.` : 'Both give no rows.');
  }
  if (!deterministic) {
    return result(
      'undetermined',
      'The rows differ, but the query reads the clock or random numbers, or has a LIMIT with no ORDER BY.',
    );
  }
  const difference = `${counted(missing.length, 'row')} missing, ${extra.length} extra.`;
  const tiesWithLast = (at: number) =>
    sameRow(types, postgres.rows[at], postgres.rows.at(-1), order?.columns ?? []);
  const onlyTies =
    order?.complete && inOrder && missing.length === extra.length && missing.every(tiesWithLast);
  const caveat = ' If a LIMIT cuts through rows that tie in ORDER BY, either answer is right.';
  return result('different', onlyTies ? difference + caveat : difference);
}
