import { poolRare, rareLevels } from '../../data/few.js';
import type { Cohort } from './cohort.js';
import type { RuleCount } from './screening.js';

/** Where every row went: `rows` is the sum of `invalid`, `noDiagnosis`, `onlyRuledOut`, `otherDiagnoses` and `analysed`. */
export interface Flow {
  rows: number;
  invalid: number;
  noDiagnosis: number;
  onlyRuledOut: number;
  otherDiagnoses: number;
  analysed: number;
  /** Analysed rows with more than one of the groups' diagnoses. */
  several: number;
  calibration: number;
  validation: number;
  validityRules: RuleCount[];
  /** Whether the file has MMPI-2-RF validity scales on which nobody was screened. */
  unusedValidityScales: boolean;
  idColumn: string | null;
  /** Different ids among the analysed rows. */
  patients: number;
  /** The diagnoses outside the groups, the most frequent first. Rare ones are pooled. */
  others: { name: string; rows: number }[];
  /** Spellings that were taken as one diagnosis. */
  merged: string[][];
}

export interface GroupCount {
  name: string;
  letter: string;
  /** Rows with this diagnosis, and none of the other groups'. */
  alone: number;
  calibration: number;
  validation: number;
}

export function flowOf({ screened, diagnoses, groups, calibrates, validates, patients, idColumn }: Cohort): {
  flow: Flow;
  groups: GroupCount[];
} {
  const { levels, ofRow, onlyRuledOut } = diagnoses;
  const rows = [...ofRow.keys()];
  const valid = rows.filter((row) => screened.valid[row]);
  const diagnosed = valid.filter((row) => ofRow[row]!.length > 0);
  const analysed = diagnosed.filter((row) => groups.some(({ code }) => ofRow[row]!.includes(code)));
  const sides = (members: number[]): Pick<Flow, 'calibration' | 'validation'> => ({
    calibration: members.filter((row) => calibrates[row]).length,
    validation: members.filter((row) => validates[row]).length,
  });
  const single = analysed.filter((row) => groups.filter(({ code }) => ofRow[row]!.includes(code)).length === 1);
  const ruledOut = valid.filter((row) => onlyRuledOut[row]).length;
  const counts = levels.map(({ name }) => ({ name, rows: 0 }));
  for (const codes of ofRow) for (const code of codes) counts[code]!.rows++;
  const rare = rareLevels(diagnoses, patients);
  const flow = {
    rows: rows.length,
    invalid: rows.length - valid.length,
    noDiagnosis: valid.length - diagnosed.length - ruledOut,
    onlyRuledOut: ruledOut,
    otherDiagnoses: diagnosed.length - analysed.length,
    analysed: analysed.length,
    several: analysed.length - single.length,
    ...sides(analysed),
    validityRules: screened.counts,
    unusedValidityScales: screened.unusedScales,
    idColumn,
    patients: new Set(analysed.map((row) => patients[row])).size,
    others: poolRare(
      counts
        .filter((other, code) => other.rows > 0 && !groups.some((group) => group.code === code))
        .sort((a, b) => b.rows - a.rows),
      {},
      ({ name }) => rare.has(name),
    ),
    merged: levels.flatMap(({ name, spellings }) => (spellings.length > 1 && !rare.has(name) ? [spellings] : [])),
  };
  return {
    flow,
    groups: groups.map(({ name, letter, code }) => ({
      name,
      letter,
      alone: single.filter((row) => ofRow[row]!.includes(code)).length,
      ...sides(analysed.filter((row) => ofRow[row]!.includes(code))),
    })),
  };
}
