// Applies these writes to both engines, in order, on tests/fixtures/writes.
//   node tests/writes/cases.ts [--sql]
import { runWithEngines } from '../harness/engines.ts';
import { readFixture } from '../harness/fixture.ts';
import { hostileProfile } from '../harness/profile.ts';
import { Stage } from '../harness/stage.ts';
import type { Options } from '../harness/translator.ts';
import { applyWrite, type WriteResult } from '../harness/write.ts';

/** The words that describe what must happen, then the write. */
type Case = [expected: string, sql: string, options?: Options];

const everyType = `true, -9223372036854775808, 0.1, 0.30000000000000004, 1234567890.0123456789, 'it''s \\ é',
  'a  ', '\\x00ff', '1969-12-31', '1969-12-31 23:59:59.555', '2024-03-31 02:30', '12:30:00.5',
  '1 year 25 hours', 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', '{"b": 1,  "a": 2}', '{"b":1,"a":2.50}',
  'calm', '{1,NULL}', '{ab,"c  "}'`;
const typedColumns =
  'flag, i8, f4, f8, n, t, ch, bytes, d, ts, tz, tm, span, u, j, jb, feeling, ints, codes';

const inserts: Case[] = [
  ['same insert', 'INSERT INTO a VALUES (6, NULL, 60), (7, 2.5, -1.5)'],
  ['same insert', 'INSERT INTO a (v, id) VALUES ($1, $2)', { parameters: { 1: '80', 2: '8' } }],
  ['same insert', `INSERT INTO typed VALUES (1, ${everyType})`, { timeZone: 'Europe/Berlin' }],
  ['same insert', `INSERT INTO typed VALUES (2, ${everyType}, '{{0.1,NULL},{NaN,2}}')`],
  ['same insert', `INSERT INTO typed SELECT 3, ${everyType}`],
  ['same insert', `INSERT INTO typed SELECT id + 10, ${typedColumns}, matrix FROM typed`],
  ['same insert', 'INSERT INTO typed (id) VALUES (4)'],
  ['same insert', "INSERT INTO typed (id, t, f8) VALUES (5, 12.50, 1), (6, true, '-Infinity')"],
  ['same insert', 'INSERT INTO bag DEFAULT VALUES'],
  ['same insert', 'INSERT INTO bag SELECT DISTINCT k * 0.1 FROM a'],
  ['same insert', 'INSERT INTO bag SELECT generate_series(1, 2) UNION SELECT 7 ORDER BY 1 LIMIT 2'],
  ['same insert', 'WITH bag AS (SELECT 9 AS k) INSERT INTO bag SELECT k FROM bag'],
  ['same insert', 'INSERT INTO bag VALUES ((SELECT max(k) FROM bag), 1)'],
  ['same insert', "INSERT INTO orders (id, quantity, total, code) VALUES (3, 3, DEFAULT, 'xy   ')"],
  ['same insert', 'INSERT INTO orders (id, discount) SELECT id + 10, 0 FROM orders'],
  ['same insert', "INSERT INTO narrow VALUES (2, 255, '2024-06-01 00:00', 'y')"],
  ['same insert', 'INSERT INTO versioned VALUES (1, 1)'],
  ['same insert', 'INSERT INTO a SELECT id, k, NULL FROM a WHERE id < 0'],
  // A table that drops repeated blocks must still take a row back after its deletion.
  ['same insert', 'INSERT INTO light VALUES (9, 9, 9)'],
  ['same lightweight', 'DELETE FROM light WHERE id = 9'],
  ['same insert', 'INSERT INTO light VALUES (9, 9, 9)'],
  ['invalid 23502', 'INSERT INTO a (id) VALUES (20)'],
  ['invalid 42804', 'INSERT INTO a VALUES (20, true, 1)'],
  ['invalid 42601', 'INSERT INTO a VALUES (20, 1, 1, 1)'],
  ['invalid 42703', 'INSERT INTO a (idd) VALUES (20)'],
  ['invalid 428C9', 'INSERT INTO orders (id, total) VALUES (20, 1)'],
  ['raises', 'INSERT INTO a SELECT id + 20, 0, k FROM a'],
  ['raises', 'INSERT INTO a VALUES (20, 1, 1), (21, 1, 2147483647 + 1)'],
  ['raises', 'INSERT INTO a VALUES (20, 1, 3000000000)'],
  ['raises', 'INSERT INTO orders (id, quantity) VALUES (20, 0)'],
  ['raises', 'INSERT INTO orders (id, discount) VALUES (20, 101)'],
  ['raises', "INSERT INTO orders (id, code) VALUES (20, 'abcd')"],
  ['raises', "INSERT INTO typed (id, codes) VALUES (20, '{abc}')"],
  ['raises', 'INSERT INTO orders (id, price) SELECT 20, v FROM a WHERE id = 5'],
];

const changes: Case[] = [
  ['same mutation', 'UPDATE a SET v = v + 1, k = v WHERE a.id IN (6, 7)'],
  [
    'same mutation',
    'UPDATE a AS x SET (k, v) = ($1, 3) WHERE x.id = 8',
    { parameters: { 1: '4' } },
  ],
  ['same mutation', 'UPDATE a SET v = NULL WHERE id < 0'],
  ['same mutation', "UPDATE a SET k = 7 WHERE id = 8 AND now() > '2020-01-01'"],
  [
    'same mutation staged',
    'UPDATE orders SET quantity = quantity + 1, code = DEFAULT WHERE id < 3',
  ],
  ['same mutation', "UPDATE narrow SET n = n + 1, tag = 'z' WHERE id = 1"],
  ['same lightweight', 'UPDATE light SET v = v - 1, k = NULL WHERE k > 1'],
  ['raises', 'UPDATE a SET v = v + 1'],
  ['raises', 'UPDATE light SET v = v + 2'],
  ['raises', 'UPDATE a SET v = k'],
  ['raises', 'UPDATE a SET v = v / k WHERE k IS NOT NULL'],
  ['raises', 'UPDATE orders SET quantity = quantity - 1'],
  ['raises', 'DELETE FROM a WHERE 10 / k > 1'],
  // A mutation would see the parts that it has already changed.
  ['same mutation staged', 'UPDATE a SET v = (SELECT min(v) FROM a) - id'],
  ['same lightweight staged', 'DELETE FROM a WHERE v = (SELECT min(v) FROM a)'],
  [
    'same mutation staged',
    'UPDATE a SET (k, v) = (SELECT max(k), count(*) FROM bag WHERE bag.k = a.k)',
  ],
  ['same lightweight staged', 'UPDATE light SET k = a.v FROM a WHERE a.id = light.id + 1'],
  ['same mutation staged', 'UPDATE bag SET k = k + (SELECT count(*) FROM a) WHERE f >= 0'],
  ['same mutation staged', 'UPDATE a SET k = floor(random())'],
  [
    'same mutation staged',
    `UPDATE "Mixed Case" SET "se'lect" = 'a' || _key, _key = 5 WHERE _key = 1`,
  ],
  [
    'same mutation staged',
    `UPDATE typed SET (${typedColumns}) = (SELECT ${typedColumns} FROM typed WHERE id = 1) WHERE id > 3`,
  ],
  [
    'same mutation',
    "UPDATE typed SET d = '2000-02-29', feeling = 'sad', ints = '{7}', flag = NOT flag, f8 = 0.1 WHERE id = 2",
  ],
  [
    'same',
    "UPDATE typed SET jb = jb || '{\"c\": 1}', span = span * 2, tz = tz + interval '1 day', ints = ints || 5",
  ],
  [
    'same lightweight staged',
    'WITH a AS (SELECT 2 AS id) DELETE FROM a WHERE id IN (SELECT id FROM a)',
  ],
  ['same lightweight staged', 'DELETE FROM bag USING a WHERE bag.k < a.id AND a.id = 3'],
  ['same lightweight staged', 'DELETE FROM bag WHERE k NOT IN (7, 9)'],
  ['same lightweight', 'DELETE FROM light WHERE k > 1 OR v = 10'],
  // A mutation still computes over the rows that were deleted.
  ['same insert', 'INSERT INTO orders (id, price) VALUES (30, 0), (31, 2)'],
  ['same lightweight', 'DELETE FROM orders WHERE price = 0'],
  ['same mutation staged', 'UPDATE orders SET discount = 100 / price::int'],
  ['same mutation', 'DELETE FROM narrow WHERE id = 2'],
  ['same lightweight staged', 'DELETE FROM bag WHERE EXISTS (SELECT FROM a)'],
  ['same lightweight', 'DELETE FROM light'],
  ['invalid 0A000', 'TRUNCATE parents'],
  ['same truncate', 'TRUNCATE parents, orders CASCADE'],
  ['same', 'DELETE FROM children WHERE false'],
];

const refusals: Case[] = [
  ['refused ON CONFLICT', 'INSERT INTO a VALUES (1, 1, 1) ON CONFLICT DO NOTHING'],
  ['refused RETURNING', 'DELETE FROM a RETURNING id'],
  ['refused sort or partition key', 'UPDATE a SET id = id + 1'],
  ['refused sort or partition key', "UPDATE narrow SET at = at + interval '1 day'"],
  ['refused PeerDB', 'INSERT INTO mirrored VALUES (1, 1)'],
  ['refused PeerDB', 'TRUNCATE a, mirrored'],
  ['refused old versions', 'DELETE FROM versioned WHERE v = 1'],
  ['refused sequence', 'INSERT INTO orders (quantity) VALUES (1)'],
  ['refused children', 'DELETE FROM parents'],
  ['refused view', 'DELETE FROM large'],
  ['refused primary key', 'DELETE FROM bag WHERE random() < 0.5'],
  ['refused EXPLAIN', 'EXPLAIN DELETE FROM a'],
  ['refused MERGE', 'MERGE INTO a USING bag ON false WHEN MATCHED THEN DELETE'],
  ['refused STDIN', 'COPY a TO STDOUT'],
];

/** PostgreSQL takes these. They come last, since the engines differ after them. */
const losses: Case[] = [
  ['fails cannot hold', "INSERT INTO narrow VALUES (3, 256, '2024-01-01', 'x')"],
  ['fails cannot hold', "INSERT INTO narrow VALUES (4, 1, '2024-01-01 00:00:00.5', 'x')"],
  ['fails cannot hold', 'INSERT INTO typed (id, n) VALUES (30, 0.00000000001)'],
  ['fails cannot hold', "INSERT INTO typed (id, d) VALUES (31, 'infinity')"],
];

function isAsExpected(expected: string, { outcome, detail, report }: WriteResult): boolean {
  const [wanted, ...words] = expected.split(' ');
  const rest = words.join(' ');
  if (outcome !== wanted) return false;
  if (!rest) return true;
  if (outcome === 'invalid') return report.error?.sqlstate === rest;
  if (outcome !== 'same') return detail.includes(rest);
  return `${report.write?.method}${report.write?.usesScratchTable ? ' staged' : ''}` === rest;
}

await runWithEngines(async () => {
  let passed = true;
  for (const profile of [{}, hostileProfile]) {
    const stage = await Stage.open(readFixture('writes'));
    for (const [expected, sql, options] of [...inserts, ...changes, ...refusals, ...losses]) {
      const result = await applyWrite(stage, sql, options, profile);
      const isRight = isAsExpected(expected, result);
      if (!isRight) console.log(`not "${expected}" but ${result.outcome}: ${result.detail}`);
      if (!isRight || process.argv.includes('--sql')) console.log(`${sql}\n${result.report.sql}\n`);
      passed &&= isRight;
    }
    await stage.close();
    if (!passed) break;
  }
  return passed;
});
