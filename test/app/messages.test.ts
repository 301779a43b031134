// Whatever a job says, in a fault or a report, the user must be able to do on that job's screen.
import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { actionLabels } from '../../src/analyses/labels.js';
import { withReadingSection } from '../../src/analyses/reading.js';
import { profileOf } from '../../src/app/engine/profile.js';
import { fieldAtFault } from '../../src/app/form/field-at-fault.js';
import { Form } from '../../src/app/form/form.js';
import { inFormWords, optionsNamedIn } from '../../src/app/form/wording.js';
import { jobNamed, jobs } from '../../src/app/jobs.js';
import { InputError } from '../../src/core/errors.js';
import { isRequired } from '../../src/core/options.js';
import { readTable } from '../../src/read/read.js';
import { wordedReport } from '../../src/report/report.js';

/** Enough for a job to get as far as its choices allow. */
const rows = 300;
const mostChoices = 5;

function tableOf(name) {
  const text = readFileSync(`data/${name}`, 'utf8').split('\n').slice(0, rows).join('\n');
  return readTable(new TextEncoder().encode(text), name);
}

/** A job's example. One that has none gets a usual figure wherever it must have one. */
async function exampleOf(job) {
  const { file, answers = {}, attached = {} } = job.example ?? {};
  const given = { ...answers };
  for (const [key, name] of Object.entries(attached)) given[key] = { name, json: await tableOf(name) };
  for (const [key, option] of Object.entries(file ? {} : job.analysis.options))
    if (isRequired(option)) given[key] = v.is(option.schema, 0.7) ? '0.7' : '10';
  const table = file && (await tableOf(file));
  const profile = table && profileOf(table);
  const filledIn = () => {
    const form = new Form(job);
    if (file) form.setFile(new File([], file));
    form.profile = profile;
    for (const [key, answer] of Object.entries(given)) form.set(key, answer);
    return form;
  };
  return { table, filledIn };
}

/** What a user might do to one field: empty it, choose amiss, or mistype. */
function slipsIn({ widget }) {
  const values = (choices) => choices.slice(0, mostChoices).map(({ value }) => value);
  if (widget.kind === 'select') return ['', ...values(widget.choices)];
  if (widget.kind === 'ticks') return [[], ...values(widget.choices).map((value) => [value])];
  if (widget.kind === 'slots')
    return widget.slots
      .slice(0, 2)
      .flatMap(({ name, choices }) =>
        (choices ? values(choices) : ['', 'x', '0.5']).map((value) => new Map([[name, value]])),
      );
  return widget.kind === 'flag' ? [true] : widget.kind === 'table' ? [] : ['', 'x', '0.5', '3'];
}

/** Runs the job up to its first long step, by which it has refused what it will. */
function outcomeOf(form, table) {
  const { analysis } = form.job;
  try {
    const step = analysis.run({ model: form.model?.model, table }, form.values).next();
    const named = [];
    if (step.done)
      wordedReport(withReadingSection(analysis.present(step.value), table), ({ option }) => `${named.push(option)}`);
    return { named };
  } catch (fault) {
    if (!(fault instanceof InputError)) throw fault;
    return { fault, named: optionsNamedIn(fault.problem) };
  }
}

test.each(jobs.map((job) => [job.name, job]))(
  '%s: every field that a message names is on the screen',
  { tags: 'long' },
  async (_, job) => {
    const { table, filledIn } = await exampleOf(job);
    const slips = filledIn().fields.flatMap((field) => slipsIn(field).map((answer) => [field.key, answer]));
    if (job.example) expect(outcomeOf(filledIn(), table).fault).toBeUndefined();
    let faults = 0;
    for (const [key, answer] of slips) {
      const form = filledIn();
      form.set(key, answer);
      const { fault, named } = outcomeOf(form, table);
      form.reveal(named);
      const shown = [...form.fields, ...form.readingFields].map((field) => field.key);
      const about = `${key} = ${answer}: ${fault && inFormWords(fault.problem, job)}`;
      expect
        .soft(
          named.filter((option) => !shown.includes(option) && !(option in actionLabels)),
          about,
        )
        .toEqual([]);
      // A fault stands at a field, so that the user knows where to begin.
      if (fault && named.length > 0) expect.soft(shown, about).toContain(fieldAtFault(fault, form));
      faults += Number(!!fault);
    }
    expect(faults).toBeGreaterThan(0);
  },
);

test.each([
  ['derive', 'diagnosis', 'TRIN-r'],
  ['derive', 'diagnosis', 'THD'],
  ['derive', 'id', 'site'],
  ['derive', 'id', 'diagnosis'],
  ['derive', 'always', ['diagnosis']],
  ['derive', 'groups', []],
  ['validate', 'diagnosis', 'site'],
  ['validate', 'diagnosis', 'CNS'],
  ['roc', 'outcome', 'memory'],
  ['roc', 'markers', ['id']],
  ['fallible', 'reference', 'id'],
  ['verification', 'test', 'id'],
  ['latent', 'tests', []],
])('%s: the fault of a wrong %s, %j, stands at that field', async (name, key, answer) => {
  const { table, filledIn } = await exampleOf(jobNamed(name));
  const form = filledIn();
  form.set(key, answer);
  expect(fieldAtFault(outcomeOf(form, table).fault, form)).toBe(key);
});
