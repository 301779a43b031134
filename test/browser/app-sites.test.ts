import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cohort, toCsv } from '../support/cohort.js';
import { useApp } from './app-support.js';

const openApp = useApp();

test('leaves out each site in turn, as the command does', async () => {
  const app = await openApp();
  await app.choose('Build indices');
  const file = join(app.folder, 'sites.csv');
  writeFileSync(file, toCsv(cohort().map(({ dx, ...row }, at) => ({ ...row, diagnosis: dx, site: 'ABC'[at % 3] }))));
  await app.drop(file);
  await app.field('Site column').selectOption('site');
  await app.run();
  const { indices } = await app.expectSameAsCommand();
  expect(indices[0].pooled.auc.studies).toBe(3);
  expect(await app.report.innerText()).toContain('At a new site, expect');
});
