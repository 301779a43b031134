// How a scale's score follows from its items.
import * as v from 'valibot';
import { count, name, number, range } from './fields.js';

const answerSchema = v.strictObject({
  /** The number that stands for it in a file. Without one, only its words do. */
  code: v.optional(number),
  words: v.optional(v.array(name)),
  /** After any reversal. Null where it means that the item was not answered. */
  points: v.nullable(number),
});

/** Items that are answered and scored alike. */
const itemSetSchema = v.strictObject({
  items: v.pipe(v.array(name), v.nonEmpty()),
  answers: v.array(answerSchema),
  /** Where answers are too many to list: any number in it counts as itself, or if `reversed` from the other end. */
  range: v.optional(range),
  reversed: v.optional(v.boolean()),
});

export const scaleKeySchema = v.strictObject({
  score: v.picklist(['sum', 'mean']),
  /** How many items may be unanswered. Each then counts as the mean of the others. */
  gaps: count,
  sets: v.pipe(v.array(itemSetSchema), v.nonEmpty()),
});

export type ItemAnswer = v.InferOutput<typeof answerSchema>;
export type ItemSet = v.InferOutput<typeof itemSetSchema>;
export type ScaleKey = v.InferOutput<typeof scaleKeySchema>;

export function itemsOf(key: ScaleKey | undefined): string[] {
  return key?.sets.flatMap(({ items }) => items) ?? [];
}

/** The answers that earn points, if only 0. */
export function scoredAnswers({ answers }: ItemSet): ItemAnswer[] {
  return answers.filter(({ points }) => points !== null);
}

/** `0 (Never)`, `Never` or `0`. */
export function answerText({ code, words = [] }: ItemAnswer): string {
  return code === undefined || words.length === 0 ? `${words[0] ?? code}` : `${code} (${words[0]})`;
}
