// Compares rows: as bags, and in order as far as the query's ORDER BY fixes one.
import { equal, Near, type Value } from './values.ts';

export type Row = Value[];

const isApproximate = (value: Value): boolean =>
  value instanceof Near || (Array.isArray(value) && value.some(isApproximate));

/** The rows of each side that have no partner on the other. */
export function unmatched(expected: Row[], actual: Row[]): { missing: Row[]; extra: Row[] } {
  const loose = new Set(
    expected.flatMap((row) => row.flatMap((v, i) => (isApproximate(v) ? i : []))),
  );
  const exactPart = (row: Row) => JSON.stringify(row.filter((_, index) => !loose.has(index)));
  const candidates = new Map<string, Row[]>();
  for (const row of actual) {
    const key = exactPart(row);
    if (!candidates.get(key)?.push(row)) candidates.set(key, [row]);
  }
  const missing = expected.filter((row) => {
    const bucket = candidates.get(exactPart(row)) ?? [];
    const partner = bucket.findIndex((candidate) => equal(row, candidate));
    if (partner >= 0) bucket.splice(partner, 1);
    return partner < 0;
  });
  return { missing, extra: [...candidates.values()].flat() };
}

export const sameBag = (a: Row[], b: Row[]) =>
  a.length === b.length && !unmatched(a, b).missing.length;

/**
 * Takes one query's rows with ties broken upwards and downwards. A run of ties ends wherever both
 * have given the same rows so far, and `actual` may order each run as it likes.
 * Returns the first position of a run that `actual` does not match, or -1.
 */
export function firstMisplaced(upwards: Row[], downwards: Row[], actual: Row[]): number {
  let start = 0;
  for (let end = 1; end <= upwards.length; end++) {
    const run = upwards.slice(start, end);
    if (!sameBag(run, downwards.slice(start, end))) continue;
    if (!sameBag(run, actual.slice(start, end))) return start;
    start = end;
  }
  return -1;
}

const token =
  /--[^\n]*|\/\*.*?\*\/|\b[eE]'(?:\\.|[^'\\])*'|'[^']*'|"[^"]*"|(\$\w*\$).*?\1|[()]|\w+|;/gs;

/** The text with comments, quoted text and everything in brackets blanked out. */
function topLevel(sql: string): string {
  const kept = Array<string>(sql.length).fill(' ');
  let depth = 0;
  for (const { 0: text, index } of sql.matchAll(token)) {
    if (text === '(') depth++;
    else if (text === ')') depth--;
    else if (depth === 0 && /^(\w+|;)$/.test(text)) kept.splice(index, text.length, ...text);
  }
  return kept.join('');
}

/**
 * The query with `keys` as its last sort keys, or undefined if it neither sorts nor limits.
 * More keys would change what WITH TIES keeps, so that becomes a plain limit of `rowCount`.
 */
export function withTieBreakers(sql: string, keys: string[], rowCount: number): string | undefined {
  const outline = topLevel(sql);
  const sorted = /\border\s+by\b/i.test(outline);
  const limit = outline.search(/(?<!\bas\s+)\b(limit|offset|fetch)\b/i);
  if (!keys.length || (!sorted && limit < 0)) return undefined;
  const end = limit >= 0 ? limit : outline.search(/;|$/);
  const tail = sql.slice(end).replace(/\bfetch\b.*\bwith\s+ties\b/is, `LIMIT ${rowCount}`);
  return `${sql.slice(0, end)}\n${sorted ? ',' : 'ORDER BY'} ${keys.join(', ')} ${tail}`;
}
