import type { SampledCohort } from './hold-out.js';
import { type Repeats, repeatsIn } from './repeats.js';
import { type Sample, subsample } from './sample.js';

/** One differential diagnosis: the patients with either of two diagnoses, but not both. */
export interface Pair {
  /** The name of its index, such as `SvB`, and of its subindices. */
  name: string;
  subindexNames: { target: string; contrast: string };
  target: string;
  contrast: string;
  all: Sample;
  calibration: Sample;
  validation: Sample;
  /** Of all its rows. */
  repeats: Repeats;
  /** Rows left out for having both diagnoses. */
  both: number;
}

export function pairsOf({ groups, diagnoses, calibrates, validates, order, patients }: SampledCohort): Pair[] {
  return groups.flatMap((first, at) =>
    groups.slice(at + 1).map((second) => {
      const has = (row: number, code: number): boolean => diagnoses.ofRow[row]!.includes(code);
      const either = order.filter((row) => has(row, first.code) || has(row, second.code));
      const rows = either.filter((row) => has(row, first.code) !== has(row, second.code));
      const all = { rows, outcome: Uint8Array.from(rows, (row) => Number(has(row, first.code))) };
      return {
        name: `${first.letter}v${second.letter}`,
        subindexNames: { target: `${first.letter}o${second.letter}`, contrast: `${second.letter}o${first.letter}` },
        target: first.name,
        contrast: second.name,
        all,
        calibration: subsample(all, (row) => calibrates[row]),
        validation: subsample(all, (row) => validates[row]),
        repeats: repeatsIn(all, patients),
        both: either.length - rows.length,
      };
    }),
  );
}
