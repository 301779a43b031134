import { expect, test } from 'vitest';
import { useApp } from './app-support.js';

const openApp = useApp();

test('compares named groups on a graded finding, in a file with a row of units', async () => {
  const grades = { Cancer: ['dense', 'hazy'], Cyst: ['hazy', 'clear'], Normal: ['clear', 'clear'] };
  const rows = Array.from({ length: 60 }, (_, row) => {
    const [dx, own] = Object.entries(grades)[row % 3];
    return `${dx},${own[row % 2]},${(row * 7) % 23}`;
  });
  const app = await openApp();
  await app.choose('Compare markers');
  await app.dropBytes('scans.csv', `dx,scan,crp\n,,mg/L\n${rows.join('\n')}`);
  await app.field('Outcome').selectOption('dx');
  await app.group('Positive value').getByLabel('Cancer').check();
  await app.group('Negative values').getByLabel('Cyst').check();
  await app.group('Markers').getByLabel('scan').check();
  for (const grade of ['clear', 'hazy', 'dense']) await app.group('Order of the grades').getByLabel(grade).check();
  await app.button('Run').click();
  await app.page.getByText('How the file was read', { exact: true }).last().waitFor({ state: 'attached' });
  // Of the four kinds of pair, three are won and one is tied.
  await app.page.getByText('.875').first().waitFor();
  expect(await app.page.locator('body').innerText()).toContain('Cancer against Cyst');
});
