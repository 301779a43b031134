import { InputError } from '../../core/errors.js';
import { nameKey } from '../../core/names.js';
import { binaryColumn } from '../binary.js';
import { saysMissing } from '../missing-codes.js';
import type { Judgement } from './role.js';

/** Words whose order is beyond doubt. For any others, the user gives it. */
const ladders = [
  'never,almost never,very rarely,rarely,seldom,occasionally,sometimes,often,frequently,very often,almost always,always',
  'none,absent,normal,minimal,very mild,mild,moderate,moderately severe,marked,severe,very severe,extreme',
  'none,very low,low,medium,moderate,high,very high',
  'strongly disagree,disagree,somewhat disagree,neutral,neither agree nor disagree,somewhat agree,agree,strongly agree',
  'not at all,several days,more than half the days,nearly every day',
  'not at all,a little,a little bit,somewhat,moderately,quite a bit,very much,extremely',
  'very poor,poor,fair,good,very good,excellent',
  'i,ii,iii,iv,v,vi',
  'negative,-,trace,+,++,+++,++++',
].map((ladder) => ladder.split(','));

/** A column's different words as a rating, if they have an order. An answer such as "Refused" has no place in it. */
export function ratingOf(values: readonly string[]): Judgement | undefined {
  const words = values.filter((value) => !saysMissing(value));
  if (words.length < 2) return undefined;
  const by = (ranks: readonly number[]): string[] =>
    [...words.keys()].sort((a, b) => ranks[a]! - ranks[b]!).map((at) => words[at]!);
  const results = words.length === 2 ? yesOrNo(words) : undefined;
  if (results) return { role: 'rating', reason: 'yesNo', order: by(results) };
  // Two numbered words, such as "1 - male", are a category.
  const numbers = words.map((word) => Number(/^\(?(\d{1,2})(?![\d\p{L}]|[.,/]\d)/u.exec(word)?.[1]));
  if (words.length > 2 && !numbers.some(Number.isNaN) && new Set(numbers).size === words.length)
    return { role: 'rating', reason: 'numberedWords', order: by(numbers) };
  const rungs = ladders.map((ladder) => words.map((word) => ladder.indexOf(nameKey(word))));
  const ranks = rungs.find((found) => !found.includes(-1));
  return ranks && { role: 'rating', reason: 'orderedWords', order: by(ranks) };
}

/** 1 or 0 for each word, where they say by themselves which is positive, and both are there. */
export function yesOrNo(words: readonly string[]): number[] | undefined {
  try {
    const results = [...binaryColumn({ columns: [{ name: '' }], rows: words.map((word) => [word]) }, 0)];
    return results.includes(0) && results.includes(1) ? results : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
