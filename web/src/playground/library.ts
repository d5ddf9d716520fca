/** The side bar: ways to start, the visitor's drafts, and the gallery. */
import { button, fill, h } from '../dom.ts';
import type { Connection } from './connection.ts';
import { type Draft, deleteDraft, listDrafts } from './drafts.ts';
import { EXAMPLES } from './gallery.ts';
import { FIRST_EXAMPLE } from './places.ts';
import type { Session } from './session.ts';

export function drawLibrary(nav: HTMLElement, session: Session, connection: Connection): void {
  const starts = h('div', { class: 'starts' });
  const drafts = h('section', { 'aria-label': 'Your queries' });
  const topics = [...Map.groupBy(EXAMPLES, (example) => example.topic)].map(([topic, examples]) =>
    h(
      'section',
      {},
      h('h2', {}, topic),
      h(
        'ul',
        {},
        ...examples.map(({ id, title }) => h('li', {}, h('a', { href: `#example=${id}` }, title))),
      ),
    ),
  );
  nav.append(starts, drafts, ...topics);

  const markCurrent = () => {
    for (const link of nav.querySelectorAll('a')) {
      link.ariaCurrent = link.hash === session.origin.address ? 'page' : null;
    }
  };

  const remove = ({ id, label }: Draft) => {
    if (!confirm(`Delete this query and its schema?\n\n${label}`)) return;
    deleteDraft(id);
    if (session.origin.draft === id) location.replace(FIRST_EXAMPLE);
    drawDrafts();
  };

  let drawn = '';
  const drawDrafts = () => {
    const all = listDrafts();
    const key = JSON.stringify([all, session.origin.address]);
    if (key === drawn) return;
    drawn = key;
    const item = (draft: Draft) =>
      h(
        'li',
        {},
        h('a', { href: `#draft=${draft.id}`, class: 'draft', 'data-key': draft.id }, draft.label),
        button('×', () => remove(draft), { class: 'plain', 'aria-label': `Delete ${draft.label}` }),
      );
    drafts.hidden = !all.length;
    fill(drafts, h('h2', {}, 'Your queries'), h('ul', {}, ...all.map(item)));
    markCurrent();
  };

  const drawStarts = () => {
    fill(
      starts,
      h('a', { href: '#new' }, 'New query'),
      h('a', { href: '#blank' }, 'Use your own schema'),
      connection.snapshot && h('a', { href: '#server' }, 'Use the server’s schema'),
    );
    markCurrent();
  };

  drawStarts();
  connection.addEventListener('change', drawStarts);
  session.on('edited', drawDrafts);
  addEventListener('storage', drawDrafts);
}
