import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { type Message, mention, message } from '../../core/message.js';
import { quoted } from '../../core/wording.js';
import { categoryColumn } from '../../data/categories.js';
import { columnType } from '../../data/column-type.js';
import { numberColumn } from '../../data/numbers.js';
import { placeIn, type Table } from '../../data/table.js';
import { mean, standardDeviation } from '../../numeric/summary.js';

/** A covariate's terms for the analysed `rows`: its standard score, or an indicator for each category but the first. */
export function covariateTerms(
  table: Table,
  column: number,
  rows: readonly number[],
  disease: Int8Array,
): Float64Array[] {
  const refuse = (problem: Message, row?: number): InputError =>
    new InputError(problem, { ...placeIn(table, column, row), option: 'covariates' });
  const categories = columnType(table, column) === 'number' ? undefined : categoryColumn(table, column);
  const all = categories
    ? Float64Array.from(categories.codes, (code) => (code < 0 ? Number.NaN : code))
    : numberColumn(table, column);
  const values = Float64Array.from(rows, (row) => all[row]!);
  const missing = values.findIndex(Number.isNaN);
  // Leaving such rows out would drop the unverified more often, which is the very bias to be corrected.
  if (missing >= 0)
    throw refuse(
      message`A covariate is needed for every patient, verified or not. Fill it in, or leave the column out of ${mention('covariates')}.`,
      rows[missing],
    );
  const verified = new Set(values.filter((_, at) => disease[rows[at]!]! >= 0));
  if (verified.size < 2)
    throw refuse(
      message`It is the same for every verified patient, so its bearing on the disease is unknown. Leave it out of ${mention('covariates')}, or analyse only the patients with that value.`,
    );
  if (!categories) {
    const [centre, spread] = [mean(values), standardDeviation(values)];
    return [values.map((value) => (value - centre) / spread)];
  }
  const codes = [...new Set(values)].sort((a, b) => a - b);
  if (codes.length > limits.covariateTerms)
    throw refuse(
      message`It has ${codes.length} categories, and the limit is ${limits.covariateTerms}. Merge some, or leave it out of ${mention('covariates')}.`,
    );
  const unseen = codes.find((code) => !verified.has(code));
  if (unseen !== undefined)
    throw refuse(
      `Nobody with ${quoted(categories.levels[unseen]!.name)} was verified, so their risk is unknown. Merge that category with another, or leave its rows out.`,
      rows[values.indexOf(unseen)],
    );
  return codes.slice(1).map((code) => values.map((value) => Number(value === code)));
}
