import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { useApp } from './app-support.js';

const openApp = useApp();

test('plans a study with no file, and saves it for Word with its command', async () => {
  const app = await openApp();
  await app.choose('Patients to measure a test');
  await app.field('Expected sensitivity').fill('0.9');
  await app.field('Prevalence').fill('0.25');
  await app.button('Run').click();
  // Wilson's interval for .9 needs 141 cases to be .1 wide.
  await app.page.getByText('You need 564 patients').waitFor();
  const xml = strFromU8(unzipSync(await app.save('Report (Word)'))['word/document.xml']);
  expect(xml).toContain('diffdx plan accuracy --sensitivity 0.9 --prevalence 0.25');
});
