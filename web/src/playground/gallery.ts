/** The examples, which all query the shop. */
import rows from '../../../examples/shop/data.sql?raw';
import schema from '../../../examples/shop/schema.sql?raw';
import type { Inputs } from '../translator/inputs.ts';
import type { Workspace } from '../workspace.ts';
import { type Example, readExample } from './example.ts';

const files = import.meta.glob<string>('../../../examples/gallery/*.sql', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const targets = import.meta.glob<string>('./*.sql', {
  base: '../../../examples/shop/targets',
  query: '?raw',
  import: 'default',
  eager: true,
});

export const SHOP = { schema, rows };

export const EXAMPLES = Object.entries(files).map(([path, text]) => readExample(path, text));

export function exampleWorkspace({ query, options, target }: Example): Workspace {
  return { ...SHOP, query, options, target: targets[`./${target}`] ?? '' };
}

export const isFromGallery = (inputs: Inputs) =>
  inputs.schema === schema && ['', ...Object.values(targets)].includes(inputs.target);

/** The shop's rows do not fit a schema that replaced the shop's. */
export const ownRows = (workspace: Workspace) =>
  workspace.rows === rows && workspace.schema !== schema ? '' : workspace.rows;
