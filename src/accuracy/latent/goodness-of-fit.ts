// Goodness of fit: observed against expected pattern counts, and residual correlations (Qu, Tan and Kutner 1996).

import type { Job } from '../../core/job.js';
import { criticalZ } from '../../numeric/normal.js';
import { mean, sum } from '../../numeric/summary.js';
import type { Fit } from './fit.js';
import type { Patterns } from './model/model.js';
import { correlation, pairTable } from './pair-tables.js';
import { overPatterns, patternProbabilities, predictTask, thinned } from './predictions.js';
import type { PatternRow, ResidualCorrelation } from './result.js';
import type { Sample } from './sample.js';

/** Up to this many possible patterns, those that nobody had are listed too. */
const fullListing = 256;

type Entry = [population: number, missing: number, positive: number, count: number];

function patternsOf({ tests, populations }: Patterns, entries: Entry[]): Patterns {
  const column = (at: number): Int32Array => Int32Array.from(entries, (entry) => entry[at]!);
  const counts = Float64Array.from(entries, (entry) => entry[3]);
  return { tests, populations, population: column(0), missing: column(1), positive: column(2), counts };
}

export function* patternRows(fit: Fit, { patterns, populations, tests }: Sample): Job<PatternRow[]> {
  const entries = Array.from(
    patterns.counts,
    (count, at): Entry => [patterns.population[at]!, patterns.missing[at]!, patterns.positive[at]!, count],
  );
  const possible = 2 ** tests.length;
  const seen = new Set(entries.map((entry) => String(entry.slice(0, 3))));
  for (let at = 0; possible * populations.length <= fullListing && at < possible * populations.length; at++) {
    const [population, positive] = [Math.floor(at / possible), at % possible];
    if (!seen.has(String([population, 0, positive]))) entries.push([population, 0, positive, 0]);
  }
  const alike = new Map<string, number>();
  const designOf = (entry: Entry): string => String(entry.slice(0, 2));
  for (const entry of entries) alike.set(designOf(entry), (alike.get(designOf(entry)) ?? 0) + entry[3]);

  const [predictions] = yield* overPatterns('Predicting', predictTask, [fit], patternsOf(patterns, entries));
  return entries.map((entry, at) => {
    const [population, missing, positive, observed] = entry;
    const { probability, disease } = predictions![at]!;
    return {
      population: populations[population]!.name,
      results: tests.map((_, test) => ((missing >> test) & 1 ? null : (((positive >> test) & 1) as 0 | 1))),
      observed,
      expected: probability * (alike.get(designOf(entry)) ?? 0),
      probabilityOfDisease: disease,
    };
  });
}

/** Each pair's observed correlation less the model's. One that is left over shows dependence that the model lacks. */
export function residualCorrelations(fit: Fit, { patterns, tests }: Sample): ResidualCorrelation[] {
  const pairs = tests.flatMap((_, first) => tests.slice(first + 1).map((_, at) => [first, first + 1 + at] as const));
  const critical = criticalZ(1 - 0.05 / pairs.length);
  const points = thinned(fit, 400);
  return pairs.flatMap(([first, second]) => {
    const pair = (1 << first) | (1 << second);
    const { observed, people } = pairTable(patterns, first, second);
    // The pair's four outcomes are patterns in which every other test is missing.
    const others = (2 ** tests.length - 1) & ~pair;
    const cells = people.flatMap((count, population) =>
      [0, 1 << first, 1 << second, pair].map((positive): Entry => [population, others, positive, count]),
    );
    const { probabilities } = patternProbabilities({ ...fit.model, patterns: patternsOf(patterns, cells) }, points);
    const expected = [0, 0, 0, 0];
    for (const [at, cell] of cells.entries()) expected[at % 4]! += cell[3] * mean(probabilities[at]!);
    const [seen, modelled] = [correlation(observed), correlation(expected)];
    const residual = seen - modelled;
    if (!Number.isFinite(residual)) return [];
    const notable =
      Math.abs(residual) >
      critical *
        correlationError(
          expected.map((cell) => cell / sum(people)),
          sum(people),
        );
    return [{ first: tests[first]!, second: tests[second]!, observed: seen, expected: modelled, residual, notable }];
  });
}

/** The standard error of a table's correlation when people fall in its cells with these probabilities, by the delta method. */
function correlationError(probabilities: number[], people: number): number {
  const epsilon = 1e-7;
  // The correlation does not change with the table's total, so these derivatives have a mean of 0.
  const derivatives = probabilities.map(
    (probability, at) =>
      (correlation(probabilities.with(at, probability + epsilon)) - correlation(probabilities)) / epsilon,
  );
  return Math.sqrt(sum(derivatives.map((slope, at) => probabilities[at]! * slope * slope)) / people);
}
