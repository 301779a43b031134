import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClinicRates } from '../../src/app/clinic-rates.js';
import { profileOf } from '../../src/app/engine/profile.js';
import { optionValues } from '../../src/app/form/answers.js';
import { Form } from '../../src/app/form/form.js';
import { inFormWords, withFieldLinks } from '../../src/app/form/wording.js';
import { jobNamed } from '../../src/app/jobs.js';
import { mention, message } from '../../src/core/message.js';
import { readTable } from '../../src/read/read.js';
import { rocOptions } from '../../src/roc/options.js';

/** A job's form on a file of 60 rows, with a function for each column's cells. */
async function formOn(job, columns) {
  const rows = Array.from({ length: 60 }, (_, row) => Object.values(columns).map((cell) => cell(row)));
  const csv = [Object.keys(columns), ...rows].join('\n');
  const form = new Form(jobNamed(job));
  form.setFile(new File([csv], 'data.csv'));
  form.profile = profileOf(await readTable(new TextEncoder().encode(csv)));
  return form;
}

const oneOf =
  (...values) =>
  (row) =>
    values[row % values.length];
const scale = (row) => (row * 7) % 19;
const valuesOf = (form) => optionValues(form.fields);

test('suggests the outcome and the markers, but never the positive code or a direction', async () => {
  const form = await formOn('roc', { id: String, sex: oneOf('F', 'M'), age: scale, status: oneOf(1, 2), crp: scale });
  expect(valuesOf(form)).toEqual({ outcome: 'status', markers: ['crp'] });
});

test('suggests no diagnosis where two columns could be it, or none says that it is', async () => {
  const diagnoses = oneOf('A', 'B');
  expect(valuesOf(await formOn('derive', { dx_admission: diagnoses, dx_discharge: diagnoses, x: scale }))).toEqual({});
  expect(valuesOf(await formOn('derive', { ward: diagnoses, x: scale }))).toEqual({});
});

test('does not tell the test from the reference by their order', async () => {
  expect(valuesOf(await formOn('fallible', { first: oneOf(0, 1), second: oneOf(0, 0, 1) }))).toEqual({});
});

test('the groups follow the diagnosis column, without stray labels', async () => {
  const form = await formOn('derive', { dx: (row) => (row === 0 ? 'typo' : 'AB'[row % 2]), later: oneOf('B', 'C') });
  expect(valuesOf(form).groups).toEqual(['A', 'B']);
  form.set('groups', ['B', 'A']);
  form.set('diagnosis', 'later');
  expect(valuesOf(form).groups).toEqual(['B', 'C']);
});

test('an answer that the form no longer shows has no effect', async () => {
  const form = await formOn('roc', { status: oneOf(1, 2), died: oneOf(0, 1), a: scale, b: scale });
  form.set('positive', new Map([['status', '2']]));
  form.set('lower', ['b']);
  form.set('outcome', 'died');
  form.set('markers', ['a']);
  expect(valuesOf(form)).toEqual({ outcome: 'died', markers: ['a'] });
});

test("a questionnaire's sheet stays for the next file of answers", async () => {
  const form = await formOn('scales', { q1: scale });
  const { profile } = form;
  form.set('instrument', { name: 'sheet.csv', json: 'the sheet' });
  form.setFile(new File([], 'next-week.csv'));
  form.profile = profile;
  expect(form.values.instrument).toBe('the sheet');
});

test('a 1/0 column can be reversed', async () => {
  const form = await formOn('roc', { status: oneOf(1, 0), a: scale });
  form.set('positive', new Map([['status', '0']]));
  expect(valuesOf(form)).toEqual({ outcome: 'status', markers: ['a'], positive: ['status=0'] });
});

test('a mended file keeps its answers, and another file does not inherit them', async () => {
  const form = await formOn('verification', { score: scale, disease: oneOf(1, 0, '') });
  const { profile } = form;
  const lowerAfter = (name) => {
    form.setFile(undefined);
    form.setFile(new File([], name));
    form.profile = profile;
    return valuesOf(form).lower;
  };
  form.set('lower', true);
  expect([lowerAfter('data.csv'), lowerAfter('other.csv')]).toEqual([true, undefined]);
});

test("one pair's base rate is not carried over to another pair", () => {
  const form = new Form(jobNamed('table'));
  form.set('rbr', '0.2');
  expect(valuesOf(form)).toEqual({ index: 'SvB', rbr: [0.2] });
  form.set('index', 'BvD');
  expect(valuesOf(form)).toEqual({ index: 'BvD' });
});

const name = fc.string({ unit: fc.constantFrom(...'ab ,"\'$`\\!*;=-é'), minLength: 1 });

test('any ticked names reach the library unchanged', () => {
  const property = fc.property(fc.array(name, { minLength: 1 }), (answer) => {
    expect(optionValues([{ key: 'markers', option: rocOptions.markers, answer }])).toEqual({ markers: answer });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("an option reads as its field's label, and other text is left as it is", () => {
  expect(
    inFormWords(message`Add ${mention('na', [999, -99])}. Or use ${mention('lower')}, not --by.`, jobNamed('roc')),
  ).toBe('Add “Missing-value codes: 999,-99”. Or use “Markers where lower means positive”, not --by.');
});

const fieldOf = (form, wanted) => form.fields.find(({ key }) => key === wanted);

test('an empty field shows what was found in the file', async () => {
  const columns = {
    mrn: (row) => `P${row}`,
    dx: oneOf('schizophrenia', 'Bipolar', 'Anxiety'),
    ill: oneOf('yes', 'no'),
  };
  const form = await formOn('validate', columns);
  expect(fieldOf(await formOn('score', columns), 'id').implied).toBe('mrn (found in the file)');
  expect(fieldOf(form, 'labels').widget.slots.map(({ name, implied }) => [name, implied])).toEqual([
    ['Anxiety', 'Left out'],
    ['schizophrenia', 'Schizophrenia (matched)'],
  ]);
  const roc = await formOn('roc', columns);
  roc.set('outcome', 'ill');
  expect(fieldOf(roc, 'positive').widget.slots[0].implied).toBe('yes (as is usual)');
});

test.each([
  ['roc', { outcome: 'a' }],
  ['fallible', { test: 'a', reference: 'b' }],
  ['verification', { test: 'a', disease: 'b' }],
  ['latent', { tests: ['a', 'b'] }],
])('%s: a yes/no column can be reversed', async (job, answers) => {
  const form = await formOn(job, { a: oneOf('yes', 'no'), b: oneOf(1, 0, 0) });
  for (const [key, answer] of Object.entries(answers)) form.set(key, answer);
  form.set('positive', new Map([['a', 'no']]));
  expect(form.values.positive).toEqual(['a=no']);
});

test('a field with nothing to offer appears once a message names it, and can be typed in', async () => {
  const form = await formOn('verification', { score: scale, disease: oneOf(1, 0, '') });
  expect(fieldOf(form, 'order')).toBeUndefined();
  form.reveal(['order']);
  form.set('order', 'low,high');
  expect(form.values.order).toEqual(['low', 'high']);
});

test('a named field becomes a link, but not within a tag or a figure', () => {
  const named = '“Id column: mrn”';
  const html = `<p title="${named}">${named} “Other”</p><svg><text>${named}</text></svg>`;
  expect(withFieldLinks(html, [{ key: 'id', option: { label: 'Id column' } }])).toBe(
    html.replace(`>${named} `, `><a href="#field-id">${named}</a> `),
  );
});

test("the clinic's base rates outlast a relative one, and take over again when they change in any job", () => {
  const rates = new ClinicRates();
  const [table, other] = ['table', 'score'].map((job) => new Form(jobNamed(job), [], rates));
  other.set('baseRates', new Map(Object.entries({ Schizophrenia: '1', Bipolar: '3' })));
  table.set('rbr', '0.6');
  expect(table.values).toEqual({ index: 'SvB', rbr: [0.6] });
  other.set('baseRates', new Map([['Bipolar', '4']]));
  expect(table.values).toEqual({ index: 'SvB', baseRates: { Schizophrenia: 1, Bipolar: 4 } });
});

test('the rate of a group such as "1" or "Control" does not pass to a model of something else', () => {
  const model = (input) => ({
    inputs: [{ name: input }],
    groups: ['1', 'Control', 'Sepsis'].map((name) => ({ name })),
  });
  const rates = new ClinicRates();
  rates.set(model('crp'), new Map(Object.entries({ 1: '5', Control: '90', Sepsis: '5' })));
  expect([rates.of(model('crp')).size, [...rates.of(model('age')).keys()]]).toEqual([3, ['Sepsis']]);
});
