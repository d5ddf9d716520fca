/** The pane with a caret, on CodeMirror. Embeds load it only when they are editable. */
import { autocompletion, type CompletionSource, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { PostgreSQL } from '@codemirror/lang-sql';
import { bracketMatching } from '@codemirror/language';
import { EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  ViewPlugin,
} from '@codemirror/view';
import type { Span } from 'pg2click';
import { h } from '../dom.ts';
import { type Dialect, tokenize } from './highlight.ts';
import type { Mark } from './links.ts';
import { type Layer, type Pane, type PaneOptions, paintable, scrollWithin } from './pane.ts';

export { completionFor } from './completion.ts';

export interface EditorOptions extends PaneOptions {
  placeholder?: string;
  /** Without it, the editor is read-only. */
  onInput?: (text: string) => void;
  complete?: CompletionSource;
}

const decorate = (marks: Mark[]) =>
  Decoration.set(
    marks.map((mark) => Decoration.mark({ class: mark.className }).range(mark.start, mark.end)),
  );

function markLayer() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(set))?.value ?? marks.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { set, field };
}

const layers = { changes: markLayer(), lit: markLayer() };

/** How far above the visible text colouring starts, to see strings and comments that reach in. */
const LOOK_BACK = 20_000;

function colouring(dialect: Dialect): Extension {
  const colours = ({ state: { doc }, viewport }: EditorView) => {
    const from = doc.lineAt(Math.max(0, viewport.from - LOOK_BACK)).from;
    const marks: Mark[] = [];
    for (const { start, end, kind } of tokenize(doc.sliceString(from, viewport.to), dialect)) {
      if (kind === 'plain' || from + end <= viewport.from) continue;
      marks.push({ start: from + start, end: from + end, className: kind });
    }
    return decorate(marks);
  };
  return ViewPlugin.define(
    (view) => ({
      marks: colours(view),
      update(update) {
        if (update.docChanged || update.viewportChanged) this.marks = colours(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

/** A wrapped line goes on beneath its own indentation, not at the margin. */
const hangingIndents = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = [];
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const style = `--hang: ${Math.min(24, text.search(/[^ ]|$/) + 2)}ch`;
    // Tab stops are measured from the indent, so they would move.
    if (!text.includes('\t')) lines.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(lines);
});

function pointing(onPoint: (offset: number | undefined) => void): Extension {
  /** A caret at the end of a word belongs to that word. */
  const caret = ({ state, hasFocus }: EditorView) => {
    if (!hasFocus) return undefined;
    const { head } = state.selection.main;
    return /[^\s,;]/.test(state.sliceDoc(head, head + 1)) ? head : head - 1;
  };
  return [
    EditorView.updateListener.of(({ view, selectionSet, focusChanged, docChanged }) => {
      if (docChanged || !(selectionSet || focusChanged)) return;
      queueMicrotask(() => onPoint(caret(view)));
    }),
    EditorView.domEventObservers({
      mousemove({ clientX: x, clientY: y }, view) {
        const near = view.posAtCoords({ x, y }, false);
        const under = [near, near - 1].find((offset) => {
          const box = offset >= 0 && view.coordsForChar(offset);
          return box && box.left <= x && x <= box.right;
        });
        onPoint(under ?? caret(view));
      },
      mouseleave: (_, view) => onPoint(caret(view)),
    }),
  ];
}

export class Editor implements Pane {
  readonly element = h('div', { class: 'editor' });
  readonly #extensions: Extension;
  readonly #readOnly: boolean;
  readonly #view: EditorView;
  #text = '';

  constructor(options: EditorOptions, root: Document | ShadowRoot = document) {
    const { onInput, onPoint, complete } = options;
    this.#readOnly = !onInput;
    this.#extensions = [
      colouring(options.dialect),
      layers.changes.field,
      layers.lit.field,
      lineNumbers(),
      EditorView.lineWrapping,
      hangingIndents,
      EditorView.contentAttributes.of({ 'aria-label': options.label, tabindex: '0' }),
      placeholder(options.placeholder ?? ''),
      // Mod-Enter is left to the page, which runs the query.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap]),
      onPoint ? pointing(onPoint) : [],
      complete
        ? [
            PostgreSQL,
            closeBrackets(),
            bracketMatching(),
            // Nothing is preselected, so Enter after a keyword still starts a new line.
            autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
          ]
        : [],
      onInput
        ? [
            history(),
            EditorView.updateListener.of(({ docChanged, state }) => {
              if (!docChanged) return;
              this.#text = state.doc.toString();
              onInput(this.#text);
            }),
          ]
        : [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: 'none' })],
      // Spans count every character, so a carriage return in the output must stay one.
      onInput ? [] : EditorState.lineSeparator.of('\n'),
    ];
    this.#view = new EditorView({ parent: this.element, root, extensions: this.#extensions });
  }

  /** Typed text starts a new history, so that undo never brings back another document. */
  setText(text: string): void {
    const old = this.#text;
    if (text === old) return;
    this.#text = text;
    if (!this.#readOnly) {
      this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
      return;
    }
    // Only what differs is replaced, which keeps the scroll position and is quick to draw.
    const shorter = Math.min(old.length, text.length);
    let head = 0;
    let tail = 0;
    while (head < shorter && old[head] === text[head]) head++;
    while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const insert = text.slice(head, text.length - tail);
    this.#view.dispatch({ changes: { from: head, to: old.length - tail, insert } });
  }

  setMarks(layer: Layer, marks: Mark[]): void {
    const { set, field } = layers[layer];
    if (!marks.length && !this.#view.state.field(field).size) return;
    this.#view.dispatch({ effects: set.of(decorate(paintable(marks, this.#text))) });
  }

  reveal({ start }: Span): void {
    const { top, bottom } = this.#view.lineBlockAt(Math.min(start, this.#text.length));
    scrollWithin(this.#view.scrollDOM, top, bottom);
  }

  /** Replaces the text as if the visitor had, so that undo brings the old one back. */
  replaceText(insert: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  goToLine(number: number): void {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).from;
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.focus();
  }

  focus(): void {
    this.#view.focus();
  }
}
