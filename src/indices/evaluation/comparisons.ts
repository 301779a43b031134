import { inParallel, type Job, type Task } from '../../core/job.js';
import { meanInterval } from '../../numeric/bootstrap.js';
import type { Estimate } from '../../numeric/estimate.js';
import { randomStream } from '../../numeric/random.js';
import { hasBothGroups } from '../../roc/auc.js';
import { aucInterval } from '../../roc/auc-interval.js';
import type { Cohort } from '../cohort/cohort.js';
import type { DeriveSettings } from '../options.js';
import type { Pair } from '../sampling/pairs.js';
import { scoresOf } from '../sampling/sample.js';
import { orient } from './best-scale.js';
import type { Indicator } from './unseen.js';

/** One indicator on one pair's validation rows (the paper's Table 3). */
export interface IndicatorAuc {
  indicator: string;
  kind: Indicator['kind'];
  /** The pair, by its index's name. */
  task: string;
  /** The group that a high score points to, fixed on the calibration rows. */
  higherIn: string;
  auc: Estimate | null;
}

/** One index's mean among the validation rows with one diagnosis (the paper's Table 5). */
export interface CrssMean {
  index: string;
  diagnosis: string;
  n: number;
  /** Null where too few differ for an interval. */
  mean: Estimate | null;
}

type Resampling = Pick<DeriveSettings, 'seed' | 'resamples'>;

export const aucTask: Task<
  Resampling & { indicators: Indicator[]; pairs: Pair[] },
  [indicator: number, pair: number],
  IndicatorAuc
> = {
  name: 'indicator AUC',
  run({ indicators, pairs, seed, resamples }, item) {
    const [{ name, kind, values }, pair] = [indicators[item[0]]!, pairs[item[1]]!];
    // On its own pair, an index or subindex points the way that it was built to.
    const sign =
      kind !== 'scale' && name === pair.subindexNames.contrast
        ? -1
        : kind !== 'scale' && [pair.name, pair.subindexNames.target].includes(name)
          ? 1
          : orient(values, pair.calibration).sign;
    const scores = scoresOf(pair.validation, (row) => sign * values[row]!);
    const auc = hasBothGroups(scores) ? aucInterval(scores, { random: randomStream(seed, 'AUC'), resamples }) : null;
    return { indicator: name, kind, task: pair.name, higherIn: sign > 0 ? pair.target : pair.contrast, auc };
  },
};

export function indicatorAucs(
  indicators: Indicator[],
  pairs: Pair[],
  { seed, resamples }: Resampling,
): Job<IndicatorAuc[]> {
  const items = indicators.flatMap((_, indicator) => pairs.map((_, pair): [number, number] => [indicator, pair]));
  return inParallel('Bootstrapping AUCs', aucTask, { indicators, pairs, seed, resamples }, items);
}

export const meanTask: Task<Resampling, Float64Array, Estimate | null> = {
  name: 'CRSS mean',
  run: ({ seed, resamples }, values) => meanInterval(values, { random: randomStream(seed, 'mean'), resamples }),
};

/** Beside the groups, this many other diagnoses at most are shown, the most frequent first. */
const mostOthers = 8;
const leastOthers = 5;

export function* crssMeans(
  indicators: Indicator[],
  { diagnoses, groups, validates }: Cohort,
  { seed, resamples }: Resampling,
): Job<CrssMean[]> {
  const rowsOf = diagnoses.levels.map((): number[] => []);
  diagnoses.ofRow.forEach((codes, row) => {
    if (validates[row]) for (const code of codes) rowsOf[code]!.push(row);
  });
  const own = groups.map(({ code }) => code);
  const others = [...rowsOf.keys()].filter((code) => !own.includes(code) && rowsOf[code]!.length >= leastOthers);
  const shown = [...own, ...others.sort((a, b) => rowsOf[b]!.length - rowsOf[a]!.length).slice(0, mostOthers)];
  const cells = indicators
    .filter(({ isStandard }) => isStandard)
    .flatMap(({ name, values }) =>
      shown.map((code) => ({
        index: name,
        diagnosis: diagnoses.levels[code]!.name,
        scores: Float64Array.from(rowsOf[code]!, (row) => values[row]!).filter((crss) => !Number.isNaN(crss)),
      })),
    );
  const means = yield* inParallel(
    'Bootstrapping means',
    meanTask,
    { seed, resamples },
    cells.map(({ scores }) => scores),
  );
  return cells.map(({ index, diagnosis, scores }, at) => ({ index, diagnosis, n: scores.length, mean: means[at]! }));
}
