// Checks, or with --update rewrites, the text under `----` in each case. Needs no engine.
//   node tests/golden.ts [TOPIC...] [--update]
import { parseArgs } from 'node:util';
import { goldenText, readCaseFiles, writeCaseFile } from './harness/case_file.ts';
import { readFixture } from './harness/fixture.ts';
import { Crash, Translator } from './harness/translator.ts';

const { values: flags, positionals: topics } = parseArgs({
  allowPositionals: true,
  options: { update: { type: 'boolean', default: false } },
});

/** The definitions of routines are the same in every case, so only their names are kept. */
const withoutRoutines = (sql: string) =>
  sql.replace(/^ {4}-- .*\n[\s\S]*? AS (pg[A-Z]\w*,?)$/gm, '    ... AS $1');

const translators = new Map<string, Translator>();
const changed: string[] = [];
for (const file of readCaseFiles(topics)) {
  for (const test of file.cases) {
    const translator = translators.get(test.fixture) ?? new Translator(readFixture(test.fixture));
    translators.set(test.fixture, translator);
    try {
      const report = await translator.explain(test.sql, test.options);
      const text = withoutRoutines(goldenText(report, test.expect === 'split'));
      if (text !== test.golden) changed.push(test.title);
      test.golden = text;
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      console.log(`${test.title}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  if (flags.update) writeCaseFile(file);
}
for (const translator of translators.values()) translator.close();

console.log(`${changed.length} texts changed ${changed.slice(0, 10).join(' ')}`);
if (changed.length && !flags.update) {
  console.log('Run `node tests/golden.ts --update` and review the diff.');
  process.exitCode = 1;
}
