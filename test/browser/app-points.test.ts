import { expect, test } from 'vitest';
import { useApp } from './app-support.js';

const openApp = useApp();

test('a short point score is asked for in plain words, and its card is saved', async () => {
  const app = await openApp();
  await app.choose('Build indices');
  await app.drop('test/browser/app-files/synthetic-cohort.sav');
  await app.field('Kind of score').selectOption({ label: 'A short point score, to add up by hand' });
  await app.run();
  expect(await app.report.innerText()).toMatch(/full lasso index.*accuracy by number of lines/s);
  expect(String(await app.save('Score card to print', 'Export'))).toContain('Tick one box on each line');
  expect((await app.expectSameAsCommand()).options.method).toBe('points');
});
