import { type CorrectedIndex, correctIndex, type Standing } from '../accuracy/verification/corrected-index.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { crssLabel } from '../crss/labels.js';
import { rawText } from '../scoring/phrases.js';
import { evidenceScore } from '../scoring/raw-score.js';
import type { IndexCase } from './index-task.js';
import type { ValidateSettings } from './options.js';
import type { IndexValidation, Localization } from './result.js';
import type { Clinic } from './sample.js';

const uncorrected = 'it would be biased by who was diagnosed, and that is not corrected';

export function refuseUncorrected({ by, site, referenceSensitivity, rbr, baseRates }: ValidateSettings): void {
  const own = mention('partlyVerified');
  const problem =
    (by !== undefined &&
      message`${own} does not take ${mention('by')}. Validate each subgroup from a file of its own.`) ||
    (site !== undefined &&
      message`${own} does not take ${mention('site')}. Validate each site from a file of its own.`) ||
    ((rbr ?? baseRates) !== undefined && message`${own} checks no probabilities, so it takes no base rate.`) ||
    (referenceSensitivity !== undefined &&
      message`${own} takes each diagnosis as right. Leave out the reference's accuracy.`);
  if (problem) throw new InputError(problem, { option: 'partlyVerified' });
}

/** An index's validation with corrected figures, and with none of those that hold only for the diagnosed patients. */
export function partlyVerified(plain: IndexValidation, one: IndexCase, clinic: Clinic): IndexValidation {
  const corrected = plain.auc && correct(one, clinic);
  const auc = corrected?.auc.estimate === null ? null : (corrected?.auc ?? null);
  return {
    ...plain,
    corrected,
    auc,
    noAuc: auc ? null : (plain.noAuc ?? 'nobody was diagnosed in a range of scores, so `corrected.auc` has bounds'),
    roc: auc ? corrected!.curves[0]! : [],
    calibration: null,
    publishedCalibration: null,
    noCalibration: uncorrected,
    crssMeans: [],
    rawMeans: [],
    subindexMeans: [],
    decisionCurve: [],
    usefulThresholds: null,
    cuts: [],
    histogram: [],
  };
}

function correct({ index, letters, sample, cuts }: IndexCase, { diagnoses, protocols }: Clinic): CorrectedIndex {
  const patients = [...sample.scores].flatMap((score, row) => {
    if (Number.isNaN(score) || protocols[row]!.fault) return [];
    const outside: Standing = diagnoses.ofRow[row]!.length === 0 ? 'unverified' : 'other';
    return [{ score, standing: (['contrast', 'target'] as const)[sample.codes[row]!] ?? outside }];
  });
  const labelOf = (score: number): string => (index.standard ? crssLabel(score, letters) : rawText(score));
  const named = cuts.map(({ raw, crss }) => ({
    raw,
    crss,
    label: labelOf(crss ?? raw),
    score: evidenceScore(index, raw),
  }));
  return correctIndex(patients, named, labelOf);
}

export function notLocalized(indices: readonly IndexValidation[]): Localization {
  return {
    model: null,
    indices: indices.map(({ name }) => ({ name, localized: false, outcome: `not localized, as ${uncorrected}` })),
  };
}
