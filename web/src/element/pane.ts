/** A pane of SQL. The plain one here is small; editor.ts has the one that takes typing. */
import type { Span } from 'pg2click';
import { h } from '../dom.ts';
import { type Dialect, type Token, tokenize } from './highlight.ts';
import { flatten, type Mark, withoutIndentation } from './links.ts';

export interface PaneOptions {
  dialect: Dialect;
  label: string;
  /** The pointer or the caret is on the character at `offset`, or has left. */
  onPoint?: (offset: number | undefined) => void;
}

export interface Pane {
  readonly element: HTMLElement;
  setText(text: string): void;
  /** Marks stay until the next call for the same layer. */
  setMarks(layer: Layer, marks: Mark[]): void;
  /** Scrolls the pane, never the page, until the span shows. */
  reveal(span: Span): void;
}

export type Layer = 'changes' | 'lit';

export const paintable = (marks: Mark[], text: string) =>
  marks.length ? withoutIndentation(flatten(marks, text.length), text) : [];

export function scrollWithin(scroller: HTMLElement, top: number, bottom: number): void {
  const height = scroller.clientHeight;
  if (top < scroller.scrollTop || bottom > scroller.scrollTop + height) {
    scroller.scrollTop = top - height / 3;
  }
}

export class PlainPane implements Pane {
  readonly element: HTMLElement;
  readonly #dialect: Dialect;
  #text = '';
  #tokens = new Map<HTMLElement, Token>();
  #layers: Partial<Record<Layer, Mark[]>> = {};

  constructor({ dialect, label, onPoint }: PaneOptions) {
    this.#dialect = dialect;
    this.element = h('pre', { class: 'code', tabindex: 0, role: 'group', 'aria-label': label });
    this.element.onpointerover = ({ target }) =>
      onPoint?.(this.#tokens.get(target as HTMLElement)?.start);
    this.element.onpointerleave = ({ pointerType }) => {
      if (pointerType !== 'touch') onPoint?.(undefined);
    };
  }

  setText(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    this.#layers = {};
    this.#tokens = new Map();
    const fragment = new DocumentFragment();
    for (const token of tokenize(text, this.#dialect)) {
      const span = h('span', { class: token.kind }, text.slice(token.start, token.end));
      this.#tokens.set(span, token);
      fragment.append(span);
    }
    this.element.replaceChildren(fragment);
  }

  setMarks(layer: Layer, marks: Mark[]): void {
    this.#layers[layer] = paintable(marks, this.#text);
    const all = Object.values(this.#layers).flat();
    for (const [span, token] of this.#tokens) {
      const over = all.filter((mark) => mark.start < token.end && token.start < mark.end);
      span.className = [token.kind, ...over.map((mark) => mark.className)].join(' ');
    }
  }

  reveal({ start }: Span): void {
    const [span] = [...this.#tokens].find(([, token]) => token.end > start) ?? [];
    if (span) scrollWithin(this.element, span.offsetTop, span.offsetTop + span.offsetHeight);
  }
}
