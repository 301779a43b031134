import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportModel } from '../../src/export/export.js';
import { answersTo } from '../../src/export/score-card/answers.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { diffdx, scratchFolder } from '../support/cli.js';

const band = (weight, limits, input = 'x') => ({ kind: 'band', input, weight, ...limits });
const answers = (input, terms) =>
  answersTo({ name: 'x', ...input }, terms).map(({ text, points }) => `${text}: ${points}`);

test.each([
  [{}, [band(2, { atLeast: 65 })], ['under 65: 0', '65 or more: 2']],
  [{}, [band(1.5, { above: 100 })], ['100 or less: 0', 'over 100: 1.5']],
  [{}, [band(3, { below: 5 }), band(1, { atLeast: 5, below: 9 })], ['under 5: 3', '5 to under 9: 1', '9 or more: 0']],
  [
    {},
    [band(0.1, { atLeast: 65 }), band(0.2, { atLeast: 75 })],
    ['under 65: 0', '65 to under 75: 0.1', '75 or more: 0.3'],
  ],
  [{}, [band(-1, { atLeast: 2, atMost: 2 })], ['under 2: 0', 'exactly 2: -1', 'over 2: 0']],
  [{ whole: true, range: { min: 0, max: 17 } }, [band(2, { below: 5 })], ['4 or less: 2', '5 or more: 0']],
  [{ observed: { min: 0, max: 1 } }, [band(2, { atMost: 0 })], ['no (0): 2', 'yes (1): 0']],
  [{ observed: { min: 0, max: 1 } }, [band(2, { atLeast: 0.5 })], ['under 0.5: 0', '0.5 or more: 2']],
  [{ levels: ['a', 'b', 'c'] }, [{ kind: 'level', input: 'x', level: 'b', weight: 4 }], ['a or c: 0', 'b: 4']],
])('every value has one box, with the points of all the terms that it meets (%#)', (input, terms, expected) => {
  expect(answers(input, terms)).toEqual(expected);
});

/** Synthetic. The log likelihood ratio is the total less 1, with a standard error of .5. */
const model = {
  format: 'diffdx-model',
  formatVersion: 2,
  name: 'A <b>card</b>',
  notices: [{ kind: 'pairOnly' }],
  groups: [
    { name: 'Clot', letter: 'C' },
    { name: 'Strain', letter: 'S' },
  ],
  ignorePunctuation: false,
  inputs: [{ name: 'pulse' }, { name: 'swelling', levels: ['no', '<script>'] }],
  validity: [{ column: 'age', operator: '<', value: 18 }],
  indices: [
    {
      name: 'CvS',
      target: 'Clot',
      contrast: 'Strain',
      formula: {
        terms: [band(2, { above: 100 }, 'pulse'), { kind: 'level', input: 'swelling', level: '<script>', weight: 1 }],
      },
      evidence: {
        source: 'made-up counts',
        studyRbr: 0.37,
        likelihood: {
          kind: 'logistic',
          constant: -1,
          linear: 1,
          covariance: { constant: 0.25, linear: 0, between: 0 },
        },
        cuts: {
          step: 1,
          targets: 20,
          contrasts: 20,
          rows: [
            { score: 2, targets: 15, contrasts: 4 },
            { score: 0, targets: 20, contrasts: 20 },
          ],
        },
        notices: [],
      },
      notices: [{ kind: 'notValidated' }],
    },
  ],
  provenance: [{ action: 'derived', description: 'Synthetic.' }],
};

const rowOf = (page, total) =>
  new RegExp(`<th scope="row">${total}</th>(.*)`)
    .exec(page)[1]
    .replace(/<[^>]+>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

test("a total's row has its ratio, probability, sensitivity and specificity, each with an interval", () => {
  const { content } = exportModel(model, 'card', { baseRates: { Clot: 20, Strain: 80 } });
  // By hand: exp(1 ± .98), those times odds of 1 to 4, and Wilson's limits for 15 and 16 of 20.
  expect(rowOf(content, 2)).toBe('2.7 1–7.2 .40 .20–.64 .75 .53–.89 .80 .58–.92');
});

test('a ratio has two significant figures, as in the lookup table', () => {
  const stronger = structuredClone(model);
  stronger.indices[0].evidence.likelihood.constant = Math.log(137) - 2;
  expect(rowOf(exportModel(stronger, 'card').content, 2)).toMatch(/^140 51–370 /);
});

test("with no base rate stated, the reader picks among several, and the study's is not one of them", () => {
  const { content } = exportModel(model, 'card');
  expect(content.match(/\d+%(?=<\/th>)/g)).toEqual(['10%', '25%', '50%', '75%', '90%']);
});

test("the card has the model's cautions and validity rules, and users' text stays text", () => {
  const { content } = exportModel(model, 'card');
  for (const text of ['its own two diagnoses', 'CvS has not been validated', 'age &#60; 18', 'made-up counts'])
    expect(content).toContain(text);
  expect(content).not.toMatch(/<script|<b>card/);
});

test('an index with weights per unit has no card', () => {
  expect(() => exportModel(mmpi2rf, 'card', { index: 'SvB' })).toThrow('SvB has weights per unit');
});

const cwd = scratchFolder();

test('the command saves a card', () => {
  writeFileSync(join(cwd, 'model.json'), JSON.stringify(model));
  diffdx(['export', 'model.json', '--to', 'card', '--out', 'card.html'], { cwd });
  expect(readFileSync(join(cwd, 'card.html'), 'utf8')).toContain('Tick one box');
});
