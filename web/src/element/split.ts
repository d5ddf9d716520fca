/** A split plan as one text with links, so that it is drawn like any other translation. */
import type { Link, Note, Report, Span, SplitPlan } from 'pg2click';

export interface Listing extends Pick<Report, 'notes' | 'links'> {
  sql: string;
}

/** `cause` is the part of the query that forced the split. */
export function splitListing({ fragments, postgres, reason }: SplitPlan, cause: Span): Listing {
  const notes: Note[] = [];
  const links: Link[] = [];
  let sql = '';
  const add = (heading: string, statement: string, span: Span, text: string) => {
    sql += `${sql && '\n\n'}-- ${heading}\n`;
    const target = { start: sql.length, end: sql.length + statement.length };
    links.push({ source: span, target, note: notes.length });
    notes.push({ rule: 'split', text, span });
    sql += `${statement};`;
  };
  for (const { name, sql: statement, span } of fragments) {
    add(`On ClickHouse, as ${name}`, statement.trim(), span, `Runs on ClickHouse, as ${name}.`);
  }
  const heading = fragments.length ? 'Then on PostgreSQL' : 'All of it on PostgreSQL';
  add(heading, postgres.trim().replace(/;$/, ''), cause, `Stays in PostgreSQL: ${reason}.`);
  return { sql, notes, links };
}
