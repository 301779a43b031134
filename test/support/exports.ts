// Models and protocols on which every export must agree with `diffdx score`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { entriesOf } from '../../src/export/entries.js';
import { programOf } from '../../src/export/program.js';
import { derive } from '../../src/indices/derive.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { likelihoodOf, subindicesOf } from '../../src/model/parts.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { diffdxJson } from './cli.js';
import { cohort, quick, toCsv } from './cohort.js';
import { logisticModel, pointsModel, svdModel } from './defined.js';
import { exportedDifferential, fourCards } from './differential.js';

const scales = ['=1+1', '</script>', 'a"b', 'Größe 1', 'a b', 'a_b', 'Grosse 1', 'all', "it's.\n[x]", 'constructor'];
const groups = ['=1+1', '</script><img src=x>', 'a"b\'c.', 'Größe 1'];
const wards = ['a"b', '=1+1', "it's | Größe", '2'];

/** Derived from a synthetic cohort with awkward names, and then given one curve of each kind. */
export function awkwardModel() {
  const rows = cohort({ sizes: Object.fromEntries(groups.map((name) => [name, 70])), predictors: scales.length });
  const named = rows.map((row, at) => ({
    dx: row.dx,
    ward: wards[at % 3 === 0 ? groups.indexOf(row.dx) : at % 4],
    'effort %': at % 40,
    ...Object.fromEntries(scales.map((name, j) => [name, row[`x${j + 1}`]])),
  }));
  const options = { groups, predictors: [...scales, 'ward'], invalidIf: ['effort %>37', 'effort %=0'], lambda: 0.01 };
  const { model } = derive(named, { ...quick, ...options });
  const normal = (mean, sd) => ({ mean, sd, n: 20 });
  const curves = [
    { kind: 'gaussian', target: normal(10, 6), contrast: normal(-10, 18) },
    { kind: 'gaussian', target: normal(10, 18), contrast: normal(-10, 6) },
    { kind: 'logistic', constant: 0.1, linear: 1.5, covariance: { constant: 0.1, linear: 0.01, between: 0 } },
    { kind: 'quadratic', constant: -0.2, linear: 0.1, square: 3e-7 },
    { kind: 'none', reason: 'too few patients have </script>' },
  ];
  curves.forEach((likelihood, at) => {
    model.indices[at].evidence.likelihood = likelihood;
  });
  model.indices[0].standard.subindices[0].standard = null;
  model.indices[1].standard.subindices.pop();
  return model;
}

/** A derived point score, with three bands on a line, a category and a sign. */
export function pointModel() {
  const rows = cohort({ sizes: { Schizophrenia: 90, Bipolar: 90 }, predictors: 3 }).map((row, at) => {
    const side = Number(row.dx === 'Bipolar');
    return { ...row, ward: wards[at % 2 ? side : at % 3], sign: at % 5 < 2 ? side : at % 2 };
  });
  const predictors = ['x1', 'x2', 'ward', 'sign'];
  return derive(rows, { ...quick, method: 'points', bands: 3, predictors, always: predictors }).model;
}

/** More inputs than one formula can hold. */
export function wideModel(count = 120) {
  const inputs = Array.from({ length: count }, (_, at) => ({
    name: `item ${at + 1}`,
    range: { min: 0, max: 1 },
    whole: true,
  }));
  const terms = inputs.map(({ name }, at) => ({ kind: 'perUnit', input: name, weight: at % 10 ? 3 + (at % 7) : -70 }));
  return { ...mmpi2rf, inputs, validity: [], indices: [{ ...mmpi2rf.indices[0], formula: { terms } }] };
}

/** Every kind of term, with half points and an intercept: once with a curve on the raw score, and once with no evidence. */
export function formulaModel() {
  const inputs = [
    { name: 'pulse', range: { min: 95, max: 105 }, whole: true },
    { name: 'age', observed: { min: 20, max: 90 } },
    { name: 'clot', levels: ['no', 'yes'] },
  ];
  const terms = [
    { kind: 'band', input: 'pulse', above: 100, weight: 1.5 },
    { kind: 'band', input: 'pulse', atLeast: 97, atMost: 99, weight: -0.5 },
    { kind: 'band', input: 'age', below: 50, weight: -1 },
    { kind: 'level', input: 'clot', level: 'yes', weight: 1.5 },
    { kind: 'perUnit', input: 'age', weight: 0.04 },
  ];
  const index = { name: 'SvB', target: 'Schizophrenia', contrast: 'Bipolar', notices: [] };
  const likelihood = { kind: 'quadratic', constant: 0, linear: 1, square: 0 };
  const indices = [
    { ...index, formula: { terms, intercept: -3.2 }, evidence: { source: 'a made-up study', likelihood, notices: [] } },
    { ...index, name: 'SvD', contrast: 'Depression', formula: { terms } },
  ];
  return { ...mmpi2rf, inputs, validity: [], indices };
}

/** Only its cohort's spans, so that each mistake of entry can be met: grades, and a percentage. */
function spannedModel() {
  const grade = (name) => ({ name, observed: { min: 1, max: 30 }, observedWhole: true });
  const inputs = [...['a1', 'b1', 'c1'].map(grade), { name: 'share', unit: '%', observed: { min: 1, max: 9 } }];
  const terms = inputs.map(({ name }, at) => ({ kind: 'perUnit', input: name, weight: 3 - 2 * at }));
  return { ...mmpi2rf, inputs, validity: [], indices: [{ ...mmpi2rf.indices[0], formula: { terms } }] };
}

/** Each is a title, a model and the base rates. The awkward model's last group has none. */
export function exportCases() {
  const awkward = awkwardModel();
  return [
    ['the built-in model', mmpi2rf, { Schizophrenia: 30, Bipolar: 45, Depression: 120 }],
    ['the built-in model with no base rates', mmpi2rf, {}],
    ['a derived model with awkward names', awkward, { [groups[0]]: 0.2, [groups[1]]: 0.5, [groups[2]]: 0.3 }],
    ['a formula with bands and no CRSS', formulaModel(), { Schizophrenia: 1, Bipolar: 3 }],
    ['a points rule with half points and a table of risks', pointsModel(), { Embolism: 5, Other: 95 }],
    ['a logistic equation', logisticModel(), {}],
    ["Menton's SvD, typed as a sheet", svdModel(), {}],
    ['a derived point score', pointModel(), { Schizophrenia: 1, Bipolar: 3 }],
    ['a model with only spans', spannedModel(), { Schizophrenia: 1, Bipolar: 3 }],
    ['four diagnoses as point scores', fourCards(), { Alpha: 5, Beta: 10, Gamma: 20, Delta: 40 }],
    [
      'a differential of every kind of curve',
      awkward,
      Object.fromEntries(groups.map((name, at) => [name, (at + 1) / 10])),
    ],
    ['a model of 120 items', wideModel(), { Schizophrenia: 1, Bipolar: 3 }],
  ];
}

/**
 * 200 rows of text, one cell for each entry; about half have a gap or a fault. `typed` is for a tool whose number fields
 * hold only numbers, and `chosen` for one whose categories are picked from a list.
 */
export function randomProtocols(model, { typed = false, chosen = false } = {}) {
  const { validity, inputs } = entriesOf(model, model.indices);
  const entries = [...validity, ...inputs];
  const draw = samplers(randomStream(3, 'protocols'));
  const pick = (items) => items[Math.floor(draw.uniform() * items.length)];
  const between = (min, max) => min + draw.uniform() * (max - min);
  const sound = ({ levels, yesNo, range, observed, observedWhole, suffixes, operator, value }) => {
    if (yesNo && !chosen) return pick(['yes', 'No', '1', '0', 'TRUE', 'false', 'Y', 'n']);
    if (levels) return pick(levels);
    if (operator) return `${Math.floor(between(range?.min ?? 1, value || 38))}${pick(['', ...(suffixes ?? [])])}`;
    if (range) return `${Math.floor(between(range.min, range.max + 1))}`;
    return between(observed.min, observed.max).toFixed(observedWhole ? 0 : 2);
  };
  const odd = ({ levels, range, unit, suffixes, operator, value }) => {
    if (unit === '%') return ['', '0.35'];
    if (levels) return ['', '', 'other', '-99', levels[0].toUpperCase()];
    const numbers = [
      '',
      '',
      '',
      '0',
      '0.02',
      '-1',
      '2.5',
      '99',
      '999',
      '-9',
      '150',
      ...(range ? [`${range.max + 1}`] : []),
    ];
    const texts = suffixes ? ['80T', '79 f', '73X', 'T', '12F', 'NA'] : typed ? [] : ['12a', 'NA', '1/2', '5%', ' 1 '];
    return [...numbers, ...texts, ...(operator ? [`${value}`, `${value + 1}`, '38'] : [])];
  };
  return Array.from({ length: 200 }, (_, row) =>
    entries.map((entry) => {
      if (row % 20 === 0 && entry.operator) return '';
      if (row % 50 < 30 && row % 10 === 9 && entry.observed) return ['0', '1.27', '41'][Math.floor((row % 50) / 10)];
      // Each value is possible, but together they are unusual, or far outside the cohort.
      if (row % 25 === 2 && entry.plausible && !entry.range)
        return between(entry.observed.max, entry.plausible.max).toFixed(2);
      return row % 2 === 1 && draw.uniform() < Math.min(0.3, 2.5 / entries.length) ? pick(odd(entry)) : sound(entry);
    }),
  );
}

/** Writes the model and the protocols into a folder, and gives what the command makes of them. */
export function scoreByCommand(folder, model, protocols, baseRates) {
  const { entries } = programOf({ model, rates: [] });
  const rows = protocols.map((cells, at) => ({
    id: at + 1,
    ...Object.fromEntries(entries.map(({ name }, j) => [name, cells[j]])),
  }));
  writeFileSync(join(folder, 'model.json'), JSON.stringify(model));
  writeFileSync(join(folder, 'patients.csv'), toCsv(rows));
  const rates = Object.entries(baseRates).map(([name, rate]) => `--base-rates="${name.replaceAll('"', '""')}=${rate}"`);
  return diffdxJson(['score', 'model.json', 'patients.csv', ...rates], { cwd: folder });
}

function cautionCode(caution) {
  if (!caution) return 'none';
  return caution.includes('unlike') ? 'unlike either group' : 'a value is far from any in the cohort';
}

export const ratesOption = (baseRates) => (Object.keys(baseRates).length > 0 ? { baseRates } : {});

/** `rows` holds each protocol's results by step name, with null for a blank. `omitted` are endings that the tool lacks. */
export function expectAgreement(model, { results, differentials }, rows, omitted = []) {
  const titled = programOf({ model, rates: [] }).steps.filter(({ title }) => title);
  const names = new Map(titled.map(({ title, name }) => [title, name]));
  expect(rows).toHaveLength(200);
  for (const [at, result] of results.entries()) {
    const index = model.indices[at % model.indices.length];
    const { probability: p, validity } = result;
    const expected = {
      [`${index.name} status`]: result.status.split(':')[0],
      [`${index.name} raw`]: result.raw,
      ...(index.standard && { [`${index.name} CRSS`]: result.crss, [`${index.name} label`]: result.label }),
    };
    if (index.publishedRisk) expected[`${index.name} published risk of ${index.target}`] = result.publishedRisk;
    if (differentials)
      Object.assign(expected, exportedDifferential(model, differentials[Math.floor(at / model.indices.length)], names));
    if (validity) expected.Validity = validity.replace(/ for .*/s, ' in full');
    if (names.has(`${index.name} caution`))
      expected[`${index.name} caution`] = result.raw === null ? null : cautionCode(result.caution);
    if (likelihoodOf(index).kind !== 'none') {
      expected[`${index.name} likelihood ratio`] = result.likelihoodRatio;
      expected[`${index.name} relative base rate of ${index.target}`] = result.rbr;
      expected[`${index.name} probability of ${index.target}`] = p;
      expected[`${index.name} probability, as printed`] =
        p && (p > 0.99 ? '>.99' : p < 0.01 ? '<.01' : p.toFixed(2).slice(1));
    }
    subindicesOf(index).forEach(({ name, standard }, side) => {
      expected[`${name} raw`] = result.subindices[side]?.raw ?? null;
      if (standard) expected[`${name} CRSS`] = result.subindices[side]?.crss ?? null;
    });
    for (const [title, value] of Object.entries(expected)) {
      if (omitted.some((ending) => title.endsWith(ending))) continue;
      const found = rows[Math.floor(at / model.indices.length)][names.get(title)];
      const where = `${title} of protocol ${result.id} (${result.status})`;
      if (typeof value !== 'number' || found === null) expect(found, where).toBe(value);
      else expect(Math.abs(found - value), where).toBeLessThan(1e-9 * Math.max(1, Math.abs(value)));
    }
  }
  const kinds = new Set(results.map(({ status }) => status.split(':')[0]));
  expect(kinds.size).toBeGreaterThanOrEqual(3);
  expect(results.filter(({ status }) => status === 'scored').length).toBeGreaterThan(results.length / 2);
}
