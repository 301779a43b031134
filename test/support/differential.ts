import { derive } from '../../src/indices/derive.js';
import { cohort, quick } from './cohort.js';

/** A model of six synthetic diagnoses, with its cohort and uneven base rates. */
export function sixDiagnoses() {
  const groups = ['Alpha', 'Beta', 'Gamma', 'Delta', 'Epsilon', 'Zeta'];
  const rows = cohort({ sizes: Object.fromEntries(groups.map((name) => [name, 40])), effect: 2 });
  const result = derive(rows, { ...quick, groups });
  return { ...result, rows, baseRates: Object.fromEntries(groups.map((name, at) => [name, 10 * (at + 1)])) };
}

/** Four synthetic diagnoses as point scores, one of whose pairs has no index. */
export function fourCards() {
  const groups = ['Alpha', 'Beta', 'Gamma', 'Delta'];
  const rows = cohort({ sizes: Object.fromEntries(groups.map((name) => [name, 60])), predictors: 4, effect: 1.5 });
  const { model } = derive(rows, { ...quick, groups, method: 'points', maxPredictors: 2 });
  return { ...model, indices: model.indices.slice(1) };
}

/** What an export's results on the differential must be, by their titles. */
export function exportedDifferential(model, { status, caution, atypical, diagnoses }, titles) {
  const cautions = atypical ? 'unlike any of these groups' : caution ? 'a value is far from any in the cohort' : 'none';
  return Object.fromEntries([
    ['Differential status', status.split(':')[0]],
    ...(titles.has('Differential caution') || caution
      ? [['Differential caution', diagnoses.length > 0 ? cautions : null]]
      : []),
    ...model.groups.flatMap(({ name }) => {
      const at = diagnoses.findIndex((diagnosis) => diagnosis.name === name);
      return [
        [`Differential: probability of ${name}`, diagnoses[at]?.probability ?? null],
        [`Differential: rank of ${name}`, at < 0 ? null : at + 1],
      ];
    }),
  ]);
}
