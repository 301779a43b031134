import { argument, compile } from '../../model/expression.js';
import type { Input } from '../../model/inputs.js';
import { definitionOf, type Term, termName } from '../../model/terms.js';
import type { Predictor } from '../cohort/predictors.js';

/** A model's term while it is being fitted, when a predictor is known by its position. */
export interface FittedTerm {
  predictor: number;
  weight: number;
  /** With a band, the weight is added where the predictor lies within it. Without, it is per unit. */
  band?: Omit<Extract<Term, { kind: 'band' }>, 'kind' | 'input' | 'weight'>;
}

function modelTerm({ predictor, weight, band }: FittedTerm, predictors: readonly Predictor[]): Term {
  const { input, level } = predictors[predictor]!;
  if (band) return { kind: 'band', input: input.name, ...band, weight };
  return level === undefined
    ? { kind: 'perUnit', input: input.name, weight }
    : { kind: 'level', input: input.name, level, weight };
}

/** The terms as the model file holds them, largest first. A band on a level's indicator is spelt out level by level. */
export function modelTerms(terms: readonly FittedTerm[], predictors: readonly Predictor[]): Term[] {
  const inputOf = ({ predictor }: FittedTerm): Input => predictors[predictor]!.input;
  const banded = new Set(
    terms.filter(({ band, predictor }) => band && predictors[predictor]!.level !== undefined).map(inputOf),
  );
  const byLevel = [...banded].flatMap((input) => {
    const own = terms.filter((term) => inputOf(term) === input);
    const indicators = own.map(({ predictor }) =>
      Float64Array.from(input.levels!, (level) => Number(level === predictors[predictor]!.level)),
    );
    const weights = rawScores(
      indicators,
      own.map((term, predictor) => ({ ...term, predictor })),
    );
    return input.levels!.map((level, at): Term => ({ kind: 'level', input: input.name, level, weight: weights[at]! }));
  });
  const plain = terms.filter((term) => !banded.has(inputOf(term))).map((term) => modelTerm(term, predictors));
  return largestFirst([...plain, ...byLevel.filter(({ weight }) => weight !== 0)]);
}

export function largestFirst<Weighted extends { weight: number }>(terms: readonly Weighted[]): Weighted[] {
  return terms.toSorted((a, b) => b.weight - a.weight);
}

export function weightsByName(terms: readonly FittedTerm[], predictors: readonly Predictor[]): Record<string, number> {
  return Object.fromEntries(modelTerms(terms, predictors).map((term) => [termName(term), term.weight]));
}

/** The raw score of every row of the columns; NaN where a term's value is missing. */
export function rawScores(columns: readonly Float64Array[], terms: readonly FittedTerm[]): Float64Array {
  const sums = new Float64Array(columns[0]!.length);
  for (const term of terms) {
    const factors = factorsOf(term, columns[term.predictor]!);
    for (let row = 0; row < sums.length; row++) sums[row]! += term.weight * factors[row]!;
  }
  return sums;
}

/** A level's column already holds its indicator, so only a band has a factor to work out. */
function factorsOf({ band }: FittedTerm, column: Float64Array): Float64Array {
  if (!band) return column;
  const term = { kind: 'band', input: '', ...band } as const;
  const factor = compile(definitionOf(term).factor(term, { name: term.input }, argument));
  return column.map((value) => (Number.isNaN(value) ? value : factor(value)));
}
