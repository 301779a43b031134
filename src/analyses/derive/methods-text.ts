import { version } from '../../core/version.js';
import { counted, listed, spanned, withThousands } from '../../core/wording.js';
import { mostCodes } from '../../indices/cohort/covariates.js';
import type { DeriveResult } from '../../indices/result.js';
import { differentialMethods } from './differential.js';
import { fitterPresenters } from './fitters/registry.js';
import { validationWording } from './validation-wording.js';

/** A methods section for a paper, filled in from the run. */
export function methodsText(result: DeriveResult): string[] {
  return [cohortSentences(result), fittingSentences(result), checkingSentences(result), differentialMethods(result)]
    .map((sentences) => sentences.filter(Boolean).join(' '))
    .filter(Boolean);
}

type Sentences = (string | false)[];

/** `10`, or `5 to 10` where the pairs differ. */
function span(values: number[]): string {
  return spanned(values, withThousands);
}

function cohortSentences(result: DeriveResult): Sentences {
  const { flow, groups, options } = result;
  const rules = flow.validityRules.filter(({ unchecked }) => unchecked < flow.rows).map(({ rule }) => rule);
  const how = options.splitColumn
    ? `were divided by the column ${options.splitColumn}`
    : 'were divided at random, stratified by diagnosis,';
  return [
    `We derived differential diagnostic indices by the method of Menton (Assessment, doi:10.1177/1073191120978797), using diffdx ${version} with seed ${options.seed}.`,
    rules.length > 0 &&
      `Of ${counted(flow.rows, 'protocol')}, we excluded ${withThousands(flow.invalid)} as invalid (${listed(rules, 20, 'or')}).`,
    !validationWording(result).isSplit
      ? `All ${counted(flow.analysed, 'row')} with ${listed(
          groups.map(({ name }) => name),
          26,
          'or',
        )} were used for fitting.`
      : `The ${counted(flow.analysed, 'row')} with ${listed(
          groups.map(({ name }) => name),
          26,
          'or',
        )} ${how} into a calibration sample (n = ${withThousands(flow.calibration)}) and a validation sample (n = ${withThousands(flow.validation)}).`,
    'Rule-outs did not count as diagnoses, and a patient with both diagnoses of a pair was left out of that pair.',
    flow.patients < flow.analysed && 'Rows from one patient stayed together in every split and fold.',
  ];
}

function fittingSentences(result: DeriveResult): Sentences {
  const { indices, skipped, options } = result;
  const pairs = [...indices, ...skipped];
  const fitter = fitterPresenters[options.method];
  const gaps = pairs.some(
    ({ imputed, excluded }) => imputed + excluded.incompleteCalibration + excluded.incompleteValidation > 0,
  );
  return [
    fitter.selectionMethod(result),
    !!options.always?.length && `We kept ${listed(options.always, 40)} in every index, without a penalty.`,
    !!options.adjust?.length &&
      `The fit was adjusted for ${listed(options.adjust, 40)}, without a penalty (a site, or a column with labels or at most ${mostCodes} values, as categories). The score leaves these terms out, and its standards, accuracy and probabilities were found without them.`,
    (gaps || indices.some(({ notWorthGaps }) => notWorthGaps.length > 0)) &&
      `In fitting, ${options.missing === 'median' ? 'a missing value took the median of the rows being fitted' : 'rows with missing values were left out'}; in validation, a patient who lacked a predictor of an index was not scored on it. A predictor was withheld where it added less to Somers' D than was lost with the patients who lacked it.`,
    indices.length > 0 && fitter.weightingMethod(result),
    indices.some(({ pointScore }) => !pointScore) &&
      "Positive and negative terms formed two subindices. Raw scores were converted to clinically referenced standard scores (CRSS), on which 0 is the midpoint of the two calibration means and 10 is each group's mean.",
    skipped.length > 0 &&
      `No index was obtained for ${listed(skipped.map(({ target, contrast }) => `${target} versus ${contrast}`))}.`,
  ];
}

function checkingSentences(result: DeriveResult): Sentences {
  const { indices, skipped, options, tables } = result;
  const plans = [...indices, ...skipped].flatMap(({ crossValidation }) => crossValidation ?? []);
  const { scores, isSplit } = validationWording(result);
  const curves = (kind: string): string =>
    listed(
      indices.filter(({ likelihood }) => likelihood.kind === kind).map(({ name }) => name),
      30,
    );
  const borrowing = listed(
    indices.filter(({ borrowedScores }) => borrowedScores).map(({ name }) => name),
    30,
  );
  const gappy = indices.filter(({ unscored }) => unscored.target + unscored.contrast > 0);
  return [
    `We estimated areas under the ROC curve (AUC) from the ${scores}, with 95% BCa intervals from ${withThousands(options.resamples)} stratified resamples (Newcombe's score interval where too few patients overlapped)${isSplit ? '' : ", widened to the cross-validation's margins for an index on its own pair"}.`,
    gappy.length > 0 &&
      `Because of gaps, ${listed(
        gappy.map(({ name, validation, excluded }) => {
          const scored = validation.target + validation.contrast;
          return `${name} was checked on ${withThousands(scored)} of ${counted(scored + excluded.incompleteValidation, 'row')}`;
        }),
        30,
      )}.`,
    indices.length > 0 &&
      "Each index was compared by DeLong's paired test with the single scale that did best on the same rows, allowing for that choice.",
    `The whole procedure, ${options.method === 'points' ? 'cuts, lines and points' : 'penalty choice'} included, was also assessed by ${span(plans.map(({ repeats }) => repeats))} repeats of ${span(plans.map(({ folds }) => folds))}-fold cross-validation on all rows of each pair; an empty model counted as an AUC of .50.`,
    curves('smoothed') !== '' &&
      `Probabilities for ${curves('smoothed')} come from a monotone likelihood ratio fitted to the ${isSplit ? scores : 'out-of-fold scores of every repeat'} (the mean of naive Bayes with t densities and Platt scaling, with a penalised smooth correction), with the relative base rate as prior.`,
    curves('gaussian') !== '' &&
      `Probabilities for ${curves('gaussian')} come from Gaussian naive Bayes on the ${scores}, with the relative base rate as prior and the likelihood ratio held constant beyond its turning point.`,
    curves('logistic') !== '' &&
      `Probabilities for ${curves('logistic')} come from a Firth logistic regression on the ${scores}, adjusted to the relative base rate.`,
    borrowing !== '' && `For ${borrowing}, the calibration patients' out-of-fold scores were added to that fit.`,
    tables.some(({ boundsBasis }) => boundsBasis?.prevalence) &&
      `We bounded the true sensitivity and specificity at each cut by Jewsbury's Method of Bounds-Test Validation, taking the diagnosis to have a sensitivity of ${options.referenceSensitivity} and a specificity of ${options.referenceSpecificity}.`,
  ];
}
