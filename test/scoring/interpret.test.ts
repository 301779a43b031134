import { expect, test } from 'vitest';
import { mmpi2rf } from '../../src/model/built-in.js';
import { interpret } from '../../src/scoring/interpret.js';
import { score } from '../../src/scoring/score.js';
import { diffdx, diffdxJson } from '../support/cli.js';

// SvB is 44 RC6 - 18 SFD - 81 ACT. Tables 6 and 9 give the CRSS that the tests expect.
function told(protocol, options = {}, model = mmpi2rf) {
  const { results, indices } = score(model, [protocol], { index: 'SvB', ...options });
  const { summary, steps } = interpret(results[0], indices[0]);
  return { summary, ...Object.fromEntries(steps.map(({ title, text }) => [title, text])) };
}

test('a score is placed against both groups', () => {
  expect(told({ RC6: 6, SFD: 0, ACT: 4 }).Score).toBe(
    '10S is close to the average for Schizophrenia (10S), and 20 points from the average for Bipolar (10B).',
  );
  expect(told({ RC6: 0, SFD: 1, ACT: 4 }).Score).toMatch(/^20B is beyond the average for Bipolar \(10B\), and 30/);
  expect(told({ RC6: 0, SFD: 1, ACT: 1 }).Score).toMatch(/^6S is short of the average for Schizophrenia/);
});

test('near the midpoint, the subindices say whether both pictures are present or neither', () => {
  expect(told({ RC6: 0, SFD: 0, ACT: 2 }).Score).toContain('Both subindices are low (SoB -13, BoS -7)');
  expect(told({ RC6: 11, SFD: 0, ACT: 8 }).Score).toContain('Both subindices are raised (SoB 49, BoS 37)');
  expect(told({ RC6: 3, SFD: 3, ACT: 3 }).Score).toContain('Only BoS is raised (SoB 4, BoS 5)');
});

test('a subindex without a CRSS is not interpreted', () => {
  const model = structuredClone(mmpi2rf);
  model.indices[0].standard.subindices[0].standard = null;
  expect(told({ RC6: 0, SFD: 0, ACT: 2 }, {}, model).Score).toContain('cannot say');
});

test('without a base rate there is a likelihood ratio and no probability', () => {
  const { summary, Probability } = told({ RC6: 6, SFD: 0, ACT: 4 });
  expect(summary).toBe('SvB is 10S, more like Schizophrenia than Bipolar.');
  expect(Probability).toMatch(/1\.7 times as likely in Schizophrenia.*needs your local base rates/);
});

test('a base rate that outweighs the score is pointed out', () => {
  expect(told({ RC6: 6, SFD: 0, ACT: 4 }, { rbr: 0.1 }).Probability).toContain('Bipolar is still the likelier');
  expect(told({ RC6: 6, SFD: 0, ACT: 4 }, { rbr: 0.4 }).Probability).toMatch(/Schizophrenia is \.5[23]\.$/);
});

test('absent validity scales are said to be unchecked, and an invalid protocol is not interpreted', () => {
  expect(told({ RC6: 6, SFD: 0, ACT: 4 }).Protocol).toContain('Validity was not checked.');
  const invalid = told({ RC6: 6, SFD: 0, ACT: 4, 'TRIN-r': '80F' });
  expect(invalid.summary).toBe('SvB is not scored, as the protocol is invalid.');
  expect(invalid.Score).toBeUndefined();
});

test('the command interprets a few patients, and not a cohort', () => {
  const args = ['score', 'mmpi-2-rf', '-', '--index', 'SvB'];
  const file = (rows) => ({ input: `RC6,SFD,ACT\n${'6,0,4\n'.repeat(rows)}` });
  expect(diffdx(args, file(1)).stdout).toContain('10S is close to the average');
  expect(diffdxJson(args, file(10)).interpretations).toHaveLength(10);
  expect(diffdxJson(args, file(11)).interpretations).toEqual([]);
});
