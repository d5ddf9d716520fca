// SQL text as a tree that knows how it may be made smaller. The generator marks only steps that
// leave the query with one right answer; PostgreSQL weeds out those that leave it invalid.

/** Shared by all the text that must go together, such as a column and the sort key on it. */
export interface Toggle {
  on: boolean;
}

export type Part = string | Fragment | (() => string);

export class Fragment {
  parts: Part[];
  separator = '';
  /** Written first, unless the parts come to nothing. */
  keyword = '';
  toggle?: Toggle;
  /** A fragment can be replaced by one inside it that has the same role. */
  role?: string;
  /** Other replacements to try. */
  simpler: Part[] = [];

  constructor(parts: Part[], details: Partial<Fragment> = {}) {
    this.parts = parts;
    Object.assign(this, details);
  }

  toString(): string {
    if (this.toggle?.on === false) return '';
    const texts = this.parts.map(render).filter(Boolean);
    return texts.length ? this.keyword + texts.join(this.separator) : '';
  }

  /** This fragment and all inside it that are in use, outermost first. */
  *walk(): Generator<Fragment> {
    if (this.toggle?.on === false) return;
    yield this;
    for (const part of this.parts) if (part instanceof Fragment) yield* part.walk();
  }
}

export const render = (part: Part) => (typeof part === 'function' ? part() : part.toString());

export function sql(texts: TemplateStringsArray, ...values: (Part | number)[]): Fragment {
  const parts = values.map((value) => (typeof value === 'number' ? String(value) : value));
  return new Fragment(texts.flatMap((text, index) => [text, parts[index] ?? '']));
}

export const newToggle = (): Toggle => ({ on: true });

export const optional = (part: Part, toggle = newToggle()) => new Fragment([part], { toggle });

export const list = (parts: Part[], separator = ', ') => new Fragment(parts, { separator });

export const clause = (keyword: string, parts: Part[], separator = ', ') =>
  new Fragment(parts, { keyword, separator });

export const either = (part: Part, ...simpler: Part[]) => new Fragment([part], { simpler });

export const playing = (role: string, part: Part, ...simpler: Part[]) =>
  new Fragment([part], { role, simpler });
