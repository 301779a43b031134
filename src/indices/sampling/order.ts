import type { Cohort } from '../cohort/cohort.js';

interface Content extends Pick<Cohort, 'diagnoses' | 'patients'>, Partial<Pick<Cohort, 'validates' | 'folds'>> {
  predictors: readonly { values: Float64Array }[];
}

/**
 * The rows of the file, sorted by their predictors' values and then by their diagnoses. Every split, fold and resample
 * starts from this order, so neither a row's position nor a column that is not used can change a result.
 */
export function contentOrder({ predictors, diagnoses, patients, validates, folds }: Content): Int32Array {
  const columns = predictors.map(({ values }) => values);
  const byContent = (a: number, b: number): number => {
    for (const column of columns) {
      const difference = byValue(column[a]!, column[b]!);
      if (difference !== 0) return difference;
    }
    return (
      byItems(diagnoses.ofRow[a]!, diagnoses.ofRow[b]!) ||
      (validates ? Number(validates[a]) - Number(validates[b]) : 0) ||
      (folds ? folds[a]! - folds[b]! : 0)
    );
  };
  const rows = Array.from(patients.keys()).sort(byContent);

  // Equal rows of different patients are told apart by those patients' other rows.
  const ranks = new Int32Array(rows.length);
  const ranksByPatient = new Map<number, number[]>();
  rows.forEach((row, at) => {
    ranks[row] = at > 0 && byContent(rows[at - 1]!, row) === 0 ? ranks[rows[at - 1]!]! : at;
    if (!ranksByPatient.get(patients[row]!)?.push(ranks[row]!)) ranksByPatient.set(patients[row]!, [ranks[row]!]);
  });
  const byPatient = (a: number, b: number): number =>
    a === b ? 0 : byItems(ranksByPatient.get(a)!, ranksByPatient.get(b)!) || a - b;
  return Int32Array.from(rows.sort((a, b) => ranks[a]! - ranks[b]! || byPatient(patients[a]!, patients[b]!)));
}

/** Gaps come last. */
function byValue(a: number, b: number): number {
  return a - b || Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

function byItems(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((item, place) => item !== b[place]);
  return a.length - b.length || (at < 0 ? 0 : a[at]! - b[at]!);
}
