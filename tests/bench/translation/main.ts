// Times translation beside polyglot and sqlglot. Usage: main.ts [SUITE_FOLDER...]
//
// A suite folder has schema.sql, and queries.sql with a `-- name:` line before each query. Each
// contender is a process that reads a Job on standard input and prints a Reply.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

export interface Job {
  schema: string;
  queries: string[];
  /** How long to keep making passes over the queries. */
  seconds: number;
}

export interface Reply {
  /** Whether each query was translated. */
  accepted: boolean[];
  /** The seconds that each pass took. */
  passes: number[];
  /** Seconds from before the import to the first translation. */
  firstAnswer?: number;
}

type Suite = Omit<Job, 'seconds'> & { name: string };

// Contenders take turns, so that a slow spell of the machine does not fall on only one of them.
const ROUNDS = 3;
// V8 takes about two seconds to optimise polyglot's module, which is five times slower until then.
const SECONDS = 3;

const root = resolve(import.meta.dirname, '../../..');
const native = join(root, 'build/bench_translation');
const javascript = [process.execPath, join(import.meta.dirname, 'javascript.ts')];
const contenders = {
  'pg2click translate, native': [native, 'translate'],
  'pg2click explain, native': [native, 'explain'],
  'pg2click translate, WebAssembly': [...javascript, 'translate'],
  'pg2click explain, WebAssembly': [...javascript, 'explain'],
  'polyglot, WebAssembly': [...javascript, 'polyglot'],
  'sqlglot, Python': [
    join(root, '.deps/sqlglot/bin/python'),
    join(import.meta.dirname, 'python.py'),
  ],
};

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

function readSuite(folder: string): Suite {
  const queries = read(folder, 'queries.sql').split(/^-- name:.*\n/m);
  return { name: basename(folder), schema: read(folder, 'schema.sql'), queries: queries.slice(1) };
}

function gallery(): Suite {
  const files = globSync('examples/gallery/*.sql', { cwd: root }).sort();
  const queries = files.map((file) => read(root, file).replace(/^--.*\n/gm, ''));
  return { name: 'gallery', schema: read(root, 'examples/shop/schema.sql'), queries };
}

function run([program = '', ...words]: string[], job: Job): Reply {
  const input = `${JSON.stringify(job)}\n`;
  return JSON.parse(execFileSync(program, words, { input, encoding: 'utf8', maxBuffer: 2 ** 28 }));
}

function printTable(rows: string[][]): void {
  const [header = [], ...body] = rows;
  const rule = header.map((_, column) => (column ? '--:' : '---'));
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const row of [header, rule, ...body]) {
    const cells = row.map((cell, i) => (i ? cell.padStart(width(i)) : cell.padEnd(width(i))));
    console.log(`| ${cells.join(' | ')} |`);
  }
  console.log();
}

function race({ name, schema, queries: all }: Suite): void {
  const entries = Object.entries(contenders).map(([label, command]) => {
    const { accepted } = run(command, { schema, queries: all, seconds: 0 });
    return { label, command, accepted, pass: Infinity, firstAnswer: Infinity };
  });
  const queries = all.filter((_, index) => entries.every(({ accepted }) => accepted[index]));
  if (!queries.length) throw new Error(`${name} has no query that every contender translates`);
  for (let round = 0; round < ROUNDS; round++) {
    for (const entry of entries) {
      const { passes, firstAnswer } = run(entry.command, { schema, queries, seconds: SECONDS });
      entry.pass = passes.reduce((a, b) => Math.min(a, b), entry.pass);
      entry.firstAnswer = Math.min(entry.firstAnswer, firstAnswer ?? Infinity);
    }
  }

  const passOf = (peer: string) => entries.find(({ label }) => label.startsWith(peer))?.pass ?? NaN;
  console.log(`${name}: timed on the ${queries.length} of ${all.length} queries that all accept\n`);
  printTable([
    ['', 'Accepts', 'µs a query', 'x polyglot', 'x sqlglot', 'Import to first answer, ms'],
    ...entries.map(({ label, accepted, pass, firstAnswer }) => [
      label,
      String(accepted.filter(Boolean).length),
      ((pass / queries.length) * 1e6).toFixed(0),
      (passOf('polyglot') / pass).toFixed(1),
      (passOf('sqlglot') / pass).toFixed(1),
      firstAnswer < Infinity ? (firstAnswer * 1000).toFixed(0) : '',
    ]),
  ]);
}

function printSizes(): void {
  const modules = [
    'build/npm/pg2click.wasm',
    'node_modules/@polyglot-sql/sdk/dist/polyglot_sql.wasm',
  ];
  const rows = modules.map((path) => {
    const bytes = readFileSync(join(root, path));
    const sizes = [bytes, gzipSync(bytes, { level: 9 })];
    return [basename(path), ...sizes.map(({ length }) => (length / 1000).toFixed(0))];
  });
  printTable([['', 'KB', 'KB gzipped'], ...rows]);
}

const folders = process.argv.slice(2);
console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.versions.node}\n`);
for (const suite of folders.length ? folders.map(readSuite) : [gallery()]) race(suite);
printSizes();
