/** Completes tables, columns and functions, all as the translator knows them. */
import {
  type Completion,
  type CompletionSource,
  completeFromList,
  ifNotIn,
} from '@codemirror/autocomplete';
import { PostgreSQL, schemaCompletionSource } from '@codemirror/lang-sql';
import { ask } from '../translator/client.ts';
import { type Inputs, sameInputs } from '../translator/inputs.ts';

/** A name as a query must spell it. */
const spelled = (name: string) =>
  /^[a-z_][a-z\d_]*$/.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

const named = (name: string, type: string, detail: string): Completion => ({
  label: name,
  apply: spelled(name),
  type,
  detail,
});

async function sourceFor(inputs: Inputs): Promise<CompletionSource> {
  const [{ tables }, functions] = await Promise.all([
    ask(inputs, 'describe'),
    ask(inputs, 'functions'),
  ]);
  const schema: Record<string, Record<string, Completion[]>> = Object.create(null);
  for (const table of tables) {
    const siblings = schema[table.schema] ?? Object.create(null);
    siblings[table.name] = table.columns.map(({ name, type }) => named(name, 'property', type));
    schema[table.schema] = siblings;
  }
  const qualified = schemaCompletionSource({
    dialect: PostgreSQL,
    schema,
    defaultSchema: 'public',
  });
  const callable = new Set(
    functions.filter((row) => !row.refusal && /^[a-z]\w*$/.test(row.name)).map((row) => row.name),
  );
  const calls = [...callable].map((label) => ({ label, type: 'function', boost: -1 }));

  return ifNotIn(['String', 'LineComment', 'BlockComment'], async (context) => {
    const found = await qualified(context);
    if (context.matchBefore(/[."]\w*/)) return found;
    // A bare name may be a column of any table that the query mentions.
    const words = new Set(
      context.state.doc
        .toString()
        .toLowerCase()
        .split(/[^\p{L}\d_]+/u),
    );
    const columns = tables
      .filter((table) => words.has(table.name.toLowerCase()))
      .flatMap((table) => table.columns.map(({ name }) => named(name, 'property', table.name)));
    return completeFromList([...(found?.options ?? []), ...columns, ...calls])(context);
  });
}

export function completionFor(currentInputs: () => Inputs): CompletionSource {
  let built: { inputs: Inputs; source: Promise<CompletionSource> } | undefined;
  return async (context) => {
    const inputs = currentInputs();
    if (!built || !sameInputs(built.inputs, inputs)) built = { inputs, source: sourceFor(inputs) };
    return (await built.source)(context);
  };
}
