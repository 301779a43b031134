import { expect, test } from 'vitest';
import { cohort, toCsv } from '../support/cohort.js';
import { useApp } from './app-support.js';

const openApp = useApp();
const rows = cohort({ sizes: { Alpha: 40, Beta: 40 }, predictors: 3 });

async function opened(title, data) {
  const app = await openApp();
  await app.choose(title);
  await app.dropBytes('data.csv', toCsv(data));
  return app;
}

test('makes the condition the target, and lets the user correct a role', async () => {
  const data = rows.map((row, at) => ({ ...row, dx: row.dx === 'Alpha' ? 1 : 0, lieu: at % 3 }));
  const app = await opened('Build indices', data);
  await app.page.getByText('Sheet, missing-value codes and more').click();
  await app.field('What the columns are').fill('lieu=site');
  await app.field('What the columns are').blur();
  await app.run();
  const { indices, leftOut } = await app.expectSameAsCommand();
  expect(indices[0].target).toBe('Positive for dx');
  expect(leftOut).toContainEqual({ column: 'lieu', reason: 'a site' });
});

test('takes diagnoses from two columns', async () => {
  const data = rows.map(({ dx, ...row }, at) => ({ dx1: at % 2 ? dx : '', dx2: at % 2 ? '' : dx, ...row }));
  const app = await opened('Build indices', data);
  await app.field('Diagnosis column').selectOption('dx1,dx2');
  await app.run();
  expect((await app.expectSameAsCommand()).flow.analysed).toBe(80);
});

test('asks whether a column holds counts, and then counts people', async () => {
  const data = [30, 9, 7, 3, 11, 33].map((Anzahl, at) => ({ ill: +(at > 2), grade: 1 + (at % 3), Anzahl }));
  const app = await opened('Compare markers', data);
  await app.page.getByRole('heading', { name: 'Choices' }).waitFor();
  await app.button('Run').click();
  await app.page.getByText('It may hold frequencies').first().waitFor();
  await app.field('Count column').selectOption('Anzahl');
  await app.run();
  expect((await app.expectSameAsCommand()).rows.total).toBe(93);
});
