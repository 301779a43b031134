import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nearestName } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import { isNamedFor, markedKind, scoreKindOf } from '../data/match-column.js';
import type { Column, Table } from '../data/table.js';
import { inputNames } from '../model/parts.js';
import { itemsOf } from '../model/scale-key.js';
import type { Index, Input, Model } from '../model/schema.js';
import { type Fault, valueFree } from './checks.js';
import { gapsIn, inputReader } from './read-input.js';
import type { RowReader } from './read-item.js';
import { ruleText, type Screening, validityScreen } from './validity.js';

/** One row, read and checked. */
export interface Protocol {
  /** A fault that bars every index. */
  fault: Fault | undefined;
  /** `valid`, `invalid`, or what was not checked. Null where the model has no validity rules. */
  validity: string | null;
  /** One for each of the reader's `inputs`: NaN where it is empty. */
  values: (number | Fault)[];
  /** Where some input is scored from its items: for each input, how many of them were unanswered. */
  gaps?: number[];
}

export interface ProtocolReader {
  /** The model's inputs that the chosen indices use. */
  inputs: Input[];
  /** `table` is the one that the reader was made for, or a later part of the same file. */
  read(table: Table, row: number): Protocol;
}

/** Matches a table's columns to a model's inputs by name. At least one index must find all of its columns. */
export function protocolReader(model: Model, indices: readonly Index[], header: Table): ProtocolReader {
  const used = inputNames(indices);
  const inputs = model.inputs.filter(({ name }) => used.has(name));
  const found = inputs.map((input) => inputReader(input, header, model.ignorePunctuation));
  const absent = inputs.filter((_, at) => !found[at]).map(({ name }) => name);
  if (indices.every(({ formula }) => formula.terms.some(({ input }) => absent.includes(input)))) {
    throw absentColumns(
      inputs.filter(({ name }) => absent.includes(name)),
      header.columns.filter((_, at) => !found.some((reader) => reader?.column === at)),
      header,
    );
  }
  const screen = validityScreen(model.validity, header, model.ignorePunctuation);
  const readers = inputs.map(
    ({ name }, at): RowReader =>
      found[at]?.read ?? (() => ({ kind: 'incomplete', ...valueFree(`the file has no column ${name}.`) })),
  );
  const hasItems = found.some((reader) => reader?.items);
  return {
    inputs,
    read(table, row) {
      const problem = table.faults?.get(row);
      if (problem !== undefined)
        return { fault: { kind: 'unreadable', ...valueFree(problem) }, validity: null, values: [] };
      const cells = table.rows[row]!;
      const screening = screen(cells);
      const fault = faultOf(screening);
      return {
        fault,
        validity: validityOf(screening, model.validity.length),
        values: fault ? [] : readers.map((read) => read(cells, table)),
        gaps: hasItems ? found.map((reader) => gapsIn(reader, cells, table)) : undefined,
      };
    },
  };
}

function absentColumns(inputs: Input[], spare: Column[], table: Table): InputError {
  const absent = inputs.map(({ name }) => name);
  // Renaming would pass a T score for a raw one, so it is not advised.
  for (const { name, aliases = [], unit } of inputs) {
    const other = scoreKindOf(unit) && spare.find((column) => isNamedFor(column, name, aliases));
    const kind = other && [name, ...aliases].map((spelling) => markedKind(other, spelling)).find(Boolean);
    if (kind)
      return new InputError(`The model needs the ${unit} of ${name}, but ${quoted(other.name)} is its ${kind}.`, {
        file: table.source,
      });
  }
  const names = spare.map(({ name }) => name);
  const slip = absent.map((name) => [nearestName(name, names), name]).find(([nearest]) => nearest !== undefined);
  const unit = inputs.find(({ name }) => name === slip?.[1])?.unit;
  // A new name alone would pass mg/dL for mmol/L.
  const converted = unit && !scoreKindOf(unit) ? ` in ${unit}` : '';
  const mend = slip
    ? message`If ${quoted(slip[0])} is ${slip[1]!}${converted}, rename it or add ${mention('map', { [slip[0]!]: slip[1]! })}.${converted && ' In another unit, its values must be converted first.'}`
    : message`If the file has other names for them, use ${mention('map')}.`;
  const items = inputs.flatMap(({ itemKey }) => itemsOf(itemKey));
  const instead = items.length > 0 ? ` (or the items ${listed(items, 4)})` : '';
  return new InputError(message`The model needs ${listed(absent)}${instead}, but there is no such column. ${mend}`, {
    file: table.source,
    option: 'map',
  });
}

function faultOf({ fault, broken }: Screening): Fault | undefined {
  if (broken.length === 0) return fault;
  return {
    kind: 'invalid',
    problem: `${listed(broken.map(({ rule, value }) => `${rule.column} is ${value} (${ruleText(rule)})`))}.`,
    discreet: { problem: `${listed(broken.map(({ rule }) => `${rule.column} (${ruleText(rule)})`))}.` },
  };
}

export function validityOf({ fault, broken, unchecked }: Screening, rules: number): string | null {
  if (rules === 0) return null;
  if (broken.length > 0) return 'invalid';
  if (fault || unchecked.length === rules) return 'not checked';
  return unchecked.length === 0 ? 'valid' : `not checked for ${listed(unchecked.map(({ column }) => column))}`;
}
