/** <pg2click-query>: a query beside its translation. docs/embedding.md describes its interface. */
import type { Options, Report, Span } from 'pg2click';
import { messageOf } from '../dom.ts';
import { shareFragment } from '../link.ts';
import tokens from '../tokens.css?inline';
import { ask, latestOnly } from '../translator/client.ts';
import type { Inputs } from '../translator/inputs.ts';
import { BLANK, type Workspace } from '../workspace.ts';
import code from './code.css?inline';
import type { Editor } from './editor.ts';
import styles from './element.css?inline';
import { QueryView } from './query-view.ts';

const sheet = new CSSStyleSheet();
sheet.replaceSync(tokens + code + styles);

/** This module is built into assets/, one level below the playground. */
const playgroundUrl = new URL(/* @vite-ignore */ '../', import.meta.url).href;

const fetched = new Map<string, Promise<string>>();

function fetchOnce(url: string): Promise<string> {
  const text =
    fetched.get(url) ??
    fetch(url).then((response) => {
      if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
      return response.text();
    });
  fetched.set(url, text);
  return text;
}

/** Removes the indentation that the surrounding HTML gave the text. */
function dedent(text: string): string {
  const [first = '', ...rest] = text.trimEnd().split('\n');
  if (first.trim()) return text.trim();
  const indents = rest.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const shared = Math.min(...indents);
  return rest
    .map((line) => line.slice(shared))
    .join('\n')
    .trimStart();
}

export class QueryElement extends HTMLElement {
  static observedAttributes = [
    ...['schema', 'target'].flatMap((name) => [name, `${name}-from`, `${name}-src`]),
    'options',
    'editable',
  ];

  readonly #view = new QueryView();
  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #visibility = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(),
    { rootMargin: '200px' },
  );
  #started = false;
  #editor: Promise<Editor> | undefined;
  #query = '';
  #inputs: Inputs = { schema: '', target: '' };
  /** Set by script, in place of the attributes. */
  #given: Workspace | undefined;
  #report: Report | undefined;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#view.element);
    const changes = { childList: true, characterData: true, subtree: true };
    new MutationObserver(() => this.#readContent()).observe(this, changes);
  }

  connectedCallback(): void {
    if (!this.#query) this.#readContent();
    if (!this.#started) this.#visibility.observe(this);
  }

  disconnectedCallback(): void {
    this.#visibility.disconnect();
  }

  attributeChangedCallback(): void {
    if (this.#started) this.#start();
  }

  get query(): string {
    return this.#query;
  }

  /** The report of the last query that was translated. */
  get report(): Report | undefined {
    return this.#report;
  }

  /** Shows another query, with its schema and options, in place of the content and attributes. */
  open(workspace: Partial<Workspace>): void {
    this.#given = { ...BLANK, ...workspace };
    if (this.#given.query !== this.#query) this.#view.clearOutput();
    this.#setQuery(this.#given.query);
    this.#start();
  }

  /** Lights a span of the query and its counterpart. */
  point(span: Span | undefined): void {
    this.#view.point(span);
  }

  override focus(): void {
    void this.#editor?.then((editor) => editor.focus());
  }

  #readContent(): void {
    if (this.#given) return;
    this.#setQuery(dedent(this.textContent ?? ''));
    if (this.#started) void this.#translate();
  }

  #setQuery(query: string): void {
    // The editor has one kind of line break, and spans must count what it shows.
    this.#query = query.replace(/\r\n?/g, '\n');
    this.#view.setQuery(this.#query);
  }

  #start(): void {
    this.#started = true;
    this.#visibility.disconnect();
    if (this.hasAttribute('editable')) this.#editor ??= this.#loadEditor();
    void this.#translate();
  }

  async #loadEditor(): Promise<Editor> {
    const { Editor, completionFor } = await import('./editor.ts');
    const source = new Editor(
      {
        ...this.#view.paneOptions('source'),
        placeholder: 'Type or paste a PostgreSQL query',
        complete: completionFor(() => this.#inputs),
        onInput: (query) => {
          this.#setQuery(query);
          void this.#translate();
          this.dispatchEvent(new CustomEvent('pg2click-input', { detail: query, bubbles: true }));
        },
      },
      this.#root,
    );
    const target = new Editor(this.#view.paneOptions('target'), this.#root);
    this.#view.replacePanes({ source, target });
    void this.#translate();
    return source;
  }

  async #attributeText(name: keyof Inputs): Promise<string> {
    const url = this.getAttribute(`${name}-src`);
    if (url) return fetchOnce(url);
    const id = this.getAttribute(`${name}-from`);
    if (!id) return this.getAttribute(name) ?? '';
    const holder = (this.getRootNode() as Document | ShadowRoot).getElementById(id);
    if (!holder) throw new Error(`no element has the id "${id}"`);
    return holder.textContent ?? '';
  }

  async #workspace(): Promise<Workspace> {
    const { schema, target, rows, options } = this.#given ?? {
      schema: await this.#attributeText('schema'),
      target: await this.#attributeText('target'),
      rows: '',
      options: JSON.parse(this.getAttribute('options') ?? '{}') as Options,
    };
    return { schema, target, rows, options, query: this.#query };
  }

  readonly #translate = latestOnly(async (isStale) => {
    try {
      const workspace = await this.#workspace();
      this.#inputs = workspace;
      const { query, options } = workspace;
      const report = query.trim() ? await ask(workspace, 'explain', query, options) : undefined;
      if (isStale()) return;
      this.#announce(report);
      if (!this.hasAttribute('no-link')) {
        const fragment = await shareFragment(workspace);
        this.#view.playgroundLink.href = playgroundUrl + fragment;
        this.#view.playgroundLink.hidden = false;
      }
    } catch (error) {
      this.#announce(undefined);
      this.#view.showMessage(`The translator did not run: ${messageOf(error)}`);
    }
  });

  #announce(report: Report | undefined): void {
    this.#report = report;
    if (report) this.#view.show(report);
    else {
      this.#view.clearOutput();
      this.#view.showMessage('The ClickHouse SQL appears as you type.');
    }
    this.dispatchEvent(new CustomEvent('pg2click-report', { detail: report, bubbles: true }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'pg2click-query': QueryElement;
  }
}

if (!customElements.get('pg2click-query')) customElements.define('pg2click-query', QueryElement);
