import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Example, readExample } from '../../web/src/playground/example.ts';

const examples = join(import.meta.dirname, '../../examples');

export const shopFile = (name: string) => readFileSync(join(examples, 'shop', name), 'utf8');

export function readGallery(): Example[] {
  const folder = join(examples, 'gallery');
  return readdirSync(folder)
    .sort()
    .map((name) => readExample(name, readFileSync(join(folder, name), 'utf8')));
}
