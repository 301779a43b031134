// First choices for a file's columns. Each shows in the form, and none says what only the user can know: a base rate,
// a reference's accuracy, a marker's direction or which code is positive.
import { limits } from '../../core/limits.js';
import type { Role } from '../../data/roles/role.js';
import type { ColumnProfile, Profile } from '../engine/profile.js';
import type { Answers } from './answers.js';

/** `given` are the user's own answers, on which later suggestions build. */
export type Suggest = (profile: Profile, given: Answers) => Answers;

/** These may predict, but nobody means them as the test or the outcome. */
const demographic = /^(sex|gender|male|female|age)$/i;
const outcomeWords = /disease|condition|status|group|class|truth/i;
const referenceWords = /^ref|reference|gold|standard|criterion|interview/i;
const testWords = /test|screen|index|marker|score/i;
/** Fewer patients than this seldom give an index, and stray labels would multiply the pairs. */
const smallestGroup = 20;
const mostMarkers = 8;

function candidates({ columns }: Profile): ColumnProfile[] {
  return columns.filter(
    ({ name, role, rival }) =>
      !rival && !demographic.test(name) && ['diagnosis', 'measure', 'rating', 'category'].includes(role),
  );
}

function isResult({ values, isPlainResult }: ColumnProfile): boolean {
  return isPlainResult || values?.length === 2;
}

function theOnly(columns: ColumnProfile[]): string | undefined {
  return columns.length === 1 ? columns[0]!.name : undefined;
}

/** The column that the first fitting clue singles out: a role, or words in its name. Where several fit, the user must choose. */
function singledOut(columns: ColumnProfile[], ...clues: (Role | RegExp)[]): string | undefined {
  const matches = clues.map((clue) =>
    columns.filter(({ name, label, role }) =>
      typeof clue === 'string' ? role === clue : clue.test(name) || clue.test(label ?? ''),
    ),
  );
  return theOnly(matches.find((found) => found.length > 0) ?? []);
}

export const suggestDiagnosis: Suggest = (profile) => {
  const grouping = candidates(profile).filter(({ diagnoses }) => diagnoses && diagnoses.length > 1);
  return { diagnosis: singledOut(grouping, 'diagnosis', outcomeWords) };
};

export const suggestDerive: Suggest = (profile, given) => {
  const { diagnosis } = { ...suggestDiagnosis(profile, given), ...given };
  const column = [...profile.columns, ...profile.diagnosisSets].find(({ name }) => name === diagnosis);
  // With none ticked, derive itself makes the condition the target, refuses a scale, and follows the user's labels.
  const isLeftOpen =
    !column || column.isPlainResult || column.role === 'measure' || column.role === 'id' || given.labels;
  const levels = isLeftOpen ? [] : (column.diagnoses ?? []);
  const large = levels.filter(({ count }) => count >= smallestGroup);
  const groups = (large.length > 1 ? large : levels).map(({ name }) => name);
  return { diagnosis, groups: groups.length <= limits.groups ? groups : [], instrument: profile.instrument };
};

export const suggestRoc: Suggest = (profile, given) => {
  const results = candidates(profile).filter(isResult);
  const outcome = given.outcome ?? singledOut(results, 'diagnosis', outcomeWords, referenceWords) ?? theOnly(results);
  const markers = candidates(profile).filter((column) => column.type === 'number' && !isResult(column));
  return { outcome, markers: markers.length <= mostMarkers ? markers.map(({ name }) => name) : [] };
};

/** Swapping the two would change the answer, so their order in the file counts for nothing. */
export const suggestFallible: Suggest = (profile, given) => {
  const results = candidates(profile).filter(isResult);
  const reference = given.reference ?? singledOut(results, referenceWords, 'diagnosis');
  const others = results.filter(({ name }) => name !== reference);
  return { reference, test: singledOut(others, testWords) ?? (reference ? theOnly(others) : undefined) };
};

export const suggestVerification: Suggest = (profile, given) => {
  const withGaps = candidates(profile).filter((column) => isResult(column) && column.missing > 0);
  const disease = given.disease ?? singledOut(withGaps, 'diagnosis', outcomeWords, referenceWords) ?? theOnly(withGaps);
  const others = candidates(profile).filter(
    (column) =>
      column.name !== disease && !/verif/i.test(column.name) && (column.type === 'number' || isResult(column)),
  );
  return { disease, test: singledOut(others, testWords) ?? (disease ? theOnly(others) : undefined) };
};

export const suggestLatent: Suggest = (profile) => ({
  tests: candidates(profile)
    .filter(isResult)
    .map(({ name }) => name),
});
