/** Cuts SQL into tokens, for colour only: nothing that is translated depends on it. */
import type { Span } from 'pg2click';

export type Dialect = 'postgres' | 'clickhouse';

export interface Token extends Span {
  kind: 'keyword' | 'call' | 'string' | 'number' | 'comment' | 'plain';
}

const keywords = new Set(
  `add all alter and anti any array as asc asof between by case cast constraint create cross cube
  current default delete desc dictionary distinct else end engine except exists false fetch filter
  final first following foreign from full global group grouping having ilike in index inner insert
  intersect interval into is join key last lateral left like limit not null nulls offset on only or
  order outer over partition preceding primary qualify range recursive references right rollup row
  rows select semi set sets settings table then ties true unbounded union unique update using values
  view when where window with within`.split(/\s+/),
);

/** Keywords that are functions when a bracket follows. */
const alsoFunctions = new Set(['any', 'array', 'grouping', 'left', 'range', 'right']);

const pattern = (string: RegExp) =>
  new RegExp(
    [
      /(?<comment>--.*|\/\*[\s\S]*?(?:\*\/|$))/.source,
      `(?<string>${string.source})`,
      /(?<number>\$?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/.source,
      /(?<word>[\p{L}_][\p{L}\d_$]*)|"[^"]*"|`[^`]*`|[ \t]+|[\s\S]/u.source,
    ].join('|'),
    'giu',
  );

const patterns = {
  postgres: pattern(/e'(?:[^'\\]+|\\.)*'?|'[^']*'?/),
  clickhouse: pattern(/'(?:[^'\\]+|\\.)*'?/),
};

export function* tokenize(text: string, dialect: Dialect): Generator<Token> {
  for (const match of text.matchAll(patterns[dialect])) {
    const { comment, string, number, word } = match.groups ?? {};
    const start = match.index;
    const end = start + match[0].length;
    let kind: Token['kind'] = 'plain';
    if (comment) kind = 'comment';
    else if (string) kind = 'string';
    else if (number) kind = 'number';
    else if (word && text[start - 1] !== '.') {
      const lower = word.toLowerCase();
      const called = text[end] === '(';
      if (keywords.has(lower) && !(called && alsoFunctions.has(lower))) kind = 'keyword';
      else if (called) kind = 'call';
    }
    yield { start, end, kind };
  }
}
