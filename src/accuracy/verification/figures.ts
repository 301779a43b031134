import type { Bounds, Estimate } from '../../numeric/estimate.js';
import { criticalZ } from '../../numeric/normal.js';
import { clamp } from '../../numeric/summary.js';
import {
  covariance,
  type Distribution,
  distributionOf,
  middleOfStratum,
  mixtureQuantile,
  mostInfluential,
} from './added-patient.js';
import { fullImputation, inverseWeighting, meanScoreImputation, semiparametricEfficient } from './alonzo-pepe.js';
import { beggGreenes } from './begg-greenes.js';
import { type ByOutcome, type Change, type Cohort, changed } from './cohort.js';
import { extremeFilling, type Filling, filled, peopleInGaps } from './gaps.js';
import { type Fit, gradientOf, type Statistic, statisticOf } from './statistics.js';
import { mostOrdinalResults } from './strata.js';

export const estimators = {
  beggGreenes,
  inverseWeighting,
  fullImputation,
  meanScoreImputation,
  semiparametricEfficient,
} satisfies Record<string, (cohort: Cohort) => Fit | null>;

export type EstimatorName = keyof typeof estimators;

export const level = 0.95;

/** Set by simulation: a third of a patient leaves coverage near 94% in one of the paper's designs, and a half is needlessly wide. */
const smoothAddition = 0.4;

/** An estimate with its large-sample standard error, or bounds where a range of scores has nobody verified. */
export type Figure = (Estimate & { standardError: number }) | Bounds;

/** A statistic with the gaps, if any, filled in one way. */
export interface Reading {
  statistic: Statistic;
  filling?: Filling;
}

/** A value or, where `from` and `to` differ, bounds. */
export type Range = Pick<Bounds, 'from' | 'to'>;

export type Limits = Pick<Estimate, 'lower' | 'upper' | 'method'>;

interface Refit {
  cohort: Cohort;
  fit: Fit | null;
}

interface Measured extends Reading {
  value: number;
  error: number;
  influence: ByOutcome;
}

/** One estimator on one cohort. It keeps its refits, which many figures share. */
export class Correction {
  private readonly refits = new Map<string, Refit>();
  private readonly gaps: Float64Array | null;

  private constructor(
    readonly cohort: Cohort,
    readonly estimator: EstimatorName,
    readonly fit: Fit,
    private readonly maxRisk: number,
  ) {
    this.gaps = peopleInGaps(cohort);
  }

  /** Null where the estimator's models cannot be fitted. `maxRisk` is the highest risk allowed in a gap. */
  static of(cohort: Cohort, estimator: EstimatorName, maxRisk = 1): Correction | null {
    const fit = estimators[estimator](cohort);
    return fit && new Correction(cohort, estimator, fit, maxRisk);
  }

  /** The same correction of other counts. */
  on(cohort: Cohort): Correction | null {
    return Correction.of(cohort, this.estimator, this.maxRisk);
  }

  /** One reading or, where there are gaps, the lowest and the highest. */
  readings(statistic: Statistic): Reading[] {
    const { gaps, fit, maxRisk } = this;
    if (!gaps) return [{ statistic }];
    return [-1, 1].map((way) => ({ statistic, filling: extremeFilling(fit.totals, gaps, statistic, way, maxRisk) }));
  }

  /** The least and greatest value that the data allow: equal without gaps, and NaN where there is no such figure. */
  range(statistic: Statistic): Range {
    const values = this.readings(statistic).map((reading) => readFrom(this.fit, this.cohort, reading));
    return { from: values[0]!, to: values.at(-1)! };
  }

  /** A figure with its interval: the default, the asymptotic one, or that between a bootstrap's two limits. */
  figure(statistic: Statistic, interval: 'added-patient' | 'asymptotic' | Limits = 'added-patient'): Figure | null {
    const ends = this.readings(statistic).map((reading) => this.measure(reading));
    const [low, high] = [ends[0]!, ends.at(-1)!];
    const [from, to] = [low.value, high.value];
    if (Number.isNaN(from + to)) return null;
    const limitsOf = (): Limits => {
      if (typeof interval !== 'string') return interval;
      const z = criticalZ(level);
      if (interval === 'asymptotic')
        return { lower: from - z * low.error, upper: to + z * high.error, method: interval };
      const [lower, upper] =
        ends.length === 1 ? this.limits(low, [-1, 1]) : [...this.limits(low, [-1]), ...this.limits(high, [1])];
      return { lower: lower!, upper: upper!, method: interval };
    };
    const { lower, upper, method } = limitsOf();
    const limits = { lower: clamp(lower, 0, from), upper: clamp(upper, to, 1), level, method };
    if (to - from > 1e-12) return { estimate: null, from, to, ...limits };
    return { estimate: from, ...limits, standardError: low.error };
  }

  measure(reading: Reading): Measured {
    const fit = filled(this.fit, this.cohort, reading.filling);
    const influence = fit.influence(gradientOf(fit.totals, reading.statistic));
    const error = Math.sqrt(covariance(this.cohort, influence, influence));
    return { ...reading, value: readFrom(this.fit, this.cohort, reading), error, influence };
  }

  /**
   * The mid-p interval adds a whole patient, to allow for the discreteness of one small count. The AUC of a continuous
   * test sums over many strata and is less discrete, so each of its limits adds only a fraction of a patient.
   */
  private limits({ statistic, filling, influence }: Measured, sides: readonly number[]): number[] {
    const withAdded = (direction: number, adjust = (change: Change): Change => change): Distribution => {
      const added = mostInfluential(influence, direction).map(adjust);
      const { fit, cohort } = this.refit(added);
      const found = fit && distributionOf(filled(fit, cohort, filling), cohort, statistic);
      // Where the model fails, or negative weights pin the figure at the far end, nothing is ruled out.
      const end = Number(direction > 0);
      return !found || (added.length > 0 && found.value === 1 - end) ? { value: end } : found;
    };
    const inPart = ({ pattern, outcome }: Change): Change => ({
      pattern: middleOfStratum(this.cohort, pattern),
      outcome,
      count: smoothAddition,
    });
    const smooth = statistic.name === 'auc' && this.cohort.scores.length > mostOrdinalResults;
    const midP = smooth ? undefined : [-1, 1].map((direction) => withAdded(direction));
    return sides.map((side) => mixtureQuantile(midP ?? [withAdded(side, inPart)], (1 + side * level) / 2));
  }

  private refit(changes: readonly Change[]): Refit {
    const key = JSON.stringify(changes);
    let refit = this.refits.get(key);
    if (!refit) {
      const cohort = changed(this.cohort, changes);
      refit = { cohort, fit: estimators[this.estimator](cohort) };
      // Neighbouring figures share refits most, and each is as large as the cohort.
      if (this.refits.size >= 6) this.refits.delete(this.refits.keys().next().value!);
      this.refits.set(key, refit);
    }
    return refit;
  }
}

/** The semiparametric estimator's weights can be negative, and take a share past 0 or 1. */
export function readFrom(fit: Fit, cohort: Cohort, { statistic, filling }: Reading): number {
  return clamp(statisticOf(filled(fit, cohort, filling).totals, statistic), 0, 1);
}
