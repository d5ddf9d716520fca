/** The report's links and notes, arranged for drawing. */
import type { Link, Note, Report, Span } from 'pg2click';

export type Side = 'source' | 'target';

export interface Mark extends Span {
  className: string;
}

/** One rewrite, with every place where it was applied. */
export interface Change {
  note: Note;
  /** Names a colour in the style sheet. */
  className: string;
  source: Span[];
  target: Span[];
}

/** What lights up together. */
export interface Focus {
  source: Span[];
  target: Span[];
  change?: Change | undefined;
}

const COLOURS = 6;
const length = (span: Span) => span.end - span.start;
const covers = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

export class Links {
  readonly changes: Change[];
  readonly #links: Link[];
  readonly #changeOfNote: Change[];

  constructor({ notes, links }: Pick<Report, 'notes' | 'links'>) {
    const byText = new Map<string, Change>();
    this.#changeOfNote = notes.map((note) => {
      const change = byText.get(note.text) ?? { note, className: '', source: [], target: [] };
      byText.set(note.text, change);
      if (note.span && length(note.span)) change.source.push(note.span);
      return change;
    });
    const position = (change: Change) => change.source[0]?.start ?? Number.MAX_SAFE_INTEGER;
    this.changes = [...byText.values()].sort((a, b) => position(a) - position(b));
    this.changes.forEach((change, index) => {
      change.className = `hue-${index % COLOURS}`;
    });
    this.#links = links;
    // Widest first, so that a change is quoted by the whole of what it became.
    for (const link of links.toSorted((a, b) => length(b.target) - length(a.target))) {
      this.#changeOf(link)?.target.push(link.target);
    }
  }

  #changeOf(link: Link): Change | undefined {
    return link.note === null ? undefined : this.#changeOfNote[link.note];
  }

  /** The spans of one side that a note explains, widest first so that inner ones paint over. */
  marks(side: Side): Mark[] {
    return this.changes
      .toReversed() // of two notes on one span the first shows, as in `at`
      .flatMap((change) =>
        change[side].map((span) => ({ ...span, className: `change ${change.className}` })),
      )
      .sort((a, b) => length(b) - length(a));
  }

  /** The innermost link around the character at `offset`, with the nearest note around that. */
  at(side: Side, offset: number): Focus | undefined {
    const point = { start: offset, end: offset + 1 };
    const [link] = this.#links
      .filter((link) => covers(link[side], point))
      .sort((a, b) => length(a[side]) - length(b[side]));
    const [noted] = this.changes
      .flatMap((change) => change[side].map((span) => ({ change, span })))
      .filter(({ span }) => covers(span, point))
      .sort((a, b) => length(a.span) - length(b.span));
    if (!link || (noted && length(noted.span) < length(link[side]))) {
      return noted && { ...noted.change, [side]: [noted.span], change: noted.change };
    }
    // One span of the query may be written out several times.
    const copies = this.#links.filter(
      (other) => covers(other.source, link.source) && covers(link.source, other.source),
    );
    return { source: [link.source], target: copies.map((c) => c.target), change: noted?.change };
  }

  /** A span of the query, with everything that its parts became. */
  within(span: Span): Focus {
    const inside = this.#links.filter((link) => covers(span, link.source));
    return { source: [span], target: inside.map((link) => link.target) };
  }
}

/** Marks that do not overlap, in order. Where the given ones do, the later one wins. */
export function flatten(marks: Mark[], textLength: number): Mark[] {
  const owners = new Int32Array(textLength).fill(-1);
  marks.forEach((mark, index) => {
    owners.fill(index, mark.start, mark.end);
  });
  const flat: Mark[] = [];
  for (let start = 0, end = 1; start < textLength; end++) {
    if (owners[end] === owners[start]) continue;
    const mark = marks[owners[start] ?? -1];
    if (mark) flat.push({ start, end, className: mark.className });
    start = end;
  }
  return flat;
}

/** The parts of the marks that hold text, so that no indentation is underlined. */
export function withoutIndentation(marks: Mark[], text: string): Mark[] {
  return marks.flatMap((mark) =>
    [...text.slice(mark.start, mark.end).matchAll(/\S(?:.*\S)?/g)].map((line) => ({
      ...mark,
      start: mark.start + line.index,
      end: mark.start + line.index + line[0].length,
    })),
  );
}
