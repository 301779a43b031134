import { inParallel, type Job, type Task } from '../../core/job.js';
import { isFew } from '../../data/few.js';
import { meanInterval } from '../../numeric/bootstrap.js';
import type { Estimate } from '../../numeric/estimate.js';
import { randomStream } from '../../numeric/random.js';
import { hasBothGroups } from '../../roc/auc.js';
import { aucInterval } from '../../roc/auc-interval.js';
import type { DeriveSettings } from '../options.js';
import type { SampledCohort } from '../sampling/hold-out.js';
import type { Pair } from '../sampling/pairs.js';
import { aucOfPatients } from '../sampling/repeats.js';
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
    // Mirrored so that the first row's group is the positive one: the same resamples then serve either order of the groups.
    const { rows, outcome } = pair.validation;
    const mirror = outcome[0] === 0;
    const scores = scoresOf(
      { rows, outcome: mirror ? outcome.map((own) => 1 - own) : outcome },
      (row) => (mirror ? -sign : sign) * values[row]!,
    );
    const ofRows = hasBothGroups(scores) && aucInterval(scores, { random: randomStream(seed, 'AUC'), resamples });
    const sizes = [scores.positives.length, scores.negatives.length];
    const [target, contrast] = (mirror ? sizes.reverse() : sizes) as [number, number];
    const auc = ofRows ? aucOfPatients(ofRows, { target, contrast }, pair.repeats.rowsEach) : null;
    return { indicator: name, kind, task: pair.name, higherIn: sign > 0 ? pair.target : pair.contrast, auc };
  },
};

/** With more groups, an index is judged on its own pair alone, or the work would grow as the square of the pairs. */
const mostGroupsCrossed = 4;

function belongsTo({ name }: Indicator, pair: Pair): boolean {
  return name === pair.name || name === pair.subindexNames.target || name === pair.subindexNames.contrast;
}

export function indicatorAucs(
  indicators: Indicator[],
  pairs: Pair[],
  { seed, resamples }: Resampling,
): Job<IndicatorAuc[]> {
  const crosses = new Set(pairs.flatMap(({ target, contrast }) => [target, contrast])).size <= mostGroupsCrossed;
  const items = indicators.flatMap((indicator, row) =>
    pairs.flatMap((pair, column): [number, number][] =>
      crosses || indicator.kind === 'scale' || belongsTo(indicator, pair) ? [[row, column]] : [],
    ),
  );
  return inParallel('Bootstrapping AUCs', aucTask, { indicators, pairs, seed, resamples }, items);
}

export const meanTask: Task<Resampling, Float64Array, Estimate | null> = {
  name: 'CRSS mean',
  run({ seed, resamples }, values) {
    // Mirrored as for an AUC, so that the order of the groups changes only the sign.
    const sign = Math.sign(values.find((value) => value !== 0) ?? 1);
    const found = meanInterval(
      values.map((value) => sign * value),
      { random: randomStream(seed, 'mean'), resamples },
    );
    return found && sign < 0
      ? { ...found, estimate: -found.estimate, lower: -found.upper, upper: -found.lower }
      : found;
  },
};

/** Beside the groups, this many other diagnoses at most are shown, the most frequent first. */
const mostOthers = 8;

export function* crssMeans(
  indicators: Indicator[],
  pairs: Pair[],
  { diagnoses, groups, validates, order, patients }: SampledCohort,
  { seed, resamples }: Resampling,
): Job<CrssMean[]> {
  const rowsOf = diagnoses.levels.map((): number[] => []);
  for (const row of order) if (validates[row]) for (const code of diagnoses.ofRow[row]!) rowsOf[code]!.push(row);
  const own = groups.map(({ code }) => code);
  const others = [...rowsOf.keys()].filter(
    (code) => !own.includes(code) && !isFew(new Set(rowsOf[code]!.map((row) => patients[row])).size),
  );
  const shown = [...own, ...others.sort((a, b) => rowsOf[b]!.length - rowsOf[a]!.length).slice(0, mostOthers)];
  const shownFor = (indicator: Indicator): number[] => {
    if (groups.length <= mostGroupsCrossed) return shown;
    const { target, contrast } = pairs.find((pair) => belongsTo(indicator, pair))!;
    return groups.filter(({ name }) => name === target || name === contrast).map(({ code }) => code);
  };
  const cells = indicators
    .filter(({ isStandard }) => isStandard)
    .flatMap((indicator) =>
      shownFor(indicator).map((code) => ({
        index: indicator.name,
        diagnosis: diagnoses.levels[code]!.name,
        scores: Float64Array.from(rowsOf[code]!, (row) => indicator.values[row]!).filter((crss) => !Number.isNaN(crss)),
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
