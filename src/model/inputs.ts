// What a model reads: its inputs, and the rules that make a protocol invalid.
import * as v from 'valibot';
import { count, name, number, range } from './fields.js';
import { scaleKeySchema } from './scale-key.js';

export const validityRuleSchema = v.strictObject({
  /** The protocol is invalid where `column operator value` holds. */
  column: name,
  operator: v.picklist(['>=', '>', '<=', '<', '=', '!=']),
  value: number,
  label: v.optional(v.string()),
  unit: v.optional(v.string()),
  /** Other spellings of the column. */
  aliases: v.optional(v.array(name)),
  /** Values outside it are refused. */
  range: v.optional(range),
  /** The likely cause of a value below the range. */
  belowRange: v.optional(v.string()),
  /** Letters that may follow the number, as in `73T`. */
  suffixes: v.optional(v.array(name)),
  /** For a scale that can be scored from its items. */
  whole: v.optional(v.boolean()),
  itemKey: v.optional(scaleKeySchema),
});

export const scaleSchema = v.strictObject({
  name,
  label: v.optional(v.string()),
  /** What is entered, such as `raw score`. */
  unit: v.optional(v.string()),
  aliases: v.optional(v.array(name)),
  /** Values outside it are refused. */
  range: v.optional(range),
  /** The likely cause of a value above the range. */
  aboveRange: v.optional(v.string()),
  /** Whether only whole numbers are possible. A score from items is then rounded. */
  whole: v.optional(v.boolean()),
  /** With it, a file may hold the scale's items in place of its score. */
  itemKey: v.optional(scaleKeySchema),
});

/** One diagnosis's values of one input. */
export const groupSummarySchema = v.strictObject({
  group: name,
  n: count,
  mean: number,
  sd: v.pipe(number, v.minValue(0)),
});

/** A column that scoring reads. */
export const inputSchema = v.strictObject({
  ...scaleSchema.entries,
  /** For a text column, every value that is accepted. */
  levels: v.optional(v.array(name)),
  /** Whether `levels` are `yes` and `no`, which may also be written as 1 and 0, Y and N, and the like. */
  yesNo: v.optional(v.boolean()),
  /** Whether `levels` run from the lowest to the highest, so that a value counts as its place among them, from 1. */
  ordered: v.optional(v.boolean()),
  /** The limits that the cohort's values had, such as `<5`, each with the number that it counted as. */
  censored: v.optional(v.record(v.string(), number)),
  /** The span of all but the cohort's few most extreme values, by which a missing-value code such as 999 is recognised. */
  observed: v.optional(range),
  /** Whether the cohort had only whole numbers. Unlike `whole`, it refuses no single fraction. */
  observedWhole: v.optional(v.boolean()),
  /** Without a `range`, a value outside this is too far from the cohort's to be scored. */
  plausible: v.optional(range),
  groups: v.optional(v.array(groupSummarySchema)),
});

export type GroupSummary = v.InferOutput<typeof groupSummarySchema>;
export type Scale = v.InferOutput<typeof scaleSchema>;
export type Input = v.InferOutput<typeof inputSchema>;
export type ValidityRule = v.InferOutput<typeof validityRuleSchema>;
