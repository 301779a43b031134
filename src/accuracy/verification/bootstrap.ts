import { inParallel, type Job, type Task } from '../../core/job.js';
import { percentileInterval } from '../../numeric/bootstrap.js';
import { randomStream } from '../../numeric/random.js';
import { type Samplers, samplers } from '../../numeric/samplers.js';
import { sum } from '../../numeric/summary.js';
import { byOutcome, type Cohort, outcomes, peopleOf, sumByStratum, verifiedOf } from './cohort.js';
import {
  type Correction,
  type EstimatorName,
  estimators,
  type Limits,
  level,
  type Reading,
  readFrom,
} from './figures.js';
import type { Statistic } from './statistics.js';

interface Shared {
  cohort: Cohort;
  estimator: EstimatorName;
  readings: Reading[];
  seed: number;
}

const blockSize = 50;

/** Gives each reading's value in each resample of a block. */
export const resampleTask: Task<Shared, { block: number; size: number }, number[][]> = {
  name: 'verification bootstrap',
  run({ cohort, estimator, readings, seed }, { block, size }) {
    const draw = samplers(randomStream(seed, 'verification', block));
    return Array.from({ length: size }, () => {
      const resampled = resample(cohort, draw);
      const fit = estimators[estimator](resampled);
      return readings.map((reading) => (fit ? readFrom(fit, resampled, reading) : Number.NaN));
    });
  },
};

/** Percentile limits for each statistic, from the resamples in which it exists. */
export function* bootstrapJob(
  correction: Correction,
  statistics: readonly Statistic[],
  { seed, resamples }: { seed: number; resamples: number },
): Job<Limits[]> {
  const { cohort, estimator } = correction;
  const readings = statistics.flatMap((statistic) => correction.readings(statistic));
  const blocks = Array.from({ length: Math.ceil(resamples / blockSize) }, (_, block) => ({
    block,
    size: Math.min(blockSize, resamples - block * blockSize),
  }));
  const rows = (yield* inParallel('Resampling', resampleTask, { cohort, estimator, readings, seed }, blocks)).flat();
  const intervals = readings.map((_, at) => {
    const values = Float64Array.from(rows, (row) => row[at]!).filter((value) => !Number.isNaN(value));
    return percentileInterval(0, values.length > 0 ? values : Float64Array.of(0, 0, 1, 1), level);
  });
  const each = readings.length / statistics.length;
  return statistics.map((_, at) => ({ ...intervals[each * at]!, upper: intervals[each * (at + 1) - 1]!.upper }));
}

/** Draws as many people with replacement. A stratum that loses all its verified patients keeps those of the sample. */
function resample(cohort: Cohort, draw: Samplers): Cohort {
  const drawn = { ...cohort, ...byOutcome(cohort.rank.length) };
  let pool = sum(peopleOf(cohort));
  let wanted = pool;
  for (const outcome of outcomes) {
    const [counts, into] = [cohort[outcome], drawn[outcome]];
    for (let at = 0; at < counts.length; at++) {
      const count = counts[at]!;
      if (count === 0) continue;
      into[at] = draw.binomial(wanted, count / pool);
      wanted -= into[at]!;
      pool -= count;
    }
  }
  const verified = sumByStratum(cohort, verifiedOf(drawn));
  cohort.stratum.forEach((stratum, at) => {
    if (verified[stratum] === 0) [drawn.diseased[at], drawn.healthy[at]] = [cohort.diseased[at]!, cohort.healthy[at]!];
  });
  return drawn;
}
