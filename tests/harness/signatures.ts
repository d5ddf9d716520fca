// The rows of pg2click_functions(), and how each is called.
import { Translator } from './translator.ts';

export interface Signature {
  name: string;
  kind: 'function' | 'operator' | 'aggregate' | 'ordered-set' | 'window' | 'set-returning';
  section: string;
  arguments: string[];
  variadic?: boolean;
  result: string;
  clickhouse?: string | null;
  note?: string | null;
  refusal?: string | null;
  /** For each argument that must be a constant, the constants to try. */
  samples?: (string[] | null)[] | null;
  volatile?: boolean;
  clickhouseOnly?: boolean;
}

export async function readSignatures(): Promise<Signature[]> {
  const translator = new Translator();
  return translator.functions<Signature>().finally(() => translator.close());
}

/** Unquoted, these names take keywords between their arguments. */
const specialSyntax = ['extract', 'position', 'normalize'];

export function callParts<Operand>(
  { name, kind }: Signature,
  operands: Operand[],
): (Operand | string)[] {
  if (name === '[]' || name === '[:]') {
    const [array, ...indexes] = operands;
    const inside = indexes
      .flatMap((index, at) => [name === '[:]' && at % 2 ? ':' : '][', index])
      .slice(1);
    return ['(', '(', array ?? '', ')[', ...inside, ']', ')'];
  }
  if (kind === 'operator') {
    return ['(', ...operands.slice(0, -1), ` ${name} `, ...operands.slice(-1), ')'];
  }
  const listed = operands.flatMap((operand) => [', ', operand]).slice(1);
  return [specialSyntax.includes(name) ? `"${name}"` : name, '(', ...listed, ')'];
}

export function showSignature(signature: Signature): string {
  const last = signature.arguments.length - 1;
  const names = signature.arguments.map((n, i) =>
    signature.variadic && i === last ? `${n}, ...` : n,
  );
  if (signature.kind !== 'operator') return `${signature.name}(${names.join(', ')})`;
  return callParts(signature, names).slice(1, -1).join('').trim();
}
