// The ways of writing a number, which hold alike for a file's cells and for what is typed.

/** For each decimal mark: plain digits, or thousands set apart by the other mark, a space or an apostrophe. */
const patterns = {
  '.': /^[-+]?(\d+(\.\d*)?|\.\d+|[1-9]\d{0,2}([, '’])\d{3}(\3\d{3})*(\.\d+)?)(e[-+]?\d+)?$/i,
  ',': /^[-+]?(\d+(,\d*)?|,\d+|[1-9]\d{0,2}([. '’])\d{3}(\3\d{3})*(,\d+)?)(e[-+]?\d+)?$/i,
};

/** Full-width digits, no-break spaces and the Unicode minus become ASCII. `10²` must not become 102. */
export function plain(text: string): string {
  return text
    .trim()
    .replace(/[\uFF0B-\uFF19\u00A0\u2009\u202F]/g, (character) => character.normalize('NFKC'))
    .replace(/[\u2212\u2013]/g, '-');
}

/** The number that text stands for where `mark` is known to be the decimal mark. */
export function numberWithMark(text: string, mark: '.' | ','): number | undefined {
  const typed = plain(text);
  if (!patterns[mark].test(typed)) return undefined;
  const value = Number(typed.replace(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** One mark before three digits is a decimal mark in one country, and sets thousands apart in another. */
export function twoWayMark(text: string): string | undefined {
  return /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(plain(text))?.[1];
}
