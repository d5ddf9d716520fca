// Calls drawn from the translator's own table of functions.
import { callParts, type Signature } from '../harness/signatures.ts';
import { castName, expression } from './expressions.ts';
import { Fragment, type Part, sql } from './fragment.ts';
import type { Context, Scope } from './scope.ts';
import type { Type } from './world.ts';

// No numeric or float: their results may be rounded, and their text depends on a value's scale.
const typeByName: Record<string, Type> = {
  integer: 'int',
  bigint: 'int',
  text: 'text',
  boolean: 'bool',
  date: 'date',
  'timestamp without time zone': 'timestamp',
  'timestamp with time zone': 'timestamp',
  'integer[]': 'array',
  anycompatible: 'int',
  anynonarray: 'int',
  any: 'int',
  'anycompatible[]': 'array',
};

export function isDrawable(signature: Signature): boolean {
  const { kind, refusal, volatile, clickhouseOnly, samples } = signature;
  return (
    (kind === 'function' || kind === 'operator') &&
    !(refusal || volatile || clickhouseOnly) &&
    !['fuzzystrmatch', 'pgcrypto', 'intarray', 'Enum Support Functions'].includes(
      signature.section,
    ) &&
    signature.name !== 'pg_typeof' &&
    signature.arguments.length > 0 &&
    signature.arguments.every((name, index) => name in typeByName || samples?.[index])
  );
}

export function mappedCall(g: Context, scope: Scope, type: Type, depth: number): Part {
  const fitting = g.signatures.filter(({ result }) => typeByName[result] === type);
  if (!fitting.length) return expression(g, scope, type, depth);
  const signature = g.dice.pick(fitting);
  const operands = signature.arguments.map((name, index) => {
    const samples = signature.samples?.[index];
    if (samples) return g.dice.pick(samples);
    const wanted = typeByName[name] ?? 'int';
    const cast = name.startsWith('any') ? castName[wanted] : name;
    return sql`(${expression(g, scope, wanted, depth)})::${cast}`;
  });
  return new Fragment(callParts(signature, operands));
}
