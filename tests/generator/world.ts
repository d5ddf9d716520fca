// Random tiny tables: keys, foreign keys, NULLs, duplicates, and often a table with no rows.
import type { Fixture } from '../harness/fixture.ts';
import { Dice } from './dice.ts';

/** `int` is any integer. A `numeric` or a `float` may hold an `int`, and a `timestamp` a `date`. */
export type Type = 'int' | 'numeric' | 'float' | 'text' | 'bool' | 'date' | 'timestamp' | 'array';

export interface Field {
  name: string;
  type: Type;
}

export interface Table {
  name: string;
  fields: Field[];
  /** Sets of columns that no two rows share, NULLs aside. */
  uniqueKeys: string[][];
  primaryKey: string[] | undefined;
  references: { column: string; table: string }[];
}

export interface World {
  tables: Table[];
  /** Whether floats can be NaN, infinite or negative zero. */
  oddFloats: boolean;
  fixture: Fixture;
  /** The same rows, stored in the opposite order. */
  reversedData: string;
}

/** Few values, so that rows match. Floats are binary fractions, so sums do not depend on order. */
export const values: Record<Type, string[]> = {
  int: ['0', '1', '1', '2', '2', '3', '4', '-1', '-7'],
  numeric: ['0', '1', '2.00', '0.1', '0.29', '1.5', '2.5', '-0.5', '-7.25'],
  float: ['0', '1', '2', '0.5', '2.5', '-1.25'],
  text: ["''", "'a'", "'a'", "'b'", "'ab'", "'B'", "'é'", "'a '", "'1'"],
  bool: ['true', 'false'],
  date: ["'2024-01-31'", "'2024-02-01'", "'2024-02-29'", "'1969-12-31'", "'1970-01-01'"],
  timestamp: ["'2024-01-31'", "'2024-02-29 12:30:00.5'", "'1969-12-31 23:59:59'", "'1970-01-01'"],
  array: ["'{}'", "'{1}'", "'{1,2}'", "'{2,NULL}'", "'{3,1,1}'", "'{NULL}'"],
};

const declarations: Record<Type, string[]> = {
  int: ['integer', 'integer', 'integer', 'smallint', 'bigint'],
  numeric: ['numeric(6, 2)', 'numeric(12, 4)', 'numeric(20, 2)', 'numeric'],
  float: ['double precision', 'double precision', 'real'],
  text: ['text', 'text', 'varchar(8)'],
  bool: ['boolean'],
  date: ['date'],
  timestamp: ['timestamp', 'timestamptz'],
  array: ['integer[]'],
};

/** A name has one type in every table, so that USING and NATURAL joins are valid. */
export const fieldPool: Field[] = [
  { name: 'v', type: 'int' },
  { name: 'w', type: 'int' },
  { name: 's', type: 'text' },
  { name: 'n', type: 'numeric' },
  { name: 'f', type: 'float' },
  { name: 'p', type: 'bool' },
  { name: 'd', type: 'date' },
  { name: 'ts', type: 'timestamp' },
  { name: 'xs', type: 'array' },
];

/** Has one row at most. */
export const sparseTable = 't5';

type Row = Record<string, string>;

function makeTable(dice: Dice, name: string, parents: Map<string, Row[]>, oddFloats: boolean) {
  const fields: Field[] = [
    { name: 'id', type: 'int' },
    { name: 'k', type: 'int' },
    ...fieldPool.filter((_, index) => dice.chance(index < 4 ? 0.65 : 0.3)),
  ];
  const primaryKey = dice.pick([['id'], ['id'], ['id'], ['id', 'k'], undefined]);
  const uniqueKeys = [...(primaryKey ? [primaryKey] : []), ...(dice.chance(0.2) ? [['k']] : [])];
  const parent = parents.size && dice.chance(0.6) ? dice.pick([...parents.keys()]) : undefined;
  const required = new Set(
    fields.filter((f) => f.type === 'array' || primaryKey?.includes(f.name) || dice.chance(0.25)),
  );

  const candidates = ({ name: column, type }: Field) => {
    if (column === 'id') return ['0', '1', '2', '3', '4', '5', '6', '-1'];
    if (column === 'k' && parent) return (parents.get(parent) ?? []).map((row) => `${row.id}`);
    return type === 'float' && oddFloats ? [...values.float, "'NaN'", "'Infinity'"] : values[type];
  };
  const rows: Row[] = [];
  const size = name === sparseTable ? dice.pick([0, 0, 1]) : dice.between(6, 12);
  for (let attempt = 0; attempt < size; attempt++) {
    const cells = fields.map((field) => {
      const pool = candidates(field);
      const isNull = !pool.length || (!required.has(field) && dice.chance(0.25));
      return [field.name, isNull ? 'NULL' : dice.pick(pool)];
    });
    const row: Row = rows.length && dice.chance(0.2) ? dice.pick(rows) : Object.fromEntries(cells);
    const clashes = (other: Row) =>
      uniqueKeys.some((key) => key.every((c) => row[c] !== 'NULL' && row[c] === other[c]));
    if (!rows.some(clashes) && ![...required].some((f) => row[f.name] === 'NULL')) rows.push(row);
  }

  const lines = [
    ...fields.map(
      (f) => `${f.name} ${dice.pick(declarations[f.type])}${required.has(f) ? ' NOT NULL' : ''}`,
    ),
    ...uniqueKeys.map(
      (key) => `${key === primaryKey ? 'PRIMARY KEY' : 'UNIQUE'} (${key.join(', ')})`,
    ),
    ...(parent ? [`FOREIGN KEY (k) REFERENCES ${parent}`] : []),
  ];
  const references = parent ? [{ column: 'k', table: parent }] : [];
  const table: Table = { name, fields, primaryKey, uniqueKeys, references };
  return { table, rows, ddl: `CREATE TABLE ${name} (${lines.join(', ')});\n` };
}

function insert(table: string, rows: Row[]): string {
  const tuples = rows.map((row) => `(${Object.values(row).join(', ')})`);
  return rows.length ? `INSERT INTO ${table} VALUES ${tuples.join(', ')};\n` : '';
}

export function makeWorld(seed: number, allowOddFloats: boolean): World {
  const dice = new Dice(~seed);
  const oddFloats = dice.chance(0.3) && allowOddFloats;
  const parents = new Map<string, Row[]>();
  const made = ['t1', 't2', 't3', 't4', 't5'].map((name) => {
    const result = makeTable(dice, name, parents, oddFloats);
    if (result.table.primaryKey?.length === 1) parents.set(name, result.rows);
    return result;
  });
  const view: Table = {
    name: 'paired',
    fields: ['id', 'k', 'v'].map((name) => ({ name, type: 'int' })),
    uniqueKeys: [],
    primaryKey: undefined,
    references: [],
  };
  const viewDdl = `CREATE VIEW paired AS SELECT t1.id, t2.k, coalesce(t2.id, 0) AS v FROM t1 LEFT JOIN t2 ON t2.k = t1.id;\n`;
  return {
    tables: [...made.map(({ table }) => table), view],
    oddFloats,
    fixture: {
      schema: made.map(({ ddl }) => ddl).join('') + viewDdl,
      data: made.map(({ table, rows }) => insert(table.name, rows)).join(''),
    },
    reversedData: made.map(({ table, rows }) => insert(table.name, rows.toReversed())).join(''),
  };
}
