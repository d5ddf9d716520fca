// What is timed: each feature on a small input, a usual one, and one ten times as large.
import { readFixture } from '../../harness/fixture.ts';
import { families } from '../../robustness/large_queries.ts';

export interface Input {
  title: string;
  feature: 'explain' | 'workload' | 'schema' | 'run' | 'verify';
  schema: string;
  sql: string;
}

export const { schema } = readFixture('standard');

const lines = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join('\n');

const table = (i: number) =>
  `CREATE TABLE t${i} (id bigint NOT NULL, name text, total numeric(12, 2), made timestamptz);
   ALTER TABLE ONLY t${i} ADD CONSTRAINT t${i}_pkey PRIMARY KEY (id);`;
const statement = (i: number) =>
  `SELECT a.s, sum(b.w) / ${i + 1} FROM a LEFT JOIN b USING (k) WHERE a.v > ${i} GROUP BY 1;`;
const rows = (count: number) =>
  `SELECT n, n % 7 AS k, 'row ' || n AS s FROM generate_series(1, ${count}) n`;

function sized(name: string, usual: number, make: (size: number) => Omit<Input, 'title'>): Input[] {
  return [usual / 10, usual, usual * 10].map((size) => ({
    title: `${name}, ${size.toLocaleString('en')}`,
    ...make(size),
  }));
}

export function inputs(wanted: RegExp): Input[] {
  const all = [
    // The largest is the size that the robustness test requires.
    ...families
      .filter(({ name }) => ['IN list', 'ORs', 'columns', 'joins'].includes(name))
      .flatMap(({ name, usual, make }) =>
        sized(name, usual / 10, (size) => ({ feature: 'explain', schema, sql: make(size) })),
      ),
    ...sized('tables in the schema', 500, (size) => ({
      feature: 'schema',
      schema: lines(size, table),
      sql: 'SELECT sum(total) FROM t0',
    })),
    ...sized('statements in a workload', 200, (size) => ({
      feature: 'workload',
      schema,
      sql: lines(size, statement),
    })),
    ...(['run', 'verify'] as const).flatMap((feature) =>
      sized(`rows to ${feature}`, 10_000, (size) => ({ feature, schema, sql: rows(size) })),
    ),
  ];
  return all.filter(({ title }) => wanted.test(title));
}
