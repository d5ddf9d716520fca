/** The strategies' times as a bar chart. */
import { button, h } from '../../dom.ts';
import { bytes, duration } from '../../format.ts';
import type { Race, RaceEntry } from '../server.ts';
import { outcomeBadge } from './answers.ts';

export function raceChart(
  { entries, winner, same }: Race,
  use: (join: string, alternative: string) => void,
) {
  const slowest = Math.max(...entries.map((entry) => entry.seconds ?? 0));
  const row = (entry: RaceEntry, index: number) => {
    const { join, alternative, seconds, memory, outcome } = entry;
    const bar = h('div', { class: index === winner ? 'meter good' : 'meter' });
    bar.style.width = `${(100 * (seconds ?? 0)) / (slowest || 1)}%`;
    return h(
      'li',
      {},
      h(
        'div',
        {},
        h('b', {}, entry.label),
        h(
          'p',
          { class: 'muted' },
          entry.algorithms.length ? `ran as ${entry.algorithms.join(', ')}` : '',
        ),
      ),
      seconds === null
        ? h('p', { class: 'muted' }, entry.error)
        : h(
            'div',
            {},
            bar,
            duration(seconds),
            memory !== null && h('span', { class: 'muted' }, ` · ${bytes(memory)}`),
          ),
      h(
        'div',
        { class: 'row' },
        index === winner && h('span', { class: 'badge good' }, 'fastest'),
        outcome === 'failed'
          ? h('span', { class: 'badge bad' }, 'failed')
          : outcome !== 'same' && outcomeBadge(outcome),
        join !== null &&
          alternative !== null &&
          outcome === 'same' &&
          button('Use this', () => use(join, alternative), {
            'aria-label': `Use this: ${entry.label}`,
          }),
      ),
    );
  };
  const summary =
    entries.length < 2
      ? 'This query has no other strategy to race.'
      : same
        ? 'Every strategy that finished gave the same answer. Shorter is faster.'
        : 'The strategies do not all give the same answer.';
  return [
    h('p', { class: 'outcome' }, summary),
    h('ol', { class: 'race', 'aria-label': 'Time of each strategy' }, ...entries.map(row)),
  ];
}
