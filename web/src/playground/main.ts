/** The playground: wires the element, the panels and the address to one session. */
import '../element/query-element.ts';
import { fill, h, messageOf } from '../dom.ts';
import type { QueryElement } from '../element/query-element.ts';
import { BLANK } from '../workspace.ts';
import { Connection } from './connection.ts';
import { store, stored } from './drafts.ts';
import { drawLibrary } from './library.ts';
import { FIRST_EXAMPLE, placeAt } from './places.ts';
import { planPanel } from './plan/panel.ts';
import { RunPanel } from './run/panel.ts';
import { schemaPanel } from './schema-panel.ts';
import { Session } from './session.ts';
import { settings } from './settings.ts';
import { showShareDialog } from './share-dialog.ts';
import { Tabs } from './tabs.ts';
import { themeToggle } from './theme.ts';
import { workloadPanel } from './workload-panel.ts';

const LAST_DRAFT = 'pg2click/last-draft';

const part = (id: string) => document.getElementById(id) as HTMLElement;
const element = document.querySelector('pg2click-query') as QueryElement;
const session = new Session();
const connection = new Connection();

function drawNotices(problem?: string): void {
  const unsaved =
    'This browser’s storage is full or switched off, so your work will not survive a reload. Delete a query, or keep a link from “Share or embed”.';
  const remedy = connection.remedy();
  fill(
    part('notice'),
    problem && h('p', { class: 'callout bad' }, problem),
    !session.isSaved && h('p', { class: 'callout warn' }, unsaved),
    remedy && h('div', { class: 'callout warn' }, remedy),
  );
}

async function goTo(address: string): Promise<void> {
  try {
    session.open(...(await placeAt(address, session.workspace, connection.snapshot)));
    drawNotices();
  } catch (error) {
    if (session.workspace === BLANK && !session.origin.address) await goTo(FIRST_EXAMPLE);
    history.replaceState(null, '', session.origin.address);
    drawNotices(messageOf(error));
  }
}

/** The back button returns to the whole workload. */
function openFromWorkload(query: string): void {
  history.pushState(null, '', '#new');
  session.open(
    { ...session.workspace, query },
    {
      title: 'From the workload',
      lesson: 'Go back in the browser to see the whole workload again.',
      address: '#new',
    },
  );
}

function showMenu(open: boolean): void {
  part('menu').ariaExpanded = String(open);
  document.body.classList.toggle('menu-open', open);
  if (open) scrollTo(0, 0);
}

const tabs = new Tabs();
let runner: RunPanel;
const planTab = tabs.add('Join plan', (tab) =>
  planPanel(session, tab, (span) => element.point(span)),
);
tabs.add('Answers', (tab) => {
  runner = new RunPanel(session, connection, tab);
  return runner.element;
});
const schemaTab = tabs.add('Schema', (tab) => schemaPanel(session, tab));
tabs.add('Workload', (tab) => workloadPanel(session, tab, openFromWorkload));
part('panels').append(tabs.element);
part('settings').append(...settings(session));
drawLibrary(part('library'), session, connection);
themeToggle(part('theme'));

/** An empty page starts with its schema, and the query moves up once it is being written. */
function putSchemaFirst(first: boolean): void {
  document.body.classList.toggle('schema-first', first);
  if (first) element.before(part('panels'));
  else part('settings').after(part('panels'));
  (first ? schemaTab : planTab).select();
  scrollTo(0, 0);
}

let wasSaved = true;
session.on('opened', () => {
  const { origin, workspace } = session;
  part('title').textContent = origin.title;
  part('lesson').textContent = origin.lesson;
  const hasTables = /\S/.test(workspace.schema + workspace.target);
  putSchemaFirst(!hasTables && !workspace.query);
});
session.on('edited', () => {
  const { origin, workspace, isSaved } = session;
  element.open(workspace);
  if (origin.draft && location.hash !== origin.address) {
    history.replaceState(null, '', origin.address);
  }
  if (origin.draft && stored(LAST_DRAFT) !== origin.address) store(LAST_DRAFT, origin.address);
  if (isSaved !== wasSaved) drawNotices();
  wasSaved = isSaved;
});
element.addEventListener('pg2click-input', () => {
  session.edit({ query: element.query });
  if (document.body.classList.contains('schema-first') && session.catalog?.tables.length)
    putSchemaFirst(false);
});
element.addEventListener('pg2click-report', () => session.setReport(element.report));

part('skip').onclick = () => element.focus();
part('run').onclick = () => runner.runBoth();
part('share').onclick = () =>
  showShareDialog(session.workspace).catch((error) => drawNotices(messageOf(error)));
part('menu').onclick = () => showMenu(part('menu').ariaExpanded === 'false');
part('library').onclick = ({ target }) => target instanceof HTMLAnchorElement && showMenu(false);
addEventListener('hashchange', () => goTo(location.hash || FIRST_EXAMPLE));
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') showMenu(false);
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  runner.runBoth();
});

connection.addEventListener('change', () => {
  part('where').textContent = 'Translates in your browser. Runs on this server when you ask.';
  drawNotices();
  // A server with tables of its own is what a first visitor came for.
  const untouched = !location.hash && !session.origin.draft;
  if (untouched && connection.snapshot && !connection.hasTablesOf(session.catalog)) {
    location.replace('#server');
  }
});

if (location.hash === '#server') {
  await connection.find();
  await goTo(location.hash);
} else {
  const last = stored(LAST_DRAFT);
  const resumable =
    last &&
    (await placeAt(last, BLANK).then(
      () => last,
      () => undefined,
    ));
  await goTo(location.hash || resumable || FIRST_EXAMPLE);
  await connection.find();
}
