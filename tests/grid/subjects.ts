// What the grid tests: each signature with its types filled in, and each cast.
import { callParts, type Signature, showSignature } from '../harness/signatures.ts';
import { type Domain, domains, modifiedTypes, polymorphicElements } from './edge_values.ts';

/** Values to run over, or the only constants that the argument takes. */
export type Argument = Domain | string[];

export interface Subject {
  title: string;
  kind: Signature['kind'] | 'cast';
  /** One list of arguments for each way to fill in the types. */
  variants: Argument[][];
  /** The expressions to compare for these operands. */
  calls(operands: string[]): string[];
  /** The same call where integers cannot overflow, if there is one. */
  widened(operands: string[]): string | undefined;
  /** Whether PostgreSQL has an answer to compare with. */
  hasOracle: boolean;
  usesTimeZone: boolean;
}

const isPolymorphic = (type: string) => /^any(?!enum)/.test(type);
const isInteger = (type: string) => /^(smallint|integer|bigint)$/.test(type);
const records = ["ROW(1, 'a b'::text)", 'ROW(NULL::integer, 1.50, true)', 'ROW(ROW(1), ARRAY[2])'];
/** These take no brackets, except around a bare precision. */
const keywordCall = /^(current_(catalog|user|role|date|time\w*)|localtime\w*|(session_)?user)$/;
const fractions = ['0', '0.25', '0.5', '0.9', '1'];

function withoutTies(domain: Domain): Domain {
  const repeats = ['24 hours', '30 days', 'A', 'ABC', 'ŻÓŁ'];
  return { ...domain, values: domain.values.filter((value) => !repeats.includes(value)) };
}

function variantsOf(signature: Signature): Argument[][] {
  const declared = signature.arguments.map((type, index) => {
    const isFraction =
      signature.kind === 'ordered-set' && type === 'double precision' && index === 0;
    return signature.samples?.[index] ?? (isFraction ? fractions : type);
  });
  // A variadic call is tried with its last argument twice, and a hypothetical row with two keys.
  const repeated = signature.kind === 'ordered-set' ? declared : declared.slice(-1);
  const slots = signature.variadic ? [...declared, ...repeated] : declared;
  const kinds = signature.name.startsWith('enum_') ? ['anyenum'] : polymorphicElements;
  const elements = signature.arguments.some(isPolymorphic) ? kinds : [''];
  return elements.flatMap((element) => {
    const choices = slots.map((slot): Argument[] => {
      if (Array.isArray(slot)) return [slot];
      if (slot === 'record') return [records];
      const type = isPolymorphic(slot)
        ? element + (/\[\]$|^anyarray/.test(slot) ? '[]' : '')
        : slot;
      const found = domains.filter((domain) => domain.type === type);
      // Which of two spellings of one value is picked has no single answer.
      const picksOne = /^(min|max|percentile_cont)$/.test(signature.name);
      return picksOne && /^(citext|interval)$/.test(type) ? found.map(withoutTies) : found;
    });
    if (choices.some((found) => !found.length)) return [];
    const count = element ? 1 : Math.max(1, ...choices.map((found) => found.length));
    return Array.from({ length: count }, (_, n) =>
      choices.map((found) => found[n] ?? found[0] ?? []),
    );
  });
}

function callsOf(signature: Signature, operands: string[]): string[] {
  const call = (given: string[]) => callParts(signature, given).join('');
  const plain = keywordCall.test(signature.name)
    ? signature.name + operands.join('')
    : call(operands);
  switch (signature.kind) {
    case 'aggregate': {
      if (signature.name === 'any_value') return [`${plain} IS NULL`];
      const unordered = operands.length ? plain : `${signature.name}(*)`;
      const ordered = /_agg/.test(signature.name)
        ? `${plain.slice(0, -1)} ORDER BY id)`
        : unordered;
      const windowed = `${unordered} OVER (PARTITION BY bunch ORDER BY id ROWS 1 PRECEDING)`;
      return [ordered, `${ordered} FILTER (WHERE id % 3 = 0)`, windowed];
    }
    case 'ordered-set': {
      // A hypothetical row must be constants, and only the first operand is ever a column alone.
      const [direct, keys] = signature.variadic
        ? [operands.slice(2), operands.slice(0, 2)]
        : [operands.slice(0, -1), operands.slice(-1)];
      return ['', ' DESC'].map(
        (way) =>
          `${call(direct)} WITHIN GROUP (ORDER BY ${keys.map((key) => key + way).join(', ')})`,
      );
    }
    case 'window': {
      const ties = /rank|cume_dist/.test(signature.name) ? ' / 2' : '';
      return [`${plain} OVER (PARTITION BY bunch ORDER BY id${ties})`];
    }
    default:
      return [signature.volatile ? `${plain} IS NULL` : plain];
  }
}

export function subjectOf(signature: Signature): Subject {
  const { kind, arguments: types, result } = signature;
  const canWiden =
    (kind === 'function' || kind === 'operator') && [...types, result].every(isInteger);
  return {
    title: showSignature(signature),
    kind,
    variants: keywordCall.test(signature.name)
      ? [types.map(() => ['(0)', '(3)'])]
      : variantsOf(signature),
    calls: (operands) => callsOf(signature, operands),
    widened: (operands) =>
      canWiden
        ? callParts(
            signature,
            operands.map((text) => `${text}::numeric`),
          ).join('')
        : undefined,
    hasOracle: !signature.clickhouseOnly,
    usesTimeZone: [...types, result].includes('timestamp with time zone'),
  };
}

/** Text that spells values of `target`, and some that nearly does. */
function spellings(target: Domain): Domain {
  const [, sample = ''] = target.values;
  const values = [...target.values.slice(-12), ` ${sample} `, `${sample}x`, '', '2023-02-30'];
  return { type: 'text', declaration: 'text', values };
}

/** Every pair of types. Those that PostgreSQL has no cast for must be called invalid. */
export function castSubjects(): Subject[] {
  const stored = domains.filter(({ declaration }) => declaration);
  const targets = [...stored.map(({ declaration }) => `${declaration}`), ...modifiedTypes];
  return stored.flatMap((source) =>
    targets.map((target): Subject => {
      const spelled = source.type === 'text' && stored.find((d) => d.declaration === target);
      return {
        title: `cast(${source.declaration} AS ${target})`,
        kind: 'cast',
        variants: [[spelled && !/text$|char/.test(target) ? spellings(spelled) : source]],
        calls: ([operand]) => [`CAST(${operand} AS ${target})`],
        widened: ([operand]) => (isInteger(target) ? `round(${operand}::numeric)` : undefined),
        hasOracle: true,
        usesTimeZone: /with time zone|timestamptz/.test(source.type + target),
      };
    }),
  );
}
