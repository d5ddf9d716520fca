// Names, literals and parameters full of SQL's own punctuation stay data: every query that holds
// one is run on both engines.
import { runWithEngines } from '../harness/engines.ts';
import { judge, type Trial } from '../harness/judge.ts';
import { showJudgement } from '../harness/output.ts';
import { quoteName, quoteText } from '../harness/postgres.ts';
import { Stage } from '../harness/stage.ts';

const awkward = [
  ...String.raw`' '' " ${'`'} \ \' \\' \N \x41 {p:String} {} $1 $$ ? % %s _ a.b * -- /* */ # ; select NULL inf 1`.split(
    ' ',
  ),
  "'); SELECT 1; --",
  '`, 1 AS `x',
  'a;\nb',
  'a\r\n\tb',
  ' SETTINGS limit = 1',
  ' FORMAT Null',
  '‘é’ “😀” \u2028',
];

function trials(word: string, index: number): Trial[] {
  const name = quoteName(word);
  const text = quoteText(word);
  const queries = [
    `SELECT * FROM ${name}`,
    `SELECT ${name}.${name} FROM ${name} WHERE ${name} = ${text}`,
    `SELECT id AS ${name} FROM words ORDER BY ${name} DESC LIMIT 2`,
    `SELECT ${name}.id FROM words ${name} JOIN words other ON other.id = ${name}.id + 1`,
    `WITH ${name} (${name}) AS (SELECT word FROM words) SELECT ${name} FROM ${name}`,
    `SELECT id, (SELECT count(*) FROM ${name} WHERE ${name} >= word) AS ${name} FROM words`,
    `SELECT rank() OVER ${name} FROM words WINDOW ${name} AS (ORDER BY id)`,
    `SELECT ${text} AS a, word || ${text} AS b, ARRAY[${text}, word] AS c FROM words`,
    `SELECT id FROM words WHERE word IN (${text}, 'x') OR word = ANY (ARRAY[${text}])`,
    `SELECT replace(word, ${text}, ${text} || 'x'), strpos(word, ${text}), btrim(word, ${text}) FROM words`,
    `SELECT split_part(word, ${text}, 1), starts_with(word, ${text}) FROM words`,
    `SELECT string_agg(word, ${text} ORDER BY id) FROM words`,
    `SELECT id FROM words WHERE word LIKE ${text} ESCAPE ''`,
    `SELECT label, label > ${text} AS later FROM words ORDER BY label`,
    `SELECT document ->> ${text} AS found FROM words`,
    `SELECT id /* ${word.replace(/\*\/|\/\*/, '')} */ FROM words WHERE id = ${index}`,
  ];
  return [
    ...queries.map((sql) => ({ sql })),
    {
      sql: 'SELECT id, $1::text AS given FROM words WHERE word = $1',
      options: { parameters: { 1: word } },
    },
  ];
}

await runWithEngines(async () => {
  const tables = awkward.map(
    (word) => `CREATE TABLE ${quoteName(word)} (${quoteName(word)} text PRIMARY KEY);`,
  );
  const rows = awkward.flatMap((word, id) => {
    const text = quoteText(word);
    return [
      `INSERT INTO words VALUES (${id}, ${text}, ${text}, jsonb_build_object(${text}, ${text}));`,
      `INSERT INTO ${quoteName(word)} VALUES (${text}), ('plain');`,
    ];
  });
  const stage = await Stage.open({
    schema: `CREATE TYPE label AS ENUM (${awkward.map(quoteText)});
      CREATE TABLE words (id integer PRIMARY KEY, word text, label label, document jsonb);
      ${tables.join('\n')}`,
    data: rows.join('\n'),
  });
  const all = awkward.flatMap(trials);
  let failures = 0;
  for (const trial of all) {
    const result = await judge(stage, trial);
    if (result.outcome !== 'same' && ++failures <= 20)
      console.log(showJudgement('query', result, trial.sql));
  }
  console.log(`${all.length} queries, ${failures} failed`);
  return failures === 0;
});
