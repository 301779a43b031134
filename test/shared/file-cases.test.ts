// Files as clinics have them. The expected figures are those of the same data, mended by hand.
import { expect, test } from 'vitest';
import { diffdxError, diffdxJson } from '../support/cli.js';
import { sharedPath } from '../support/shared.js';

const file = (name) => sharedPath(`cases/${name}`);
const roc = (name, flags) =>
  diffdxJson(['roc', file(name), ...flags.split(' '), '--resamples', '200', '--threads', '1']);
const svb = (name) => ['score', 'mmpi-2-rf', file(name), '--index', 'SvB'];

test.each([
  ['likert.csv', '--outcome ill --markers item --order Never,Rarely,Sometimes,Often,Always', 0.828],
  ['detected.csv', '--outcome ill --markers a', 0.863],
  ['censored.csv', '--outcome mi --markers trop', 0.847],
  ['percent.csv', '--outcome mi --markers ef --lower ef', 0.882],
  ['qualtrics.csv', '--outcome dx --positive Bipolar --markers Q1', 0.814],
  ['two-row-merged.csv', '--outcome dx --positive A --markers crp', 0.753],
  ['units-row.csv', '--outcome dx --positive A --markers crp', 0.753],
  ['r-write-table.tsv', '--outcome dx --positive A --markers crp', 0.753],
  ['redcap-repeat.csv', '--outcome ill --markers score', 0.676],
])('%s has its AUC', (name, flags, auc) => {
  expect(Math.abs(roc(name, flags).markers[0].auc.estimate - auc)).toBeLessThan(0.00051);
});

test('a yes/no test has its accuracy, and one group is compared with others', () => {
  const { sensitivity, specificity } = roc('binary.csv', '--outcome ill --markers test').markers[0].stated;
  expect([sensitivity.estimate, specificity.estimate]).toEqual([0.85, 0.775]);
  expect(roc('three.csv', '--outcome dx --positive Cancer --markers m').rows.negatives).toBe(60);
  expect(roc('three.csv', '--outcome dx --positive Cancer --negative Benign --markers m').rows.negatives).toBe(30);
  expect(roc('label-equals.csv', '--outcome dx --positive 2=Severe --markers x').rows.positives).toBe(15);
});

test.each([
  ['last-patients.csv', 'scored scored incomplete incomplete'],
  ['validity-headers.csv', 'invalid invalid scored'],
  ['raw-suffix.csv', 'invalid invalid scored'],
])('%s gives each patient a status', (name, statuses) => {
  expect(
    diffdxJson(svb(name))
      .results.map(({ status }) => status.split(':')[0])
      .join(' '),
  ).toBe(statuses);
});

test.each([
  ['umlaut.sav', 'Aktivität'],
  ['merged-header.xlsx', 'SFD'],
])('%s has the column %s', (name, column) => {
  expect(diffdxJson(['inspect', file(name)]).columns.map(({ name }) => name)).toContain(column);
});

test('workbooks and other formats are read as they are meant, or refused', () => {
  expect(diffdxJson(svb('inline-and-v.xlsx')).results[0].label).toBe('9B');
  expect(diffdxError(svb('xlsxwriter-formulas.xlsx'))).toContain('never calculated');
  expect(diffdxError(['inspect', file('bad-crc.xlsx')])).toContain('damaged');
  expect(diffdxError(['inspect', file('stata.dta')])).toContain('Stata');
});

test('the result says how the file was read, whether or not it is streamed', () => {
  expect(roc('censored.csv', '--outcome mi --markers trop').readingNotes.join()).toContain('<5 as 4.9');
  const input = 'id,RC6,SFD,ACT\nP1,6,0,4\n\nSource: clinic\n';
  const { readingNotes } = diffdxJson(['score', 'mmpi-2-rf', '-', '--index', 'SvB'], { input });
  expect(readingNotes).toEqual(['Left out row 4, below the table.']);
});

test.each(['utf8-header.csv', 'nbsp.csv'])('%s is read as UTF-8', (name) => {
  expect(diffdxJson(['inspect', file(name)]).reading.encoding).toBe('UTF-8');
});
