// The tasks, splits and scoring of ../shared/reference/benchmark.json, for any options of `derive`.
import { type DeriveOptions, derive, score } from '../../src/index.js';
import { clamp, mean } from '../../src/numeric/summary.js';
import { auc } from '../../src/roc/auc.js';
import { benchmarkTasks, type Row, splitOf, type Task } from './benchmark-tasks.js';

type PeerFigures = { auc?: number; accuracy?: number; logLoss?: number };

/** Some diagnoses of one public cohort, with what each peer achieved on unseen patients. */
export interface BenchmarkTask extends Task {
  rows: number;
  lasso: PeerFigures;
  elastic: PeerFigures;
  autoScore?: PeerFigures;
  fasterRisk?: PeerFigures;
}

export type Patient = Record<string, string | number>;

export const benchmark = benchmarkTasks as Record<keyof typeof benchmarkTasks, BenchmarkTask[]>;

/** The task's twelve splits, each of which tests a quarter of every group, with only the columns that it uses. */
export function splitsOf(task: BenchmarkTask): { train: Patient[]; test: Patient[] }[] {
  const { file, diagnosis, predictors, rows } = task;
  const patient = (row: Row): Patient => ({
    [diagnosis]: row[diagnosis]!,
    ...Object.fromEntries(predictors.map((name) => [name, Number(row[name])])),
  });
  return Array.from({ length: 12 }, (_, split) => {
    const [train, test] = splitOf(task, split);
    if (train.length + test.length !== rows) throw new Error(`${file} does not give ${rows} rows.`);
    return { train: train.map(patient), test: test.map(patient) };
  });
}

/** `auc`, `logLoss` and `terms` are means over the splits, and the counts are sums. */
export interface PairFigures {
  auc: number;
  logLoss: number;
  terms: number;
  patients: number;
  /** Patients whose true diagnosis was given a probability under .01, and under .001. */
  underHundredth: number;
  underThousandth: number;
  noProbability: number;
}

/** Derives on each split's training rows and scores its test rows. A patient with no probability gets the base rate. */
export function runPair(task: BenchmarkTask, options: Partial<DeriveOptions> = {}): PairFigures {
  const { diagnosis, groups, predictors } = task;
  const isTarget = (patient: Patient): boolean => patient[diagnosis] === groups[0];
  const bySplit = splitsOf(task).map(({ train, test }): PairFigures => {
    const rbr = train.filter(isTarget).length / train.length;
    // The bootstrap changes no weight and no probability, so it is kept short.
    const { model } = derive(train, { diagnosis, groups, predictors, resamples: 200, ...options });
    const results = model.indices.length > 0 ? score(model, test, { rbr }).results : [];
    const given = test.map((_, at) => results[at]?.probability ?? null);
    const ofTruth = given.map((p, at) => (isTarget(test[at]!) ? (p ?? rbr) : 1 - (p ?? rbr)));
    // A point score has no midpoint at which to count an unscored patient, so it is ranked by probability.
    const rankOf = (at: number): number => (model.indices[0]?.standard ? (results[at]?.crss ?? 0) : (given[at] ?? rbr));
    const scores = (side: boolean): Float64Array =>
      Float64Array.from(test.flatMap((patient, at) => (isTarget(patient) === side ? [rankOf(at)] : [])));
    return {
      auc: auc({ positives: scores(true), negatives: scores(false) }),
      logLoss: mean(ofTruth.map((p) => -Math.log(clamp(p, 1e-5, 1 - 1e-5)))),
      terms: model.indices[0]?.formula.terms.length ?? 0,
      patients: test.length,
      underHundredth: ofTruth.filter((p) => p < 0.01).length,
      underThousandth: ofTruth.filter((p) => p < 0.001).length,
      noProbability: given.filter((p) => p === null).length,
    };
  });
  return pooled(bySplit);
}

/** The figures of several splits, or of several tasks, as one. */
export function pooled(parts: readonly PairFigures[]): PairFigures {
  const total = (key: keyof PairFigures): number => parts.reduce((sum, part) => sum + part[key], 0);
  return {
    auc: total('auc') / parts.length,
    logLoss: total('logLoss') / parts.length,
    terms: total('terms') / parts.length,
    patients: total('patients'),
    underHundredth: total('underHundredth'),
    underThousandth: total('underThousandth'),
    noProbability: total('noProbability'),
  };
}
