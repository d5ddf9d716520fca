/** Builds the static site into build/site, around the npm package in build/npm. */
import { copyFile, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { copyEngines } from './engines.ts';

const web = import.meta.dirname;
const root = join(web, '..');
const site = join(root, 'build/site');

// The engines are slow to compress, so their folder outlives a build.
await rm(join(site, 'assets'), { recursive: true, force: true });
await mkdir(site, { recursive: true });
const engines = await copyEngines(join(root, 'node_modules'), site);

await build({
  root: web,
  base: './',
  configFile: false,
  logLevel: 'warn',
  define: { ENGINE_FILES: JSON.stringify(engines) },
  resolve: { alias: { pg2click: join(root, 'build/npm/index.js') } },
  worker: { format: 'es' },
  build: {
    outDir: site,
    emptyOutDir: false,
    target: 'es2023',
    // Older targets would have light-dark() rewritten in a way that ignores the host page.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    modulePreload: false,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: {
        index: join(web, 'index.html'),
        frame: join(web, 'frame.html'),
        embed: join(web, 'src/embed.ts'),
      },
      output: {
        entryFileNames: ({ name }) =>
          name === 'embed' ? 'pg2click-embed.js' : 'assets/[name]-[hash].js',
      },
    },
  },
});

for (const name of ['LICENSE', 'THIRD_PARTY_NOTICES.md']) {
  await copyFile(join(root, name), join(site, name));
}
