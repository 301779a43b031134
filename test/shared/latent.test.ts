import { expect, test } from 'vitest';
import { latent } from '../../src/accuracy/latent/latent.js';
import { sharedJson, sharedTable } from '../support/shared.js';

const culture = { independent: ['culture'], perfectSpecificity: ['culture'] };

test.each(sharedJson('reference/latent.json'))(
  "melioidosis under $model agrees with CmdStan's fit",
  async (reference) => {
    const result = latent(await sharedTable(`data/${reference.file}`), {
      ...culture,
      model: reference.model,
      draws: 4000,
    });
    const pairs = [
      [result.prevalence, reference.prevalence],
      ...reference.tests.flatMap((expected, at) =>
        ['sensitivity', 'specificity'].map((measure) => [result.tests[at].medianPerson[measure], expected[measure]]),
      ),
      ...result.dependence.map(({ among, value }) => [value, reference.dependence[among === 'diseased' ? 'b1' : 'b0']]),
    ];
    expect(result.dependence).toHaveLength(Object.keys(reference.dependence).length);
    for (const [found, expected] of pairs) {
      expect(Math.abs(found.estimate - expected.estimate)).toBeLessThanOrEqual(0.15 * expected.sd);
      expect(Math.abs(found.lower - expected.lower)).toBeLessThanOrEqual(0.3 * expected.sd);
      expect(Math.abs(found.upper - expected.upper)).toBeLessThanOrEqual(0.3 * expected.sd);
    }
  },
);

test('on melioidosis, the comparison ranks "both" first, as the paper does', async () => {
  const result = latent(await sharedTable('data/melioidosis.csv'), { ...culture, model: 'compare' });
  expect(result).toMatchObject({ model: 'both', chosenBy: 'comparison', status: 'estimated' });
});

test.each([
  ['hiv', 0.54],
  ['dentistry', 0.2],
])('%s converges under independence from any of 20 seeds', async (name, prevalence) => {
  const table = await sharedTable(`data/${name}.csv`);
  for (let seed = 1; seed <= 20; seed++) {
    const result = latent(table, { model: 'independent', seed });
    expect(result.diagnostics.converged).toBe(true);
    expect(Math.abs(result.prevalence.estimate - prevalence)).toBeLessThan(0.01);
  }
});

test('carcinoma is not identified', async () => {
  expect(latent(await sharedTable('data/carcinoma.csv')).status).toBe('not identified');
});

test('on melioidosis with no assumptions, equally good models disagree on the specificity of igg_ict', async () => {
  const [widest] = latent(await sharedTable('data/melioidosis.csv')).disagreements;
  expect([widest.test, widest.measure]).toEqual(['igg_ict', 'specificity']);
  expect(widest.high.value.estimate - widest.low.value.estimate).toBeGreaterThan(0.2);
});
