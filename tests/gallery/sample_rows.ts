// Real PostgreSQL must take every row that `pg2click sample` prints, and find them awkward.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openResources, runWithEngines } from '../harness/engines.ts';
import { buildFolder, projectRoot } from '../harness/paths.ts';
import { Postgres } from '../harness/postgres.ts';

const SHOP = 'examples/shop/schema.sql';
const DEPOT = 'tests/browser/depot.dump.sql';

function sample(schema: string, flags: string[], query?: string): string {
  const words = ['sample', '--schema', schema, ...flags, ...(query ? ['-'] : [])];
  const options = {
    cwd: projectRoot,
    input: query ?? '',
    encoding: 'utf8',
    stdio: 'pipe',
  } as const;
  return execFileSync(join(buildFolder, 'pg2click'), words, options);
}

/** Loads the rows, and checks that each of the queries then finds some. */
async function load(schema: string, rows: string, ...queries: string[]): Promise<void> {
  const postgres = await Postgres.create(`pg2click_test_${randomBytes(6).toString('hex')}`);
  const resource = { close: () => postgres.drop() };
  openResources.add(resource);
  const ddl = readFileSync(join(projectRoot, schema), 'utf8');
  await postgres.perform(`${ddl.replace(/^(\\|GRANT|.* OWNER TO).*/gm, '')};\n${rows}RESET ALL`);
  for (const query of queries) assert.ok((await postgres.ask(query)).rows.length, query);
  openResources.delete(resource);
  await resource.close();
}

await runWithEngines(async () => {
  for (const seed of ['1', '2', '3']) {
    await load(
      SHOP,
      sample(SHOP, ['--seed', seed]),
      'SELECT FROM orders WHERE customer_id IS NULL',
      'SELECT FROM orders GROUP BY customer_id HAVING count(customer_id) > 1',
      'SELECT FROM customers c WHERE NOT EXISTS (SELECT FROM orders WHERE customer_id = c.id)',
      'SELECT FROM customers JOIN countries ON code = country_code',
      'SELECT FROM reviews r GROUP BY r HAVING count(*) > 1',
    );
    await load(
      DEPOT,
      sample(DEPOT, ['--seed', seed]),
      'SELECT FROM depot.parcels HAVING count(*) = 30',
    );
  }
  await load(
    DEPOT,
    sample(DEPOT, ['--count', '1000']),
    'SELECT FROM "Carrier" HAVING count(*) > 900',
  );
  await load(DEPOT, sample(DEPOT, ['--count', '1']), 'SELECT FROM depot.parcels');

  const query = `SELECT FROM orders WHERE status = 'it''s held' AND placed_at < '1995-04-01' AND total > 900`;
  const rows = sample(SHOP, ['--count', '100'], query);
  await load(SHOP, rows, query);
  assert.doesNotMatch(rows, /INTO public.products/);

  assert.equal(sample(SHOP, []), sample(SHOP, ['--seed', '1']));
  assert.notEqual(sample(SHOP, []), sample(SHOP, ['--seed', '2']));
  assert.throws(() => sample(SHOP, ['--count', '1001']), /at most 1000/);
  return true;
});
