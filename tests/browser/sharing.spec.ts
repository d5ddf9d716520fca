import { deflateSync, inflateSync } from 'node:zlib';
import { expect, Playground, test } from './playground.ts';

const contentOf = (link: string) =>
  inflateSync(Buffer.from(link.split('#v1=')[1] ?? '', 'base64url')).toString();

test.beforeEach(({ playground, site }) => playground.open(site));

test('work survives a reload, an example and a link', async ({ playground, page, site }) => {
  const link = await playground.shared('Link');
  await playground.setSchema('CREATE TABLE mine (a int)');
  await playground.write('SELECT a / 3 FROM mine');
  await page.reload();
  await expect(playground.output).toContainText('intDiv(a, 3)');
  await page.goto('about:blank');
  await playground.open(site);
  await expect(playground.output).toContainText('intDiv(a, 3)');

  await playground.choose('Division');
  await expect(playground.query).toContainText('servings');
  await playground.write('SELECT 1 AS edited_example');
  await playground.open(link);
  await expect(playground.query).toContainText('rewards');
  await playground.write('SELECT 2 AS edited_link');
  await playground.choose('SELECT a / 3 FROM mine');
  await expect(playground.output).toContainText('intDiv(a, 3)');

  const drafts = page.getByRole('region', { name: 'Your queries' }).getByRole('link');
  await expect(drafts).toHaveCount(3);
  await playground.button('Delete SELECT 2 AS edited_link').click();
  await expect(drafts).toHaveCount(2);
});

test('undo does not reach into another document', async ({ playground, page }) => {
  await playground.write('SELECT 1 AS first_document');
  await playground.choose('Division');
  await expect(playground.query).toContainText('servings');
  await playground.query.focus();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(playground.query).toContainText('servings');
});

test('full storage is reported', async ({ playground, page }) => {
  await playground.setSchema(`-- ${'padding '.repeat(20)}\n`.repeat(40_000));
  await expect(page.getByRole('alert')).toContainText('will not survive a reload');
});

test('a link restores everything in another browser, and nothing is sent', async ({
  playground,
  page,
  browser,
  site,
}) => {
  const sent: string[] = [];
  page.on('request', (request) => sent.push(request.url() + (request.postData() ?? '')));
  await playground.setSchema('CREATE TABLE 茶 (at timestamptz)');
  await playground.write('SELECT at::date AS private_name FROM 茶');
  await playground.field('Time zone').fill('Asia/Tokyo');
  const link = await playground.shared('Link');
  expect(sent.filter((request) => !request.startsWith(site) || /private/.test(request))).toEqual(
    [],
  );

  const other = new Playground(await browser.newPage());
  await other.open(link);
  await expect(other.output).toContainText('Asia/Tokyo');
  await expect(other.output).toContainText('private_name');
  await other.page.close();
});

const SECRET = 'hunter2';
const CREDENTIALS = {
  'PostgreSQL schema': [
    `CREATE USER MAPPING FOR me SERVER ch OPTIONS (user 'me', password '${SECRET}')`,
    `CREATE SUBSCRIPTION s CONNECTION 'host=db password=${SECRET}' PUBLICATION p`,
    `CREATE ROLE reader PASSWORD $$${SECRET}$$`,
    `-- dumped from postgres://me:${SECRET}@db/shop`,
    `-- the login is admin / ${SECRET}`,
    `\\connect "dbname=shop password=${SECRET}"`,
  ],
  'ClickHouse tables': [
    `CREATE TABLE r (a Int32) ENGINE = PostgreSQL('db:5432', 'shop', 't', 'me', '${SECRET}')`,
    `CREATE TABLE r AS mysql ('db:3306', 'shop', 't', 'me', '${SECRET}')`,
    `CREATE DICTIONARY d (a UInt64) PRIMARY KEY a SOURCE(CLICKHOUSE(TABLE 't' PASSWORD '${SECRET}')) LAYOUT(FLAT()) LIFETIME(1)`,
  ],
};

test('no password in a schema reaches a link or the embed code', async ({ playground }) => {
  await playground.write('SELECT a / 2 FROM t');
  let link = '';
  for (const [pane, statements] of Object.entries(CREDENTIALS)) {
    await playground.setSchema('CREATE TABLE t (a int)');
    for (const statement of statements) {
      const table = pane === 'PostgreSQL schema' ? 'CREATE TABLE t (a int);\n' : '';
      await playground.setSchema(table + statement, pane);
      link = await playground.shared('Link');
      expect(contentOf(link), statement).not.toContain(SECRET);
      expect(await playground.shared('Embed code'), statement).not.toContain(SECRET);
    }
  }
  await playground.open(link);
  await expect(playground.output).toContainText('intDiv(a, 2)');
});

test('nor does one in the query or a parameter, and the dialog says so', async ({
  playground,
  page,
}) => {
  await playground.write(
    `SELECT 'postgres://me:${SECRET}@db/shop', id FROM customers WHERE email = :password`,
  );
  await page.getByRole('textbox', { name: 'password' }).fill(SECRET);
  expect(contentOf(await playground.shared('Link'))).not.toContain(SECRET);
  await playground.button('Share or embed').click();
  await expect(page.getByRole('dialog')).toContainText('[HIDDEN]');
});

test('a link that cannot be read says why, and loses nothing', async ({
  playground,
  page,
  site,
}) => {
  const link = await playground.shared('Link');
  await playground.write('SELECT 1 AS kept');
  const huge = deflateSync(JSON.stringify({ query: ' '.repeat(30_000_000) })).toString('base64url');
  for (const [address, message] of [
    [link.slice(0, -40), 'cut short'],
    [`${site}#v2=AAAA`, 'newer playground'],
    [`${site}#v1=${huge}`, '20 MB'],
    [`${site}#draft=gone`, 'another browser'],
  ] as const) {
    await page.goto(address);
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(playground.query).toHaveText('SELECT 1 AS kept');
  }
});
