// An instrument described as an object, or in a JSON file.
import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { message } from '../../core/message.js';
import { pairsOf } from '../../core/values.js';
import { typedRows } from '../../data/typed-rows.js';
import { name, number } from '../fields.js';
import { type Scale, scaleSchema, type ValidityRule, validityRuleSchema } from '../inputs.js';
import { type Field, instrumentColumns, type Line } from './lines.js';

const value = v.union([v.string(), number, v.boolean()]);
/** As a sheet's cell, or as a list. */
const list = v.optional(v.union([value, v.array(value)]));
const figure = v.optional(v.union([number, v.string()]));

const itemEntries = {
  /** The items' columns: `['q1:q8', 'q12']`. An earlier scale's name stands for its items. */
  items: list,
  /** `'1 to 5'`, `'true/false'`, `[0, 2, 4]`, or each word with its number: `{ Never: 0, Often: 1 }`. */
  answers: v.optional(v.union([v.string(), v.array(value), pairsOf(number, 'words with numbers')])),
  /** Those of the items that count from the other end. */
  reversed: list,
  /** The answers that earn 1 point. The others earn none. */
  keyed: list,
  /** What each answer earns, in their order, where that is not its own number. */
  points: list,
  /** What stands for no answer, such as `[8, 9]`. */
  missing: list,
};

const scoringEntries = {
  /** By default the sum. */
  score: v.optional(v.picklist(['sum', 'mean'])),
  /** How many items may be unanswered: `2` or `'20%'`. By default none. */
  gaps: figure,
};

const normSchema = v.strictObject({
  /** Whose norms these are, by the file's columns: `'sex = F; age = 18 to 39'`. By default everyone's. */
  group: v.optional(v.string()),
  mean: v.optional(number),
  sd: v.optional(number),
  table: v.optional(
    v.array(
      v.strictObject({
        raw: v.union([number, v.string()]),
        T: figure,
        standard: figure,
        percentile: figure,
        band: v.optional(v.string()),
      }),
    ),
  ),
});

const { itemKey: _scaleKey, ...scaleEntries } = scaleSchema.entries;
const { itemKey: _ruleKey, ...ruleEntries } = validityRuleSchema.entries;
const { unit, range, aboveRange, whole } = scaleEntries;
const { answers, missing } = itemEntries;

const descriptionSchema = v.strictObject({
  name: v.string(),
  /** What holds for every scale that does not say otherwise. */
  allScales: v.optional(v.strictObject({ unit, range, aboveRange, whole, answers, missing, ...scoringEntries }), {}),
  scales: v.pipe(
    v.array(
      v.strictObject({
        ...scaleEntries,
        name,
        ...itemEntries,
        ...scoringEntries,
        /** For items that differ in their answers or their keyed answer. */
        parts: v.optional(v.array(v.strictObject(itemEntries))),
        norms: v.optional(v.array(normSchema)),
      }),
    ),
    v.nonEmpty(),
  ),
  validity: v.optional(v.array(v.strictObject(ruleEntries)), []),
});

/** An instrument as a user describes it. */
export type InstrumentDescription = v.InferInput<typeof descriptionSchema>;

/** An instrument before its keys and norms are read. */
export interface Draft {
  name: string;
  scales: { scale: Scale; lines: Line[] }[];
  validity: ValidityRule[];
}

const wrongAt = (path: string): string => `The instrument's description is wrong at ${path}.`;

/** A part of the description, as the line of a sheet that says the same. */
function lineOf(fields: Partial<Record<Field, unknown>>, path: string): Line[] {
  const cellOf = (given: unknown): string => {
    if (typeof given !== 'object') return String(given ?? '');
    const entries = Array.isArray(given) ? given : Object.entries(given!).map((pair) => pair.join(' = '));
    return entries.map((entry) => `${entry};`).join('');
  };
  const columns = Object.keys(fields).map((field) => ({ name: field }));
  const cells = Object.values(fields).map((given) => (typeof given === 'number' ? given : cellOf(given)));
  const refuse: Line['refuse'] = (field, problem) =>
    new InputError(message`${wrongAt(`${path}.${field}`)} ${problem}`, { option: 'instrument' });
  return typedRows<Field>({ columns, rows: [cells] }, instrumentColumns).rows.map((row) => ({
    text: row.text,
    refuse,
    figure(field, part) {
      try {
        return row.figure(field, part);
      } catch (error) {
        throw error instanceof InputError ? refuse(field, error.problem) : error;
      }
    },
  }));
}

export function draftOfDescription(given: unknown): Draft {
  const result = v.safeParse(descriptionSchema, given, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    throw new InputError(`${wrongAt(v.getDotPath(issue) ?? 'its start')} ${issue.message}.`, { option: 'instrument' });
  }
  const { answers, missing, score, gaps, ...common } = result.output.allScales;
  const scales = result.output.scales.map(({ parts = [], norms = [], ...own }, at) => {
    const path = `scales.${at}`;
    const isKeyed = own.items !== undefined || parts.length > 0;
    const entries = Object.entries({ ...(isKeyed && { answers, missing, score, gaps }), ...own });
    const keyFields = Object.fromEntries(entries.filter(([field]) => !(field in scaleEntries)));
    const scale = Object.fromEntries(entries.filter(([field]) => field in scaleEntries)) as Partial<Scale>;
    const lines = [
      ...lineOf(keyFields, path),
      ...parts.flatMap((part, place) =>
        lineOf({ answers: keyFields.answers, missing: keyFields.missing, ...part }, `${path}.parts.${place}`),
      ),
      ...norms.flatMap(({ table = [], ...norm }, place) => [
        ...(table.length === 0 || norm.mean !== undefined || norm.sd !== undefined
          ? lineOf(norm, `${path}.norms.${place}`)
          : []),
        ...table.flatMap((row, line) => lineOf({ group: norm.group, ...row }, `${path}.norms.${place}.table.${line}`)),
      ]),
    ];
    // A scale with items has its own range, and is rounded only if it says so itself.
    const { range: _range, whole: _whole, ...wording } = common;
    return { scale: { name: own.name, ...scale, ...(isKeyed ? wording : common), ...scale }, lines };
  });
  return { name: result.output.name, scales, validity: result.output.validity };
}
