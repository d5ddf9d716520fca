/** What a catalog is built from. `schema` is PostgreSQL DDL or a snapshot. */
export interface Inputs {
  schema: string;
  target: string;
}

export const sameInputs = (a: Inputs | undefined, b: Inputs) =>
  a?.schema === b.schema && a.target === b.target;

/** No DDL starts with a brace. */
export const isSnapshot = (schema: string) => /^\s*\{/.test(schema);
