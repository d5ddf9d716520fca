// Subqueries inside expressions.
import { expression } from './expressions.ts';
import { type Fragment, list, optional, sql } from './fragment.ts';
import { comparable, maybeNot, orderings } from './predicates.ts';
import { query } from './queries.ts';
import { type Context, innerScope, type Scope } from './scope.ts';
import { type Rows, select } from './select.ts';
import type { Type } from './world.ts';

function subquery(g: Context, scope: Scope, types: Type[], rows: Rows): Fragment {
  g.budget--;
  return query(g, innerScope(scope), g.outputs(types), rows);
}

export const scalarSubquery = (g: Context, scope: Scope, type: Type) =>
  sql`(${subquery(g, scope, [type], 'at-most-one')})`;

/** Raises when it finds two rows. */
export const riskySubquery = (g: Context, scope: Scope) =>
  sql`(${subquery(g, scope, ['int'], 'any')})`;

export const arraySubquery = (g: Context, scope: Scope) =>
  sql`ARRAY(${subquery(g, scope, ['int'], 'sorted')})::int[]`;

function rowMembership(g: Context, scope: Scope): Fragment {
  g.budget--;
  const outputs = g.outputs([g.type(scope), 'int']);
  const row = outputs.map(({ type, toggle }) => optional(expression(g, scope, type, 0), toggle));
  const operator = g.dice.pick(['IN', 'IN', 'NOT IN', 'NOT IN', '<> ALL', '< ANY', '>= ALL']);
  return sql`(${list(row)}) ${operator} (${query(g, innerScope(scope), outputs, 'any')})`;
}

/** An average is compared with an exact number only: two rounded ones could fall either way. */
function againstAverage(g: Context, scope: Scope): Fragment {
  g.budget--;
  const average = select(g, innerScope(scope), g.outputs(['numeric']), 'average');
  return sql`${expression(g, scope, 'int', 0)} ${g.dice.pick(orderings)} (${average})`;
}

export function subqueryPredicate(g: Context, scope: Scope): Fragment {
  const { dice } = g;
  const type = g.type(scope);
  const value = () => expression(g, scope, type, 0);
  const set = () => subquery(g, scope, [comparable(g, type)], 'any');
  return dice.choose(
    [6, () => sql`${maybeNot(g)}EXISTS (${set()})`],
    [6, () => sql`${value()} ${maybeNot(g)}IN (${set()})`],
    [3, () => sql`${value()} ${dice.pick(orderings)} ${dice.pick(['ANY', 'ALL'])} (${set()})`],
    [3, () => sql`${value()} ${dice.pick(orderings)} ${scalarSubquery(g, scope, type)}`],
    [2, () => rowMembership(g, scope)],
    [g.has('grouping') && g.has('quotients') && 1, () => againstAverage(g, scope)],
  );
}
