// Applies one write to both engines, which must then hold the same rows.
import { ClickHouseError, type Settings } from './clickhouse.ts';
import { judge } from './judge.ts';
import { PostgresError, quoteName } from './postgres.ts';
import { parameterSettings } from './split.ts';
import type { Stage } from './stage.ts';
import type { Options, Report } from './translator.ts';

/**
 * `same`: both wrote. `raises` and `invalid`: neither did. `unchecked`: it breaks a key, which
 * ClickHouse does not check, so it was not sent there. The rest but `refused` are faults.
 */
export type WriteOutcome =
  | 'same'
  | 'raises'
  | 'invalid'
  | 'unchecked'
  | 'refused'
  | 'wrong'
  | 'no-error'
  | 'fails'
  | 'rejects';

export interface WriteResult {
  outcome: WriteOutcome;
  detail: string;
  report: Report;
}

export const isWriteFault = ({ outcome }: WriteResult) =>
  ['wrong', 'no-error', 'fails', 'rejects'].includes(outcome);

async function onClickHouse(stage: Stage, report: Report, profile: Settings) {
  const { statements = [], usesScratchTable = false } = report.write ?? {};
  const settings = { ...profile, ...parameterSettings(report.parameters) };
  try {
    for (const statement of statements) await stage.clickhouse.ask(statement, settings);
    return undefined;
  } catch (error) {
    if (!(error instanceof ClickHouseError)) throw error;
    if (usesScratchTable) await stage.clickhouse.perform(statements.at(-1) ?? '');
    return error;
  }
}

async function difference(stage: Stage, table: string): Promise<string | undefined> {
  const { outcome, detail } = await judge(stage, { sql: `SELECT * FROM ${quoteName(table)}` });
  return outcome === 'same' ? undefined : detail;
}

/** After a fault, the engines may differ, and the stage is of no more use. */
export async function applyWrite(
  stage: Stage,
  sql: string,
  options: Options = {},
  profile: Settings = {},
): Promise<WriteResult> {
  const { postgres } = stage;
  const report = await stage.translator.explain(sql, options);
  const result = (outcome: WriteOutcome, detail = '') => ({ outcome, detail, report });
  if (report.verdict === 'refused') return result('refused', report.error?.message);

  await postgres.useTimeZone(options.timeZone ?? 'UTC');
  await postgres.perform('BEGIN READ WRITE');
  const raised = await postgres.ask(sql, Object.values(options.parameters ?? {})).then(
    () => undefined,
    (error) => (error instanceof PostgresError ? error : Promise.reject(error)),
  );
  await postgres.perform(raised || !report.write ? 'ROLLBACK' : 'COMMIT');
  if (!report.write) return result(raised ? 'invalid' : 'rejects', report.error?.message);
  if (/^2350[35]/.test(raised?.code ?? '')) return result('unchecked');

  const failure = await onClickHouse(stage, report, profile);
  if (failure && (!raised || failure.blamesStatement || failure.code === 'UNFINISHED'))
    return result('fails', failure.message);
  if (raised && !failure) return result('no-error', raised.message);
  const differs = await difference(stage, report.write.table);
  return differs ? result('wrong', differs) : result(raised ? 'raises' : 'same', failure?.message);
}
