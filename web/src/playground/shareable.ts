/** Keeps credentials out of what leaves the page: links and embed code. */
import { ask } from '../translator/client.ts';
import { type Inputs, isSnapshot } from '../translator/inputs.ts';
import type { Workspace } from '../workspace.ts';
import { isFromGallery, ownRows } from './gallery.ts';

const MASK = '[HIDDEN]';
const SECRET_NAME = /passw|pwd|secret|token|api_?key/i;

const script = (statements: string[]) => statements.map((text) => `${text};\n`).join('\n');

/**
 * DDL can hold a credential almost anywhere: in a user mapping, a subscription, an argument of a
 * table engine, a comment. So the text stays behind, and what the catalog kept of it goes instead.
 */
async function keptInputs(inputs: Inputs): Promise<Inputs> {
  if (isFromGallery(inputs)) return { schema: inputs.schema, target: inputs.target };
  const snapshot = await ask(inputs, 'snapshot');
  if (isSnapshot(inputs.schema)) return { schema: snapshot, target: '' };
  const kept: Record<keyof Inputs, string[]> = JSON.parse(snapshot);
  const statements = await ask(inputs, 'sampleStatements', inputs.schema);
  const inserts = script(statements.filter((text) => /^insert\b/i.test(text)));
  return {
    schema: script(kept.schema) + (await ask(inputs, 'withoutCredentials', inserts)),
    target: script(kept.target),
  };
}

/** `masked` tells whether something in the query, the rows or a parameter had to be replaced. */
export async function shareable(original: Workspace) {
  let masked = false;
  const mask = async (sql: string) => {
    const safe = await ask(original, 'withoutCredentials', sql);
    masked ||= safe !== sql;
    return safe;
  };
  const options = structuredClone(original.options);
  for (const [name, value] of Object.entries(options.parameters ?? {})) {
    const literal = `'${value?.replaceAll("'", "''")}'`;
    if (!SECRET_NAME.test(name) && (await mask(literal)) === literal) continue;
    options.parameters = { ...options.parameters, [name]: MASK };
    masked = true;
  }
  const workspace: Workspace = {
    ...(await keptInputs(original)),
    query: await mask(original.query),
    rows: await mask(ownRows(original)),
    options,
  };
  return { workspace, masked };
}
