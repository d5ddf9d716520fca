/** The readiness report, which appears when the query pane holds more than one statement. */
import type { WorkloadQuery, WorkloadReport } from 'pg2click';
import { button, fill, h } from '../dom.ts';
import { counted, percent } from '../format.ts';
import { ask, latestOnly } from '../translator/client.ts';
import type { Session } from './session.ts';
import type { Tab } from './tabs.ts';

const VERDICTS = ['exact', 'split', 'refused', 'invalid', 'skipped'];
const WEIGHTS = { time: 'the time spent', calls: 'the calls', count: 'these queries' };
const MOST_LISTED = 200;

function readiness(
  { queries, blockers, weight, format }: WorkloadReport,
  open: (query: string) => void,
) {
  const groups = VERDICTS.map((verdict) => {
    const members = queries.filter((query) => query.verdict === verdict);
    return {
      verdict,
      count: members.length,
      share: members.reduce((sum, { share }) => sum + share, 0),
    };
  }).filter(({ count }) => count);
  const meters = groups
    .filter(({ share }) => share)
    .map(({ verdict, share }) => {
      const meter = h('div', { class: `meter ${verdict}` });
      meter.style.width = `${100 * share}%`;
      return meter;
    });
  const exact = groups.find(({ verdict }) => verdict === 'exact')?.share ?? 0;
  const line = ({ name, query, verdict, share, error }: WorkloadQuery) =>
    h(
      'li',
      {},
      h('span', { class: `badge ${verdict}` }, verdict),
      h(
        'div',
        {},
        button(
          h('code', {}, format === 'sql' && name ? name : query.slice(0, 200)),
          () => open(query),
          { class: 'plain' },
        ),
        error && h('p', { class: 'muted' }, error.message),
      ),
      h('span', { class: 'muted' }, percent(share)),
    );
  const blocker = ({ message, hint, share, queries }: WorkloadReport['blockers'][number]) =>
    h(
      'li',
      {},
      h('b', {}, percent(share)),
      h('div', {}, message, hint && h('p', { class: 'muted' }, hint)),
      h('span', { class: 'muted' }, counted(queries.length, 'query', 'queries')),
    );
  return [
    h('h2', {}, `Ready for ClickHouse: ${percent(exact)} of ${WEIGHTS[weight]}`),
    h('div', { class: 'meters' }, ...meters),
    h(
      'p',
      { class: 'row' },
      ...groups.map(({ verdict, count }) =>
        h('span', { class: `badge ${verdict}` }, `${count} ${verdict}`),
      ),
    ),
    blockers.length > 0 && h('h3', {}, 'Blockers, by how much they hold up'),
    blockers.length > 0 &&
      h('ol', { class: 'listing' }, ...blockers.slice(0, MOST_LISTED).map(blocker)),
    h('h3', {}, queries.length > MOST_LISTED ? `The first ${MOST_LISTED} queries` : 'Queries'),
    h('ol', { class: 'listing' }, ...queries.slice(0, MOST_LISTED).map(line)),
  ];
}

export function workloadPanel(session: Session, tab: Tab, open: (query: string) => void) {
  const element = h('div', { class: 'stack workload' });
  let shown = false;
  const update = latestOnly(async (isStale) => {
    const { report, workspace } = session;
    const workload = report?.error
      ? await ask(workspace, 'workload', workspace.query, workspace.options).catch(() => undefined)
      : undefined;
    if (isStale()) return;
    const count = workload?.queries.length ?? 0;
    tab.setHidden(count < 2);
    if (workload && count > 1) {
      tab.setBadge(String(count));
      fill(element, ...readiness(workload, open));
      if (!shown) tab.select();
    }
    shown = count > 1;
  });
  tab.setHidden(true);
  session.on('reported', update);
  return element;
}
