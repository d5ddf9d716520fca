// Tests the generator itself: a query must give one answer, however PostgreSQL stores and reads
// the rows.
import { randomBytes } from 'node:crypto';
import { openResources } from '../harness/engines.ts';
import { Postgres, PostgresError } from '../harness/postgres.ts';
import { type Row, sameBag } from '../harness/rows.ts';
import { fromPostgres } from '../harness/values.ts';
import type { World } from './world.ts';

const otherPlans = ['hashagg', 'hashjoin', 'indexscan', 'indexonlyscan', 'bitmapscan']
  .map((method) => `SET enable_${method} = off;`)
  .join('');

export class TwinDatabases {
  readonly #twins: Postgres[] = [];

  async open({ fixture, reversedData }: World): Promise<this> {
    openResources.add(this);
    for (const rest of [fixture.data, reversedData + otherPlans]) {
      const twin = await Postgres.create(`pg2click_test_${randomBytes(6).toString('hex')}`);
      this.#twins.push(twin);
      await twin.perform(`${fixture.schema}${rest} ANALYZE t1, t2, t3, t4, t5`);
    }
    return this;
  }

  /** `ambiguous`, `rows`, `no rows`, or PostgreSQL's error. */
  async classify(sql: string): Promise<string> {
    const answers: Row[][] = [];
    for (const twin of this.#twins) {
      try {
        const { columns, rows } = await twin.ask(sql);
        const reading = { rounds: true, timeZone: 'UTC' };
        answers.push(
          rows.map((row) => columns.map((c, i) => fromPostgres(c, row[i] ?? null, reading))),
        );
      } catch (error) {
        if (!(error instanceof PostgresError)) throw error;
        return `error ${error.code} ${error.message.replace(/"[^"]*"|\w+\.\w+/g, '_')}`;
      }
    }
    const [first = [], second = []] = answers;
    if (!sameBag(first, second)) return 'ambiguous';
    return first.length ? 'rows' : 'no rows';
  }

  async close(): Promise<void> {
    if (openResources.delete(this)) await Promise.all(this.#twins.map((twin) => twin.drop()));
  }
}
