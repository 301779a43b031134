import { levelCodes } from '../model/levels.js';
import { noticeTexts } from '../model/notices.js';
import { csvLine, markedForExcel } from '../report/csv.js';
import { printable } from '../report/markup.js';
import type { Entry } from './checks.js';
import { allowedText, type Rate } from './entries.js';
import { type Dialect, plainDecimal, printStep, type Step } from './formula.js';
import type { Program } from './program.js';

const headers = {
  name: 'Variable / Field Name',
  form: 'Form Name',
  section: 'Section Header',
  type: 'Field Type',
  label: 'Field Label',
  choices: 'Choices, Calculations, OR Slider Labels',
  note: 'Field Note',
  validation: 'Text Validation Type OR Show Slider Number',
  min: 'Text Validation Min',
  max: 'Text Validation Max',
  identifier: 'Identifier?',
  branching: 'Branching Logic (Show field only if...)',
  required: 'Required Field?',
  alignment: 'Custom Alignment',
  number: 'Question Number (surveys only)',
  matrix: 'Matrix Group Name',
  ranking: 'Matrix Ranking?',
  annotation: 'Field Annotation',
};

type Field = { name: string; type: string; label: string } & Partial<Record<keyof typeof headers, string | number>>;

/** Labels are HTML, in which brackets pipe a field's value, braces embed a field and a bar separates choices. */
function inert(text: string): string {
  return printable(text).replace(/[&<>"[\]{}|]|^\s*[=+\-@]/g, (signs) => `&#${signs.charCodeAt(signs.length - 1)};`);
}

const dialect: Dialect = {
  blank: '""',
  name: (name) => `[${name.toLowerCase()}]`,
  // A calculation has no way to escape a character.
  text: (text) => `"${text.replace(/[^\p{L}\p{N} ]/gu, (sign) => (/^[<>]?\.\d*$/.test(text) ? sign : ''))}"`,
  spell: (before, whole, after) => `concat(${before}, ${whole}, ${after})`,
  isBlank: (of) => `(${of} = "")`,
  isEmpty: (key) => `([${key.toLowerCase()}] = "")`,
  exp: (of) => `((${Math.E})^(${of}))`,
  abs: (of) => `abs(${of})`,
  round: (of) => `round(${of}, 0)`,
  indicator: (condition) => `if(${condition}, 1, 0)`,
  operators: { '!=': '<>' },
  choose: (condition, then, otherwise) => `if(${condition}, ${then}, ${otherwise})`,
};

// The words before the tag keep a spreadsheet from reading the cell as a formula.
const hidden = { type: 'calc', label: 'Working', annotation: 'Working @HIDDEN' };

/** A data dictionary with one form: the entries, and then calculated fields. */
export function redcapDictionary({ model, entries, rates, steps, notes }: Program): string {
  const section = (title: string, fields: Field[]): Field[] => fields.with(0, { ...fields[0]!, section: title });
  const fields: Field[] = [
    { name: 'record_id', type: 'text', label: 'Record ID' },
    { name: 'diffdx_notes', type: 'descriptive', label: [model.name, ...notes].map(inert).join('<br>') },
    ...section('Scores', entries.map(entryField)),
    ...section('Local base rates', rates.map(rateField)),
    ...entries.map((entry) => ({ ...hidden, name: entry.value, choices: reading(entry) })),
    {
      name: 'diffdx_results',
      type: 'descriptive',
      label: inert(noticeTexts(model).join(' ') || 'Results'),
      section: 'Results',
    },
    ...steps.map(stepField),
  ];
  const keys = Object.keys(headers) as (keyof typeof headers)[];
  const rows = fields.map((field): Field => ({ ...field, name: field.name.toLowerCase(), form: 'diffdx_scores' }));
  const lines = [Object.values(headers), ...rows.map((row) => keys.map((key) => row[key] ?? null))];
  return markedForExcel(lines.map(csvLine).join(''));
}

function entryField(entry: Entry): Field {
  const { key: name, levels, suffixes, whole, range } = entry;
  const label = inert(entry.label ? `${entry.name} (${entry.label})` : entry.name);
  if (levels)
    return {
      name,
      label,
      type: 'dropdown',
      choices: levels.map((level, at) => `${levelCodes(entry)[at]}, ${inert(level)}`).join(' | '),
    };
  const validation = suffixes ? {} : { validation: whole ? 'integer' : 'number', ...range };
  return { name, label, type: 'text', note: inert(allowedText(entry)), ...validation };
}

/** A stated rate is a constant, as a default value would not reach imported records. */
function rateField({ name, group, stated }: Rate): Field {
  const label = `Base rate of ${inert(group)}`;
  return stated === undefined
    ? { name, label, type: 'text', validation: 'number', min: 0, note: 'A count or share' }
    : { name, label, type: 'calc', choices: plainDecimal(stated) };
}

function reading({ key, levels, yesNo, suffixes = [] }: Entry): string {
  const field = dialect.name(key);
  if (yesNo) {
    const level = dialect.choose(`${field} * 1 = 1`, '1', dialect.choose(`${field} * 1 = 0`, '2', dialect.blank));
    return dialect.choose(`isnumber(${field})`, level, dialect.blank);
  }
  if (levels) {
    // A project's missing data codes, such as -99, can stand in a dropdown too.
    const isLevel = `${field} * 1 >= 1 and ${field} * 1 <= ${levels.length}`;
    return dialect.choose(`isnumber(${field})`, dialect.choose(isLevel, `${field} * 1`, dialect.blank), dialect.blank);
  }
  const typed = suffixes.length > 0 ? `trim(${field})` : field;
  const withoutSuffix = suffixes.reduceRight((rest, suffix) => {
    const digits = `trim(left(${typed}, length(${typed}) - ${suffix.length}))`;
    const ends = `lower(right(${typed}, ${suffix.length})) = ${dialect.text(suffix.toLowerCase())}`;
    return dialect.choose(`${ends} and isnumber(${digits})`, `${digits} * 1`, rest);
  }, dialect.blank);
  return dialect.choose(`isnumber(${typed})`, `${typed} * 1`, withoutSuffix);
}

function stepField(step: Step): Field {
  const { name, title, type, codes } = step;
  const formula = printStep(step, dialect);
  if (title === undefined) return { ...hidden, name, choices: formula };
  return type === 'text' || codes
    ? { name, type: 'text', label: inert(title), annotation: `Calculated @CALCTEXT(${formula})` }
    : { name, type: 'calc', label: inert(title), choices: formula };
}
