// Scores as a paper would print them. The first two are made up.
import { define } from '../../src/define/define.js';

export const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => {
      const [predictor, condition, points, range] = line.split('|').map((cell) => cell.trim());
      return { predictor, condition, points, range };
    });

const groups = ['Embolism', 'Other'];

export const pointsRule = lines(`
  heart rate | > 100     | 1.5 | 60 to 140
  age        | 65-74     | 0,5 | 50 to 90
  age        | ≥75       | 1½
  prior_clot | yes       | 1.5
  cancer     | no        | -1
  pain       | none      | 0
  pain       | mild      | 0.1
  pain       | severe    | 0.7
  (risk)     | < 0.7     | 1.3%
  (risk)     | 0.7 to 3  | 16.2%
  (risk)     | > 3       | 40.6%`);

export const logisticEquation = lines(`
  heart rate  | > 100        | 1.5  | 60 to 140
  prior_clot  | yes          | 1.5
  age         | per 10 years | 0.4  | 50 to 90
  (intercept) |              | −3.2`);

/** Menton's Table 2. */
export const svd = Object.entries({
  ...{ RC6: [177, 17], BRF: [76, 9], 'PSYC-r': [133, 26], EID: [-59, 41], RCd: [-20, 24] },
  ...{ RC1: [-73, 27], MLS: [-130, 8], GIC: [-28, 5], SFD: [-223, 4] },
}).map(([predictor, [points, most]]) => ({ predictor, points, range: `0-${most}`, whole: 'yes' }));

export const pointsModel = () => define(pointsRule, { groups, name: 'Rule', sourceRate: 0.2 }).model;
/** With a CRSS of made-up constants. */
export const svdModel = () =>
  define([...svd, { predictor: '(anchor)', points: -730.2 }, { predictor: '(dispersion)', points: 51.34 }], {
    groups: ['Schizophrenia', 'Depression'],
  }).model;
export const logisticModel = () => define(logisticEquation, { groups, name: 'Equation', citation: 'Made up' }).model;
