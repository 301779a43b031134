// The calculator and every export are tested against the command on these same models and protocols.
import { expect, test } from 'vitest';
import { programOf } from '../../src/export/program.js';
import { scratchFolder } from '../support/cli.js';
import { logisticModel, pointsModel, svdModel } from '../support/defined.js';
import { randomProtocols, scoreByCommand } from '../support/exports.js';

const folder = scratchFolder();
const yes = (cell) => Number(/^(y|yes|1|true)$/i.test(cell.trim()));

function pointsRule(patient) {
  const pain = { none: 0, mild: 1, severe: 7 }[patient.pain.toLowerCase()];
  const age = patient.age >= 75 ? 15 : patient.age >= 65 ? 5 : 0;
  const tenths =
    15 * (patient['heart rate'] > 100) + age + 15 * yes(patient.prior_clot) - 10 * !yes(patient.cancer) + pain;
  const publishedRisk = tenths < 7 ? 0.013 : tenths <= 30 ? 0.162 : 0.406;
  // From the source's odds of 20 to 80, to the clinic's of 5 to 95.
  const odds = ((publishedRisk / (1 - publishedRisk)) * 4) / 19;
  return { raw: tenths / 10, publishedRisk, probability: odds / (1 + odds) };
}

function logisticEquation(patient) {
  const raw = -3.2 + 1.5 * (patient['heart rate'] > 100) + 1.5 * yes(patient.prior_clot) + 0.04 * patient.age;
  return { raw, publishedRisk: 1 / (1 + Math.exp(-raw)) };
}

function svd({ RC6, BRF, 'PSYC-r': PSYC, EID, RCd, RC1, MLS, GIC, SFD }) {
  const raw = 177 * RC6 + 76 * BRF + 133 * PSYC - (59 * EID + 20 * RCd + 73 * RC1 + 130 * MLS + 28 * GIC + 223 * SFD);
  return { raw, crss: (raw + 730.2) / 51.34 };
}

test.each([
  ['a points rule with half points', pointsModel(), pointsRule, { Embolism: 5, Other: 95 }],
  ['a logistic equation', logisticModel(), logisticEquation, {}],
  ["Menton's SvD", svdModel(), svd, {}],
])('the command scores %s as one would by hand', (_, model, byHand, baseRates) => {
  const { entries } = programOf({ model, rates: [] });
  const protocols = randomProtocols(model);
  const { results } = scoreByCommand(folder, model, protocols, baseRates);
  expect(results.filter(({ raw }) => raw !== null).length).toBeGreaterThan(100);
  for (const [row, result] of results.entries()) {
    if (result.raw === null) continue;
    const patient = Object.fromEntries(entries.map(({ name }, at) => [name, protocols[row][at]]));
    for (const [key, value] of Object.entries(byHand(patient))) expect(result[key]).toBeCloseTo(value, 9);
  }
});
