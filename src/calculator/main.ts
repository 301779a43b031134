// The calculator's page. What is typed lives in these variables, and nowhere else.
import { entriesOf, type Source } from '../export/entries.js';
import type { Markup } from '../report/markup.js';
import type { Expectation } from '../scoring/checks.js';
import { assess } from './assess.js';
import { fieldsets, frame } from './form.js';
import { resultView, summaryLine } from './result.js';

type Control = HTMLInputElement | HTMLSelectElement;

const find = <Found extends HTMLElement>(selector: string): Found => document.querySelector<Found>(selector)!;
const show = (selector: string, { source }: Markup): void => {
  find(selector).innerHTML = source;
};

const { model, rates: stated }: Source = JSON.parse(find('#source').textContent);
const decimalMark = (1.5).toLocaleString().includes(',') ? 'either' : '.';
// By name, so that they carry over to another differential.
const scores = new Map<string, string>();
const rates = new Map(stated.map(([group, rate]) => [group, String(Number(rate.toPrecision(15)))]));

let index = model.indices[0]!;
let entries: Expectation[] = [];
/** One for each entry, and then the two base rates. */
let controls: Control[] = [];

function storeOf(at: number): [Map<string, string>, string] {
  const entry = entries[at];
  return entry ? [scores, entry.name] : [rates, at === entries.length ? index.target : index.contrast];
}

function showFields(): void {
  const { validity, inputs } = entriesOf(model, [index]);
  entries = [...validity, ...inputs];
  show('#fields', fieldsets(validity, inputs, index));
  controls = [...document.querySelectorAll<Control>('#fields input, #fields select')];
  controls.forEach((control, at) => {
    const [store, name] = storeOf(at);
    control.value = store.get(name) ?? '';
  });
  update();
}

function update(): void {
  const texts = controls.map(({ value }, at) => {
    const [store, name] = storeOf(at);
    store.set(name, value);
    return value && (entries[at]?.levels?.[Number(value)] ?? value);
  });
  const assessment = assess(model, index, entries, texts, decimalMark);
  controls.forEach((control, at) => {
    const fault = assessment.faults[at]!;
    control.setAttribute('aria-invalid', String(fault !== ''));
    find(`#${control.id}-fault`).textContent = fault;
  });
  show('#result', resultView(assessment, index, model.inputs));
  find('#summary').textContent = summaryLine(assessment);
}

show('main', frame(model.indices));
showFields();

find('#differential').addEventListener('change', ({ target }) => {
  index = model.indices[Number((target as Control).value)]!;
  showFields();
});
find('#fields').addEventListener('input', update);
find('#fields').addEventListener('keydown', ({ key, target }) => {
  if (key === 'Enter' && target instanceof HTMLInputElement) controls[controls.indexOf(target) + 1]?.focus();
});
find('#print').addEventListener('click', () => window.print());
find('#clear').addEventListener('click', () => {
  scores.clear();
  find<HTMLInputElement>('#reference input').value = '';
  showFields();
  controls[0]!.focus();
});
