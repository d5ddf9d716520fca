// How findings are printed.
import type { Judgement } from './judge.ts';
import { splitText } from './split.ts';

export const oneLine = (text: string) => text.replace(/\s*\n\s*/g, ' ').trim();

/** A judgement under its title, with both SQL texts if `sql` is given. */
export function showJudgement(title: string, { outcome, detail, report }: Judgement, sql?: string) {
  const lines = [`${outcome} ${title}${detail && `: ${oneLine(detail)}`}`];
  if (sql) lines.push(`  PostgreSQL: ${oneLine(sql)}`);
  if (sql && report?.sql) lines.push(`  ClickHouse: ${oneLine(report.sql)}`);
  if (sql && report?.split) lines.push(`  Split: ${oneLine(splitText(report.split))}`);
  return lines.join('\n');
}

export class Tally {
  readonly #counts = new Map<string, number>();

  /** Returns how often `label` has now been seen. */
  add(label: string): number {
    this.#counts.set(label, this.count(label) + 1);
    return this.count(label);
  }

  count(label: string): number {
    return this.#counts.get(label) ?? 0;
  }

  lines(): string[] {
    return [...this.#counts].sort((a, b) => b[1] - a[1]).map(([label, n]) => `${n} ${label}`);
  }
}
