/**
 * The joins as a picture. Rows flow down a spine, from the first table through each join; the
 * other side of a join enters from the right. A line is thicker for more rows.
 */
import type { Join, JoinSide } from 'pg2click';
import { button, h } from '../../dom.ts';
import { bytes, rowCount } from '../../format.ts';

export interface TreeActions {
  selected: string | undefined;
  select(join: Join): void;
  point(join: Join | undefined): void;
}

export function joinTitle({ global, kind, strictness }: Join): string {
  return [global && 'GLOBAL', kind, kind !== 'CROSS' && strictness, 'JOIN']
    .filter(Boolean)
    .join(' ');
}

export function algorithmName({ algorithm }: Join): string {
  return algorithm === 'none'
    ? 'removed'
    : algorithm === 'dictionary'
      ? 'dictionary lookup'
      : algorithm;
}

export const sideName = (side: JoinSide) =>
  side.table ?? (side.join === null ? `subquery ${side.name}` : side.name);

export const multiplies = (join: Join) =>
  join.strictness === 'ALL' && join.algorithm !== 'none' && join.cardinality.endsWith('to-many');

/** Whether the algorithm holds one side in memory, rather than merging or looking up. */
export const builds = (join: Join) => join.algorithm.includes('hash');

function role(join: Join, side: 'left' | 'right'): string | undefined {
  if (side === 'right' && join.algorithm === 'none') return 'not joined';
  if (side === 'right' && join.algorithm === 'dictionary') return 'dictionary';
  if (side === 'right' && join.global) return 'sent to every shard';
  return builds(join) && join.build === side ? 'build side' : undefined;
}

function line(
  direction: 'down' | 'across',
  rows: number | null,
  ...labels: (string | false | undefined)[]
) {
  const element = h(
    'div',
    { class: direction },
    ...labels.map((label) => label && h('span', {}, label)),
  );
  element.style.setProperty('--flow', `${Math.max(2, Math.min(8, Math.log10(rows || 1) - 1))}px`);
  return element;
}

export function joinTrees(joins: Join[], actions: TreeActions): HTMLElement[] {
  const byId = new Map(joins.map((join) => [join.id, join]));
  const feeder = (side: JoinSide) => (side.join === null ? undefined : byId.get(side.join));

  const table = (side: JoinSide, badge: string | undefined) =>
    h(
      'div',
      { class: `table-node ${badge === 'not joined' ? 'removed' : ''}` },
      h(
        'b',
        {},
        sideName(side),
        side.table &&
          !side.table.endsWith(side.name) &&
          h('span', { class: 'muted' }, ` ${side.name}`),
      ),
      h('span', { class: 'muted' }, side.rows === null ? 'size unknown' : rowCount(side.rows)),
      badge && h('span', { class: 'badge role' }, badge),
    );

  const node = (join: Join) => {
    const element = button(h('b', {}, joinTitle(join)), () => actions.select(join), {
      class: `join-node ${join.algorithm === 'none' ? 'removed' : ''}`,
      'data-key': `join ${join.id}`,
      'aria-pressed': String(join.id === actions.selected),
      'aria-description': `${sideName(join.left)} with ${sideName(join.right)}`,
      onpointerenter: () => actions.point(join),
      onpointerleave: () => actions.point(undefined),
    });
    const memory = join.memory ? ` · ${bytes(join.memory)}` : '';
    element.append(h('span', {}, algorithmName(join) + memory));
    return element;
  };

  const outflow = (join: Join, ...more: (string | undefined)[]) =>
    line(
      'down',
      join.rows,
      join.rows !== null && `about ${rowCount(join.rows)}`,
      multiplies(join) && 'rows can multiply',
      ...more,
    );

  const spine = (join: Join): HTMLElement[] => {
    const [above, beside] = [feeder(join.left), feeder(join.right)];
    const right = beside
      ? h('div', { class: 'branch' }, ...spine(beside), outflow(beside, role(join, 'right')))
      : table(join.right, role(join, 'right'));
    return [
      ...(above
        ? [...spine(above), outflow(above, role(join, 'left'))]
        : [table(join.left, role(join, 'left')), line('down', join.left.rows)]),
      h('div', { class: 'step' }, node(join), line('across', join.right.rows), right),
    ];
  };

  const feeders = new Set(joins.flatMap((join) => [join.left.join, join.right.join]));
  return joins
    .filter((join) => !feeders.has(join.id))
    .map((root) => h('div', { class: 'tree' }, ...spine(root), outflow(root)));
}
