import { type Catalog, type CatalogInputs, TranslationError } from './api.js';
import { type Instance, notNull, type Pointer, type Runtime } from './instance.js';
import { parseWithSpans } from './offsets.js';
import type { Options, ReportError, Verdict } from './report.js';

/** In the order of Pg2clickInputKind. */
const KINDS = ['schema', 'target', 'snapshot'] as const;

interface NamedInput {
  kind: number;
  name: string;
  text: string;
}

/** Where a catalog was built. A restart loses it, and it is built again from its inputs. */
interface Handle {
  built: { instance: Instance; pointer: Pointer } | null;
}

function requireString(value: unknown, name: string): string {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string`);
  return value;
}

function namedInputs(inputs: CatalogInputs): NamedInput[] {
  const known: readonly string[] = KINDS;
  if (typeof inputs !== 'object' || Object.keys(inputs).some((key) => !known.includes(key))) {
    throw new TypeError(`catalog() takes an object with any of: ${KINDS.join(', ')}`);
  }
  return KINDS.flatMap((key, kind) =>
    [inputs[key] ?? []].flat().map((input) => {
      const { name = key, text } = typeof input === 'string' ? { text: input } : input;
      return { kind, name, text: requireString(text, key) };
    }),
  );
}

function build(instance: Instance, inputs: NamedInput[]): Pointer {
  const words = inputs.flatMap(({ kind, name, text }) => [
    kind,
    instance.write(name)[0],
    ...instance.write(text),
  ]);
  return notNull(instance.exports.pg2click_catalog_new(instance.writeWords(words), inputs.length));
}

function release(handle: Handle): void {
  const { built } = handle;
  if (built?.instance.usable) built.instance.exports.pg2click_catalog_free(built.pointer);
  handle.built = null;
}

const collected = new FinalizationRegistry(release);

export function createCatalog(runtime: Runtime, catalogInputs: CatalogInputs): Catalog {
  const inputs = namedInputs(catalogInputs);
  const handle: Handle = { built: null };
  // Every method holds the inputs, so they outlive a method that was detached from its catalog.
  collected.register(inputs, handle);

  const call = <T>(action: (instance: Instance, catalog: Pointer) => T): T =>
    runtime.call((instance) => {
      if (handle.built?.instance !== instance) {
        handle.built = { instance, pointer: build(instance, inputs) };
      }
      return action(instance, handle.built.pointer);
    });

  const text = (part: 'problems' | 'ddl' | 'snapshot' | 'describe') =>
    call((instance, catalog) =>
      instance.take(instance.exports[`pg2click_catalog_${part}`](catalog)),
    );

  /** The function's result; empty when wasm_translate has none. */
  const query = (
    name: 'wasm_translate' | 'wasm_explain' | 'pg2click_workload',
    sql: string,
    options: Options | undefined,
  ) => {
    requireString(sql, 'the SQL');
    const json = options && JSON.stringify(options);
    return call((instance, catalog) => {
      const settings = json ? instance.write(json)[0] : 0;
      const result = instance.exports[name](catalog, ...instance.write(sql), settings);
      return name === 'wasm_translate' && !result ? '' : instance.take(result);
    });
  };

  call(() => {});
  return {
    translate(sql, options) {
      const translated = query('wasm_translate', sql, options);
      if (translated) return translated;
      const json = runtime.call((instance) => instance.take(instance.exports.wasm_failure()));
      const failure = parseWithSpans<{ verdict: Verdict; error: ReportError }>(json, sql);
      throw new TranslationError(failure.verdict, failure.error);
    },
    explain: (sql, options) => parseWithSpans(query('wasm_explain', sql, options), sql),
    workload: (sql, options) => parseWithSpans(query('pg2click_workload', sql, options), sql),
    problems: () => JSON.parse(text('problems')),
    ddl: () => text('ddl'),
    snapshot: () => text('snapshot'),
    describe: () => JSON.parse(text('describe')),
    sampleRows: ({ query, seed = 1, rows = 30 } = {}) =>
      call((instance, catalog) => {
        const text = query ? instance.write(query)[0] : 0;
        return instance.take(
          instance.exports.pg2click_catalog_sample_rows(catalog, text, seed, rows),
        );
      }),
    sampleTables: ({ query, memoryOnly = false } = {}) =>
      call((instance, catalog) => {
        const text = query ? instance.write(query)[0] : 0;
        const json = instance.exports.pg2click_catalog_sample_tables(catalog, text, +memoryOnly);
        return JSON.parse(instance.take(json));
      }),
    free: () => release(handle),
  };
}
