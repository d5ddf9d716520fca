/** Answers as tables, side by side, with the rows that differ marked. */
import { type Answer, type Comparison, type Outcome, type Row, SHOWN_ROWS } from '../../answer.ts';
import { type Child, h } from '../../dom.ts';
import { counted, duration } from '../../format.ts';

const OUTCOMES = {
  same: ['Same answer', 'good'],
  different: ['Different answer', 'bad'],
  undetermined: ['Undetermined', 'warn'],
} as const;

export function outcomeBadge(outcome: Outcome): HTMLElement {
  const [text, tone] = OUTCOMES[outcome];
  return h('span', { class: `badge ${tone}` }, text);
}

export const outcomeTone = (outcome: Outcome) => OUTCOMES[outcome][1];

export const outcomeLine = ({ outcome, reason }: Comparison, lead = '') =>
  h(
    'p',
    { class: 'outcome' },
    outcomeBadge(outcome),
    h('span', {}, lead && h('b', {}, `${lead} `), reason),
  );

const isNumeric = (type: string) =>
  /^(Nullable\()?(U?Int\d|Float|Decimal|numeric|integer|smallint|bigint|real|double)/.test(type);

function table(title: string, answer: Answer): HTMLElement {
  const unmatched = new Set(answer.unmatched.map(({ row }) => row));
  const first = answer.rows.slice(0, SHOWN_ROWS);
  // A difference is shown however far down it is.
  const later = answer.unmatched.filter(({ row }) => row >= first.length).slice(0, SHOWN_ROWS);
  const align = answer.columns.map(({ type }) => (isNumeric(type) ? 'right' : undefined));
  const line = (values: Row, row: number) =>
    h(
      'tr',
      { class: unmatched.has(row) && 'differs' },
      h(
        'th',
        { scope: 'row' },
        unmatched.has(row) && h('span', { role: 'img', 'aria-label': 'differs' }, '≠ '),
        String(row + 1),
      ),
      ...values.map((value, at) => h('td', { class: align[at] }, value ?? h('i', {}, 'NULL'))),
    );
  return h(
    'div',
    { class: 'scroller', tabindex: 0, role: 'group', 'aria-label': `Rows of ${title}` },
    h(
      'table',
      {},
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          h('th', {}, '#'),
          ...answer.columns.map(({ name, type }, at) =>
            h('th', { title: type, class: align[at] }, name),
          ),
        ),
      ),
      h('tbody', {}, ...first.map(line), ...later.map(({ values, row }) => line(values, row))),
    ),
  );
}

export function answerCard(
  title: string,
  answer: Answer,
  badge?: Child,
  more = false,
): HTMLElement {
  const rows = (more ? 'the first ' : '') + counted(answer.rowCount, 'row');
  const shown = answer.rowCount > SHOWN_ROWS ? `, ${SHOWN_ROWS} shown` : '';
  return h(
    'section',
    { class: 'answer', 'aria-label': title },
    h('div', { class: 'row' }, h('h2', {}, title), badge),
    answer.error === null
      ? table(title, answer)
      : h('pre', { class: 'failure', tabindex: 0 }, answer.error),
    answer.error === null &&
      h('p', { class: 'muted' }, `${rows}${shown} in ${duration(answer.seconds)}`),
  );
}

export const answers = (...cards: HTMLElement[]) => h('div', { class: 'answers' }, ...cards);
