import type { Options } from 'pg2click';
import type { Inputs } from './translator/inputs.ts';

/** Everything that a visitor can edit: what a draft, an example and a link each hold. */
export interface Workspace extends Inputs {
  query: string;
  /** INSERT statements for the proof in the tab. When there are none, rows are generated. */
  rows: string;
  options: Options;
}

export const BLANK: Workspace = { query: '', schema: '', target: '', rows: '', options: {} };

/** The workspace in JSON that came from a link or from storage, which may hold anything. */
export function workspaceFrom(value: unknown): Workspace {
  const fields: Record<string, unknown> = { ...(value as object) };
  const text = (name: string) => (typeof fields[name] === 'string' ? fields[name] : '');
  return {
    query: text('query'),
    schema: text('schema'),
    target: text('target'),
    rows: text('rows'),
    options: typeof fields.options === 'object' ? { ...fields.options } : {},
  };
}
