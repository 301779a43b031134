// Turns an option set into the fields of a form, given the file, the model and what the user has chosen so far.
import { nameKey } from '../../core/names.js';
import { choicesOf, type Option, type OptionSet } from '../../core/options.js';
import { withThousands } from '../../core/wording.js';
import { hasDifferential } from '../../model/differential.js';
import type { Model } from '../../model/schema.js';
import { impliedGroups } from '../../validate/labels.js';
import type { ColumnProfile } from '../engine/profile.js';
import { type Answer, type Answered, type Answers, type Attachment, flagTexts } from './answers.js';

export interface Choice {
  value: string;
  /** Shown after it, such as a column's label or a value's count. */
  detail?: string;
  /** Shown in its place. */
  title?: string;
}

/** A name that takes a value: typed, or else one of `choices`. */
export interface Slot {
  name: string;
  /** Whether it may be left empty, as a yes/no column's positive value may. */
  isOptional?: boolean;
  choices?: Choice[];
  /** What holds while it is empty. */
  implied?: string;
}

export type Widget =
  | { kind: 'text' | 'lines' | 'flag' | 'instrument' | 'table' }
  | { kind: 'select' | 'ticks'; choices: Choice[] }
  | { kind: 'slots'; slots: Slot[] };

export interface Field extends Answered {
  widget: Widget;
  /** What holds while it is empty, where the file decides that. */
  implied?: string;
}

export interface FormContext {
  /** Undefined with no file. */
  columns?: ColumnProfile[];
  diagnosisSets?: ColumnProfile[];
  /** The column that names the patients. */
  patient?: string;
  /** The options that messages have named. */
  named?: ReadonlySet<string>;
  model?: Model;
  /** The other models that are open, by their labels. */
  otherModels?: ReadonlyMap<string, Attachment>;
  /** The options that name columns of positive and negative results. */
  results?: readonly string[];
}

function isAboutData({ control, of }: Option, key: string): boolean {
  return control === 'column' || control === 'columns' || of !== undefined || key === 'positive';
}

/**
 * An option that has nothing to offer yet has no field, unless a message names it: then it can be typed, as its flag can.
 * An answer counts only as far as its field shows it.
 */
export function fieldsOf(set: OptionSet, answers: Answers, context: FormContext = {}): Field[] {
  const fields = Object.entries(set).flatMap(([key, option]): Field[] => {
    if (!context.columns && isAboutData(option, key)) return [];
    const offered = widgetFor(key, option, answers, context);
    const isEmpty =
      'choices' in offered ? offered.choices.length === 0 : 'slots' in offered && offered.slots.length === 0;
    if ((isEmpty || isWaiting(key, set, answers, context)) && !context.named?.has(key)) return [];
    const widget: Widget = isEmpty ? { kind: 'text' } : offered;
    const files = key === 'against' ? context.otherModels : undefined;
    return [{ key, option, widget, files, answer: shownOf(answers[key], widget), implied: impliedBy(key, context) }];
  });
  const hasRbr = fields.some((field) => field.key === 'rbr' && flagTexts(field).length > 0);
  return fields.map((field) => ({ ...field, isOverridden: hasRbr && field.key === 'baseRates' }));
}

/** Whether the option has no meaning until another is answered. */
function isWaiting(key: string, set: OptionSet, answers: Answers, { model }: FormContext): boolean {
  if ('setAside' in set && (key === 'setAside' || key === 'pairs')) return !hasDifferential(model!);
  if (key === 'rbr') return !answers.index && model!.indices.length > 1;
  return 'against' in set && (key === 'cut' || key === 'againstGroups') && !(answers.against as string[])?.length;
}

function impliedBy(key: string, { columns, patient }: FormContext): string | undefined {
  if (!columns) return undefined;
  if (key === 'groups') return 'While none is ticked, all are used.';
  if (key !== 'id' && key !== 'count') return undefined;
  const found = key === 'id' ? patient : columns.find(({ role }) => role === 'count')?.name;
  return found === undefined ? 'None found' : `${found} (found in the file)`;
}

function labelSlots(model: Model, column: ColumnProfile | undefined): Slot[] {
  const levels = column?.diagnoses ?? [];
  const choices = model.groups.map(({ name }) => ({ value: name }));
  const groups = impliedGroups(model, { levels, nameOfCode: new Map(), ...column?.coding });
  return levels.flatMap(({ name }, at) =>
    groups[at] === name ? [] : [{ name, choices, implied: groups[at] ? `${groups[at]} (matched)` : 'Left out' }],
  );
}

function widgetFor(key: string, option: Option, answers: Answers, context: FormContext): Widget {
  const { columns = [], diagnosisSets = [], model, results = [] } = context;
  const namedBy = (other: string): ColumnProfile[] => {
    const names = new Set([answers[other]].flat());
    return [...columns, ...diagnosisSets].filter(({ name }) => names.has(name));
  };
  const among = option.of === undefined ? columns : namedBy(option.of);
  const groups = model?.groups.map(({ name }) => name) ?? [];
  switch (key) {
    case 'positive':
      if (option.of !== undefined && hasSeveralGroups(among[0]))
        return { kind: 'ticks', choices: among[0]!.values!.map(valueChoice) };
      return { kind: 'slots', slots: [...new Set(results.flatMap(namedBy))].flatMap(positiveSlot) };
    case 'negative':
      return { kind: 'ticks', choices: hasSeveralGroups(among[0]) ? among[0]!.values!.map(valueChoice) : [] };
    case 'index': {
      const choices = model?.indices.map((one) => ({
        value: one.name,
        detail: `${one.target} versus ${one.contrast}`,
      }));
      return { kind: 'select', choices: choices ?? [] };
    }
    case 'against': {
      const models = [...(context.otherModels?.keys() ?? [])].map((value) => ({ value }));
      return {
        kind: 'ticks',
        choices: [...models, ...columns.filter(({ name }) => name !== answers.diagnosis).map(columnChoice)],
      };
    }
    case 'setAside':
      return { kind: 'ticks', choices: groups.map((value) => ({ value })) };
    case 'baseRates':
      return { kind: 'slots', slots: groups.map((name) => ({ name })) };
    case 'diagnosis':
      return { kind: 'select', choices: [...columns, ...diagnosisSets].map(columnChoice) };
    case 'labels':
      // With no model, the groups' names are the user's own.
      return model ? { kind: 'slots', slots: labelSlots(model, among[0]) } : { kind: 'text' };
    case 'order': {
      const inWords = among.filter(({ name, type, isPlainResult, values }) => {
        // Two values of a column of results are told apart by `positive`.
        const isResult = values?.length === 2 && results.some((other) => answers[other] === name);
        return type === 'text' && !isPlainResult && !isResult;
      });
      const grades = new Map(inWords.flatMap(({ values }) => (values ?? []).map((value) => [value.name, value])));
      return { kind: 'ticks', choices: [...grades.values()].map(valueChoice) };
    }
    case 'count': {
      const counts = among.filter(({ name, type }) => type === 'number' || nameKey(name) === 'count').map(columnChoice);
      return {
        kind: 'select',
        choices: counts.length > 0 ? [...counts, { value: 'none', detail: 'one person a row' }] : [],
      };
    }
  }
  switch (option.control) {
    case 'column':
    case 'columns':
      return { kind: option.control === 'column' ? 'select' : 'ticks', choices: among.map(columnChoice) };
    case 'labels':
      if (among[0]?.diagnoses === null) return { kind: 'text' };
      return { kind: 'ticks', choices: among[0]?.diagnoses.map(valueChoice) ?? [] };
    case 'choice':
      return {
        kind: 'select',
        choices: choicesOf(option).map((value) => ({
          value,
          detail: option.meanings?.[value],
          title: option.titles?.[value],
        })),
      };
    case 'number-pairs':
      return option.of === undefined ? { kind: 'text' } : { kind: 'slots', slots: among.map(({ name }) => ({ name })) };
    case 'json':
      return { kind: 'instrument' };
    case 'flag':
    case 'lines':
    case 'table':
      return { kind: option.control };
    default:
      return { kind: 'text' };
  }
}

/** Only the user can say which of 1 and 2 is positive, or that a column of 1 and 0 is reversed. */
function positiveSlot({ name, values, isPlainResult, usualPositive }: ColumnProfile): Slot[] {
  const isTwoWay = values && (values.length <= 2 || isPlainResult);
  const implied = usualPositive && `${usualPositive} (as is usual)`;
  return isTwoWay ? [{ name, choices: values.map(valueChoice), isOptional: isPlainResult, implied }] : [];
}

function hasSeveralGroups(column: ColumnProfile | undefined): boolean {
  return (column?.values?.length ?? 0) > 2 && !column!.isPlainResult;
}

function columnChoice({ name, label }: ColumnProfile): Choice {
  return { value: name, detail: label ?? undefined };
}

function valueChoice({ name, count }: { name: string; count: number }): Choice {
  return { value: name, detail: `n = ${withThousands(count)}` };
}

function shownOf(answer: Answer | undefined, widget: Widget): Answer | undefined {
  const offers = (choices: Choice[], value: unknown): boolean => choices.some((choice) => choice.value === value);
  switch (widget.kind) {
    case 'select':
      return offers(widget.choices, answer) ? answer : undefined;
    case 'ticks': {
      const offered = new Set(widget.choices.map(({ value }) => value));
      return Array.isArray(answer) ? answer.filter((value) => offered.has(value)) : [];
    }
    case 'slots': {
      const isShown = ([name, value]: [string, string]): boolean =>
        widget.slots.some((slot) => slot.name === name && (!slot.choices || offers(slot.choices, value)));
      return new Map(answer instanceof Map ? [...answer].filter(isShown) : []);
    }
    default:
      return Array.isArray(answer) || answer instanceof Map ? undefined : answer;
  }
}
