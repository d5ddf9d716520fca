// The playground as a visitor meets it, and the fixtures that host it.
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { serve, siteFolder } from './program.ts';
import { staticHost } from './static-host.ts';

export { expect };

/** Runs if it is ever read as markup. */
export const MARKUP = '<img src=x onerror=alert(1)>';

export class Playground {
  readonly page: Page;
  readonly query: Locator;
  readonly output: Locator;
  readonly verdict: Locator;
  readonly outcome: Locator;

  constructor(page: Page) {
    this.page = page;
    this.query = page.getByRole('textbox', { name: 'PostgreSQL query' });
    this.output = page.getByRole('textbox', { name: 'ClickHouse SQL' });
    this.verdict = page.locator('.verdict');
    this.outcome = page.locator('.outcome');
  }

  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  tab = (name: string) => this.page.getByRole('tab', { name });
  field = (name: string) => this.page.getByLabel(name).and(this.page.locator('input, select'));
  answer = (name: string) => this.page.getByRole('region', { name, exact: true });

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await expect(this.query).toBeVisible();
    await expect(this.verdict).not.toContainText('Loading');
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole('link', { name, exact: true }).click();
  }

  async paste(editor: Locator, text: string): Promise<void> {
    await editor.focus();
    await this.page.keyboard.press('ControlOrMeta+a');
    await editor.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      element.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
  }

  async write(query: string): Promise<void> {
    await this.paste(this.query, query);
  }

  async setSchema(text: string, pane = 'PostgreSQL schema'): Promise<void> {
    await this.tab('Schema').click();
    await this.paste(this.page.getByRole('textbox', { name: pane, exact: true }), text);
  }

  async shared(item: 'Link' | 'Embed code' | 'Frame code'): Promise<string> {
    await this.button('Share or embed').click();
    const text = await this.page.getByRole('textbox', { name: item }).inputValue();
    await this.button('Close').click();
    return text;
  }

  async runInTab(): Promise<void> {
    await this.tab('Answers').click();
    await this.button(/run in this tab$/i).click();
    await expect(this.button('Cancel')).toBeHidden({ timeout: 300_000 });
  }
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect(found).toEqual([]);
}

export const test = base.extend<{ playground: Playground }, { site: string; server: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern
    async ({}, use) => {
      const host = await staticHost(siteFolder, '/tools/pg2click/');
      await use(host.url);
      await host.close();
    },
    { scope: 'worker' },
  ],
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const host = await serve();
      await use(host.url);
      await host.close();
    },
    { scope: 'worker' },
  ],
  /** Any test fails on an uncaught error, or on a script that user text managed to run. */
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()),
    );
    page.on('dialog', (dialog) => {
      if (dialog.type() === 'alert') faults.push('markup ran a script');
      return dialog.accept();
    });
    await use(page);
    expect(faults).toEqual([]);
  },
  playground: ({ page }, use) => use(new Playground(page)),
});
