import { expect, test } from 'vitest';
import { useApp } from './app-support.js';

const openApp = useApp();

test("on a phone, the calculator's result bar lies inside the window", async () => {
  const app = await openApp({ width: 390, height: 720 });
  await app.choose('Score one patient');
  const calculator = app.page.frameLocator('iframe');
  await calculator.getByLabel(/^F-r/).fill('120');
  const bar = calculator.locator('#summary', { hasText: /invalid/i });
  await bar.waitFor();
  const { y, height } = await bar.boundingBox();
  expect(y + height).toBeLessThanOrEqual(720.5);
  expect(height).toBeGreaterThan(20);
  expect(await app.page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(720);
});

test('on a desktop, the calculator fills the window below one line of heading', async () => {
  const app = await openApp();
  await app.choose('Score one patient');
  const { y, height } = await app.page.locator('iframe').boundingBox();
  expect([y < 130, Math.round(y + height)]).toEqual([true, 800]);
});

test('the calculator prints what was typed, and not the model picker', async () => {
  const app = await openApp();
  await app.choose('Score one patient');
  await app.page.frameLocator('iframe').getByLabel('Name or reference').fill('A. N. Other');
  await app.page.pdf();
  await app.page.emulateMedia({ media: 'print' });
  expect(await app.page.locator('.model-picker, iframe, .masthead').filter({ visible: true }).count()).toBe(0);
  expect(await app.page.getByLabel('Name or reference').filter({ visible: true }).inputValue()).toBe('A. N. Other');
});

test("the Data tab prints the report, and never the file's rows", async () => {
  const app = await openApp();
  await app.choose('My reference is imperfect');
  await app.drop('data/synthetic-screening.csv');
  await app.page.getByText('P001').first().waitFor();
  const printed = async () => {
    await app.page.emulateMedia({ media: 'print' });
    const text = await app.page.locator('body').innerText();
    await app.page.emulateMedia({ media: 'screen' });
    return text;
  };
  expect(await printed()).not.toContain('P001');
  await app.field("Reference's sensitivity").fill('0,85');
  await app.field("Reference's specificity").fill('0,95');
  await app.field('Sampling').selectOption('consecutive');
  await app.run();
  const title = await app.report.locator('h1').innerText();
  await app.button('Data').click();
  await app.page.getByText('P001').first().waitFor();
  expect(await printed()).toContain(title);
  expect(await printed()).not.toContain('P001');
});
