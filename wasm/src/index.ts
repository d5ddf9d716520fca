import type { Translator } from './api.js';
import { createCatalog } from './catalog.js';
import { Runtime } from './instance.js';

export * from './api.js';
export type * from './report.js';

async function download(address: string | URL): Promise<BufferSource> {
  // Not an import, so that bundlers for the browser see no Node module.
  const fs = globalThis.process?.getBuiltinModule?.('node:fs');
  if (fs && String(address).startsWith('file:')) return fs.readFileSync(new URL(address));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

async function compile(source: string | object): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const isAddress = typeof source === 'string' || source instanceof URL;
  return WebAssembly.compile(isAddress ? await download(source) : (source as BufferSource));
}

/**
 * Starts a translator with a memory of its own.
 * @param wasm The URL, bytes or compiled `WebAssembly.Module` of pg2click.wasm, for when it is not
 *   beside this file.
 */
export async function load(wasm?: string | object): Promise<Translator> {
  const runtime = new Runtime(await compile(wasm ?? new URL('./pg2click.wasm', import.meta.url)));
  const rewrite = (
    name: 'pg2click_sample_statements' | 'pg2click_without_credentials',
    sql: string,
  ) => runtime.call((instance) => instance.take(instance.exports[name](instance.write(sql)[0])));
  return {
    version: runtime.call((instance) => instance.read(instance.exports.pg2click_version())),
    catalog: (inputs = {}) => createCatalog(runtime, inputs),
    sampleStatements: (script) => JSON.parse(rewrite('pg2click_sample_statements', script)),
    withoutCredentials: (sql) => rewrite('pg2click_without_credentials', sql),
    functions: () =>
      JSON.parse(runtime.call((instance) => instance.take(instance.exports.pg2click_functions()))),
  };
}
