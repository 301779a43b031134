import { probability } from '../../core/wording.js';
import type { LeftOut } from '../../numeric/diagnostics/leave-one-out.js';
import type { Estimate } from '../../numeric/estimate.js';
import { logit } from '../../numeric/logit.js';
import { sum } from '../../numeric/summary.js';
import type { Disagreement, LooFigures, StructureResult } from './result.js';

/** The total over people of a value for each pattern, with its standard error. */
function totalOf(values: number[], counts: Float64Array): [total: number, error: number] {
  const people = sum(counts);
  const total = sum(values.map((value, at) => counts[at]! * value));
  const squares = sum(values.map((value, at) => counts[at]! * (value - total / people) ** 2));
  return [total, Math.sqrt((people * squares) / Math.max(1, people - 1))];
}

/** Sets each model's leave-one-out predictions of the patterns against those of the best model. */
export function compareModels(models: readonly LeftOut[][], counts: Float64Array): LooFigures[] {
  const densities = models.map((patterns) => patterns.map(({ logDensity }) => logDensity));
  const totals = densities.map((values) => totalOf(values, counts));
  const best = densities[totals.reduce((top, [total], at) => (total > totals[top]![0] ? at : top), 0)]!;
  return models.map((patterns, model) => {
    const [elpd, standardError] = totals[model]!;
    const gaps = densities[model]!.map((value, at) => value - best[at]!);
    const [difference, differenceError] = totalOf(gaps, counts);
    const unreliable = sum(patterns.map(({ paretoK }, at) => (paretoK > 0.7 ? counts[at]! : 0)));
    const fitsWell = -difference <= Math.max(4, 2 * differenceError);
    return { elpd, standardError, difference, differenceError, unreliable, fitsWell };
  });
}

/** Each lies outside the other's interval, and one's odds are over twice the other's. */
function disagree(one: Estimate, other: Estimate): boolean {
  const outside = (a: Estimate, b: Estimate): boolean => a.estimate < b.lower || a.estimate > b.upper;
  return outside(one, other) && outside(other, one) && Math.abs(logit(one.estimate) - logit(other.estimate)) > Math.LN2;
}

/** Of the models that fit well, the lowest and the highest that disagree on a figure. */
function rivalsOn(
  structures: readonly StructureResult[],
  figure: (structure: StructureResult) => Estimate,
): Pick<Disagreement, 'low' | 'high'> | undefined {
  const rivals = structures
    .filter(({ loo }) => loo?.fitsWell)
    .map((structure) => ({ model: structure.model, value: figure(structure) }))
    .sort((a, b) => a.value.estimate - b.value.estimate);
  for (const low of rivals) {
    const high = rivals.findLast(({ value }) => disagree(low.value, value));
    if (high) return { low, high };
  }
  return undefined;
}

/** Near 1, odds differ twofold over a gap that would matter to nobody. */
const leastGap = 0.02;

export function disagreementsOf(structures: readonly StructureResult[], tests: readonly string[]): Disagreement[] {
  const gap = ({ low, high }: Disagreement): number => high.value.estimate - low.value.estimate;
  return tests
    .flatMap((test, at) =>
      (['sensitivity', 'specificity'] as const).flatMap((measure) => {
        const rivals = rivalsOn(structures, (structure) => structure.tests[at]![measure]);
        return rivals ? [{ test, measure, ...rivals }] : [];
      }),
    )
    .filter((disagreement) => gap(disagreement) >= leastGap)
    .sort((a, b) => gap(b) - gap(a));
}

/** Why the data do not settle the prevalence, and with it the accuracies, or undefined where they do. */
export function whyNotIdentified(structures: readonly StructureResult[], own: Estimate | null): string | undefined {
  const rivals = rivalsOn(structures, ({ prevalence }) => prevalence!);
  if (rivals) {
    const [least, most] = [rivals.low, rivals.high].map(
      ({ model, value }) => `${probability(value.estimate)} (${model})`,
    );
    return `Models that fit about equally well put the prevalence at ${least} and at ${most}.`;
  }
  return own && own.upper - own.lower > 0.5
    ? `The prevalence could be anything from ${probability(own.lower)} to ${probability(own.upper)}.`
    : undefined;
}
