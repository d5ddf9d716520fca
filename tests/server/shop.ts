// The example shop on the test engines, in databases of its own, reached with administrators' rights:
// so whatever a test finds forbidden, the program forbade.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ClickHouse } from '../harness/clickhouse.ts';
import { clickhouseUrl, postgresUrl } from '../harness/engines.ts';
import { Postgres } from '../harness/postgres.ts';
import { eventually, pg2click, shopData, shopSchema } from './program.ts';

/** Runs for minutes on either engine, in little memory. */
export const slowQuery = `SELECT sum(a.id * b.id % (c.id + d.id + e.id + f.id)) AS endless
  FROM orders a, orders b, orders c, orders d, orders e, orders f`;

export async function createShop() {
  const name = `shop_${process.pid}`;
  const postgres = await Postgres.create(name);
  const clickhouse = await ClickHouse.create(name);
  await postgres.perform(readFileSync(shopSchema, 'utf8') + readFileSync(shopData, 'utf8'));
  const flags = [
    ...['--postgres', new URL(name, postgresUrl).href],
    ...['--clickhouse', new URL(name, clickhouseUrl).href],
  ];

  async function load(...tables: string[]) {
    const { status, stderr } = await pg2click(['load', ...flags, ...tables]);
    assert.equal(status, 0, stderr);
  }
  await load();

  const slowQueryCounts = {
    postgres: () =>
      postgres.ask(`SELECT count(*) FROM pg_stat_activity WHERE datname = '${name}'
        AND state = 'active' AND query LIKE '%end' || 'less%'`),
    clickhouse: () =>
      clickhouse.ask(`SELECT count() FROM system.processes WHERE current_database = '${name}'
        AND query LIKE '%end' || 'less%'`),
  };
  const runsSlowQuery = (engine: keyof typeof slowQueryCounts, expected: boolean) =>
    eventually(`${engine} runs the slow query: ${expected}`, async () => {
      return ((await slowQueryCounts[engine]()).rows[0]?.[0] !== '0') === expected;
    });

  const drop = () => Promise.all([postgres.drop(), clickhouse.drop()]);
  return { postgres, clickhouse, flags, load, runsSlowQuery, drop };
}
