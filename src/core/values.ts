// Schemas for the values that options take. Each message completes "The option must be ...".
import * as v from 'valibot';
import { limits } from './limits.js';
import { option } from './options.js';
import { listed, withThousands } from './wording.js';

export function text(): v.GenericSchema<string> {
  return v.pipe(v.string('text'), v.nonEmpty('some text'));
}

export function flag(): v.OptionalSchema<v.GenericSchema<boolean>, false> {
  return v.optional(v.boolean('true or false'), false);
}

export function listOf<Item>(item: v.GenericSchema<Item>): v.GenericSchema<readonly Item[]> {
  return v.pipe(v.array(item, 'a list'), v.nonEmpty('a list of at least one item'), v.readonly());
}

/** Names with values. Valibot's own `record` drops a key such as `constructor` without a word. */
export function pairsOf<Value>(
  value: v.GenericSchema<Value>,
  expected: string,
): v.GenericSchema<Record<string, Value>> {
  const isPairs = (input: unknown): boolean =>
    typeof input === 'object' &&
    input !== null &&
    !Array.isArray(input) &&
    Object.values(input).every((item) => v.is(value, item));
  return v.custom<Record<string, Value>>(isPairs, expected);
}

export function choice<const Choices extends readonly string[]>(choices: Choices): v.PicklistSchema<Choices, string> {
  return v.picklist(choices, listed(choices, 20, 'or'));
}

export function numberWhere(holds: (value: number) => boolean, expected: string): v.GenericSchema<number> {
  return v.custom<number>((input) => typeof input === 'number' && Number.isFinite(input) && holds(input), expected);
}

export function anyNumber(): v.GenericSchema<number> {
  return numberWhere(() => true, 'a number');
}

/** Strictly between 0 and 1. */
export function share(): v.GenericSchema<number> {
  return numberWhere((value) => value > 0 && value < 1, 'a number between 0 and 1, such as 0.3');
}

/** From 0 to 1, both included. */
export function probability(): v.GenericSchema<number> {
  return numberWhere((value) => value >= 0 && value <= 1, 'a number from 0 to 1, such as 0.3');
}

/** A sensitivity or specificity: unlike a share, it may be 1. */
export function accuracy(): v.GenericSchema<number> {
  return numberWhere((value) => value > 0 && value <= 1, 'a number above 0 and at most 1, such as 0.9');
}

export function wholeNumber(least: number, greatest: number): v.GenericSchema<number> {
  const expected = `a whole number from ${withThousands(least)} to ${withThousands(greatest)}`;
  return numberWhere((value) => Number.isInteger(value) && value >= least && value <= greatest, expected);
}

export const seedOption = /* @__PURE__ */ (() =>
  option('number', v.optional(wholeNumber(0, Number.MAX_SAFE_INTEGER), 1), {
    label: 'Random seed',
    help: 'The same data, options and seed always give the same result.',
    advanced: true,
  }))();

export const resamplesOption = /* @__PURE__ */ (() =>
  option('number', v.optional(wholeNumber(200, limits.resamples), 2000), {
    label: 'Bootstrap resamples',
    help: 'How many resamples stand behind each bootstrap interval.',
    advanced: true,
  }))();
