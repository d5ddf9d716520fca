// Writes each case's query as a seed for fuzz_query. Usage: seeds.ts FOLDER
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCaseFiles } from '../harness/case_file.ts';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('name the folder to write to');
mkdirSync(folder, { recursive: true });
const cases = readCaseFiles().flatMap((file) => file.cases);
for (const [index, { fixture, sql }] of cases.entries())
  writeFileSync(join(folder, `case-${index}`), `-- ${fixture}\n${sql}`);
