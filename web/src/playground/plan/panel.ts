/** The join plan: its picture, the reasons for one join, and the facts that drive the choice. */
import type { Join, JoinAlternative, Span } from 'pg2click';
import { button, fill, h } from '../../dom.ts';
import { bytes, rowCount } from '../../format.ts';
import { FieldList, numberField } from '../fields.ts';
import type { Session } from '../session.ts';
import type { Tab } from '../tabs.ts';
import { algorithmName, builds, joinTitle, joinTrees, multiplies, sideName } from './tree.ts';

const MEGABYTE = 1e6;

/** Spans move with most keystrokes, and the picture does not show them. */
const appearance = (joins: Join[]) =>
  JSON.stringify(joins.map((join) => ({ ...join, span: null })));

function alternative(
  session: Session,
  join: Join,
  { id, label, allowed, reason }: JoinAlternative,
) {
  const force = () => session.setEntry('force', join.id, id);
  return h(
    'li',
    {},
    h('div', {}, h('b', {}, label), h('p', { class: 'muted' }, reason)),
    allowed
      ? button('Use this', force, { 'aria-label': `Use this: ${label}`, 'data-key': 'choice' })
      : h('span', { class: 'badge' }, 'not allowed'),
  );
}

function details(session: Session, join: Join): HTMLElement[] {
  const facts = {
    Keys: join.cardinality + (multiplies(join) ? ': rows can multiply' : ''),
    'In memory':
      builds(join) && sideName(join[join.build]) + (join.memory ? `, ${bytes(join.memory)}` : ''),
    Result: join.rows !== null && `about ${rowCount(join.rows)}`,
  };
  const ranked = join.alternatives.toSorted((a, b) => Number(b.allowed) - Number(a.allowed));
  return [
    h('h2', {}, joinTitle(join), h('span', { class: 'badge role' }, algorithmName(join))),
    h('p', {}, join.reason),
    h(
      'dl',
      {},
      ...Object.entries(facts).map(
        ([name, value]) => value && h('div', {}, h('dt', {}, name), h('dd', {}, value)),
      ),
    ),
    ...(ranked.length
      ? [
          h('h3', {}, 'Alternatives'),
          h(
            'ul',
            { class: 'alternatives' },
            ...ranked.map((each) => alternative(session, join, each)),
          ),
        ]
      : []),
  ];
}

function whatIf(session: Session) {
  const sizes = new FieldList((name) =>
    numberField(h('code', {}, name), 'rows', (rows) =>
      session.setEntry('sizes', name, rows && Math.round(rows)),
    ),
  );
  const memory = numberField(
    'Memory budget',
    'MB',
    (size) => session.setOption('maxMemory', size ? Math.round(size * MEGABYTE) : undefined),
    4,
  );
  const staleness = numberField(
    'Dictionary staleness',
    's',
    (age) => session.setOption('maxStaleness', age),
    4,
  );
  sizes.element.classList.add('inline');
  return {
    element: h(
      'div',
      { class: 'bar what-if' },
      h('b', {}, 'What if'),
      h('div', { class: 'fields' }, sizes.element, memory.element, staleness.element),
    ),
    update(joins: Join[]) {
      const { options } = session.workspace;
      const sides = joins.flatMap((join) => [join.left, join.right]);
      const tables = new Map(
        sides.flatMap((side) => (side.table ? [[side.table, side] as const] : [])),
      );
      for (const [name, field] of sizes.update([...tables.keys()])) {
        const known = session.catalog?.tables.find((table) => table.name === name)?.rows;
        field.show(options.sizes?.[name], known?.toLocaleString('en') ?? 'unknown');
      }
      memory.show(options.maxMemory && options.maxMemory / MEGABYTE, 'none');
      staleness.show(options.maxStaleness, 'none');
    },
  };
}

export function planPanel(session: Session, tab: Tab, point: (span: Span | undefined) => void) {
  const picture = h('div', {
    class: 'picture',
    role: 'group',
    'aria-label': 'Join plan',
    tabindex: 0,
  });
  const reasons = h('div', { class: 'reasons' });
  const plan = h('div', { class: 'plan' }, picture, reasons);
  const empty = h('p', { class: 'empty' });
  const release = button('Let the planner choose', () => session.setOption('force', undefined));
  const forced = h('p', { class: 'callout row' }, 'You chose a strategy by hand.', release);
  const facts = whatIf(session);
  let joins: Join[] = [];
  let selected: string | undefined;

  const draw = () => {
    const join = joins.find(({ id }) => id === selected) ?? joins[0];
    const select = ({ id }: Join) => {
      selected = id;
      draw();
    };
    fill(
      picture,
      ...joinTrees(joins, {
        selected: join?.id,
        select,
        point: (at) => point(joins.find(({ id }) => id === at?.id)?.span),
      }),
    );
    fill(reasons, ...(join ? details(session, join) : []));
    tab.setBadge(joins.length ? String(joins.length) : '');
  };

  session.on('opened', () => {
    joins = [];
    selected = undefined;
  });
  session.on('reported', () => {
    const { report, workspace } = session;
    // While the query is broken, the last good plan stays, like the last good SQL.
    const stale = !!report?.error && !report.split && !report.joins.length;
    const drawn = appearance(joins);
    if (!stale) joins = report?.joins ?? [];
    if (!joins.length || appearance(joins) !== drawn) draw();
    plan.inert = stale;
    plan.hidden = !joins.length;
    empty.hidden = !plan.hidden;
    empty.textContent =
      report?.verdict === 'exact'
        ? 'This query needs no join.'
        : 'The plan appears once a query translates whole.';
    forced.hidden = !workspace.options.force;
    facts.element.hidden = plan.hidden && workspace.options.maxMemory === undefined;
    facts.update(joins);
  });
  return h('div', {}, facts.element, forced, plan, empty);
}
