// INSERT, UPDATE and DELETE, with the expressions and subqueries of generated queries.
import { expression } from './expressions.ts';
import { link, predicate } from './predicates.ts';
import { query } from './queries.ts';
import { type Column, type Context, emptyScope, type Scope, withColumns } from './scope.ts';
import type { Field, Table } from './world.ts';

const columnsOf = (table: Table, qualifier: string): Column[] =>
  table.fields.map((field) => ({ ...field, qualifier, toggles: [], table }));

function value(g: Context, scope: Scope, { type }: Field): string {
  return g.dice.chance(0.04) ? 'DEFAULT' : `${expression(g, scope, type, g.dice.between(0, 2))}`;
}

function insert(g: Context, table: Table): string {
  const { dice } = g;
  const fields = table.fields.filter(
    (f) => f.name === 'id' || f.type === 'array' || dice.chance(0.9),
  );
  const head = `INSERT INTO ${table.name} (${fields.map(({ name }) => name).join(', ')})`;
  const id = () => dice.between(7, 400);
  if (dice.chance(0.5)) {
    const cell = (field: Field) => (field.name === 'id' ? id() : value(g, emptyScope, field));
    return `${head} VALUES ${dice.several(1, 3, () => `(${fields.map(cell).join(', ')})`).join(', ')}`;
  }
  const rows = query(g, emptyScope, g.outputs(fields.map(({ type }) => type)), 'any');
  if (dice.chance(0.3)) return `${head} ${rows}`;
  // New keys, given in an order under which only equal rows tie.
  const names = fields.map(({ name }) => name);
  const key = `${id()} + row_number() OVER (ORDER BY ${names.slice(1).join(', ') || 'id'})`;
  return `${head} SELECT ${[key, ...names.slice(1)].join(', ')} FROM (${rows}) made (${names.join(', ')})`;
}

/** What follows FROM or USING, and the conditions. `once` lets no row match two others. */
function matching(g: Context, table: Table, keyword: string, once: boolean) {
  const { dice } = g;
  const own = columnsOf(table, table.name);
  const candidates = g.world.tables.filter((t) => !once || t.primaryKey?.length === 1);
  const other = candidates.length && dice.chance(0.25) ? dice.pick(candidates) : undefined;
  const theirs = other ? columnsOf(other, 'other') : [];
  const scope = withColumns(emptyScope, [...own, ...theirs]);
  const conditions = [
    other && (once ? `other.id = ${table.name}.k` : link(g, scope, [own, theirs])),
    dice.chance(once ? 0.8 : 0.97) && predicate(g, scope, dice.between(0, 2)),
  ].filter(Boolean);
  const from = other ? ` ${keyword} ${other.name} other` : '';
  return { scope, tail: from + (conditions.length ? ` WHERE ${conditions.join(' AND ')}` : '') };
}

function update(g: Context, table: Table): string {
  const key = table.primaryKey ?? table.uniqueKeys.flat();
  const free = table.fields.filter(({ name }) => !key.includes(name));
  if (!free.length) return insert(g, table);
  const { scope, tail } = matching(g, table, 'FROM', true);
  const assignments = g.dice
    .sample(free, g.dice.between(1, 3))
    .map((field) => `${field.name} = ${value(g, scope, field)}`);
  return `UPDATE ${table.name} SET ${assignments.join(', ')}${tail}`;
}

export function write(g: Context, table: Table): string {
  return g.dice.choose(
    [35, () => insert(g, table)],
    [45, () => update(g, table)],
    [19, () => `DELETE FROM ${table.name}${matching(g, table, 'USING', false).tail}`],
    [0.5, () => `TRUNCATE ${table.name}`],
  );
}
