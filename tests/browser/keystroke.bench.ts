// Times a keystroke in the playground. Usage: keystroke.bench.ts [SUITE_FOLDER]
//
// From the key event until the new report is in the page and laid out. The folder has schema.sql,
// and queries.sql with a `-- name:` line before each query. Without one, the gallery is used.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { readGallery, shopFile } from '../gallery/examples.ts';
import { launchOptions } from './chromium.ts';
import { Playground } from './playground.ts';
import { siteFolder } from './program.ts';
import { staticHost } from './static-host.ts';

const KEYS_PER_QUERY = 10;

const folder = process.argv[2];
const read = (name: string) => readFileSync(join(folder ?? '', name), 'utf8');
const schema = folder ? read('schema.sql') : shopFile('schema.sql');
const queries = folder
  ? read('queries.sql')
      .split(/^-- name:.*$/m)
      .slice(1)
  : readGallery().map(({ query }) => query);

const host = await staticHost(siteFolder);
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const playground = new Playground(page);
await playground.open(host.url);
await playground.setSchema(schema);
await playground.tab('Join plan').click();

const samples = await page.evaluateHandle(() => {
  const milliseconds: number[] = [];
  let pressed = 0;
  addEventListener('keydown', (event) => {
    pressed = event.key === ' ' ? event.timeStamp : 0;
  });
  addEventListener('pg2click-report', () => {
    document.body.getBoundingClientRect();
    if (pressed) milliseconds.push(performance.now() - pressed);
    pressed = 0;
  });
  return milliseconds;
});

// A space at the start moves every span, so all marks and the plan are drawn again.
for (const query of queries) {
  await playground.write(query.trim());
  await page.keyboard.press('ControlOrMeta+Home');
  for (let key = 0; key < KEYS_PER_QUERY; key++) {
    await page.waitForTimeout(100);
    await page.keyboard.press('Space');
  }
  await page.waitForTimeout(100);
}

const sorted = (await samples.jsonValue()).sort((a, b) => a - b);
const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1);
console.log(`${sorted.length} keystrokes: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
await browser.close();
await host.close();
