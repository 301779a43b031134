import { InputError } from '../core/errors.js';
import { inParallel, type Job } from '../core/job.js';
import { mention, message } from '../core/message.js';
import type { Cohort } from './cohort/cohort.js';
import { crossValidate } from './evaluation/cross-validation.js';
import { type Derived, describePair } from './evaluation/evaluate.js';
import { unseenScores } from './evaluation/unseen.js';
import { crossValidateFullIndex, inTotals, pointScoreFindings } from './fitters/points/findings.js';
import { linesKeptIn, possibleLines } from './fitters/points/lines.js';
import { pointsLimits } from './fitters/points/points.js';
import { fitters } from './fitters/registry.js';
import type { FailedFit, Training } from './fitting/fit.js';
import { fitTask } from './fitting/typical-fit.js';
import { type NoIndexCause, reasonFor } from './no-index.js';
import type { DeriveSettings } from './options.js';
import type { PairResult, SkippedPair } from './result.js';
import type { Pair } from './sampling/pairs.js';
import { patientsInSmallerGroup, sizesOf } from './sampling/sample.js';

/** The calibration patients that each group of a pair needs. */
const minPatients = 5;

export interface FittedPairs {
  /** The pairs that were large enough to fit, whether or not they got an index. */
  tried: Pair[];
  derived: Derived[];
  skipped: SkippedPair[];
}

/** Fits each pair once for the model, and again in every fold to judge the procedure. `file` is for messages. */
export function* fitPairs(cohort: Cohort, pairs: Pair[], settings: DeriveSettings, file?: string): Job<FittedPairs> {
  const { predictors, patients, folds } = cohort;
  const isLargeEnough = ({ calibration }: Pair): boolean =>
    patientsInSmallerGroup(calibration, patients) >= minPatients;
  const tried = pairs.filter(isLargeEnough);
  const small = pairs
    .filter((pair) => !isLargeEnough(pair))
    .map((pair) =>
      skip(describePair(pair, predictors), { cause: tooFew(pair, cohort), facts: fitters[settings.method].noFacts }),
    );
  if (tried.length === 0) {
    const { cause, reason } = small[0]!;
    const blamesId = cause.kind === 'tooFewPatients' && cause.idColumn !== null;
    const mend = blamesId ? message` Check that ${mention('id')} names the patients.` : '';
    throw new InputError(message`No index can be derived: ${reason}.${mend}`, {
      file,
      option: blamesId ? 'id' : 'groups',
    });
  }

  const training: Training = {
    settings,
    names: predictors.map(({ name }) => name),
    values: predictors.map(({ values }) => values),
    lines: settings.method === 'points' ? possibleLines(predictors, pairs, settings) : undefined,
    patients,
    folds,
    ...cohort.covariates,
  };
  const leastLines = training.lines && linesKeptIn(training.lines, training.always, pointsLimits(settings).maxLines);
  const fits = yield* inParallel(
    'Fitting indices',
    fitTask,
    training,
    tried.map(({ calibration }) => calibration),
  );
  const samples = tried.map(({ all }) => all);
  const crossValidations = yield* crossValidate(training, samples, settings.repeats);
  const fullIndices = training.lines && (yield* crossValidateFullIndex(training, samples));
  const derived: Derived[] = [];
  const failed: SkippedPair[] = [];
  tried.forEach((pair, at) => {
    const [fit, crossValidation] = [fits[at]!, crossValidations[at]!];
    if (fit.kind === 'failed') failed.push(skip(describePair(pair, predictors, fit, crossValidation), fit));
    else if (fullIndices) {
      const [shipped, card] = inTotals(fit, crossValidation);
      const pointScore = pointScoreFindings(fit, { card, full: fullIndices[at]! }, pair.all, predictors, leastLines!);
      derived.push({
        pair,
        shipped,
        unseen: unseenScores(cohort, pair, shipped, card),
        crossValidation: card,
        pointScore,
      });
    } else
      derived.push({ pair, shipped: fit, unseen: unseenScores(cohort, pair, fit, crossValidation), crossValidation });
  });
  return { tried, derived, skipped: [...failed, ...small] };
}

function skip(pair: PairResult, { cause, facts }: Pick<FailedFit, 'cause' | 'facts'>): SkippedPair {
  return { ...pair, ...facts, cause, reason: reasonFor(cause, pair) };
}

function tooFew({ calibration }: Pair, { idColumn }: Cohort): NoIndexCause {
  const sizes = sizesOf(calibration);
  const hasEnoughRows = Math.min(sizes.target, sizes.contrast) >= minPatients;
  return { kind: 'tooFewPatients', least: minPatients, ...sizes, idColumn: hasEnoughRows ? idColumn : null };
}
