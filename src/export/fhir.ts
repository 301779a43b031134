import { version } from '../core/version.js';
import { missingMarks } from '../data/cells.js';
import { levelCodes } from '../model/levels.js';
import { renderJson } from '../report/files.js';
import { printable } from '../report/markup.js';
import type { Entry } from './checks.js';
import { allowedText } from './entries.js';
import { type Dialect, plainDecimal, printStep } from './formula.js';
import type { Program } from './program.js';

const core = 'http://hl7.org/fhir/StructureDefinition';
const calculated = 'http://hl7.org/fhir/uv/sdc/StructureDefinition/sdc-questionnaire-calculatedExpression';

const quote = (text: string): string => `'${printable(text).replace(/['\\]/g, '\\$&')}'`;
const answerTo = (linkId: string): string => `%resource.item.where(linkId = '${linkId}').answer.value.first()`;

/** An R4 Questionnaire. Each step is a variable, and each result an item whose calculated expression is its variable. */
export function fhirQuestionnaire({ model, entries, rates, steps, notes }: Program): string {
  // A variable's name may hold no underscore, so a number keeps the names apart.
  const names = [...entries.map(({ value }) => value), ...[...rates, ...steps].map(({ name }) => name)];
  const variables = new Map(names.map((name, at) => [name, `v${at + 1}${name.replaceAll('_', '')}`]));
  const dialect = fhirDialect(variables, new Map(entries.map((entry) => [entry.key, entry])));
  const variable = (name: string, expression: string): object => ({
    url: `${core}/variable`,
    valueExpression: { name: variables.get(name), language: 'text/fhirpath', expression },
  });
  const result = (name: string, text: string, type: string): object => ({
    extension: [{ url: calculated, valueExpression: { language: 'text/fhirpath', expression: dialect.name(name) } }],
    linkId: name,
    text,
    type,
    readOnly: true,
  });
  return renderJson({
    resourceType: 'Questionnaire',
    extension: [
      ...entries.map((entry) => variable(entry.value, reading(entry))),
      ...rates.map(({ name, stated }) =>
        variable(name, stated === undefined ? answerTo(name) : dialect.number!(stated)),
      ),
      ...steps.map((step) => variable(step.name, printStep(step, dialect))),
    ],
    title: model.name,
    status: 'draft',
    subjectType: ['Patient'],
    description: `Written by diffdx ${version}.`,
    item: [
      ...notes.map((text, at) => ({ linkId: `diffdx_note_${at + 1}`, text, type: 'display' })),
      ...entries.map(entryItem),
      ...rates.map(({ name, group, stated }) => {
        const text = `Local base rate of ${group}, as a count or share`;
        return stated === undefined ? { linkId: name, text, type: 'decimal' } : result(name, text, 'decimal');
      }),
      ...steps.flatMap(({ name, title, type, codes }) =>
        title === undefined ? [] : [result(name, title, type === 'text' || codes ? 'string' : 'decimal')],
      ),
    ],
  });
}

function fhirDialect(variables: ReadonlyMap<string, string>, entries: ReadonlyMap<string, Entry>): Dialect {
  return {
    blank: '{}',
    // FHIRPath's integers have 32 bits, so every number is a decimal.
    number: (value) => plainDecimal(value) + (Number.isInteger(value) ? '.0' : ''),
    name: (name) => `%${variables.get(name)}`,
    text: quote,
    spell: (before, whole, after) => `(${before} + ${whole}.truncate().toString() + ${after})`,
    isBlank: (of) => `${of}.empty()`,
    isEmpty: (key) =>
      entries.get(key)!.suffixes
        ? `${answerTo(key)}.where((${folded('$this')} in (${[...missingMarks].map(quote).join(' | ')})).not()).empty()`
        : `${answerTo(key)}.empty()`,
    exp: (of) => `(${of}).exp()`,
    abs: (of) => `(${of}).abs()`,
    round: (of) => `(${of}).round()`,
    indicator: (condition) => `iif(${condition}, 1.0, 0.0)`,
    operators: {},
    choose: (condition, then, otherwise) => `iif(${condition}, ${then}, ${otherwise})`,
  };
}

function folded(text: string): string {
  return `${text}.toString().upper().replaceMatches('^ +| +$', '')`;
}

function reading({ key, levels, yesNo, suffixes }: Entry): string {
  if (yesNo) return `${answerTo(key)}.code.where($this in ('1' | '0')).select(iif($this = '1', 1.0, 2.0))`;
  if (levels)
    return `${answerTo(key)}.code.toDecimal().where($this in (${levels.map((_, at) => `${at + 1}.0`).join(' | ')}))`;
  if (!suffixes) return `${answerTo(key)}.toDecimal()`;
  const endings = suffixes.filter((suffix) => /^\p{L}+$/u.test(suffix)).join('|');
  return `${folded(answerTo(key))}.replaceMatches(${quote(` *(${endings.toUpperCase()})$`)}, '').toDecimal()`;
}

function entryItem(entry: Entry): object {
  const { key: linkId, name, label, levels, suffixes, whole, range } = entry;
  const title = label ? `${name} (${label})` : name;
  if (levels) {
    const answerOption = levels.map((display, at) => ({
      valueCoding: { code: String(levelCodes(entry)[at]), display },
    }));
    return { linkId, text: title, type: 'choice', answerOption };
  }
  const text = [title, allowedText(entry)].filter(Boolean).join(': ');
  if (suffixes) return { linkId, text, type: 'string' };
  const limit = (url: string, value: number): object => ({
    url: `${core}/${url}`,
    [whole && Number.isInteger(value) ? 'valueInteger' : 'valueDecimal']: value,
  });
  const extension = range && [limit('minValue', range.min), limit('maxValue', range.max)];
  return { extension, linkId, text, type: whole ? 'integer' : 'decimal' };
}
