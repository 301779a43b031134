// The calculator's page. What is typed lives in these variables, and nowhere else.
import { type CalculatorState, calculatorChange, calculatorNext } from '../export/calculator-state.js';
import { entriesOf, type Source } from '../export/entries.js';
import { groupNames, hasDifferential } from '../model/differential.js';
import type { Markup } from '../report/markup.js';
import { assess, type Question } from './assess.js';
import { fieldsets, frame } from './form.js';
import { itemEntries, scaleHint } from './items.js';
import { resultView, summaryLine } from './result.js';

type Control = HTMLInputElement | HTMLSelectElement;

const find = <Found extends HTMLElement>(selector: string): Found => document.querySelector<Found>(selector)!;
const show = (selector: string, { source }: Markup): void => {
  find(selector).innerHTML = source;
};

const {
  model,
  rates: stated,
  state = {},
}: Source & { state?: Partial<CalculatorState> } = JSON.parse(find('#source').textContent);
const decimalMark = (1.5).toLocaleString().includes(',') ? 'either' : '.';
// By name, so that they carry over to another differential.
const scores = new Map(state.values);
const rates = new Map(state.rates ?? stated.map(([group, rate]) => [group, String(Number(rate.toPrecision(15)))]));
const setAside = new Set(state.setAside);
const firstChoice = hasDifferential(model) ? undefined : model.indices[0];

let index = model.indices.find(({ name }) => name === state.index) ?? firstChoice;
let question: Question;
/** One for each entry, and then one for each base rate. */
let controls: Control[] = [];

function storeOf(at: number): [Map<string, string>, string] {
  const { entries, groups } = question;
  return at < entries.length ? [scores, entries[at]!.name] : [rates, groups[at - entries.length]!];
}

function showFields(): void {
  const { validity, inputs } = entriesOf(model, index ? [index] : model.indices);
  const groups = index ? [index.target, index.contrast] : groupNames(model).filter((group) => !setAside.has(group));
  const items = itemEntries([...validity, ...inputs]);
  question = { index, entries: [...validity, ...inputs, ...items], groups };
  find('#aside').hidden = index !== undefined;
  const wasOpen = document.querySelector('#items[open]') !== null;
  show('#fields', fieldsets(validity, inputs, items, groups));
  document.querySelector('#items')?.toggleAttribute('open', wasOpen || items.some(({ name }) => scores.get(name)));
  controls = [...document.querySelectorAll<Control>('#fields input, #fields select')];
  controls.forEach((control, at) => {
    const [store, name] = storeOf(at);
    const [typed, levels] = [store.get(name) ?? '', question.entries[at]?.levels];
    control.value = levels ? String(levels.indexOf(typed)) : typed;
  });
  update();
}

function update(): void {
  const texts = controls.map(({ value }, at) => {
    const [store, name] = storeOf(at);
    const text = value && (question.entries[at]?.levels?.[Number(value)] ?? value);
    store.set(name, text);
    return text;
  });
  const assessment = assess(model, question, texts, decimalMark);
  controls.forEach((control, at) => {
    const fault = assessment.faults[at]!;
    control.setAttribute('aria-invalid', String(fault !== ''));
    find(`#${control.id}-fault`).textContent = fault;
    const entry = question.entries[at];
    if (entry?.itemKey)
      find(`#${control.id}-hint`).textContent = scaleHint(entry, question.entries, texts, decimalMark);
  });
  show('#result', resultView(assessment, model.inputs));
  find('#summary').textContent = summaryLine(assessment);
}

/** Only a page of the same origin, such as the app, has a frame element to hear this. */
function report(): void {
  const typed = (store: Map<string, string>): [string, string][] => [...store].filter(([, text]) => text !== '');
  const detail: CalculatorState = {
    index: index === firstChoice ? null : index!.name,
    values: typed(scores),
    rates: typed(rates),
    setAside: [...setAside],
    reference: reference.value,
  };
  window.frameElement?.dispatchEvent(new CustomEvent(calculatorChange, { detail }));
}

show('main', frame(model, index, setAside));
const reference = find<HTMLInputElement>('#reference input');
reference.value = state.reference ?? '';
showFields();

find('#differential').addEventListener('change', ({ target }) => {
  index = model.indices[Number((target as Control).value)];
  showFields();
});
find('#aside').addEventListener('change', ({ target }) => {
  const { value, checked } = target as HTMLInputElement;
  setAside[checked ? 'add' : 'delete'](model.groups[Number(value)]!.name);
  showFields();
});
find('#fields').addEventListener('input', update);
find('#fields').addEventListener('keydown', ({ key, target }) => {
  if (key === 'Enter' && target instanceof HTMLInputElement)
    controls
      .slice(controls.indexOf(target) + 1)
      .find((control) => !control.closest('details:not([open])'))
      ?.focus();
});
for (const type of ['input', 'change']) find('#entry').addEventListener(type, report);
find('#print').addEventListener('click', () => window.print());
find('#clear').addEventListener('click', () => {
  scores.clear();
  // What was excluded for one patient must not stay excluded for the next.
  setAside.clear();
  for (const box of document.querySelectorAll<HTMLInputElement>('#aside input')) box.checked = false;
  reference.value = '';
  showFields();
  report();
  window.frameElement?.dispatchEvent(new Event(calculatorNext));
  controls[0]!.focus();
});
