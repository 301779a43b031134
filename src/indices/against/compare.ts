// One index against other scores, on the patients who have them all.

import { meanInterval, type Resampling } from '../../numeric/bootstrap.js';
import { holm } from '../../numeric/holm.js';
import { inverseLogit, logit } from '../../numeric/logit.js';
import { mcnemar, type PairedShares } from '../../numeric/mcnemar.js';
import { criticalZ, normalP } from '../../numeric/normal.js';
import { randomStream } from '../../numeric/random.js';
import { sum } from '../../numeric/summary.js';
import { wilsonInterval } from '../../numeric/wilson.js';
import type { BaseRate } from '../../probability/base-rates.js';
import { auc, hasBothGroups, type Scores } from '../../roc/auc.js';
import { plottedCurve } from '../../roc/curve.js';
import { type AucComparison, delongInterval, pairedDelong } from '../../roc/delong.js';
import { checkProbabilities, type ProbabilityCheck, targetShare, unchecked } from '../performance/check.js';
import { decisionCurve, usefulThresholds } from '../performance/decision-curve.js';
import { type Sample, scoresOf, sizesOf, subsample } from '../sampling/sample.js';
import { addedValue } from './added-value.js';
import type { Contender } from './contender.js';
import { cutFor } from './cut.js';
import type { NamedPair } from './models.js';
import type { ComparedScore, Comparison, ScoreDifference } from './result.js';
import type { Rivals } from './rivals.js';

export interface ComparisonSettings {
  /** Without one, probabilities take the base rate of the compared patients. */
  baseRate?: BaseRate | undefined;
  seed: number;
  resamples: number;
  /** For scores from cross-validation: the least 95% margin of the AUC's difference from a score that is high for the target. */
  leastMargin?(scoreOf: (row: number) => number): number;
}

/** A score's figures, with what they came from for each patient. */
interface Measured {
  figures: ComparedScore;
  /** High for the target. */
  scores: Scores;
  /** The same by row, with NaN for a patient who is not compared. */
  byRow: Float64Array;
  /** The same on the scale that suits a regression. */
  linear: Scores;
  logOdds: Scores | undefined;
  /** 1 where its cut calls the patient's own group. */
  isRight: Scores;
}

/** Empty where no other score is for this pair. */
export function compare(
  pair: NamedPair,
  own: Contender,
  offered: Sample,
  rivals: Rivals,
  settings: ComparisonSettings,
): Comparison[] {
  const others = rivals.of.get(pair.name) ?? [];
  if (others.length === 0) return [];
  const scored = subsample(offered, (row) => !Number.isNaN(own.values[row]));
  const sample = subsample(scored, (row) => others.every(({ values }) => !Number.isNaN(values[row])));
  const lacking = others
    .map(({ name, values }) => ({ name, rows: scored.rows.filter((row) => Number.isNaN(values[row])).length }))
    .filter(({ rows }) => rows > 0);
  const head = { index: pair.name, target: pair.target, contrast: pair.contrast, n: sizesOf(sample), lacking };
  if (!hasBothGroups(scoresOf(sample, () => 0))) return [{ ...head, scores: [], differences: [] }];
  const measured = [own, ...others].map((one) => measure(one, sample, rivals.cutOf(one), settings));
  const differences = measured.slice(1).map((other) => difference(measured[0]!, other, settings));
  const adjusted = holm(differences.map(({ p }) => p));
  return [
    {
      ...head,
      scores: measured.map(({ figures }) => figures),
      differences: differences.map((one, at) => ({ ...one, adjustedP: adjusted[at]! })),
    },
  ];
}

const resamplingOf = ({ seed, resamples }: ComparisonSettings): Resampling => ({
  random: randomStream(seed, 'comparison'),
  resamples,
});

const mapped = ({ positives, negatives }: Scores, to: (value: number, isTarget: boolean) => number): Scores => ({
  positives: positives.map((value) => to(value, true)),
  negatives: negatives.map((value) => to(value, false)),
});

function measure(
  contender: Contender,
  sample: Sample,
  stated: number | undefined,
  settings: ComparisonSettings,
): Measured {
  const { name, values, odds, index, groups, notices, seemsReused } = contender;
  const plain = scoresOf(sample, (row) => values[row]!);
  // The benefit of the doubt goes to the other score, so that an index never wins by a column read backwards.
  const sign = contender.sign ?? (auc(plain) < 0.5 ? -1 : 1);
  const scores = mapped(plain, (value) => sign * value);
  const { cut, calls } = cutFor(contender, sign, scores, stated);
  const isRight = mapped(scores, (score, isTarget) => Number(calls(score) === isTarget));

  const rbr = settings.baseRate?.rbr ?? targetShare(scores).estimate;
  const isWhole = odds.kind !== 'none' && sample.rows.every((row) => !Number.isNaN(odds.values[row]));
  const logOdds = isWhole
    ? scoresOf(sample, (row) => sign * odds.values[row]! + (odds.kind === 'ratio' ? logit(rbr) : 0))
    : undefined;
  const check = (): ProbabilityCheck => {
    if (logOdds) return checkProbabilities(logOdds, settings.baseRate, resamplingOf(settings), odds.kind === 'risk');
    const atCut = decisionCurve(
      mapped(scores, (score) => (calls(score) ? Infinity : -Infinity)),
      rbr,
    );
    const reason = odds.kind === 'none' ? odds.reason : 'the source gives no risk for some of these patients';
    return { ...unchecked(reason), decisionCurve: atCut, usefulThresholds: usefulThresholds(atCut) };
  };
  const figures: ComparedScore = {
    name,
    kind: index ? 'model' : 'column',
    lowMeansTarget: sign < 0,
    directionChosen: contender.sign === undefined,
    groups,
    notices,
    seemsReused,
    auc: delongInterval(scores),
    roc: plottedCurve(scores),
    cut,
    sensitivity: wilsonInterval(sum(isRight.positives), isRight.positives.length),
    specificity: wilsonInterval(sum(isRight.negatives), isRight.negatives.length),
    ...check(),
  };
  const byRow = new Float64Array(values.length).fill(Number.NaN);
  for (const row of sample.rows) byRow[row] = sign * values[row]!;
  return { figures, scores, byRow, linear: (!index && logOdds) || scores, logOdds, isRight };
}

function difference(own: Measured, other: Measured, settings: ComparisonSettings): Omit<ScoreDifference, 'adjustedP'> {
  const { difference: aucDifference, p } = widened(
    pairedDelong(own.scores, other.scores),
    settings.leastMargin?.((row) => other.byRow[row]!),
  );
  const shares = (group: keyof Scores): PairedShares => {
    const [first, second] = [own.isRight[group], other.isRight[group]];
    const only = (a: Float64Array, b: Float64Array): number => a.filter((is, at) => is > b[at]!).length;
    return mcnemar(only(first, second), only(second, first), first.length);
  };
  const [ours, theirs] = [own, other].map(({ logOdds }) => logOdds && squaredErrors(logOdds));
  return {
    against: other.figures.name,
    auc: aucDifference,
    p,
    brier:
      ours && theirs
        ? meanInterval(
            ours.map((error, at) => error - theirs[at]!),
            resamplingOf(settings),
          )
        : null,
    sensitivity: shares('positives'),
    specificity: shares('negatives'),
    indexAdds: addedValue(own.linear, other.linear),
    otherAdds: addedValue(other.linear, own.linear),
  };
}

function widened(test: AucComparison, margin = 0): AucComparison {
  const { estimate, lower, upper, level } = test.difference;
  if (margin <= Math.max(upper - estimate, estimate - lower)) return test;
  const limits = { lower: Math.max(-1, estimate - margin), upper: Math.min(1, estimate + margin) };
  return {
    difference: { estimate, ...limits, level, method: 'Nadeau-Bengio' },
    p: normalP((estimate * criticalZ(level)) / margin),
  };
}

function squaredErrors(logOdds: Scores): number[] {
  const { positives, negatives } = mapped(logOdds, (odds, isTarget) => (inverseLogit(odds) - Number(isTarget)) ** 2);
  return [...positives, ...negatives];
}
