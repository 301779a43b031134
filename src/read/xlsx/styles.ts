import { format, getFormatFromId, getFormatInfo } from 'numfmt';
import { parseXml } from './xml.js';

/** Turns a stored number into what it stands for, where its format shows that to be a date, a percentage or an id. */
export type NumberStyle = (value: number) => string | number;

const daysFrom1900To1904 = 1462;

/** An entry for each cell style. A plain number needs none. */
export function numberStyles(xml: Uint8Array | undefined, from1904: boolean): (NumberStyle | undefined)[] {
  const custom = new Map<number, string>();
  const ids: number[] = [];
  let section = '';
  parseXml(xml, {
    open(name, attribute) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      const id = (): number => Number(attribute('numFmtId') ?? 0);
      if (name === 'numFmt' && section === 'numFmts') custom.set(id(), attribute('formatCode') ?? 'General');
      if (name === 'xf' && section === 'cellXfs') ids.push(id());
    },
  });
  return ids.map((id) => styleOf(custom.get(id) ?? getFormatFromId(id), from1904 ? daysFrom1900To1904 : 0));
}

function styleOf(pattern: string, offset: number): NumberStyle | undefined {
  const { type, isDate } = getFormatInfo(pattern);
  if (type === 'time') return (value) => format('[hh]:mm:ss', value);
  if (isDate)
    return (value) => format(Number.isInteger(value) ? 'yyyy-mm-dd' : 'yyyy-mm-dd"T"hh:mm:ss', value + offset);
  // As a CSV file of the same sheet has it, so that both give 35, and never 0.35.
  if (type === 'percent') return (value) => `${Number((100 * value).toPrecision(15))}%`;
  // An id that is shown as 007. A number with decimals would be rounded by this format, and so stays as it is.
  if (/^00+$/.test(pattern)) return (value) => (Number.isInteger(value) ? format(pattern, value) : value);
  return undefined;
}
