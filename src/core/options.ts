import * as v from 'valibot';
import { InputError } from './errors.js';
import { mention, message } from './message.js';
import { suggestion } from './names.js';
import type { NumberKind } from './typed-number.js';
import { quoted } from './wording.js';

/** What a user types or picks for an option. It decides the form's control, and how text becomes a value. */
export type Control =
  | 'column' // a column of the data
  | 'columns'
  | 'label' // a value found in the column that `of` names
  | 'labels'
  | 'choice' // one of the schema's picklist
  | 'flag'
  | 'text'
  | 'texts' // a list, separated by commas
  | 'lines' // a list of texts that may hold commas: one for each flag, or each line
  | 'number'
  | 'numbers'
  | 'number-or-word'
  | 'pairs' // A=x,B=y
  | 'number-pairs' // A=30,B=45
  | 'table' // a second data file, which the front end reads
  | 'json'; // a built-in's name, or a JSON file or sheet that the front end reads

/** One option, written once for the library, the command and the browser's form. */
export interface Option<Schema extends v.GenericSchema = v.GenericSchema> {
  control: Control;
  /** Its messages complete the sentence "The option must be ...". */
  schema: Schema;
  label: string;
  help: string;
  /** For the form, where `help` explains a way of typing that the form's lists make needless. */
  formHelp?: string;
  /** What each choice means, in a few words for the form's list. */
  meanings?: Record<string, string>;
  /** What the form's list calls each choice, where the choice's own name is jargon. */
  titles?: Record<string, string>;
  /** Stands for the value in `--help`, such as `COL`. */
  placeholder?: string;
  /** The key of the option that names the column of these labels, or the columns that these are chosen from. */
  of?: string;
  /** What its numbers stand for, where that bears on how typed ones are read. */
  numbers?: NumberKind;
  /** For `number-pairs`: why the values, as they were typed, do not go together, if so. */
  checkTexts?(texts: readonly string[]): string | undefined;
  /** The command takes it as its first argument, with no flag. */
  isArgument?: boolean;
  /** Folded away in the form. */
  advanced?: boolean;
}

export type OptionSet = Record<string, Option>;

type SchemaOf<Set extends OptionSet> = v.ObjectSchema<{ [Key in keyof Set]: Set[Key]['schema'] }, undefined>;
/** The options as a caller gives them. */
export type Given<Set extends OptionSet> = v.InferInput<SchemaOf<Set>>;
/** The options once checked, with their defaults. */
export type Settled<Set extends OptionSet> = v.InferOutput<SchemaOf<Set>>;

export function option<Schema extends v.GenericSchema>(
  control: Control,
  schema: Schema,
  about: Omit<Option, 'control' | 'schema'>,
): Option<Schema> {
  return { control, schema, ...about };
}

/** `splitColumn` is `--split-column`. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function isRequired({ schema }: Option): boolean {
  return schema.type !== 'optional';
}

export function defaultOf({ schema }: Option): unknown {
  return v.getDefault(schema);
}

export function choicesOf({ schema }: Option): string[] {
  const inner: object = 'wrapped' in schema ? (schema.wrapped as object) : schema;
  return 'options' in inner ? (inner.options as unknown[]).filter((choice) => typeof choice === 'string') : [];
}

/** Checks options and fills in their defaults. An unknown key is refused, as a slip would otherwise pass unseen. */
export function settleOptions<Set extends OptionSet>(set: Set, given: Given<Set> | undefined): Settled<Set> {
  const values: Record<string, unknown> = given ?? {};
  if (typeof values !== 'object' || Array.isArray(values))
    throw new InputError('The options must be an object, with a key for each option.');
  for (const key of Object.keys(values)) {
    if (!Object.hasOwn(set, key))
      throw new InputError(`There is no option ${quoted(key)}. ${suggestion(key, Object.keys(set))}`);
  }
  const settled: Record<string, unknown> = {};
  for (const [key, entry] of Object.entries(set)) {
    const result = v.safeParse(entry.schema, values[key]);
    if (!result.success) {
      const [{ message: expected, input }] = result.issues;
      const found = typeof input === 'object' ? '' : `, not ${quoted(input)}`;
      const problem = values[key] === undefined ? `is needed. ${entry.help}` : `must be ${expected}${found}.`;
      throw new InputError(message`${mention(key)} ${problem}`, { option: key });
    }
    if (result.output !== undefined) settled[key] = result.output;
  }
  return settled as Settled<Set>;
}
