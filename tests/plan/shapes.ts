// Random queries over tests/fixtures/plan, in the shapes that the planner rewrites and ones just
// beside them. Each has one right answer.
import type { Dice } from '../generator/dice.ts';

interface Table {
  key: string[];
  numbers: string[];
  labels: string[];
  moment?: string;
}

const tables = {
  regions: { key: ['id'], numbers: ['id'], labels: ['name'] },
  customers: { key: ['id'], numbers: ['id', 'region_id'], labels: ['name', 'code'] },
  products: { key: ['id'], numbers: ['id', 'price'], labels: ['name', 'category'] },
  orders: { key: ['id'], numbers: ['total', 'customer_id'], labels: ['status'], moment: 'placed' },
  items: { key: ['order_id', 'line'], numbers: ['quantity', 'product_id', 'weight'], labels: [] },
  returns: { key: ['id'], numbers: ['line', 'order_id'], labels: [] },
  prices: { key: ['product_id', 'since'], numbers: ['price'], labels: [], moment: 'since' },
  visits: { key: ['id'], numbers: ['pages', 'customer_id'], labels: ['code'], moment: 'seen' },
} satisfies Record<string, Table>;
type Name = keyof typeof tables;
export const tableNames = Object.keys(tables) as Name[];

/** Two tables and their equal columns: foreign keys, and pairs that only look like them. */
const links: [Name, Name, ...[string, string][]][] = [
  ['customers', 'regions', ['region_id', 'id']],
  ['orders', 'customers', ['customer_id', 'id']],
  ['items', 'orders', ['order_id', 'id']],
  ['items', 'products', ['product_id', 'id']],
  ['prices', 'products', ['product_id', 'id']],
  ['returns', 'items', ['order_id', 'order_id'], ['line', 'line']],
  ['returns', 'orders', ['order_id', 'id']],
  ['visits', 'customers', ['customer_id', 'id']],
  ['visits', 'customers', ['code', 'code']],
  ['visits', 'orders', ['customer_id', 'customer_id']],
  ['orders', 'prices', ['customer_id', 'product_id']],
  ['items', 'items', ['product_id', 'product_id']],
];

interface Item extends Table {
  name: Name;
  alias: string;
}

class Draft {
  readonly dice: Dice;
  readonly items: Item[];
  readonly where: string[] = [];
  from: string;
  #aliases = 0;

  constructor(dice: Dice) {
    this.dice = dice;
    const first = this.#item(dice.pick(tableNames));
    this.items = [first];
    this.from = `${first.name} ${first.alias}`;
    dice.several(1, 3, () => this.#join());
    dice.several(0, dice.pick([0, 0, 1, 3]), () => this.where.push(this.#filter()));
  }

  #item(name: Name): Item {
    return { ...tables[name], name, alias: `t${this.#aliases++}` };
  }

  column({ alias, key, numbers, labels }: Item): string {
    return `${alias}.${this.dice.pick([...key, ...numbers, ...labels])}`;
  }

  number({ alias, numbers }: Item): string {
    return `${alias}.${this.dice.pick(numbers)}`;
  }

  keyOf({ alias, key }: Item): string[] {
    return key.map((column) => `${alias}.${column}`);
  }

  /** A new item, and what ties it to an old one. */
  link(): [Item, Item, string] {
    const old = this.dice.pick(this.items);
    const [a, b, ...pairs] = this.dice.pick(links.filter((link) => link.includes(old.name)));
    const added = this.#item(a === old.name ? b : a);
    const [first, second] = a === old.name ? [old, added] : [added, old];
    const equal = pairs.map(([x, y]) => `${first.alias}.${x} = ${second.alias}.${y}`);
    return [added, old, equal.join(' AND ')];
  }

  test(item: Item): string {
    const { dice } = this;
    return dice.choose(
      [3, () => `${this.number(item)} ${dice.pick(['=', '>', '<>', '<'])} ${dice.between(0, 4)}`],
      [2, () => `${this.column(item)} IS ${dice.pick(['', 'NOT '])}NULL`],
      [1, () => `${this.number(item)} IN (1, 3, 7)`],
    );
  }

  #join(): void {
    const { dice } = this;
    const [added, old, keys] = this.link();
    const more = dice.choose(
      [7, () => ''],
      [1, () => ` AND ${this.test(dice.pick([added, old]))}`],
      [1, () => ` AND ${this.number(added)} >= ${this.number(dice.pick(this.items))}`],
    );
    const kind = dice.chance(0.06) ? dice.pick(['RIGHT', 'FULL']) : dice.pick(['INNER', 'LEFT']);
    this.from += ` ${kind} JOIN ${added.name} ${added.alias} ON ${keys}${more}`;
    this.items.push(added);
  }

  subquery(select: (item: Item) => string): string {
    const [added, old, keys] = this.link();
    const more = this.dice.choose(
      [3, () => ''],
      [1, () => ` AND ${this.test(added)}`],
      [1, () => ` AND ${this.number(added)} <> ${this.number(old)}`],
    );
    return `(SELECT ${select(added)} FROM ${added.name} ${added.alias} WHERE ${keys}${more})`;
  }

  #filter(): string {
    const { dice } = this;
    const any = () => this.test(dice.pick(this.items));
    const shared = any();
    const total = (item: Item) => `${dice.pick(['max', 'count', 'sum'])}(${this.number(item)})`;
    return dice.choose(
      [6, () => shared],
      [1, () => `((${shared} AND ${any()}) OR (${any()} AND ${dice.pick([shared, any()])}))`],
      [2, () => `${dice.pick(['', 'NOT '])}EXISTS ${this.subquery(() => '1')}`],
      [2, () => `${this.number(dice.pick(this.items))} <= ${this.subquery(total)}`],
    );
  }

  get body(): string {
    return `FROM ${this.from}${this.where.length ? ` WHERE ${this.where.join(' AND ')}` : ''}`;
  }

  /** Keys that tell every row apart. */
  get rowKeys(): string[] {
    return this.items.flatMap((item) => this.keyOf(item));
  }

  shown(): string[] {
    return this.dice.several(1, 3, () => this.column(this.dice.pick(this.items)));
  }
}

const named = (values: string[]) => values.map((value, i) => `${value} AS c${i}`).join(', ');
const positions = (values: string[]) => values.map((_, i) => i + 1).join(', ');

function grouped(draft: Draft): string {
  const { dice, items } = draft;
  const [facts, by] = [dice.pick(items), dice.pick(items)];
  const keys = [...new Set([...(dice.chance(0.5) ? draft.keyOf(by) : []), draft.column(by)])];
  if (dice.chance(0.2)) keys.push(`${draft.number(facts)} > 2`);
  const value = () => draft.number(dice.chance(0.9) ? facts : dice.pick(items));
  const call = () =>
    dice.choose(
      [2, () => 'count(*)'],
      [5, () => `${dice.pick(['sum', 'count', 'min', 'max'])}(${value()})`],
      [1, () => `count(DISTINCT ${value()})`],
      [1, () => `sum(coalesce(${value()}, 1))`],
    ) + (dice.chance(0.1) ? ` FILTER (WHERE ${draft.test(facts)})` : '');
  const values = [...keys, ...dice.several(1, 3, call)];
  const top = dice.chance(0.3) ? ` ORDER BY ${values.length}, ${positions(values)} LIMIT 3` : '';
  if (!top && dice.chance(0.3)) values.push(`avg(${value()})`);
  const groups = dice.chance(0.1) ? `ROLLUP (${keys})` : keys;
  const having = dice.chance(0.2) ? ` HAVING ${call()} > 1` : '';
  return `SELECT ${named(values)} ${draft.body} GROUP BY ${groups}${having}${top}`;
}

function limited(draft: Draft): string {
  const { dice, items } = draft;
  const order = `${draft.column(dice.pick(items))}${dice.pick(['', ' DESC'])}`;
  return `SELECT ${named(draft.shown())} ${draft.body} ORDER BY ${order} FETCH FIRST 3 ROWS WITH TIES`;
}

function firstOfEachKey(draft: Draft): string {
  const { dice, items } = draft;
  const [added, old, keys] = draft.link();
  const [operator, direction] = [dice.pick(['<=', '<', '>=']), dice.pick([' DESC', ' DESC', ''])];
  const moment = (item: Item) => `${item.alias}.${item.moment}`;
  const [own, other] =
    added.moment && old.moment
      ? [moment(added), moment(old)]
      : [draft.number(added), draft.number(old)];
  const on = `${keys} AND ${own} ${operator} ${other}`;
  const order = [`${own}${direction}`, ...draft.keyOf(added)].join(', ');
  const [kind, table] = [dice.pick(['INNER', 'LEFT']), `${added.name} ${added.alias}`];
  const values = named([...draft.shown(), draft.column(added)]);
  if (dice.chance(0.4)) {
    const pick = `(SELECT * FROM ${table} WHERE ${on} ORDER BY ${order} LIMIT 1) ${added.alias}`;
    draft.from += ` ${kind} JOIN LATERAL ${pick} ON true`;
    return `SELECT ${values} ${draft.body}`;
  }
  draft.from += ` ${kind} JOIN ${table} ON ${on}`;
  const isWhole = dice.chance(0.7);
  const each = isWhole ? draft.rowKeys : draft.keyOf(dice.pick(items));
  const ranking = isWhole ? order : `${order}, ${draft.rowKeys}`;
  return dice.chance(0.5)
    ? `SELECT DISTINCT ON (${each}) ${values} ${draft.body} ORDER BY ${each}, ${ranking}`
    : `SELECT * FROM (SELECT ${values}, row_number() OVER (PARTITION BY ${each} ORDER BY ${ranking}) AS n ${draft.body}) numbered WHERE n = 1`;
}

function latestOfOneItem(draft: Draft): string {
  const { dice, items } = draft;
  const item = dice.pick(items);
  const each = draft.column(dice.pick(items));
  const order = draft.keyOf(item).map((key) => key + dice.pick(['', ' DESC']));
  const values = named([each, draft.column(item), draft.column(item)]);
  return `SELECT DISTINCT ON (${each}) ${values} ${draft.body} ORDER BY ${each}, ${order}`;
}

export function randomShape(dice: Dice): string {
  const draft = new Draft(dice);
  const counted = () => draft.subquery((item) => `count(${draft.column(item)})`);
  return dice.choose(
    [2, () => `SELECT ${dice.pick(['', 'DISTINCT '])}${named(draft.shown())} ${draft.body}`],
    [1, () => `SELECT ${named([...draft.shown(), counted()])} ${draft.body}`],
    [5, () => grouped(draft)],
    [2, () => limited(draft)],
    [2, () => firstOfEachKey(draft)],
    [1, () => latestOfOneItem(draft)],
  );
}
