/** PostgreSQL in the tab: PGlite. */
import type { PGlite, PGliteOptions } from '@electric-sql/pglite';
import { type Answer, answerOf, failedAnswer, type Row } from '../answer.ts';
import { messageOf } from '../dom.ts';
import { type Downloader, engineFiles } from './engine-files.ts';

export interface Rejection {
  statement: string;
  message: string;
}

export class Postgres {
  readonly #create: () => Promise<PGlite>;
  #database: PGlite;

  private constructor(create: () => Promise<PGlite>, first: PGlite) {
    this.#create = create;
    this.#database = first;
  }

  static async start(downloader: Downloader): Promise<Postgres> {
    const { base, wasm, initdb, data, extensions } = engineFiles().postgres;
    const compile = async (blob: Blob) => WebAssembly.compile(await blob.arrayBuffer());
    const [library, pgliteWasmModule, initdbWasmModule, fsBundle] = await Promise.all([
      import(/* @vite-ignore */ downloader.url(`${base}index.js`)) as Promise<{
        PGlite: typeof PGlite;
      }>,
      downloader.inflate(wasm).then(compile),
      downloader.inflate(initdb).then(compile),
      downloader.inflate(data),
    ]);
    const options: PGliteOptions = {
      pgliteWasmModule,
      initdbWasmModule,
      fsBundle,
      extensions: Object.fromEntries(
        extensions.map((name) => [name, new URL(downloader.url(`${base}${name}.tar.gz`))]),
      ),
    };
    const first = await library.PGlite.create(options);
    const loadDataDir = await first.dumpDataDir('none');
    return new Postgres(() => library.PGlite.create({ ...options, loadDataDir }), first);
  }

  /** Starts again from an empty database: a schema can leave anything behind. */
  async reset(): Promise<void> {
    await this.#database.close();
    this.#database = await this.#create();
  }

  /** Runs each statement on its own, as psql would, and gives those that failed. */
  async runScript(statements: string[], timeZone: string): Promise<Rejection[]> {
    const rejections: Rejection[] = [];
    await this.#database.query("SELECT set_config('TimeZone', $1, false)", [timeZone]);
    for (const statement of statements) {
      await this.#database.exec(statement).catch((error) => {
        rejections.push({ statement, message: messageOf(error) });
      });
    }
    // A dump empties the search path.
    await this.#database.exec('RESET ALL');
    await this.#database.query("SELECT set_config('TimeZone', $1, false)", [timeZone]);
    return rejections;
  }

  async #rows(sql: string, values: Row = []) {
    return this.#database.query<Row>(sql, values, {
      rowMode: 'array',
      parsers: asText(this.#database.parsers),
      serializers: asText(this.#database.serializers),
    });
  }

  async lines(sql: string): Promise<string> {
    return (await this.#rows(sql)).rows.map(([line]) => line).join('\n');
  }

  async answer(sql: string, values: Row): Promise<Answer> {
    try {
      await this.#database.exec('BEGIN READ ONLY');
      const started = performance.now();
      const { fields, rows } = await this.#rows(sql, values);
      const seconds = (performance.now() - started) / 1000;
      const types = await this.#rows(
        'SELECT format_type(type, -1) FROM unnest($1::oid[]) AS type',
        [arrayLiteral(fields.map((field) => field.dataTypeID))],
      );
      const columns = fields.map(({ name }, index) => ({
        name,
        type: types.rows[index]?.[0] ?? '',
      }));
      return answerOf(columns, rows, seconds);
    } catch (error) {
      return failedAnswer(messageOf(error));
    } finally {
      await this.#database.exec('ROLLBACK');
    }
  }

  /**
   * Has PostgreSQL read each value as the type of its own column and print it again, so that equal
   * values have equal text whichever engine gave them. What it cannot read stays as it is.
   */
  async respell(answer: Answer, types: string[]): Promise<Answer> {
    if (answer.columns.length !== types.length) return answer;
    const rows = answer.rows.map((row) => [...row]);
    for (const [column, own] of types.entries()) {
      const type = own === 'json' ? 'jsonb' : own;
      const respelled = await this.#rows(
        `SELECT CASE WHEN pg_input_is_valid(v, $2) THEN v::${type}::text ELSE v END
         FROM unnest($1::text[]) AS v`,
        [arrayLiteral(rows.map((row) => row[column])), type],
      ).catch(() => undefined);
      respelled?.rows.forEach(([value], index) => {
        rows[index]?.splice(column, 1, value ?? null);
      });
    }
    return { ...answer, rows };
  }
}

/** In place of PGlite's conversions: each value, coming or going, stays PostgreSQL's text for it. */
const asText = (conversions: object) =>
  Object.fromEntries(Object.keys(conversions).map((type) => [type, (text: string) => text]));

export function arrayLiteral(value: unknown): string {
  if (Array.isArray(value)) return `{${value.map(arrayLiteral).join(',')}}`;
  return value === null ? 'NULL' : `"${String(value).replace(/["\\]/g, '\\$&')}"`;
}
