import { expect, test } from 'vitest';
import { disagreementsOf } from '../../../src/accuracy/latent/comparison.js';
import { verdict } from '../../../src/analyses/latent/verdict.js';
import { worded } from '../../../src/core/message.js';

const around = (estimate, margin = 0.05) => ({ estimate, lower: estimate - margin, upper: estimate + margin });
const fitted = (model, specificity, fitsWell = true) => ({
  model,
  loo: { fitsWell },
  tests: [{ name: 'rapid', sensitivity: around(0.8), specificity }],
});
const between = (...structures) => disagreementsOf(structures, ['rapid']);

test('the verdict is a caution that gives both figures, though the prevalence is settled', () => {
  const disagreements = between(fitted('positives', around(0.9)), fitted('negatives', around(0.7)));
  const result = { status: 'estimated', prevalence: around(0.4), model: 'both', chosenBy: 'default', disagreements };
  const { tone, text } = verdict({ ...result, assumptions: { reference: null } });
  expect(tone).toBe('caution');
  expect(worded(text)).toContain('specificity of rapid at .70 [.65, .75] ("negatives") and at .90 [.85, .95]');
  expect(worded(text)).not.toContain('sensitivity');
});

test('a model that fits worse, a wide interval and a trifling gap are no disagreement', () => {
  expect(between(fitted('positives', around(0.9)), fitted('negatives', around(0.7), false))).toEqual([]);
  expect(between(fitted('positives', around(0.9)), fitted('negatives', around(0.7, 0.25)))).toEqual([]);
  expect(between(fitted('positives', around(0.998, 0.001)), fitted('negatives', around(0.99, 0.001)))).toEqual([]);
});
