// The npm tarball, installed in a project of its own.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from '@playwright/test';
import { build, createServer, preview } from 'vite';
import { archive, documented, outside, query, root, run, schema, translation } from './outside.ts';

const write = (name: string, text: string) => writeFileSync(join(outside, name), text);
write('package.json', '{ "type": "module" }');
run('npm', ['install', '--offline', '--no-audit', archive('pg2click-*.tgz')]);

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run('sh', ['-c', 'command -v chromium']).trim(),
});
after(() => browser.close());

/** A page that translates on its own thread and in a worker, importing the package as `from`. */
function writePage(from: string): void {
  const translate = `import { load } from '${from}';
    const sql = load().then((it) => it.catalog({ schema: '${schema}' }).translate('${query}'));`;
  write('worker.js', `${translate} sql.then(postMessage);`);
  write(
    'index.html',
    `<script type="module">${translate}
      const show = (id, textContent) =>
        document.body.append(Object.assign(document.createElement('pre'), { id, textContent }));
      sql.then((text) => show('page', text));
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      worker.onmessage = ({ data }) => show('worker', data);
    </script>`,
  );
}

async function checkPage(server: { resolvedUrls: { local: string[] } | null; close(): unknown }) {
  const page = await browser.newPage();
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? '');
    assert.match(await page.innerText('#page'), translation);
    assert.match(await page.innerText('#worker'), translation);
  } finally {
    await page.close();
    await server.close();
  }
}

const vite = { root: outside, configFile: false, logLevel: 'error' } as const;
const loopback = { host: '127.0.0.1', port: 0 };

test('the samples of the manual and of the README run in Node', () => {
  write('manual.js', documented('js'));
  assert.match(run('node', ['manual.js']), translation);
  const readme = readFileSync(join(outside, 'node_modules/pg2click/README.md'), 'utf8');
  write('readme.js', readme.split(/```(?:js)?/)[1] ?? '');
  assert.match(run('node', ['readme.js']), translation);
});

test('its types compile in a strict project with no DOM types, and catch a mistake', () => {
  write(
    'typed.ts',
    `import { load, type Report } from 'pg2click';
     const catalog = (await load()).catalog({ schema: '' });
     export const report: Report = catalog.explain('SELECT 1', { timeZone: 'UTC' });
     // @ts-expect-error
     catalog.translate(1);`,
  );
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2022'];
  run(join(root, 'node_modules/.bin/tsc'), [...options, 'typed.ts']);
});

test('it works in a plain page and its worker', async () => {
  writePage('./node_modules/pg2click/index.js');
  await checkPage(await preview({ ...vite, build: { outDir: '.' }, preview: loopback }));
});

test('it works bundled', async () => {
  writePage('pg2click');
  await build(vite);
  await checkPage(await preview({ ...vite, preview: loopback }));
});

test("it works in a bundler's development server", async () => {
  writePage('pg2click');
  await checkPage(await (await createServer({ ...vite, server: loopback })).listen());
});
