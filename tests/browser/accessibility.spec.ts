import { expect, expectAccessible, test } from './playground.ts';

for (const colorScheme of ['light', 'dark'] as const) {
  for (const width of [1440, 360]) {
    test(`${colorScheme} at ${width}px has no violation and no sideways scroll`, async ({
      playground,
      page,
      site,
    }) => {
      const check = async () => {
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
          width,
        );
      };
      await page.setViewportSize({ width, height: 900 });
      await page.emulateMedia({ colorScheme });
      await playground.open(`${site}#example=report`);
      await page.locator('.source .change').first().hover();
      await check();
      await playground.write('SELECT nothing FROM orders WHERE id = $1; SELECT 1');
      await expect(playground.tab('Workload')).toBeVisible();
      await check();
      await playground.tab('Answers').click();
      await check();
      await playground.open(`${site}#blank`);
      await check();
      await playground.button('Share or embed').click();
      await expect(page.getByRole('dialog')).toBeVisible();
      await check();
    });
  }
}

test('the keyboard alone reaches the query, leaves it, and moves between tabs', async ({
  playground,
  page,
  site,
}) => {
  await playground.open(site);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(playground.query).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(playground.button('Copy SQL')).toBeFocused();
  await playground.tab('Join plan').focus();
  await page.keyboard.press('ArrowLeft');
  await expect(playground.tab('Schema')).toBeFocused();
  await expect(playground.tab('Schema')).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('Control+Enter');
  await expect(playground.button(/^Download/)).toBeFocused();
});

test('on a phone the examples are behind a button', async ({ playground, page, site }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await playground.open(site);
  await playground.button('Examples').click();
  await expectAccessible(page);
  await playground.choose('Division');
  await expect(playground.query).toContainText('servings');
  await expect(page.getByRole('navigation')).toBeHidden();
});

test('a chosen theme is remembered', async ({ playground, page, site }) => {
  await playground.open(site);
  await playground.button('Dark theme').click();
  await page.reload();
  await expect(page.locator('pg2click-query')).toHaveCSS('color-scheme', 'dark');
});
