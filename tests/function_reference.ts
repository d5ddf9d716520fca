// Checks, or with --update rewrites, docs/functions.md from the translator's table of functions.
//   node tests/function_reference.ts [--update]
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { projectRoot } from './harness/paths.ts';
import { readSignatures, type Signature, showSignature } from './harness/signatures.ts';

const { values: flags } = parseArgs({ options: { update: { type: 'boolean', default: false } } });

const cell = (text: string) => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
const prose = (text: string) => text.replace(/[\\*_<[]/g, '\\$&');
const code = (text: string) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);
const anchor = (title: string) =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map(cell).join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

/** Signatures of one name that say the same share a row. */
function merged(
  signatures: Signature[],
  show: (s: Signature) => string,
  rest: (s: Signature) => string[],
) {
  const groups = Map.groupBy(signatures, (s) => JSON.stringify([s.name, rest(s)]));
  return [...groups.values()].map((group) => [
    group.map((signature) => code(show(signature))).join('<br>'),
    ...group.slice(0, 1).flatMap(rest),
  ]);
}

function sectionText(title: string, signatures: Signature[]): string[] {
  const mapped = merged(
    signatures.filter(({ refusal }) => !refusal),
    (s) => `${showSignature(s)} → ${s.result}`,
    (s) => [s.clickhouse ? code(s.clickhouse) : 'Depends on the arguments', prose(s.note ?? '')],
  );
  const refused = merged(
    signatures.filter(({ refusal }) => refusal),
    showSignature,
    (s) => [prose(s.refusal ?? '')],
  );
  return [
    `## ${title}`,
    ...(mapped.length ? [table(['PostgreSQL', 'ClickHouse', 'Note'], mapped)] : []),
    ...(refused.length ? [table(['Refused', 'Why'], refused)] : []),
  ];
}

function page(signatures: Signature[]): string {
  const sections = [...Map.groupBy(signatures, ({ section }) => section)];
  const counts = (rows: Signature[]) => {
    const refused = rows.filter(({ refusal }) => refusal).length;
    return [String(rows.length - refused), String(refused)];
  };
  const overview = sections.map(([title, rows]) => [
    `[${title}](#${anchor(title)})`,
    ...counts(rows),
  ]);
  const blocks = [
    '# Functions and operators',
    '<!-- Written by `node tests/function_reference.ts --update`. Edit core/functions instead. -->',
    'A function that is not listed here is refused. `$1` and `$2` stand for the arguments.',
    table(
      ['Section', 'Signatures mapped', 'Refused'],
      [...overview, ['All', ...counts(signatures)]],
    ),
    ...sections.flatMap(([title, rows]) => sectionText(title, rows)),
  ];
  return `${blocks.join('\n\n')}\n`;
}

const path = join(projectRoot, 'docs', 'functions.md');
const text = page(await readSignatures());
if (flags.update) {
  writeFileSync(path, text);
} else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
  console.log('docs/functions.md is stale. Run `node tests/function_reference.ts --update`.');
  process.exitCode = 1;
}
