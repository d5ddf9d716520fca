/** The visitor's own work, kept in this browser. */
import { BLANK, type Workspace, workspaceFrom } from '../workspace.ts';

export interface Draft {
  id: string;
  /** The start of its query. */
  label: string;
}

const FIELDS = Object.keys(BLANK) as (keyof Workspace)[];
/** A key for each field, so that a keystroke does not write a large schema again. */
const keyOf = (id: string, field: keyof Workspace) => `pg2click/draft/${id}/${field}`;

/** Storage can be switched off, and then merely naming it throws. */
export function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** False when storage is full or switched off. */
export function store(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

function readField(id: string, field: keyof Workspace): unknown {
  const text = stored(keyOf(id, field));
  return field === 'options' ? JSON.parse(text ?? '{}') : text;
}

/** Ids sort by age. */
export const newDraftId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

export function loadDraft(id: string): Workspace | undefined {
  if (stored(keyOf(id, 'query')) === null) return undefined;
  return workspaceFrom(Object.fromEntries(FIELDS.map((field) => [field, readField(id, field)])));
}

/** Writes the fields that differ from `saved`. False when any could not be written. */
export function saveDraft(id: string, workspace: Workspace, saved?: Workspace): boolean {
  return FIELDS.filter((field) => workspace[field] !== saved?.[field])
    .map((field) => {
      const value = workspace[field];
      return store(keyOf(id, field), typeof value === 'string' ? value : JSON.stringify(value));
    })
    .every(Boolean);
}

export function deleteDraft(id: string): void {
  for (const field of FIELDS) localStorage.removeItem(keyOf(id, field));
}

/** Newest first. */
export function listDrafts(): Draft[] {
  if (!store('pg2click/version', '1') && stored('pg2click/version') === null) return [];
  return Object.keys(localStorage)
    .flatMap((key) => key.match(/^pg2click\/draft\/(\w+)\/query$/)?.[1] ?? [])
    .sort()
    .reverse()
    .map((id) => {
      const start = (stored(keyOf(id, 'query')) ?? '').slice(0, 200).replace(/\s+/g, ' ').trim();
      return { id, label: start || 'Empty query' };
    });
}
