/** Hosts both engines, so that the page stays responsive and can stop them at any time. */
import type { Report, SampleCopy, SampleTables, SplitPlan } from 'pg2click';
import type { Answer, Comparison, Row } from '../answer.ts';
import { messageOf } from '../dom.ts';
import { ClickHouse } from './clickhouse.ts';
import { compare } from './compare.ts';
import { Downloader } from './engine-files.ts';
import { arrayLiteral, Postgres, type Rejection } from './postgres.ts';

export interface Job {
  site: string;
  schema: string[];
  rows: string[];
  /** Generated rows give way to INSERTs that came with the schema. */
  rowsAreGenerated: boolean;
  tables: SampleTables;
  timeZone: string;
  /** The query for PostgreSQL, and to be sent to ClickHouse unchanged. */
  query: string;
  values: Row;
  report: Report;
}

export interface Proof {
  translated: Comparison;
  unchanged: Comparison;
  onGeneratedRows: boolean;
  skippedSchema: Rejection[];
  skippedRows: Rejection[];
}

export type Message =
  { downloaded: number } | { step: string } | { proof: Proof } | { error: string };

const send = (message: Message) => postMessage(message);
let engines: [Postgres, ClickHouse] | undefined;

/** Each column of each fragment becomes one more parameter of the query that finishes the job. */
async function runSplit(
  plan: SplitPlan,
  postgres: Postgres,
  clickhouse: ClickHouse,
): Promise<Answer> {
  const values = plan.parameters.map(({ value }) => value);
  const started = performance.now();
  for (const { sql, columns, parameters } of plan.fragments) {
    const moved = await clickhouse.answer(sql, parameters);
    if (moved.error !== null) return moved;
    values.push(...columns.map((_, at) => arrayLiteral(moved.rows.map((row) => row[at]))));
  }
  const answer = await postgres.answer(plan.postgres, values);
  return { ...answer, seconds: (performance.now() - started) / 1000 };
}

async function prove(job: Job): Promise<Proof> {
  if (engines) await engines[0].reset();
  const downloader = new Downloader(job.site, (downloaded) => send({ downloaded }));
  engines ??= await Promise.all([Postgres.start(downloader), ClickHouse.start(downloader)]);
  const [postgres, clickhouse] = engines;

  send({ step: 'Filling the tables…' });
  const skippedSchema = await postgres.runScript(job.schema, job.timeZone);
  await postgres.runScript(job.tables.missing, job.timeZone);
  const read = ({ read }: SampleCopy) => postgres.lines(read);
  const onGeneratedRows =
    job.rowsAreGenerated && !(await Promise.all(job.tables.copies.map(read))).some(Boolean);
  const rows = job.rowsAreGenerated && !onGeneratedRows ? [] : job.rows;
  const skippedRows = await postgres.runScript(rows, job.timeZone);
  try {
    for (const copy of job.tables.copies) await clickhouse.load(copy, await read(copy));

    send({ step: 'Running the query…' });
    const raw = await postgres.answer(job.query, job.values);
    const types = raw.columns.map((column) => column.type);
    const expected = await postgres.respell(raw, types);
    const against = async (answer: Answer) =>
      compare(expected, await postgres.respell(answer, types), job.report);
    const { sql, split, parameters } = job.report;
    const translated = await against(
      split
        ? await runSplit(split, postgres, clickhouse)
        : await clickhouse.answer(sql ?? '', parameters),
    );
    const unchanged = await against(await clickhouse.answer(job.query, []));
    return { translated, unchanged, onGeneratedRows, skippedSchema, skippedRows };
  } finally {
    await clickhouse.execute(job.tables.drop.toReversed());
  }
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  prove(data).then(
    (proof) => send({ proof }),
    (error) => send({ error: messageOf(error) }),
  );
});
