import { derive } from '../../src/indices/derive.js';
import { cohort, quick } from './cohort.js';

/** A model of six synthetic diagnoses, with its cohort and uneven base rates. */
export function sixDiagnoses() {
  const groups = ['Alpha', 'Beta', 'Gamma', 'Delta', 'Epsilon', 'Zeta'];
  const rows = cohort({ sizes: Object.fromEntries(groups.map((name) => [name, 40])), effect: 2 });
  const result = derive(rows, { ...quick, groups });
  return { ...result, rows, baseRates: Object.fromEntries(groups.map((name, at) => [name, 10 * (at + 1)])) };
}
