// Times the driver beside curl and @clickhouse/client, on one table of mixed columns.
//   node tests/bench/driver/main.ts [--rows N] [--rounds N]
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { ClickHouse } from '../../harness/clickhouse.ts';
import { clickhouseUrl, openResources, runWithEngines } from '../../harness/engines.ts';
import { buildFolder } from '../../harness/paths.ts';

const { values } = parseArgs({
  options: {
    rows: { type: 'string', default: '5000000' },
    rounds: { type: 'string', default: '3' },
  },
});
const rows = Number(values.rows);
const database = `bench_driver_${process.pid}`;

const mixedRows = (count: number) => `SELECT number AS id, toInt32(cityHash64(id) % 1000000) AS i,
  id / 7 AS f, toDecimal64(id % 100000 / 100, 2) AS d, toDate('2020-01-01') + id % 2000 AS day,
  toDateTime64(1600000000 + id / 1000, 6, 'UTC') AS at, concat('customer', 1000000 + id) AS s,
  toLowCardinality(['a', 'bb', 'ccc'][id % 3 + 1]) AS kind,
  if(id % 10 = 0, NULL, toInt64(id * 3)) AS n,
  arrayMap(x -> toInt32(x + id % 100), range(id % 4)) AS a FROM numbers(${count})`;

interface Timing {
  seconds: number;
  cpu: number;
  megabytes: number;
}

/** `cpu` and `megabytes` are the reader's alone; `seconds` includes waiting for the server. */
async function time(command: string[]): Promise<Timing> {
  const { stdout } = await promisify(execFile)(join(buildFolder, 'bench_measure'), command);
  return JSON.parse(stdout);
}

function readers(sql: string): Record<string, string[]> {
  const url = new URL(clickhouseUrl);
  const login = [
    `X-ClickHouse-User: ${url.username || 'default'}`,
    `X-ClickHouse-Key: ${decodeURIComponent(url.password)}`,
  ].flatMap((header) => ['-H', header]);
  const curl = (parameters: string) => [
    ...['curl', '-sS', '--fail', '--noproxy', '*', ...login, '-d', sql],
    `${url.origin}/?default_format=${parameters}`,
  ];
  const decode = (method: string) => [join(buildFolder, 'bench_decode'), url.href, method, sql];
  const query = [join(buildFolder, 'pg2click'), 'query', '--clickhouse', url.href, sql];
  return {
    'curl, Native': curl('Native'),
    'decode, none': decode('none'),
    'decode, auto': decode('auto'),
    'curl, Native, lz4': curl('Native&compress=1'),
    'decode, lz4': decode('lz4'),
    'decode, zstd': decode('zstd'),
    'curl, CSV': curl('CSV'),
    'query --format csv': [...query, '--format=csv'],
    '@clickhouse/client': [process.execPath, join(import.meta.dirname, 'peer.ts'), url.href, sql],
    'query --format jsonl': [...query, '--format=jsonl'],
  };
}

function print(name: string, count: number, { seconds, cpu, megabytes }: Timing): void {
  const figures = [seconds.toFixed(2), (count / seconds / 1e6).toFixed(2), cpu.toFixed(2)];
  const cells = [...figures, megabytes.toFixed(0)].map((figure) => figure.padStart(10));
  console.log(name.padEnd(32) + cells.join(''));
}

await runWithEngines(async () => {
  const server = await ClickHouse.create(database);
  openResources.add({ close: () => server.drop() });
  await server.perform(`CREATE TABLE mixed ENGINE = MergeTree ORDER BY id AS ${mixedRows(rows)}`);
  await server.perform('OPTIMIZE TABLE mixed FINAL');

  // Rounds go across the readers, so that a busy moment does not fall on one of them.
  const best = new Map<string, Timing>();
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const [name, command] of Object.entries(readers(`SELECT * FROM ${database}.mixed`))) {
      const timing = await time(command);
      if (timing.seconds < (best.get(name)?.seconds ?? Infinity)) best.set(name, timing);
    }
  }
  const heading = ['seconds', 'M rows/s', 'CPU s', 'peak MB'].map((word) => word.padStart(10));
  console.log(`${rows} rows, best of ${values.rounds}`.padEnd(32) + heading.join(''));
  for (const [name, timing] of best) print(name, rows, timing);

  const tenTimes = Array(10).fill(`SELECT * FROM ${database}.mixed`).join(' UNION ALL ');
  const command = readers(tenTimes)['query --format csv'] ?? [];
  print('query --format csv, 10x the rows', 10 * rows, await time(command));
  return true;
});
