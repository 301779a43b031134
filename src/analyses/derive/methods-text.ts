import { counted, listed, spanned, withThousands } from '../../core/wording.js';
import { mostCodes } from '../../indices/cohort/covariates.js';
import type { DeriveResult } from '../../indices/result.js';
import { unseenText } from '../against/blocks.js';
import { type Draft, type Sentences, softwareSentence } from '../manuscript/draft.js';
import {
  calibrationMethods,
  comparisonMethods,
  differentialMethods,
  poolingMethods,
  repeatsMethod,
  subgroupMethods,
} from '../manuscript/index-methods.js';
import { namesOf, rowWord } from '../manuscript/index-results.js';
import type { Cite, Work } from '../manuscript/references.js';
import { fitterPresenters } from './fitters/registry.js';
import { validationWording } from './validation-wording.js';

/** A methods section for a paper, filled in from the run. */
export function deriveMethods(result: DeriveResult, cite: Cite): Draft['methods'] {
  const { indices, options, comparisons } = result;
  const isCalibrated = indices.some(({ probabilityCheck }) => probabilityCheck.calibration);
  return {
    Participants: participants(result),
    Predictors: candidates(result),
    'Missing values': [
      result.itemScoring.some(({ prorated }) => prorated > 0) &&
        "Where a scale's key allowed it, an unanswered item took the mean of the patient's other items on that scale.",
      ...missingValues(result),
    ],
    Model: model(result, cite),
    'Internal validation': validation(result, cite),
    Probabilities: probabilities(result, cite),
    'Calibration and net benefit': isCalibrated
      ? [
          validationWording(result).isSplit && 'These were judged in the hold-out.',
          "Each patient's probability came from weights and a curve that were fitted without that patient's fold (the two steps were not fully nested), at the sample's own base rate.",
          ...calibrationMethods(cite),
        ]
      : [],
    'All diagnoses together': result.differential ? differentialMethods(cite) : [],
    Sites: indices.some(({ sites }) => sites.length > 0)
      ? [
          `We left out each site in turn, repeated the whole derivation on the others, and judged that index at the site left out, at its own base rate ${cite('steyerbergHarrell')}.`,
          ...poolingMethods(cite),
        ]
      : [],
    Subgroups: subgroupMethods(options.by, cite),
    'Other scores': comparisons.some(({ scores }) => scores.length > 0)
      ? [...comparisonMethods(comparisons, cite), unseenText(result)]
      : [],
    'Sample size': [
      indices.length > 0 &&
        `After the analysis, we compared the size of each pair's training sample with the criteria of Riley et al. ${cite('rileyDerive')}, counting every candidate predictor. The expected R² was that implied by the cross-validated AUC, and at least 15% of its maximum.`,
    ],
    Software: [softwareSentence(options.seed)],
  };
}

function participants(result: DeriveResult): Sentences {
  const { flow, groups, options } = result;
  const rules = flow.validityRules.filter(({ unchecked }) => unchecked < flow.rows).map(({ rule }) => rule);
  const how = options.splitColumn ? `by the column ${options.splitColumn}` : 'at random, stratified by diagnosis,';
  return [
    `We included ${rowWord(flow.patients < flow.analysed)}s in the groups ${listed(
      groups.map(({ name }) => name),
      26,
    )}.`,
    rules.length > 0 && `Protocols were excluded as invalid for ${listed(rules, 20, 'or')}.`,
    flow.onlyRuledOut > 0 && 'A rule-out did not count as a diagnosis.',
    flow.several > 0 && 'A patient with both diagnoses of a pair was left out of that pair.',
    validationWording(result).isSplit
      ? `They were divided ${how} into a training sample (n = ${withThousands(flow.calibration)}) and a hold-out (n = ${withThousands(flow.validation)}).`
      : 'All were used for fitting, and performance was estimated by cross-validation in the same cohort.',
    flow.patients < flow.analysed && `A patient's records stayed together in every split and fold. ${repeatsMethod}`,
  ];
}

function candidates({ predictors, wildCells, itemScoring }: DeriveResult): Sentences {
  return [
    `We considered ${counted(predictors.length, 'candidate predictor')}${
      predictors.length > 40
        ? ''
        : `: ${listed(
            predictors.map(({ name, label }) => label ?? name),
            40,
          )}`
    }.`,
    itemScoring.length > 0 && `We scored ${counted(itemScoring.length, 'scale')} from items.`,
    wildCells.length > 0 &&
      `We winsorized ${counted(wildCells.length, 'value')} that lay far from all others, without regard to diagnosis.`,
  ];
}

function missingValues({ indices, options, gaps }: DeriveResult): Sentences {
  if (gaps.every(({ missing }) => missing === 0))
    return [
      'No predictor had missing values to impute. In use, a patient who lacks a predictor of an index gets no score on it.',
    ];
  const gappy = indices.filter(({ unscored }) => unscored.target + unscored.contrast > 0);
  const checked = gappy.map(({ name, validation, excluded }) => {
    const scored = validation.target + validation.contrast;
    return `${name} was checked on ${withThousands(scored)} of ${counted(scored + excluded.incompleteValidation, 'row')}`;
  });
  return [
    `In fitting, ${options.missing === 'median' ? 'a missing value took the median of the rows being fitted' : 'rows with missing values were left out'}; in validation, a patient who lacked a predictor of an index was not scored on it.`,
    "A predictor was withheld where it added less to Somers' D than was lost with the patients who lacked it.",
    gappy.length > 0 && `Because of gaps, ${listed(checked, 30)}.`,
  ];
}

const fitterWorks: Record<DeriveResult['options']['method'], Work[]> = {
  lasso: ['tibshirani'],
  elastic: ['zouHastie'],
  points: [],
};

function model(result: DeriveResult, cite: Cite): Sentences {
  const { indices, options } = result;
  const [fitter, works] = [fitterPresenters[options.method], fitterWorks[options.method]];
  return [
    `We derived an index for each pair of diagnoses, adapting the method of Menton ${cite('menton')}.`,
    fitter
      .selectionMethod(result)
      .replace('logistic regression', (words) => (works.length > 0 ? `${words} ${cite(...works)}` : words)),
    options.method === 'points' && options.adjust?.length
      ? 'The search gave each patient an overlap weight, so that the groups had equal means on the adjusting columns.'
      : 'The groups were neither resampled nor reweighted to balance them.',
    !!options.always?.length && `We kept ${listed(options.always, 40)} in every index, without a penalty.`,
    !!options.adjust?.length &&
      `The fit was adjusted for ${listed(options.adjust, 40)}, without a penalty (a site, or a column with labels or at most ${mostCodes} values, as categories). The score leaves these terms out, and its standards, accuracy and probabilities were found without them.`,
    indices.length > 0 && fitter.weightingMethod(result),
    indices.some(({ pointScore }) => !pointScore) &&
      "Positive and negative terms formed two subindices. Raw scores were converted to clinically referenced standard scores (CRSS), on which 0 is the midpoint of the two training means and 10 is each group's mean.",
  ];
}

function validation(result: DeriveResult, cite: Cite): Sentences {
  const { indices, skipped, options, tables } = result;
  const plans = [...indices, ...skipped].flatMap(({ crossValidation }) => crossValidation ?? []);
  const span = (key: 'repeats' | 'folds'): string =>
    spanned(
      plans.map((plan) => plan[key]),
      withThousands,
    );
  const { scores, isSplit } = validationWording(result);
  return [
    'Discrimination was measured by the area under the receiver operating characteristic curve (AUC), with a 95% confidence interval (CI).',
    plans.length > 0 &&
      `The whole procedure, ${options.method === 'points' ? 'cuts, lines and points' : 'penalty choice'} included, was assessed by ${span('repeats')} repeats of ${span('folds')}-fold cross-validation on all rows of each pair, with a variance corrected for the overlap of the folds ${cite('nadeauBengio')}; an empty model counted as an AUC of .50.`,
    indices.length > 0 &&
      `We also estimated AUCs from the ${scores}, with bias-corrected and accelerated bootstrap intervals ${cite('efron')} from ${withThousands(options.resamples)} stratified resamples (Newcombe's score interval ${cite('newcombe')} where too few patients overlapped)${isSplit ? '' : ", widened to the cross-validation's margins for an index on its own pair"}.`,
    indices.length > 0 &&
      `Each index was compared by DeLong's paired test ${cite('delong')} with the single predictor that did best on the same rows, allowing for that choice.`,
    tables.some(({ boundsBasis }) => boundsBasis?.prevalence) &&
      `We bounded the true sensitivity and specificity at each cut by Jewsbury's Method of Bounds-Test Validation ${cite('jewsbury')}, taking the diagnosis to have a sensitivity of ${options.referenceSensitivity} and a specificity of ${options.referenceSpecificity}.`,
  ];
}

function probabilities(result: DeriveResult, cite: Cite): Sentences {
  const { indices } = result;
  const { scores, isSplit } = validationWording(result);
  const curves = (kind: string): string | false => {
    const some = indices.filter(({ likelihood }) => likelihood.kind === kind);
    return some.length > 0 && `Probabilities${some.length < indices.length ? ` for ${namesOf(some)}` : ''} came from`;
  };
  const borrowing = indices.filter(({ borrowedScores }) => borrowedScores);
  return [
    curves('smoothed') &&
      `${curves('smoothed')} a monotone likelihood ratio fitted to the ${isSplit ? scores : 'out-of-fold scores of every repeat'} (the mean of naive Bayes with t densities and a Firth logistic regression ${cite('firth')}, with a penalised smooth correction), with the relative base rate as prior.`,
    curves('gaussian') &&
      `${curves('gaussian')} Gaussian naive Bayes on the ${scores}, with the relative base rate as prior and the likelihood ratio held constant beyond its turning point.`,
    curves('logistic') &&
      `${curves('logistic')} a Firth logistic regression ${cite('firth')} on the ${scores}, adjusted to the relative base rate.`,
    borrowing.length > 0 &&
      `For ${namesOf(borrowing)}, the training patients' out-of-fold scores were added to that fit.`,
  ];
}
