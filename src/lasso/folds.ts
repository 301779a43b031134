import { InputError } from '../core/errors.js';
import { stratifiedFolds } from '../numeric/folds.js';
import { randomStream } from '../numeric/random.js';
import { sum } from '../numeric/summary.js';
import { toNumbers } from './problem.js';

/** Ten stratified folds, or as many as the smaller class has rows. */
export function defaultFolds(outcome: Uint8Array, seed: number): Int32Array {
  const events = sum(outcome);
  const smaller = Math.min(events, outcome.length - events);
  if (smaller < 2) throw new InputError('One class has a single row. Cross-validation needs at least 2 of each class.');
  return stratifiedFolds(outcome, Math.min(10, smaller), randomStream(seed, 'lasso folds'));
}

/** The rows of each fold that has any, once it is sure that the other rows can be fitted. */
export function rowsByFold(given: Iterable<number>, outcome: Uint8Array): number[][] {
  const folds = toNumbers(given, 'folds');
  if (folds.length !== outcome.length) {
    throw new InputError(
      `folds has ${folds.length} values and the outcome has ${outcome.length}. Give each row a fold.`,
    );
  }
  const rows = new Map<number, number[]>();
  for (let row = 0; row < folds.length; row++) {
    const fold = folds[row]!;
    if (!Number.isInteger(fold) || fold < 0) throw new InputError(`folds[${row}] is ${fold}. Number the folds from 0.`);
    if (!rows.get(fold)?.push(row)) rows.set(fold, [row]);
  }
  if (oneFoldHoldsAClass(folds, outcome)) {
    throw new InputError(
      'One fold holds every row of a class, which leaves one class to fit. Spread each class over at least 2 folds.',
    );
  }
  return [...rows.values()];
}

/** If so, leaving that fold out would leave one class to fit. */
export function oneFoldHoldsAClass(folds: ArrayLike<number>, outcome: Uint8Array): boolean {
  const foldsOfClass = [new Set<number>(), new Set<number>()];
  for (let row = 0; row < folds.length; row++) foldsOfClass[outcome[row]!]!.add(folds[row]!);
  return foldsOfClass.some((holding) => holding.size < 2);
}
