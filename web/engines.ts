/** Puts PGlite and chdb-wasm beside the site, for the proof that runs in the tab. */
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Download, EngineFiles } from './src/proof/engine-files.ts';

/** The extensions that schemas commonly create. Each is a few kilobytes. */
const EXTENSIONS = [
  'btree_gin',
  'btree_gist',
  'citext',
  'fuzzystrmatch',
  'hstore',
  'ltree',
  'pg_trgm',
  'unaccent',
  'uuid-ossp',
];

async function engine(folder: string, name: string, site: string) {
  const { version } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const base = `engines/${name}-${version}/`;
  const place = async (path: string) => {
    await mkdir(dirname(join(site, base, path)), { recursive: true });
    return join(site, base, path);
  };
  await copyFile(join(folder, 'LICENSE'), await place('LICENSE'));
  return {
    base,
    async copy(wanted: (path: string) => boolean): Promise<void> {
      for (const path of await readdir(join(folder, 'dist'), { recursive: true })) {
        if (wanted(path)) await copyFile(join(folder, 'dist', path), await place(path));
      }
    },
    /**
     * The page inflates these itself, since static hosts limit a file's size and may not compress.
     * Some hosts would inflate a name that ends in .gz on the way.
     */
    async compress(path: string): Promise<Download> {
      const packed = await place(`${path}.gzip`);
      if (!existsSync(packed)) {
        const source = createReadStream(join(folder, 'dist', path));
        await pipeline(source, createGzip(), createWriteStream(`${packed}.part`));
        await rename(`${packed}.part`, packed);
      }
      return { path: `${base}${path}.gzip`, bytes: (await stat(packed)).size };
    },
  };
}

export async function copyEngines(modules: string, site: string): Promise<EngineFiles> {
  const pglite = await engine(join(modules, '@electric-sql/pglite'), 'pglite', site);
  const chdb = await engine(join(modules, 'chdb-wasm'), 'chdb', site);
  await pglite.copy(
    (path) =>
      /^(fs\/)?[\w-]+\.js$/.test(path) || EXTENSIONS.some((name) => path === `${name}.tar.gz`),
  );
  await chdb.copy((path) => /\.m?js$/.test(path));
  const [threaded, single, wasm, initdb, data] = await Promise.all([
    chdb.compress('chdb.wasm'),
    chdb.compress('st/chdb.wasm'),
    pglite.compress('pglite.wasm'),
    pglite.compress('initdb.wasm'),
    pglite.compress('pglite.data'),
  ]);
  return {
    postgres: { base: pglite.base, wasm, initdb, data, extensions: EXTENSIONS },
    clickhouse: { base: chdb.base, threaded, single },
  };
}
