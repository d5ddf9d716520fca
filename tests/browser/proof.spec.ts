// PostgreSQL and ClickHouse inside the page. Each test starts them once and runs many queries.
import { join } from 'node:path';
import { readGallery } from '../gallery/examples.ts';
import { expect, expectAccessible, MARKUP, test } from './playground.ts';

test('on a static host, from an empty page and a dump to a verified query', async ({
  playground,
  page,
  context,
  site,
}) => {
  const engineFiles: string[] = [];
  context.on(
    'request',
    (request) => request.url().includes('engines/') && engineFiles.push(request.url()),
  );
  await playground.open(site);
  await playground.choose('Use your own schema');
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles(join(import.meta.dirname, 'depot.dump.sql'));
  await playground.write(`SELECT c.code, c.id / 2 AS half, sum(l.kilos) FROM "Carrier" c
    LEFT JOIN late l ON l.carrier_id = c.id WHERE c.email = 'Wanted@example.com' GROUP BY c.id`);
  await playground.button('Run both').click();
  await expect(playground.button(/^Download \d+(\.\d)? MB/)).toBeVisible();
  expect(engineFiles).toEqual([]);

  await playground.runInTab();
  await expect(playground.outcome).toContainText(/Same answer\s*Both give the same/);
  await expect(playground.answer('ClickHouse, unchanged')).not.toContainText('Same answer');
  await expect(page.getByText('PostgreSQL skipped')).toBeHidden();
  await expectAccessible(page);

  await test.step('every type makes the trip', async () => {
    for (const table of ['"Carrier"', 'depot.parcels']) {
      await playground.write(`SELECT * FROM ${table}`);
      await playground.runInTab();
      await expect(playground.outcome).toContainText('the same 30 rows');
    }
  });

  await test.step('INSERTs beside the schema are used, and cells stay text', async () => {
    await playground.setSchema(
      `CREATE TABLE t (a int, b text); INSERT INTO t VALUES (7, '${MARKUP}')`,
    );
    await playground.write('SELECT a / 2, b FROM t');
    await playground.runInTab();
    await expect(playground.answer('ClickHouse, translated').getByRole('cell')).toHaveText([
      '3',
      MARKUP,
    ]);
    await expect(playground.answer('ClickHouse, unchanged').locator('.differs')).toContainText(
      '3.5',
    );
  });

  await test.step('so are the visitor’s own, and a bad one is reported', async () => {
    await page.getByText('Rows for the tab').click();
    await playground.paste(
      page.getByRole('textbox', { name: 'Rows for the tab' }),
      "INSERT INTO t VALUES (9, NULL); INSERT INTO t VALUES ('x')",
    );
    await playground.runInTab();
    await expect(playground.outcome).toContainText('the same 2 rows');
    await expect(page.getByText('PostgreSQL skipped 1 statement of the rows')).toBeVisible();
  });

  await test.step('what this build lacks is not called a wrong answer', async () => {
    await playground.choose('FINAL on a replica');
    await playground.runInTab();
    await expect(playground.outcome).toContainText('lacks something that this query needs');
  });

  await test.step('a query that never ends can be cancelled', async () => {
    await playground.choose('Division');
    await playground.write(
      'SELECT count(*) FROM orders a, orders b, orders c, orders d, orders e, orders f, orders g',
    );
    await playground.button('Run both').click();
    await expect(page.getByText('Running the query')).toBeVisible();
    await playground.button('Cancel').click();
    await expect(page.getByText('Cancelled.')).toBeVisible();
  });
});

test('with threads, every example gives the same answer, and each trap is real', async ({
  playground,
  page,
  server,
}) => {
  await playground.open(server);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  for (const { title, expectations } of readGallery()) {
    await playground.choose(title);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    await playground.runInTab();
    expect.soft(await page.locator('.run').innerText(), title).toMatch(/Same answer\s*Both give/);
    if (!expectations.includes('unchanged differs')) continue;
    expect
      .soft(await playground.answer('ClickHouse, unchanged').innerText(), title)
      .not.toContain('Same answer');
  }
});

test('engines that cannot be downloaded give a message', async ({
  playground,
  page,
  context,
  site,
}) => {
  await context.route('**/*.gzip', (route) => route.fulfill({ status: 404 }));
  await playground.open(site);
  await playground.runInTab();
  await expect(page.getByText(/The query did not run: .* gave HTTP 404/)).toBeVisible();
});
