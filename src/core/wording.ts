/** `1,234 rows`, `1 row`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${withThousands(count)} ${count === 1 ? one : many}`;
}

/** By hand, as starting `Intl` takes longer than scoring a patient. */
export function withThousands(count: number): string {
  return String(count).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** `A, B and C`; past `most` items, `A, B and 7 more`. */
export function listed(items: readonly string[], most = 12, conjunction = 'and'): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** A user's text inside a message, cut short where a whole paragraph was pasted into a cell. */
export function quoted(text: unknown): string {
  const whole = String(text);
  return `"${whole.length > 60 ? `${whole.slice(0, 57)}...` : whole}"`;
}

/** Without a leading zero, as journals print a figure that cannot pass 1: `.76`. */
export function proportion(value: number, digits = 2): string {
  return decimal(value, digits).replace(/^(-?)0\./, '$1.');
}

/** Fixed decimals, with no `-0.00`. */
export function decimal(value: number, digits = 2): string {
  return value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

/** A patient's probability, which is never printed as a certainty. */
export function probability(value: number): string {
  return uncertainShare(value, 2);
}

/** As `proportion`, but `>.999` and `<.001` in place of 1 and 0. */
export function uncertainShare(value: number, digits: number): string {
  const least = 1 / 10 ** digits;
  if (value > 1 - least) return `>${proportion(1 - least, digits)}`;
  return value < least ? `<${proportion(least, digits)}` : proportion(value, digits);
}

export function percent(share: number, digits = 0): string {
  return `${decimal(100 * share, digits)}%`;
}

/** At least `digits` significant digits, for figures of any size: `1234`, `9.42`, `0.00123`. */
export function significant(value: number, digits = 3): string {
  return Math.abs(value) >= 10 ** (digits - 1) ? decimal(value, 0) : String(Number(value.toPrecision(digits)));
}

export function pValue(p: number): string {
  return p < 0.001 ? '<.001' : proportion(p, 3);
}

/** The least to the greatest, or one figure where they print alike. */
export function spanned(values: readonly number[], format: (value: number) => string): string {
  if (values.length === 0) return '';
  return [...new Set([Math.min(...values), Math.max(...values)].map((value) => format(value)))].join(' to ');
}

/** `p = .012` or `p < .001`. */
export function pText(p: number): string {
  return p < 0.001 ? 'p < .001' : `p = ${pValue(p)}`;
}

/** As `proportion`, to three decimals: `.764`. */
export function thousandths(value: number): string {
  return proportion(value, 3);
}
