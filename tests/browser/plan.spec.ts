import { expect, test } from './playground.ts';

test('a join explains itself, and another strategy can be forced', async ({
  playground,
  page,
  site,
}) => {
  await playground.open(`${site}#example=hash`);
  const join = page.locator('.join-node');
  await expect(join).toContainText('parallel_hash');
  await expect(page.locator('.table-node', { hasText: 'build side' })).toContainText('orders');
  await join.hover();
  await expect(page.locator('.source .lit').first()).toBeVisible();

  await playground.button(/^Use this: .*full_sorting_merge/).click();
  await expect(join).toContainText('full_sorting_merge');
  await expect(playground.output).toContainText('full_sorting_merge');
  await playground.button('Let the planner choose').click();
  await expect(join).toContainText('parallel_hash');
});

test('sizes and the memory budget change the choice', async ({ playground, page, site }) => {
  await playground.open(`${site}#example=hash`);
  const join = page.locator('.join-node');
  await playground.field('Memory budget').fill('20');
  await expect(join).not.toContainText('parallel_hash');
  await playground.field('Memory budget').clear();
  await playground.field('orders').fill('2k');
  await expect(join).toContainText(/JOIN\s*hash/);
  await playground.field('orders').fill('2,5');
  await expect(playground.field('orders')).toHaveAttribute('aria-invalid', 'true');
});

test('a dictionary is used only while its staleness is accepted', async ({
  playground,
  page,
  site,
}) => {
  await playground.open(`${site}#example=dictionary`);
  await expect(page.locator('.join-node')).toContainText('dictionary');
  await playground.field('Dictionary staleness').clear();
  await expect(page.locator('.join-node')).toContainText('hash');
  await expect(playground.output).not.toContainText('dictGet');
});

test('the picture shows GLOBAL, and rows that multiply', async ({ playground, page, site }) => {
  const picture = page.getByRole('group', { name: 'Join plan' });
  await playground.open(`${site}#example=global`);
  await expect(picture).toContainText('sent to every shard');
  await playground.choose('INNER ALL: rows multiply');
  await expect(picture).toContainText('rows can multiply');
});

test('each join of a query can be selected', async ({ playground, page, site }) => {
  await playground.open(`${site}#example=report`);
  await page.locator('.join-node').first().click();
  await expect(page.locator('.join-node').first()).toBeFocused();
  await expect(page.locator('.join-node[aria-pressed=true]')).toHaveCount(1);
  await expect(page.locator('.join-node').first()).toHaveAttribute('aria-pressed', 'true');
});
