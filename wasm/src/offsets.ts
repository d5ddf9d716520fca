// The core counts UTF-8 bytes, and JavaScript counts UTF-16 code units.

type Converter = (byteOffset: number) => number;

function converter(text: string): Converter {
  const bytes = new TextEncoder().encode(text);
  const units = new Uint32Array(bytes.length + 1);
  let count = 0;
  bytes.forEach((byte, index) => {
    const startsCharacter = (byte & 0xc0) !== 0x80;
    if (startsCharacter) count += byte >= 0xf0 ? 2 : 1;
    units[index + 1] = count;
  });
  return (offset) => units[offset] ?? text.length;
}

function walk(value: unknown, source: Converter, target: Converter): void {
  if (typeof value !== 'object' || value === null) return;
  const fields = value as Record<string, unknown>;
  if (typeof fields.start === 'number' && typeof fields.end === 'number') {
    fields.start = source(fields.start);
    fields.end = source(fields.end);
    return;
  }
  const output = typeof fields.sql === 'string' ? converter(fields.sql) : target;
  for (const [name, field] of Object.entries(fields)) {
    walk(field, name === 'target' ? output : source, output);
  }
}

const NOT_ASCII = /[\u0080-\uffff]/;

/**
 * Parses the core's JSON about `query`, with every span in code units. A span named `target` is in
 * the nearest `sql` around it, and any other is in the query.
 */
export function parseWithSpans<T>(json: string, query: string): T {
  const value: T = JSON.parse(json);
  if (NOT_ASCII.test(query) || NOT_ASCII.test(json)) {
    const source = converter(query);
    walk(value, source, source);
  }
  return value;
}
