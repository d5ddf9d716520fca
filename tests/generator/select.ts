// One SELECT block, and the ORDER BY and LIMIT that a set operation can have too.
import { direction, groupBy } from './aggregates.ts';
import { anchored, expression } from './expressions.ts';
import { clause, type Fragment, list, optional, type Part, sql } from './fragment.ts';
import { link, predicate } from './predicates.ts';
import { type Context, type Output, type Scope, whileAlive, withColumns } from './scope.ts';
import { fromClause, setReturningCall } from './sources.ts';
import { riskySubquery } from './subqueries.ts';

/** What the reader of a query needs of its rows. `result` is the whole statement. */
export type Rows = 'any' | 'at-most-one' | 'sorted' | 'average' | 'result';

/** Names an output in ORDER BY. Its position changes as the shrinker removes those before it. */
function outputKey(g: Context, outputs: Output[], output: Output): Part {
  const position = () => String(outputs.filter(({ toggle }) => toggle.on).indexOf(output) + 1);
  return g.dice.chance(0.5) ? output.name : position;
}

export interface Ending {
  text: Part;
  /** Whether the sort keys decide which rows there are. */
  cuts: boolean;
}

/** Rows are cut only after a sort on every output, under which tied rows are the same. */
export function ending(
  g: Context,
  outputs: Output[],
  rows: Rows,
  leadingKeys: () => Part[],
  needsTotalOrder = false,
): Ending {
  const { dice } = g;
  const keys = (chosen: Output[]) =>
    chosen.map((o) => optional(sql`${outputKey(g, outputs, o)}${direction(g)}`, o.toggle));
  const order = (chosen: Output[]) => clause(' ORDER BY ', [...leadingKeys(), ...keys(chosen)]);
  const total = () => order(dice.sample(outputs, outputs.length));
  const offset = () => (dice.chance(0.25) ? optional(` OFFSET ${dice.between(0, 2)}`) : '');
  const count = dice.chance(0.04) ? 0 : dice.pick([1, 1, 1, 2, 2, 3, 5]);
  const limit = () => (g.sometimes('limits', 0.3) ? optional(sql` LIMIT ${count}${offset()}`) : '');

  if (rows === 'at-most-one') return { text: sql`${total()} LIMIT 1${offset()}`, cuts: true };
  if (rows === 'sorted' || needsTotalOrder) return { text: sql`${total()}${limit()}`, cuts: true };
  const cut = (text: Part) => ({ text: optional(text), cuts: true });
  return dice.choose<Ending>(
    [12, () => ({ text: '', cuts: false })],
    [
      rows === 'result' ? 8 : 0.5,
      () => ({ text: optional(order(dice.sample(outputs, 2))), cuts: false }),
    ],
    [g.has('limits') && 3, () => cut(sql`${total()} LIMIT ${count}${offset()}`)],
    [g.has('limits') && 0.4, () => cut(sql`${total()} OFFSET ${count}`)],
    [
      g.has('limits') && 0.6,
      () => cut(sql`${order(dice.sample(outputs, 1))} FETCH FIRST ${count} ROWS WITH TIES`),
    ],
  );
}

function whereClause(g: Context, scope: Scope, isJoin: boolean): Part {
  const { dice } = g;
  const correlation = (chance: number) =>
    (g.sometimes('correlation', chance) && link(g, scope, [scope.local, scope.outer])) || '';
  const first = scope.local[0]?.qualifier;
  const others = scope.local.filter(({ qualifier }) => qualifier !== first);
  const across = isJoin && dice.chance(0.15) && link(g, scope, [scope.local, others]);
  const conditions = [
    correlation(0.75),
    correlation(0.1),
    across || '',
    dice.chance(g.affords('subqueries') ? 0.4 : 0.15)
      ? predicate(g, scope, dice.between(0, 2))
      : '',
  ];
  return clause(
    ' WHERE ',
    conditions.map((condition) => optional(condition)),
    ' AND ',
  );
}

/** Values that may be rounded or may raise. They go where nothing else depends on them. */
function finalItem(g: Context, scope: Scope): Part {
  const { dice } = g;
  const number = (within: Scope) => anchored(g, within, g.has('numeric') ? 'numeric' : 'int', 1);
  const risky = (text: Part) => {
    g.mayRaise = true;
    return text;
  };
  const statistics = ['avg', 'avg', 'stddev', 'var_pop'];
  const input = scope.group?.input;
  const rounds = g.has('quotients');
  return dice.choose<Part>(
    [12, () => ''],
    [rounds && input && 6, () => sql`${dice.pick(statistics)}(${number(input ?? scope)})`],
    [
      rounds && 1.5,
      () => sql`${number(scope)} * 1.0 / nullif(${expression(g, scope, 'int', 1)}, 0)`,
    ],
    [
      rounds && scope.windows && 3,
      () =>
        sql`${dice.pick(['percent_rank', 'cume_dist'])}() OVER (ORDER BY ${number({ ...scope, windows: undefined })})`,
    ],
    [g.has('errors') && 0.5, () => risky(sql`7 / ${anchored(g, scope, 'int', 1)}`)],
    [g.has('errors') && g.has('subqueries') && 1, () => risky(riskySubquery(g, scope))],
  );
}

/** Sort keys under which two rows of the block tie only if they are the same. */
function rowIdentity({ group, local }: Scope): Part[] | undefined {
  if (group) return group.hasSets ? undefined : group.keys.map(({ text }) => text);
  return local
    .filter(({ table, name }) => table?.primaryKey?.includes(name) ?? true)
    .map(whileAlive);
}

export function select(g: Context, around: Scope, outputs: Output[], rows: Rows): Fragment {
  const { dice } = g;
  const source = dice.chance(0.04) && rows !== 'average' ? undefined : fromClause(g, around);
  const input = withColumns(around, source?.columns ?? []);
  const from = sql`${source ? sql` FROM ${source.text}` : ''}${whereClause(g, input, !!source?.isJoin)}`;
  if (rows === 'average') return sql`SELECT avg(${anchored(g, input, 'int', 1)})${from}`;
  if (rows === 'result' && source && dice.chance(0.08)) return sql`SELECT *${from}`;

  const wantsOne = rows === 'at-most-one';
  const isGrouped = source && g.sometimes('grouping', wantsOne ? 0.65 : 0.3);
  const keyCount = dice.chance(wantsOne ? 0.85 : 0.25) ? 0 : dice.between(1, 2);
  const grouping = isGrouped ? groupBy(g, input, keyCount) : undefined;
  const scope = grouping?.scope ?? input;
  const isTotal = scope.group?.keys.length === 0;
  const having =
    grouping && dice.chance(0.2) ? optional(sql` HAVING ${predicate(g, scope, 1)}`) : '';

  const hasWindows = source && g.sometimes('windows', isTotal ? 0.03 : 0.2);
  const windows = hasWindows ? { tieBreakers: rowIdentity(scope), definitions: [] } : undefined;
  const listScope: Scope = { ...scope, windows };
  const items = outputs.map(({ name, type, toggle }) => {
    const multiplies = type === 'int' && !wantsOne && g.sometimes('set-returning', 0.03);
    const value = multiplies
      ? setReturningCall(g, scope)
      : expression(g, listScope, type, dice.pick([0, 0, 1, 1, 2]));
    return optional(sql`${value} AS ${name}`, toggle);
  });

  // Without keys, only a call of an aggregate makes the block one row.
  const aggregates = items.some((item) =>
    [...item.walk()].some((f) => scope.group?.calls.includes(f)),
  );

  const hiddenKey = () => anchored(g, scope, g.type(scope), 1);
  const canHide = scope.local.length > 0;
  const distinct = g.sometimes('distinct', 0.18)
    ? dice.pick(canHide ? ['all', 'all', 'on'] : ['all'])
    : 'none';
  const distinctKey = distinct === 'on' ? hiddenKey() : '';
  const leadingKeys = () => [
    distinctKey && sql`${distinctKey}${direction(g)}`,
    canHide && distinct !== 'all' && dice.chance(0.3)
      ? optional(sql`${hiddenKey()}${direction(g)}`)
      : '',
  ];
  const isOneRow = wantsOne && ((isTotal && aggregates) || !source);
  const end = isOneRow
    ? { text: '', cuts: false }
    : ending(g, outputs, rows, leadingKeys, distinct === 'on');
  const last = rows === 'result' && distinct === 'none' && !end.cuts ? finalItem(g, listScope) : '';

  const quantifier = { on: sql`DISTINCT ON (${distinctKey}) `, all: 'DISTINCT ' }[distinct] ?? '';
  const named = clause(' WINDOW ', windows?.definitions ?? []);
  const head = sql`SELECT ${optional(quantifier)}${list([...items, optional(last)])}`;
  return sql`${head}${from}${grouping?.clause ?? ''}${having}${named}${end.text}`;
}
