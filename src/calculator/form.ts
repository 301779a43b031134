import { allowedText } from '../export/entries.js';
import { hasDifferential } from '../model/differential.js';
import type { Index, Model } from '../model/schema.js';
import { type Markup, markup } from '../report/markup.js';
import type { Expectation } from '../scoring/checks.js';
import { breakable } from './breakable.js';
import type { Entry } from './items.js';

/** More scales than this get a denser grid, and more differentials a menu. */
const few = { scales: 12, indices: 4 };

/** The parts that stay while the differential changes. There is no form element, so nothing can be submitted. */
export function frame(model: Model, chosen: Index | undefined, setAside: ReadonlySet<string>): Markup {
  const pairs = model.indices.map((index, at) => ({
    at,
    title: `${index.target} or ${index.contrast}`,
    name: index.name,
    isChosen: index === chosen,
  }));
  const all = { at: -1, title: `All ${model.groups.length} diagnoses`, name: 'ranked', isChosen: !chosen };
  const choices = hasDifferential(model) ? [all, ...pairs] : pairs;
  const choice =
    choices.length > few.indices
      ? markup`<select name="index" aria-label="Differential" autocomplete="off">${choices.map(
          ({ at, title, name, isChosen }) =>
            markup`<option value="${at}"${isChosen && ' selected'}>${title} (${name})</option>`,
        )}</select>`
      : choices.map(
          ({ at, title, name, isChosen }) =>
            markup`<label class="choice"><input type="radio" name="index" value="${at}" autocomplete="off"${isChosen && ' checked'}><span>${title}</span><small>${name}</small></label>`,
        );
  const boxes = model.groups.map(
    ({ name }, at) =>
      markup`<label class="choice"><input type="checkbox" value="${at}" autocomplete="off"${setAside.has(name) && ' checked'}><span>${name}</span></label>`,
  );
  return markup`<section id="entry" aria-label="Entry">
<fieldset id="differential"><legend>Differential</legend>${choice}</fieldset>
<div id="fields"></div>
<fieldset id="aside"><legend>Already excluded</legend><p class="help">Tick any diagnosis that you have ruled out for this patient.</p><div class="grid">${boxes}</div></fieldset>
<div class="actions">
<label id="reference">Name or reference <input autocomplete="off" spellcheck="false"></label>
<button type="button" id="clear">Next patient</button><button type="button" id="print">Print</button>
</div>
</section>
<section id="result" aria-label="Result"></section>
<p id="summary" role="status"></p>`;
}

export function fieldsets(validity: Expectation[], inputs: Expectation[], items: Entry[], groups: string[]): Markup {
  const fieldset = (legend: string, help: string, kind: string, entries: Expectation[]): Markup | false =>
    entries.length > 0 &&
    markup`<fieldset class="${kind}"><legend>${legend}</legend>${help && markup`<p class="help">${help}</p>`}
<div class="grid${entries.length > few.scales && ' dense'}">${entries.map((entry, at) => field(entry, `${kind}-${at}`))}</div></fieldset>`;
  return markup`${fieldset('Validity scales', 'Any that are left empty are not checked.', 'validity', validity)}
${fieldset('Scores', '', 'input', inputs)}
${items.length > 0 && markup`<details id="items"><summary>Or enter the answers to the items</summary>${fieldset('Items', 'Leave empty any that were not answered.', 'item', items)}</details>`}
${fieldset(
  'Local base rates',
  'How common each diagnosis is among the patients whom you test, as counts or shares.',
  'rate',
  groups.map((name) => ({ name })),
)}`;
}

function field(entry: Entry, id: string): Markup {
  const { name, label, levels, suffixes, range, observed } = entry;
  const common = markup`id="${id}" autocomplete="off" aria-describedby="${id}-hint ${id}-fault"`;
  // A phone's number pad has no letters, and often no minus sign.
  const needsKeyboard = suffixes || (range ?? observed ?? { min: 0 }).min < 0;
  const control = levels
    ? markup`<select ${common}><option value=""></option>${levels.map((level, at) => markup`<option value="${at}">${entry.shown?.[at] ?? level}</option>`)}</select>`
    : markup`<input ${common} inputmode="${needsKeyboard ? 'text' : 'decimal'}" spellcheck="false">`;
  return markup`<div class="field"><label for="${id}"><b>${breakable(name)}</b> ${label && markup`<span title="${label}">${label}</span>`}</label>
${control}<small id="${id}-hint">${!levels && allowedText(entry)}</small><p class="fault" id="${id}-fault"></p></div>`;
}
