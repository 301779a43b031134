// Whatever a job says, in a fault or a report, the user must be able to do on that job's screen.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { actionLabels } from '../../src/analyses/labels.js';
import { withReadingSection } from '../../src/analyses/reading.js';
import { profileOf } from '../../src/app/engine/profile.js';
import { fieldAtFault } from '../../src/app/form/field-at-fault.js';
import { Form } from '../../src/app/form/form.js';
import { inFormWords, optionsNamedIn } from '../../src/app/form/wording.js';
import { jobs } from '../../src/app/jobs.js';
import { InputError } from '../../src/core/errors.js';
import { readTable } from '../../src/read/read.js';
import { wordedReport } from '../../src/report/report.js';

/** Enough for a job to get as far as its choices allow. */
const rows = 300;
const mostChoices = 8;

async function exampleOf({ example }) {
  if (!example?.file) return {};
  const text = readFileSync(`data/${example.file}`, 'utf8').split('\n').slice(0, rows).join('\n');
  const table = await readTable(new TextEncoder().encode(text), example.file);
  return { table, profile: profileOf(table) };
}

/** What a user might do to one field: empty it, choose amiss, or mistype. */
function slipsIn({ widget }) {
  const values = (choices) => choices.slice(0, mostChoices).map(({ value }) => value);
  if (widget.kind === 'select') return ['', ...values(widget.choices)];
  if (widget.kind === 'ticks') return [[], ...values(widget.choices).map((value) => [value])];
  if (widget.kind === 'slots')
    return widget.slots.slice(0, 2).flatMap(({ name, choices }) => (choices ? values(choices) : ['', 'x', '0.5']).map((value) => new Map([[name, value]])));
  return widget.kind === 'flag' ? [true] : widget.kind === 'table' ? [] : ['', 'x', '0.5', '3'];
}

/** Runs the job up to its first long step, by which it has refused what it will. */
function outcomeOf(form, table) {
  const { analysis } = form.job;
  try {
    const step = analysis.run({ model: form.model?.model, table }, form.values).next();
    const named = [];
    if (step.done) wordedReport(withReadingSection(analysis.present(step.value), table), ({ option }) => `${named.push(option)}`);
    return { named };
  } catch (fault) {
    if (!(fault instanceof InputError)) throw fault;
    return { fault, named: optionsNamedIn(fault.problem) };
  }
}

test.each(jobs.map((job) => [job.name, job]))('%s: every field that a message names is on the screen', async (_, job) => {
  const { table, profile } = await exampleOf(job);
  const filledIn = () => {
    const form = new Form(job);
    if (table) form.setFile(new File([], job.example.file));
    form.profile = profile;
    for (const [key, answer] of Object.entries(job.example?.answers ?? {})) form.set(key, answer);
    return form;
  };
  const slips = filledIn().fields.flatMap((field) => slipsIn(field).map((answer) => [field.key, answer]));
  let faults = 0;
  for (const [key, answer] of slips) {
    const form = filledIn();
    form.set(key, answer);
    const { fault, named } = outcomeOf(form, table);
    form.reveal(named);
    const shown = [...form.fields, ...form.readingFields].map((field) => field.key);
    const about = `${key} = ${answer}: ${fault && inFormWords(fault.problem, job)}`;
    if (fault && fieldAtFault(fault, form) !== key) console.log(`${job.name} ${key}=${answer instanceof Map ? [...answer] : answer} @${fieldAtFault(fault, form)} col=${fault.place.column}: ${inFormWords(fault.problem, job).slice(0,110)}`);
    expect.soft(named.filter((option) => !shown.includes(option) && !(option in actionLabels)), about).toEqual([]);
    faults += Number(!!fault);
  }
  expect(faults).toBeGreaterThan(0);
});
