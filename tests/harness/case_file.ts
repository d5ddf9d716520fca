// Reads and rewrites tests/cases/*.sql. docs/testing.md describes the format.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { testsFolder } from './paths.ts';
import { splitText } from './split.ts';
import type { Options, Report } from './translator.ts';

const expectations = ['same', 'raises', 'invalid', 'split', 'refused', 'runs'] as const;
const directiveNames = [
  'name',
  'fixture',
  'options',
  'expect',
  'fires',
  'does-not-fire',
  'widened',
  'moves',
];

export interface Case {
  /** `topic/name` */
  title: string;
  fixture: string;
  options: Options;
  expect: (typeof expectations)[number];
  fires: string[];
  doesNotFire: string[];
  widened: string | undefined;
  /** How many rows its split plan takes from ClickHouse. */
  moves: number | undefined;
  sql: string;
  /** The case as written, up to the `----` line. */
  source: string;
  golden: string;
}

export interface CaseFile {
  path: string;
  header: string;
  cases: Case[];
}

/** Splits the comment lines at the top of `text` from the rest, and reads their directives. */
function readDirectives(text: string, where: string): [Record<string, string>, string] {
  const comments = /^(?:--.*(?:\n|$)|\n)*/.exec(text)?.[0] ?? '';
  const directives: Record<string, string> = {};
  for (const [, name = '', value = ''] of comments.matchAll(/^-- ([a-z-]+): *(.*)$/gm)) {
    if (!directiveNames.includes(name)) throw new Error(`${where}: unknown directive "${name}"`);
    directives[name] = name in directives ? `${directives[name]}, ${value}` : value.trim();
  }
  return [directives, text.slice(comments.length).trim()];
}

function readCase(text: string, topic: string, defaults: Record<string, string>): Case {
  const [source = '', golden = ''] = text.split(/^----$/m);
  const [own, sql] = readDirectives(source, topic);
  const title = `${topic}/${own.name}`;
  const expect = expectations.find((known) => known === (own.expect ?? defaults.expect ?? 'same'));
  if (!expect) throw new Error(`${title}: expect one of ${expectations.join(', ')}`);
  const list = (value = '') => value.split(/[\s,]+/).filter(Boolean);
  return {
    title,
    fixture: own.fixture ?? defaults.fixture ?? 'standard',
    options: { ...JSON.parse(defaults.options ?? '{}'), ...JSON.parse(own.options ?? '{}') },
    expect,
    fires: list(own.fires),
    doesNotFire: list(own['does-not-fire']),
    widened: own.widened,
    moves: own.moves === undefined ? undefined : Number(own.moves),
    sql,
    source: source.trim(),
    golden: golden.trim(),
  };
}

function readCaseFile(path: string): CaseFile {
  const topic = basename(path, '.sql');
  const [header = '', ...texts] = `\n${readFileSync(path, 'utf8')}`.split(/^(?=-- name:)/m);
  const [defaults] = readDirectives(header, topic);
  const cases = texts.map((text) => readCase(text, topic, defaults));
  const repeated = cases.find((c, index) => cases.findIndex((d) => d.title === c.title) < index);
  if (repeated) throw new Error(`two cases are named ${repeated.title}`);
  return { path, header: header.trim(), cases };
}

/** The files of the given topics or paths; all of them when none is given. */
export function readCaseFiles(topics: string[] = []): CaseFile[] {
  const folder = join(testsFolder, 'cases');
  const chosen = topics.length ? topics : readdirSync(folder).sort();
  return chosen.map((topic) =>
    readCaseFile(topic.includes('/') ? topic : join(folder, `${basename(topic, '.sql')}.sql`)),
  );
}

export function writeCaseFile({ path, header, cases }: CaseFile): void {
  const texts = cases.map(({ source, golden }) => (golden ? `${source}\n----\n${golden}` : source));
  writeFileSync(path, `${[header, ...texts].filter(Boolean).join('\n\n')}\n`);
}

export function goldenText({ verdict, sql, split, error }: Report, showsPlan = false): string {
  if (split && showsPlan) return splitText(split);
  if (!error) return sql?.trim() ?? '';
  const label = verdict === 'invalid' ? `error ${error.sqlstate}` : verdict;
  return `${label} at ${error.span.start}..${error.span.end}: ${error.message}`;
}
