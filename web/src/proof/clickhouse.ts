/** ClickHouse in the tab: chdb-wasm. */
import type * as Chdb from 'chdb-wasm';
import type { Parameter, SampleCopy } from 'pg2click';
import { type Answer, answerOf, failedAnswer } from '../answer.ts';
import { messageOf } from '../dom.ts';
import { type Downloader, engineFiles, hasThreads } from './engine-files.ts';
import { arrayLiteral } from './postgres.ts';

/** Only about how values are read and printed: none of them changes an answer. */
const FORMAT_SETTINGS = `SET date_time_input_format = 'best_effort', date_time_output_format = 'iso',
  output_format_json_quote_64bit_integers = 1, output_format_json_quote_decimals = 1,
  output_format_json_quote_denormals = 1`;

function cellText(value: unknown): string | null {
  if (value === null) return null;
  if (Array.isArray(value)) return arrayLiteral(value);
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export class ClickHouse {
  readonly #engine: Chdb.AsyncChdb;
  readonly #session: Chdb.AsyncChdbConnection;

  private constructor(engine: Chdb.AsyncChdb, session: Chdb.AsyncChdbConnection) {
    this.#engine = engine;
    this.#session = session;
  }

  static async start(downloader: Downloader): Promise<ClickHouse> {
    const { base, threaded, single } = engineFiles().clickhouse;
    const library: typeof Chdb = await import(/* @vite-ignore */ downloader.url(`${base}index.js`));
    const bundle = library.selectBundle({
      baseUrl: downloader.url(base),
      threads: hasThreads() ? 'mt' : 'st',
    });
    if (!bundle.supported) {
      throw new Error(`this browser cannot run ClickHouse: ${bundle.reasons.join('; ')}`);
    }
    const wasmUrl = URL.createObjectURL(await downloader.inflate(hasThreads() ? threaded : single));
    const engine = await library.AsyncChdb.create({ moduleUrl: bundle.moduleUrl, wasmUrl });
    URL.revokeObjectURL(wasmUrl);
    const session = await engine.connect();
    await session.query(FORMAT_SETTINGS);
    return new ClickHouse(engine, session);
  }

  async execute(statements: string[]): Promise<void> {
    for (const statement of statements) await this.#session.query(statement);
  }

  async load({ file, write }: SampleCopy, lines: string): Promise<void> {
    await this.#engine.putFile(file, new TextEncoder().encode(lines));
    await this.execute(write);
  }

  async #setParameters(parameters: Parameter[]): Promise<void> {
    const escaped = (text: string) => text.replace(/['`\\]/g, '\\$&');
    await this.execute(
      parameters.map(
        ({ name, value }) => `SET \`param_${escaped(name)}\` = '${escaped(value ?? '')}'`,
      ),
    );
  }

  async answer(sql: string, parameters: Parameter[]): Promise<Answer> {
    try {
      await this.#setParameters(parameters);
      const result = await this.#session.query(sql, 'JSONCompactEachRowWithNamesAndTypes');
      const lines = result.text().split('\n').filter(Boolean);
      const [names = [], types = [], ...rows] = lines.map((line) => JSON.parse(line) as unknown[]);
      const columns = names.map((name, index) => ({
        name: String(name),
        type: String(types[index]),
      }));
      return answerOf(
        columns,
        rows.map((row) => row.map(cellText)),
        result.elapsedSeconds,
      );
    } catch (error) {
      return failedAnswer(messageOf(error));
    }
  }
}
