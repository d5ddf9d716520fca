// The page as `pg2click serve` hosts it, with real engines behind it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, MARKUP, test } from './playground.ts';
import { serve } from './program.ts';

test('verify, run and race', async ({ playground, page, server }) => {
  await playground.open(`${server}#example=hash`);
  await playground.tab('Answers').click();
  await playground.button('Verify on the server').click();
  await expect(playground.outcome).toContainText('Same answer');
  await expect(playground.answer('PostgreSQL')).toContainText(/90 rows in [\d.]+ m?s/);
  await expectAccessible(page);

  await playground.button('Run on ClickHouse only').click();
  await expect(playground.answer('PostgreSQL')).toBeHidden();
  await expect(playground.answer('ClickHouse')).toContainText('90 rows');

  await playground.button('Race the strategies').click();
  const race = page.getByRole('list', { name: 'Time of each strategy' });
  await expect(race).toContainText('fastest');
  await expectAccessible(page);
  await race.getByRole('button', { name: /full_sorting_merge/ }).click();
  await expect(playground.output).toContainText('full_sorting_merge');
  await expect(page.getByText('changed since this run')).toBeVisible();
});

test('rows that differ are marked, and cells stay text', async ({ playground, page, server }) => {
  await playground.open(server);
  await playground.write(
    `SELECT '${MARKUP}' AS "${MARKUP}", CASE id WHEN 2 THEN random() END FROM customers ORDER BY id`,
  );
  await playground.button('Run both').click();
  await expect(playground.outcome).toContainText('Undetermined');
  await expect(playground.answer('ClickHouse').locator('.differs')).toHaveCount(1);
  await expect(playground.answer('ClickHouse').getByRole('cell').first()).toHaveText(MARKUP);
  await expectAccessible(page);
});

test('a run can be cancelled, and the next one works', async ({ playground, page, server }) => {
  await playground.open(server);
  await playground.write(
    'SELECT sum(a.id * b.id * c.id * d.id * e.id + f.id) FROM orders a, orders b, orders c, orders d, orders e, orders f',
  );
  await playground.button('Run both').click();
  await playground.button('Cancel').click();
  await expect(page.getByText('Cancelled.')).toBeVisible();
  await playground.choose('Parameters');
  await playground.button('Run both').click();
  await expect(playground.outcome).toContainText('Same answer');
});

test('a schema that the server lacks is run in the tab instead', async ({
  playground,
  page,
  server,
}) => {
  await playground.open(server);
  await playground.setSchema('CREATE TABLE elsewhere (a int)');
  await playground.tab('Answers').click();
  await expect(page.getByText('The server does not have these tables')).toBeVisible();
  await expect(playground.button('Verify on the server')).toBeHidden();
});

test('a server asks for its token, then opens on its own tables', async ({ playground, page }, {
  outputDir,
}) => {
  const token = 'a-token-for-this-test-only';
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, 'token'), token, { mode: 0o600 });
  writeFileSync(join(outputDir, 'schema.sql'), 'CREATE TABLE theirs (a int)');
  const host = await serve([
    '--no-engines',
    '--token-file',
    join(outputDir, 'token'),
    '--schema',
    join(outputDir, 'schema.sql'),
  ]);
  try {
    await playground.open(host.url);
    await playground.field('token').fill('wrong');
    await playground.button('Connect').click();
    await expect(page.getByRole('alert')).toContainText('not accepted');
    await playground.field('token').fill(token);
    await playground.button('Connect').click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('The server’s schema');
    await playground.write('SELECT a / 2 FROM theirs');
    await expect(playground.output).toContainText('intDiv');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(token);
  } finally {
    await host.close();
  }
});
