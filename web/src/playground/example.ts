/** Reads a file of examples/gallery: `-- name: value` lines, a blank line, then the query. */
import type { Options } from '../../../wasm/src/report.ts';

export interface Example {
  /** The file's name, without its number. Links use it. */
  id: string;
  topic: string;
  title: string;
  lesson: string;
  query: string;
  /** A file of examples/shop/targets. */
  target: string | undefined;
  options: Options;
  /** What the lesson claims, for the tests to check. */
  expectations: string[];
}

export function readExample(path: string, text: string): Example {
  const split = text.indexOf('\n\n');
  const header = text.slice(0, split).replaceAll('\n--   ', ' ');
  const values = (name: string) =>
    [...header.matchAll(new RegExp(`^-- ${name}: (.*)$`, 'gm'))].map((match) => match[1] ?? '');
  return {
    id: path.replace(/^(.*\/)?\d+-|\.sql$/g, ''),
    topic: values('topic').join(),
    title: values('title').join(),
    lesson: values('lesson').join(),
    query: text.slice(split).trim(),
    target: values('target')[0],
    options: JSON.parse(values('options')[0] ?? '{}'),
    expectations: values('expect'),
  };
}
