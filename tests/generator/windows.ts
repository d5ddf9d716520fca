// Window function calls.
import { direction, filterClause, plainAggregate } from './aggregates.ts';
import { anchored, constant, expression } from './expressions.ts';
import { clause, type Fragment, list, optional, type Part, sql } from './fragment.ts';
import type { Context, Scope } from './scope.ts';
import type { Type } from './world.ts';

function frame({ dice }: Context, unit: string, offsets: string[]): Part {
  const bounds = [
    'UNBOUNDED PRECEDING',
    ...offsets.toReversed().map((offset) => `${offset} PRECEDING`),
    'CURRENT ROW',
    ...offsets.map((offset) => `${offset} FOLLOWING`),
    'UNBOUNDED FOLLOWING',
  ];
  const start = dice.between(0, bounds.length - 2);
  const end = dice.between(Math.max(start, 1), bounds.length - 1);
  const exclusion = dice.chance(0.2)
    ? ` EXCLUDE ${dice.pick(['CURRENT ROW', 'GROUP', 'TIES'])}`
    : '';
  return optional(
    sql`${unit} BETWEEN ${bounds[start] ?? ''} AND ${bounds[end] ?? ''}${optional(exclusion)}`,
  );
}

const rangeOffsets: Partial<Record<Type, string[]>> = {
  int: ['0', '1', '2'],
  numeric: ['1', '2'],
  date: ["interval '1 day'", "interval '1 month'"],
  timestamp: ["interval '12 hours'", "interval '30 days'"],
};

/** With `tieBreakers` the order is total, and a frame may count rows. */
function specification(g: Context, scope: Scope, tieBreakers: Part[] | undefined): Fragment {
  const { dice } = g;
  const key = (type: Type) => anchored(g, scope, type, 1);
  const partition = dice.several(0, 1, () => optional(key(g.type(scope))));
  const types = dice.several(0, 2, () => g.type(scope));
  const order = [
    ...types.map((type) => optional(sql`${key(type)}${direction(g)}`)),
    ...(tieBreakers ?? []),
  ];
  const [first] = types;
  const offsets = first && order.length === 1 ? (rangeOffsets[first] ?? []) : [];
  const framing = dice.choose<Part>(
    [4, () => ''],
    [g.has('frames') && tieBreakers && 8, () => frame(g, 'ROWS', ['1', '2'])],
    [g.has('frames') && 3, () => frame(g, 'RANGE', offsets)],
    [g.has('frames') && order.length && 1.5, () => frame(g, 'GROUPS', ['0', '1', '2'])],
  );
  return list([clause('PARTITION BY ', partition), clause('ORDER BY ', order), framing], ' ');
}

export function windowCall(g: Context, place: Scope, type: Type): Part {
  const { dice } = g;
  const { windows } = place;
  if (!windows) throw new Error('a window function needs a select list');
  const scope = { ...place, windows: undefined };
  const tieBreakers = dice.chance(0.6) ? windows.tieBreakers : undefined;
  if (tieBreakers) windows.tieBreakers = undefined;

  const value = () => anchored(g, scope, type, 1);
  const fallback = () => (dice.chance(0.5) ? constant(g, type) : expression(g, scope, type, 0));
  const offset = () =>
    dice.chance(0.5)
      ? optional(
          sql`, ${dice.between(-1, 2)}${dice.chance(0.5) ? optional(sql`, ${fallback()}`) : ''}`,
        )
      : '';
  const isInt = type === 'int';
  const call = dice.choose<Part>(
    [
      6,
      () =>
        sql`${plainAggregate(g, scope, type, '')}${filterClause(g, { ...scope, group: undefined })}`,
    ],
    [isInt && 3, () => dice.pick(['rank()', 'dense_rank()'])],
    [isInt && tieBreakers && 3, () => dice.pick(['row_number()', 'row_number()', 'ntile(3)'])],
    [tieBreakers && 4, () => sql`${dice.pick(['lag', 'lead'])}(${value()}${offset()})`],
    [tieBreakers && 3, () => sql`${dice.pick(['first_value', 'last_value'])}(${value()})`],
    [tieBreakers && 1, () => sql`nth_value(${value()}, 2)`],
    [
      tieBreakers && type === 'array' && 12,
      () => sql`array_agg((${anchored(g, scope, 'int', 0)})::int)`,
    ],
  );
  const window = specification(g, scope, tieBreakers);
  if (dice.chance(0.85)) return sql`${call} OVER (${window})`;
  const name = g.freshName('win');
  windows.definitions.push(optional(sql`${name} AS (${window})`));
  return sql`${call} OVER ${name}`;
}
