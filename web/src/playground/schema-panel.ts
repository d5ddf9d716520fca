/** The two schema panes, what was read from them, and how to get what belongs in them. */
import { button, copyButton, fill, h } from '../dom.ts';
import { Editor } from '../element/editor.ts';
import { counted } from '../format.ts';
import { ask } from '../translator/client.ts';
import type { Inputs } from '../translator/inputs.ts';
import type { Session } from './session.ts';
import type { Tab } from './tabs.ts';

const MOST_FILE_BYTES = 50_000_000;
const MOST_LISTED = 50;

const command = (text: string) =>
  h(
    'div',
    { class: 'command' },
    h('code', {}, text),
    copyButton('Copy', () => text),
  );

const PANES = {
  schema: {
    title: 'PostgreSQL schema',
    dialect: 'postgres',
    placeholder: 'Paste CREATE TABLE statements, a pg_dump or a snapshot, or drop the file here',
    help: () => [
      h('p', {}, 'Types and keys decide the translation. This prints them, without any rows:'),
      command('pg_dump --schema-only DATABASE'),
    ],
  },
  target: {
    title: 'ClickHouse tables',
    dialect: 'clickhouse',
    placeholder: 'Optional: paste what SHOW CREATE prints, or drop the file here',
    help: () => [
      h('p', {}, 'For tables that already exist, such as a replica’s. This prints them:'),
      command(
        "SELECT create_table_query || ';' FROM system.tables WHERE database = currentDatabase() FORMAT TSVRaw",
      ),
    ],
  },
} as const;

function schemaPane(session: Session, name: keyof Inputs): HTMLElement {
  const { title, dialect, placeholder, help } = PANES[name];
  const editor = new Editor({
    dialect,
    label: title,
    placeholder,
    onInput: (text) => session.edit({ [name]: text }),
  });
  const problems = h('div', { role: 'status' });
  const guide = h('div', { class: 'guide muted' }, ...help());

  const read = async (files: File[]) => {
    if (!files.length) return;
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_FILE_BYTES) {
      return fill(
        problems,
        h(
          'p',
          { class: 'callout bad' },
          'That is over 50 MB. Dump the schema alone, without its rows.',
        ),
      );
    }
    // Migrations are applied in the order of their names.
    files.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    editor.replaceText((await Promise.all(files.map((file) => file.text()))).join('\n;\n'));
  };
  const picker = h('input', { type: 'file', multiple: true, hidden: true });
  picker.onchange = () =>
    read([...(picker.files ?? [])]).then(() => Object.assign(picker, { value: '' }));

  const pane = h(
    'section',
    { class: 'stack', 'aria-label': title },
    h(
      'div',
      { class: 'row' },
      h('h2', {}, title),
      button('Open a file…', () => picker.click()),
      picker,
    ),
    editor.element,
    guide,
    problems,
  );
  pane.ondragover = (event) => event.preventDefault();
  // Captured, because the editor would insert the file into the text that it is meant to replace.
  pane.addEventListener(
    'drop',
    (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      void read([...event.dataTransfer.files]);
    },
    { capture: true },
  );

  session.on('edited', () => {
    editor.setText(session.workspace[name]);
    guide.hidden = /\S/.test(session.workspace[name]);
  });
  session.on('described', () => {
    const own = session.problems.filter(
      ({ input }) => (input === 'target') === (name === 'target'),
    );
    const items = own
      .slice(0, MOST_LISTED)
      .map(({ line, message, fatal }) =>
        h(
          'li',
          { class: `callout ${fatal ? 'bad' : 'warn'}` },
          line > 0 && button(`Line ${line}`, () => editor.goToLine(line)),
          ` ${message}`,
        ),
      );
    const more = own.length > MOST_LISTED && h('p', {}, `And ${own.length - MOST_LISTED} more.`);
    fill(problems, own.length > 0 && h('ul', { class: 'problems' }, ...items), more);
  });
  return pane;
}

function suggestedTables(session: Session): HTMLElement {
  const viewer = new Editor({ dialect: 'clickhouse', label: 'Suggested ClickHouse tables' });
  let ddl = '';
  const details = h(
    'details',
    {},
    h('summary', {}, 'Suggested ClickHouse tables'),
    h(
      'div',
      { class: 'stack' },
      viewer.element,
      h(
        'div',
        {},
        copyButton('Copy the CREATE statements', () => ddl),
      ),
    ),
  );
  const update = async () => {
    details.hidden = !session.catalog?.tables.length;
    if (!details.open) return;
    ddl = await ask(session.workspace, 'ddl');
    viewer.setText(ddl);
  };
  details.ontoggle = update;
  session.on('described', update);
  return details;
}

export function schemaPanel(session: Session, tab: Tab): HTMLElement {
  session.on('described', () => {
    const { catalog, problems } = session;
    const tables =
      catalog?.tables.filter(({ kind }) => kind === 'table' || kind === 'foreign').length ?? 0;
    const found = tables ? counted(tables, 'table') : 'none yet';
    if (problems.length) tab.setBadge(`${found}, ${counted(problems.length, 'note')}`, 'warn');
    else tab.setBadge(found, tables ? '' : 'warn');
  });
  return h(
    'div',
    { class: 'schema' },
    h('div', { class: 'columns' }, schemaPane(session, 'schema'), schemaPane(session, 'target')),
    suggestedTables(session),
  );
}
