import { median } from '../../numeric/summary.js';
import { type Sample, subsample } from '../sampling/sample.js';

/** What a fitter sees: a sample's values, with no gaps. */
export interface Design {
  sample: Sample;
  columns: Float64Array[];
  /** How many values took their column's median. */
  imputed: number;
}

/** Fills gaps from these rows alone, or drops the rows with gaps. A column over half empty here becomes all zeros. */
export function designFor(values: readonly Float64Array[], offered: Sample, missing: 'median' | 'drop'): Design {
  const gathered = values.map((column) => gather(column, offered.rows));
  const gaps = gathered.map(countGaps);
  const usable = gaps.map((count) => 2 * count <= offered.rows.length);
  const gappy = gathered.filter((_, at) => usable[at] && gaps[at]! > 0);
  const drops = missing === 'drop' && gappy.length > 0;
  const sample = drops ? subsample(offered, (_, at) => gappy.every((column) => !Number.isNaN(column[at]))) : offered;
  let imputed = 0;
  const columns = gathered.map((column, at) => {
    if (!usable[at]) return new Float64Array(sample.rows.length);
    if (drops) return gather(values[at]!, sample.rows);
    if (gaps[at] === 0) return column;
    imputed += gaps[at]!;
    const middle = median(column.filter((value) => !Number.isNaN(value)));
    return column.map((value) => (Number.isNaN(value) ? middle : value));
  });
  return { sample, columns, imputed };
}

export function gather(column: Float64Array, rows: Int32Array): Float64Array {
  const values = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) values[at] = column[rows[at]!]!;
  return values;
}

function countGaps(values: Float64Array): number {
  let gaps = 0;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) gaps++;
  return gaps;
}
