// The boundary of the ROC building blocks: what a caller passes becomes `Scores`, or is refused.

import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { isCollection } from '../core/shapes.js';
import { quoted } from '../core/wording.js';
import { cellNumber } from '../data/cells.js';

/** The scores of the patients with and without the condition. Higher means positive; neither group is empty. */
export interface Scores {
  positives: Float64Array;
  negatives: Float64Array;
}

/** A marker's values in two groups, each an array, a typed array or another iterable. Higher means positive. */
export interface GivenScores {
  /** Of the patients with the condition: at least one, and none missing. */
  positives: Iterable<number | bigint | string>;
  /** Of the patients without it. */
  negatives: Iterable<number | bigint | string>;
}

/** A `Float64Array` is checked in one pass, and not copied. */
export function toScores(given: GivenScores): Scores {
  return { positives: toGroup(given?.positives, 'positives'), negatives: toGroup(given?.negatives, 'negatives') };
}

function toGroup(given: unknown, name: keyof Scores): Float64Array {
  if (!isCollection(given))
    throw new InputError(`The scores must be { positives, negatives }, with a list of numbers as \`${name}\`.`);
  const items = given instanceof Float64Array ? given : [...given];
  const scores = items instanceof Float64Array ? items : Float64Array.from(items, toScore);
  if (scores.length === 0)
    throw new InputError(`\`${name}\` is empty. A ROC curve needs patients with and without the condition.`);
  for (let at = 0; at < scores.length; at++) {
    if (!Number.isNaN(scores[at])) continue;
    const found = typeof items[at] === 'object' && items[at] !== null ? 'an object' : quoted(items[at]);
    throw new InputError(`\`${name}[${at}]\` is ${found}, not a number. Leave out patients who have no score.`);
  }
  return scores;
}

/** Text is read as in a cell, as `Number` would turn '' and null into 0. */
function toScore(item: unknown): number {
  if (typeof item === 'string') return cellNumber(item, '.') ?? Number.NaN;
  return typeof item === 'number' || typeof item === 'bigint' || typeof item === 'boolean' ? Number(item) : Number.NaN;
}

/** Refuses a confidence level that is no share, such as 95. */
export function checkLevel(level: number): void {
  if (typeof level === 'number' && level > 0 && level < 1) return;
  throw new InputError(message`${mention('level')} must be a number between 0 and 1, such as 0.95.`, {
    option: 'level',
  });
}
