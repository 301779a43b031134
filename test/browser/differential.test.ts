import { expect, test } from 'vitest';
import { toCsv } from '../support/cohort.js';
import { sixDiagnoses } from '../support/differential.js';
import { useApp } from './app-support.js';

const openApp = useApp();

test('the app ranks a file of patients as the command does, with a diagnosis set aside', async () => {
  const { model, rows, baseRates } = sixDiagnoses();
  const app = await openApp();
  await app.choose('Score patients');
  await app.dropBytes('model.json', JSON.stringify(model));
  await app.dropBytes('patients.csv', toCsv(rows.filter((_, at) => at % 20 === 0)));
  for (const [name, rate] of Object.entries(baseRates))
    await app.group('Local base rates').getByLabel(name, { exact: true }).fill(String(rate));
  await app.group('Diagnoses already excluded').getByLabel('Beta').check();
  await app.run();
  await app.report.getByText('Set aside: Beta.').first().waitFor();
  const { differentials } = await app.expectSameAsCommand();
  expect(differentials).toHaveLength(12);
  expect(differentials[0].diagnoses.map(({ name }) => name).sort()).toEqual([
    'Alpha',
    'Delta',
    'Epsilon',
    'Gamma',
    'Zeta',
  ]);
});
