// Builds catalogs from text, and prints them in the short form that the cases expect.
//
// A case is `-- name: ID`, its inputs, a line `----` and the expected summary. An input starts with
// `-- schema`, `-- target` or `-- snapshot`. `-- engines: no` keeps a case off the real servers.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildFolder } from '../harness/paths.ts';

export interface Input {
  kind: string;
  text: string;
}

interface Column {
  name: string;
  type: string;
  nullable: boolean;
  hidden: boolean;
  clickhouse: { name: string; type: string; lostNulls: boolean; recomputed: boolean } | null;
}

interface StoredTable {
  database: string | null;
  name: string;
  assumed: boolean;
  final: boolean;
  deletedFlag: string | null;
  sign: string | null;
  cluster: string | null;
  sortKey: string[];
  ddl: string[];
  dictionaries: { name: string; layout: string; key: string[]; attributes: string[] }[];
}

export interface Table {
  schema: string;
  name: string;
  kind: string;
  rows: number | null;
  rowPolicy: boolean;
  query: string | null;
  absence: string | null;
  columns: Column[];
  primaryKey: string[];
  uniqueKeys: string[][];
  foreignKeys: { columns: string[]; table: string; references: string[] }[];
  clickhouse: StoredTable | null;
}

export interface Catalog {
  problems: { line: number; message: string; fatal: boolean }[];
  description: { facts: Record<string, string | null>; searchPath: string[]; tables: Table[] };
  snapshot: unknown;
}

const scratch = mkdtempSync(join(tmpdir(), 'pg2click-catalog-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
let fileCount = 0;

export function fileOf(text: string | Buffer): string {
  const path = join(scratch, String(fileCount++));
  writeFileSync(path, text);
  return path;
}

export function run(program: string, words: string[]): string {
  return execFileSync(program, words, { encoding: 'utf8', maxBuffer: 1 << 30, stdio: 'pipe' });
}

export function readCatalog(inputs: Input[]): Catalog {
  const words = inputs.flatMap(({ kind, text }) => [kind, fileOf(text)]);
  return JSON.parse(run(join(buildFolder, 'tests', 'read_catalog'), words));
}

const words = (...parts: unknown[]) => parts.filter(Boolean).join(' ');

function columnLine({ name, type, nullable, hidden, clickhouse }: Column, table: Table): string {
  const stored =
    clickhouse && `-> ${words(clickhouse.name !== name && clickhouse.name, clickhouse.type)}`;
  return words(
    name,
    type,
    !nullable && 'not null',
    hidden && 'hidden',
    table.clickhouse && (stored ?? '-> nothing'),
    clickhouse?.lostNulls && 'lost-nulls',
    clickhouse?.recomputed && 'recomputed',
  );
}

function storageText({ clickhouse: stored, absence }: Table): string {
  if (!stored) return absence ? `-> nothing: ${absence}` : '';
  return words(
    `-> ${stored.database ? `${stored.database}.` : ''}${stored.name}`,
    stored.assumed && 'assumed',
    stored.final && 'final',
    stored.deletedFlag && `unless ${stored.deletedFlag}`,
    stored.sign && `if ${stored.sign}`,
    stored.cluster && `on ${stored.cluster}`,
    stored.sortKey.length && `sorted (${stored.sortKey})`,
  );
}

export function tableSummary(table: Table): string {
  const keys = table.uniqueKeys.map(
    (key) => `${String(key) === String(table.primaryKey) ? 'primary' : 'unique'} (${key})`,
  );
  const references = table.foreignKeys.map(
    (key) => `foreign (${key.columns}) ${key.table} (${key.references})`,
  );
  const dictionaries = (table.clickhouse?.dictionaries ?? []).map(
    ({ name, layout, key, attributes }) => `dictionary ${name} ${layout} (${key}) (${attributes})`,
  );
  const title = `${table.kind} ${table.schema}.${table.name}`;
  return [
    words(title, table.rowPolicy && 'with-policy', storageText(table)),
    ...table.columns.map((column) => columnLine(column, table)),
    ...[...keys, ...references, ...dictionaries].sort(),
    ...(table.query ? [table.query.replace(/\s+/g, ' ')] : []),
  ].join('\n  ');
}

export function summary({ problems, description }: Catalog): string {
  const facts = Object.entries(description.facts).filter(([, value]) => value);
  return [
    ...problems.map(
      ({ line, message, fatal }) => `${fatal ? 'fatal' : 'problem'} ${line}: ${message}`,
    ),
    ...facts.map(([name, value]) => `${name} ${value}`),
    ...description.tables.map(tableSummary),
  ].join('\n');
}

export interface Case {
  title: string;
  source: string;
  inputs: Input[];
  runsOnEngines: boolean;
  expected: string;
}

function readCase(text: string): Case {
  const [source = '', expected = ''] = text.split(/^----$/m);
  const [header = '', ...parts] = source.split(/^-- (schema|target|snapshot)\n/m);
  return {
    title: /name: (.*)/.exec(header)?.[1] ?? '',
    source: source.trim(),
    inputs: parts.flatMap((kind, i) => (i % 2 ? [] : [{ kind, text: parts[i + 1] ?? '' }])),
    runsOnEngines: !header.includes('-- engines: no'),
    expected: expected.trim(),
  };
}

export function readCaseFiles(): { path: string; cases: Case[] }[] {
  const folder = join(import.meta.dirname, 'cases');
  return readdirSync(folder).map((name) => {
    const path = join(folder, name);
    return {
      path,
      cases: readFileSync(path, 'utf8')
        .split(/^(?=-- name:)/m)
        .map(readCase),
    };
  });
}
