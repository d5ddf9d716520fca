const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const rounded = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

export const rowCount = (rows: number) => `${compact.format(rows)} ${rows === 1 ? 'row' : 'rows'}`;

export function bytes(count: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, count)) / 3));
  return `${rounded.format(count / 1000 ** power)} ${units[power]}`;
}

export const duration = (seconds: number) =>
  seconds < 1 ? `${rounded.format(seconds * 1000)} ms` : `${rounded.format(seconds)} s`;

export const percent = (share: number) => `${rounded.format(share * 100)}%`;
