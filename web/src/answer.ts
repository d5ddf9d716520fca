/** What running a query gives, on the server (docs/http-api.md) and in the tab alike. */
import type { Column } from 'pg2click';

/** Each cell is PostgreSQL's text for it. */
export type Row = (string | null)[];
export type Outcome = 'same' | 'different' | 'undetermined';

export interface Answer {
  columns: Column[];
  rows: Row[];
  rowCount: number;
  /** The rows that the other side lacks. */
  unmatched: { row: number; values: Row }[];
  unmatchedCount: number;
  seconds: number;
  error: string | null;
}

export interface Comparison {
  outcome: Outcome;
  reason: string;
  postgres: Answer;
  clickhouse: Answer;
}

/** The most rows of an answer that are drawn. */
export const SHOWN_ROWS = 100;

export function answerOf(columns: Column[], rows: Row[], seconds: number): Answer {
  return {
    columns,
    rows,
    rowCount: rows.length,
    unmatched: [],
    unmatchedCount: 0,
    seconds,
    error: null,
  };
}

export const failedAnswer = (error: string): Answer => ({ ...answerOf([], [], 0), error });
