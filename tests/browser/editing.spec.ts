import { expect, MARKUP, test } from './playground.ts';

test.beforeEach(({ playground, site }) => playground.open(site));

test('the first page shows a translation, its reasons and its plan', async ({
  playground,
  page,
}) => {
  await expect(playground.verdict).toContainText('Exact');
  await expect(playground.output).toContainText('intDiv');
  await expect(page.getByRole('list', { name: 'What changed' })).toContainText('intDiv');
  await expect(page.getByRole('group', { name: 'Join plan' })).toContainText('LEFT');
});

test('an error is underlined in place, over the last good output', async ({ playground, page }) => {
  await playground.write("SELECT 'é🍵', grams / 2 FROM products");
  await expect(playground.output).toContainText('intDiv(grams, 2)');
  await page.keyboard.type(' WHERE gram');
  await expect(playground.verdict).toContainText('column "gram" does not exist');
  await expect(playground.verdict).toContainText('grams');
  await expect(page.locator('.problem')).toHaveText('gram');
  await expect(page.locator('.target.stale')).toContainText('intDiv(grams, 2)');
  await expect(playground.button('Copy SQL')).toBeDisabled();
  await page.keyboard.type('s > 1');
  await expect(playground.verdict).toContainText('Exact');
  await expect(page.locator('.stale, .problem')).toHaveCount(0);
});

test('pointer and caret light both sides and show the note', async ({ playground, page }) => {
  const lit = async (side: string) =>
    (await page.locator(`.${side} .lit`).allTextContents()).join('');
  await playground.write("SELECT '🍵' AS tea, grams / 2 AS half FROM products");
  await playground.output.getByText('intDiv').hover();
  await expect.poll(() => lit('source')).toBe('grams / 2');
  await expect.poll(() => lit('target')).toBe('intDiv(grams, 2)');
  await expect(page.locator('[part=note]')).toContainText('ClickHouse');

  await page.mouse.move(0, 0);
  await page.keyboard.press('Home');
  for (const _ of "SELECT '🍵' AS tea, gr") await page.keyboard.press('ArrowRight');
  await expect.poll(() => lit('target')).toBe('grams');

  await page.getByRole('list', { name: 'What changed' }).getByRole('listitem').first().focus();
  await expect.poll(() => lit('target')).toBe('intDiv(grams, 2)');
});

for (const [typed, offered] of [
  ['SELECT * FROM price_', 'price_changes'],
  ['SELECT 1 FROM orders o WHERE o.ship', 'shipped_on'],
  ['SELECT 1 FROM customers WHERE joine', 'joined_on'],
  ['SELECT date_tr', 'date_trunc'],
] as const) {
  test(`completion offers ${offered}`, async ({ playground, page }) => {
    await playground.write(typed.slice(0, -1));
    await page.keyboard.type(typed.slice(-1));
    await page.getByRole('option', { name: offered }).first().click();
    await expect(playground.query).toContainText(offered);
  });
}

test('a split plan shows which part runs where', async ({ playground, page }) => {
  await playground.choose('When ClickHouse cannot do it all');
  await expect(playground.verdict).toContainText('Split');
  await expect(playground.output).toContainText(/On ClickHouse.*FROM reviews.*Then on PostgreSQL/);
  await page.getByRole('listitem').filter({ hasText: 'Stays in PostgreSQL' }).hover();
  await expect(page.locator('.source .lit').first()).toContainText('to_tsvector');
});

test('the SQL can be copied', async ({ playground, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await playground.button('Copy SQL').click();
  const sql = await page.evaluate(() => document.querySelector('pg2click-query')?.report?.sql);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(sql);
});

test('parameters get fields, and their values are checked', async ({ playground, page }) => {
  await playground.write('SELECT id FROM orders WHERE customer_id = :who');
  await page.getByRole('textbox', { name: 'who' }).fill('seven');
  await expect(playground.verdict).toContainText('seven');
  await page.getByRole('textbox', { name: 'who' }).fill('7');
  await expect(playground.verdict).toContainText('Exact');
  await expect(playground.output).toContainText('{who:');
});

test('an assumption is marked when it matters, and can be changed', async ({
  playground,
  page,
}) => {
  await playground.write('SELECT placed_at::timestamptz FROM orders');
  await expect(page.getByText('relied on').filter({ visible: true })).not.toHaveCount(0);
  await playground.field('Time zone').fill('Asia/Tokyo');
  await expect(playground.output).toContainText('Asia/Tokyo');
});

test('several statements give a readiness report', async ({ playground, page }) => {
  await playground.write(
    'SELECT id FROM orders;\nSELECT missing FROM orders;\nSELECT 7 / 2;\nSELECT 1',
  );
  await expect(page.getByRole('tabpanel')).toContainText('75% of these queries');
  await expect(page.getByRole('tabpanel')).toContainText('column "missing" does not exist');
  await playground.button('SELECT id FROM orders').click();
  await expect(playground.verdict).toContainText('Exact');
  await page.goBack();
  await expect(playground.query).toContainText('missing');
});

test('with no schema, the page says what to paste, and takes a dropped file', async ({
  playground,
  page,
}) => {
  await playground.choose('Use your own schema');
  await expect(page.getByText('pg_dump --schema-only')).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const text = '\uFEFFCREATE TABLE größen (a int);\r\n\r\nCREATE TABLE broken (;\r\n';
    transfer.items.add(new File([text], 'dump.sql'));
    return transfer;
  });
  await page
    .getByRole('textbox', { name: 'PostgreSQL schema' })
    .dispatchEvent('drop', { dataTransfer });
  await expect(playground.tab('Schema')).toContainText('1 table');
  await expect(playground.button('Line 3')).toBeVisible();
  await playground.write('SELECT a / 2 FROM größen');
  await expect(playground.output).toContainText('intDiv');
  await playground.tab('Schema').click();
  await page.getByText('Suggested ClickHouse tables').click();
  await expect(page.getByRole('textbox', { name: 'Suggested' })).toContainText('MergeTree');
});

test('a replica that lost its NULLs has a remedy on the page', async ({ playground }) => {
  await playground.choose('Use your own schema');
  await playground.setSchema('CREATE TABLE t (id int PRIMARY KEY, note text)');
  await playground.setSchema(
    'CREATE TABLE t (id Int32, note String) ENGINE = MergeTree ORDER BY id',
    'ClickHouse tables',
  );
  await playground.write('SELECT count(note) FROM t');
  await expect(playground.verdict).not.toContainText('Exact');
  await playground.field('NULLs that the replica lost').selectOption('default-is-null');
  await expect(playground.verdict).toContainText('Exact');
});

test('markup in a query or a name stays text', async ({ playground, page }) => {
  await playground.setSchema(`CREATE TABLE "${MARKUP}" (a int, "${MARKUP}" int); ${MARKUP}`);
  await playground.write(
    `SELECT t."${MARKUP}" / 2 FROM "${MARKUP}" t JOIN "${MARKUP}" u USING (a)`,
  );
  await expect(playground.output).toContainText(MARKUP);
  await playground.tab('Join plan').click();
  await expect(page.getByRole('tabpanel')).toContainText(MARKUP);
  await playground.write(`SELECT "${MARKUP}"`);
  await expect(playground.verdict).toContainText(MARKUP);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});

test('a translator that could not load says so, and is tried again', async ({
  playground,
  page,
  context,
}) => {
  await context.route('**/*.wasm', (route) => route.abort());
  await page.reload();
  await expect(playground.verdict).toContainText('The translator did not run');
  await context.unrouteAll();
  await playground.write('SELECT id / 2 FROM orders');
  await expect(playground.output).toContainText('intDiv');
});
