/**
 * What the page is showing, and where it came from. Examples and links are never changed: the
 * first edit makes a draft of them, so opening one loses nothing.
 */
import type { CatalogDescription, Options, Problem, Report } from 'pg2click';
import { ask, latestOnly } from '../translator/client.ts';
import { type Inputs, sameInputs } from '../translator/inputs.ts';
import { BLANK, type Workspace } from '../workspace.ts';
import { newDraftId, saveDraft } from './drafts.ts';

export interface Origin {
  title: string;
  lesson: string;
  /** The fragment that opens it again. */
  address: string;
  draft?: string;
}

/**
 * `opened`: another workspace. `edited`: this one changed, or was opened. `described`: its catalog
 * was read. `reported`: its query was translated.
 */
type Happening = 'opened' | 'edited' | 'described' | 'reported';

export class Session {
  workspace = BLANK;
  origin: Origin = { title: '', lesson: '', address: '' };
  report: Report | undefined;
  catalog: CatalogDescription | undefined;
  problems: Problem[] = [];
  /** False while the last edit could not be stored. */
  isSaved = true;

  readonly #events = new EventTarget();
  #saved: Workspace | undefined;
  #described: Inputs | undefined;

  on(happening: Happening, listener: () => void): void {
    this.#events.addEventListener(happening, listener);
  }

  #tell(happening: Happening): void {
    this.#events.dispatchEvent(new Event(happening));
  }

  open(workspace: Workspace, origin: Origin): void {
    this.workspace = workspace;
    this.origin = origin;
    this.report = undefined;
    this.isSaved = true;
    this.#saved = origin.draft ? workspace : undefined;
    this.#tell('opened');
    this.#tell('edited');
    void this.#describe();
  }

  edit(change: Partial<Workspace>): void {
    this.workspace = { ...this.workspace, ...change };
    const draft = this.origin.draft ?? newDraftId();
    this.origin = { ...this.origin, draft, address: `#draft=${draft}` };
    this.isSaved = saveDraft(draft, this.workspace, this.#saved);
    if (this.isSaved) this.#saved = this.workspace;
    this.#tell('edited');
    void this.#describe();
  }

  /** `undefined` removes the option. */
  setOption<Name extends keyof Options>(name: Name, value: Options[Name] | undefined): void {
    this.edit({ options: withEntry(this.workspace.options, name, value) });
  }

  /** Sets one entry of an option that is a map. */
  setEntry<Name extends 'sizes' | 'force' | 'parameters' | 'lostNulls'>(
    name: Name,
    key: string,
    value: NonNullable<Options[Name]>[string] | undefined,
  ): void {
    const map = withEntry(this.workspace.options[name] ?? {}, key, value);
    this.setOption(name, Object.keys(map).length ? (map as Options[Name]) : undefined);
  }

  setReport(report: Report | undefined): void {
    this.report = report;
    this.#tell('reported');
  }

  readonly #describe = latestOnly(async (isStale) => {
    const inputs = this.workspace;
    if (sameInputs(this.#described, inputs)) return;
    // The query pane reports a translator that fails.
    const [catalog, problems] = await Promise.all([
      ask(inputs, 'describe').catch(() => undefined),
      ask(inputs, 'problems').catch(() => []),
    ]);
    if (isStale() && !sameInputs(inputs, this.workspace)) return;
    this.#described = inputs;
    this.catalog = catalog;
    this.problems = problems;
    this.#tell('described');
  });
}

function withEntry<Map extends object>(map: Map, key: string, value: unknown): Map {
  const entries = Object.entries({ ...map, [key]: value });
  return Object.fromEntries(entries.filter(([, kept]) => kept !== undefined)) as Map;
}
