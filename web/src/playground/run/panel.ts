/** Runs the query, on the server's engines or on engines in the tab, and shows the answers. */
import type { Report } from 'pg2click';
import { answerOf, type Outcome } from '../../answer.ts';
import { button, type Child, fill, h, messageOf } from '../../dom.ts';
import { Editor } from '../../element/editor.ts';
import { bytes } from '../../format.ts';
import { enginesLoaded, type Progress, prove } from '../../proof/client.ts';
import { downloadBytes } from '../../proof/engine-files.ts';
import { ask } from '../../translator/client.ts';
import type { Workspace } from '../../workspace.ts';
import type { Connection } from '../connection.ts';
import { ownRows } from '../gallery.ts';
import type { Server } from '../server.ts';
import type { Session } from '../session.ts';
import type { Tab } from '../tabs.ts';
import { answerCard, answers, outcomeLine, outcomeTone } from './answers.ts';
import { allowForLimits, limitsInTab, proofView, VERSION_IN_TAB } from './in-tab.ts';
import { raceChart } from './race.ts';

interface Result {
  view: Child[];
  outcome?: Outcome;
  /** What ClickHouse ran, when the query was translated again for it. */
  sql?: string | undefined;
  whyOtherSql?: string;
}

type Task = (
  workspace: Workspace,
  report: Report,
  signal: AbortSignal,
  progress: Progress,
) => Promise<Result>;

const MARKS = { same: 'same', different: 'differs', undetermined: '?' };

const onServer = {
  verify:
    (server: Server): Task =>
    async (workspace, _, signal) => {
      const verified = await server.post('verify', workspace, signal);
      const cards = answers(
        answerCard('PostgreSQL', verified.postgres),
        answerCard('ClickHouse', verified.clickhouse),
      );
      return { ...verified, view: [outcomeLine(verified), cards] };
    },
  run:
    (server: Server): Task =>
    async (workspace, _, signal) => {
      const { sql, columns, rows, seconds, truncated } = await server.post(
        'run',
        workspace,
        signal,
      );
      return {
        sql,
        view: [
          answers(answerCard('ClickHouse', answerOf(columns, rows, seconds), null, truncated)),
        ],
      };
    },
  race:
    (server: Server, session: Session): Task =>
    async (workspace, _, signal) => {
      const race = await server.post('race', workspace, signal);
      return {
        sql: race.entries[0]?.sql,
        view: raceChart(race, (join, id) => session.setEntry('force', join, id)),
      };
    },
};

export class RunPanel {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #connection: Connection;
  readonly #tab: Tab;
  readonly #actions = h('div', { class: 'actions' });
  readonly #status = h('div', { role: 'status' });
  readonly #result = h('div', { class: 'result' });
  readonly #outdated = h(
    'p',
    { class: 'callout', hidden: true },
    'The query or its tables have changed since this run.',
  );
  readonly #rows: Editor;
  #running: AbortController | undefined;
  #seed = 1;

  constructor(session: Session, connection: Connection, tab: Tab) {
    this.#session = session;
    this.#connection = connection;
    this.#tab = tab;
    this.#rows = new Editor({
      dialect: 'postgres',
      label: 'Rows for the tab',
      placeholder:
        'Your own INSERT statements. Without any, awkward rows are generated for each run.',
      onInput: (rows) => session.edit({ rows }),
    });
    const generate = button('Replace with generated rows', () => this.#generateRows());
    this.element = h(
      'div',
      { class: 'run' },
      this.#actions,
      this.#status,
      this.#outdated,
      this.#result,
      h(
        'details',
        {},
        h('summary', {}, 'Rows for the tab'),
        h('div', { class: 'stack' }, this.#rows.element, h('div', {}, generate)),
      ),
      limitsInTab(),
    );
    session.on('opened', () => {
      this.#running?.abort();
      fill(this.#result);
      fill(this.#status);
    });
    session.on('edited', () => {
      this.#rows.setText(ownRows(session.workspace));
      this.#outdated.hidden = !this.#result.hasChildNodes();
      tab.setBadge('');
    });
    session.on('described', () => this.#drawActions());
    connection.addEventListener('change', () => this.#drawActions());
    this.#drawActions();
  }

  /** Verifies where that is possible. A large download waits until the visitor has seen its size. */
  runBoth(): void {
    this.#tab.select();
    const server = this.#usableServer();
    if (server) void this.#run(server.hasPostgres ? onServer.verify(server) : onServer.run(server));
    else if (enginesLoaded()) void this.#run(this.#inTab);
    else this.#actions.querySelector<HTMLElement>('[data-key="tab"]')?.focus();
    this.element.scrollIntoView({ block: 'nearest' });
  }

  /** The server knows only its own tables. */
  #usableServer(): Server | undefined {
    const { server } = this.#connection;
    const { catalog, workspace } = this.#session;
    const usable =
      server?.hasClickHouse && !workspace.target.trim() && this.#connection.hasTablesOf(catalog);
    return usable ? server : undefined;
  }

  #drawActions(): void {
    const action = (key: string, label: string, task: Task, primary = false) =>
      button(label, () => this.#run(task), { class: primary && 'primary', 'data-key': key });
    const server = this.#usableServer();
    const size = bytes(downloadBytes());
    const inTab = action(
      'tab',
      enginesLoaded() ? 'Run in this tab' : `Download ${size} and run in this tab`,
      this.#inTab,
      !server,
    );
    fill(
      this.#actions,
      h(
        'div',
        { class: 'row' },
        server?.hasPostgres &&
          action('verify', 'Verify on the server', onServer.verify(server), true),
        server && action('run', 'Run on ClickHouse only', onServer.run(server)),
        server && action('race', 'Race the strategies', onServer.race(server, this.#session)),
        inTab,
      ),
      !server &&
        !enginesLoaded() &&
        h(
          'p',
          { class: 'muted' },
          this.#connection.snapshot &&
            this.#connection.server?.hasClickHouse &&
            'The server does not have these tables. ',
          'Real PostgreSQL and ClickHouse start inside this page and run the query three ways: on PostgreSQL, translated, and unchanged. They need about 1.5 GB of memory, and nothing leaves your machine.',
        ),
    );
  }

  async #generateRows(): Promise<void> {
    const { workspace } = this.#session;
    const rows = await ask(workspace, 'sampleRows', workspace.query, this.#seed++);
    this.#rows.replaceText(rows);
  }

  readonly #inTab: Task = async (workspace, shown, signal, progress) => {
    const options = { ...workspace.options, clickhouseVersion: VERSION_IN_TAB };
    const older = await ask(workspace, 'explain', workspace.query, options);
    const report = older.verdict === shown.verdict ? older : shown;
    const given = ownRows(workspace).trim();
    const script = given || (await ask(workspace, 'sampleRows', workspace.query, this.#seed));
    const rows = { script, generated: !given };
    const proof = allowForLimits(await prove(workspace, report, rows, progress, signal), report);
    const other = () => {
      this.#seed++;
      void this.#run(this.#inTab);
    };
    const generated = h(
      'p',
      { class: 'row muted' },
      'On generated rows, with NULLs, duplicates and keys that match nothing.',
      button('Try other rows', other),
    );
    const [outcome, ...rest] = proofView(proof, !!report.split);
    return {
      outcome: proof.translated.outcome,
      view: [outcome, proof.onGeneratedRows && generated, ...rest],
      sql: report.sql ?? undefined,
      whyOtherSql: `ClickHouse in the tab is ${VERSION_IN_TAB}, and needed other SQL than is shown above`,
    };
  };

  #say(tone: string, text: string): void {
    fill(this.#status, h('p', { class: `callout ${tone}` }, text));
  }

  async #run(task: Task): Promise<void> {
    if (this.#running) return;
    const { workspace } = this.#session;
    const running = new AbortController();
    const step = h('span', {}, 'Running…');
    const bar = h('progress', { 'aria-label': 'Progress' });
    const progress: Progress = (text, share) => {
      if (step.textContent !== text) step.textContent = text;
      if (share === undefined) bar.removeAttribute('value');
      else bar.value = share;
    };
    this.#running = running;
    this.#outdated.hidden = true;
    this.#tab.setBadge('');
    fill(this.#result);
    fill(
      this.#status,
      h(
        'div',
        { class: 'row' },
        bar,
        step,
        button('Cancel', () => running.abort()),
      ),
    );
    try {
      const report = await ask(workspace, 'explain', workspace.query, workspace.options);
      const unset = report.parameters.find(({ value }) => value === null);
      if (report.verdict === 'invalid' || report.verdict === 'refused') {
        this.#say('warn', 'There is nothing to run until the query translates.');
      } else if (unset) {
        this.#say('warn', `Give ${unset.placeholder} a value first, under Parameters.`);
      } else {
        const result = await task(workspace, report, running.signal, progress);
        running.signal.throwIfAborted();
        this.#show(result, report, workspace);
      }
    } catch (error) {
      if (!running.signal.aborted) this.#say('bad', `The query did not run: ${messageOf(error)}`);
      else if (this.#status.contains(bar)) this.#say('', 'Cancelled.');
    } finally {
      this.#running = undefined;
      this.#drawActions();
    }
  }

  #show({ view, outcome, sql, whyOtherSql }: Result, report: Report, workspace: Workspace): void {
    const otherSql =
      !!sql &&
      !!report.sql &&
      sql !== report.sql &&
      h(
        'details',
        {},
        h(
          'summary',
          {},
          whyOtherSql ?? 'The server’s own catalog gave other SQL than is shown above',
        ),
        h('pre', { class: 'code', tabindex: 0 }, sql),
      );
    fill(this.#result, ...view, otherSql);
    fill(
      this.#status,
      h(
        'span',
        { class: 'unseen' },
        `Finished. ${this.#result.querySelector('.outcome')?.textContent ?? ''}`,
      ),
    );
    this.#outdated.hidden = workspace === this.#session.workspace;
    if (outcome && this.#outdated.hidden) this.#tab.setBadge(MARKS[outcome], outcomeTone(outcome));
    if (
      !this.element.parentElement?.hidden &&
      document.activeElement?.localName !== 'pg2click-query'
    ) {
      this.#result.scrollIntoView({ block: 'nearest' });
    }
  }
}
