import { counted, listed, proportion, spanned, withThousands } from '../../core/wording.js';
import { aucsDisagree } from '../../indices/cautions.js';
import type { DeriveResult, IndexResult } from '../../indices/result.js';
import type { Answers } from '../manuscript/checklist.js';
import { type Citing, type Draft, type Sentences, withCi } from '../manuscript/draft.js';
import { tripod } from '../manuscript/guidelines.js';
import {
  calibrationResults,
  chanceSentences,
  comparisonResults,
  differentialResults,
  exclusions,
  figuresOf,
  mostTold,
  namesOf,
  pairText,
  rowWord,
  siteResults,
  subgroupResults,
} from '../manuscript/index-results.js';
import { figuresFor } from '../manuscript/overview-plots.js';
import { deriveMethods } from './methods-text.js';
import { validationWording } from './validation-wording.js';

export function deriveDraft(result: DeriveResult, citing: Citing): Draft {
  const { indices, options } = result;
  const checks = indices.map((index) => ({ ...index, ...index.probabilityCheck }));
  return {
    methods: deriveMethods(result, citing.cite),
    results: {
      Participants: participants(result, citing),
      Indices: models(result, citing),
      Discrimination: indices.length > 0 ? discrimination(result, citing) : [],
      'Calibration and net benefit': calibrationResults(
        checks,
        figuresFor(indices, 'calibration', 'decisions'),
        citing,
      ),
      'All diagnoses together': differentialResults(result.differential, citing),
      Sites: siteResults(indices, citing),
      Subgroups: subgroupResults(indices, options.by, citing),
      'Other scores': comparisonResults(result.comparisons, citing),
    },
    guideline: tripod('derive'),
    answers: answers(result),
  };
}

function participants({ flow, groups, gaps }: DeriveResult, { see }: Citing): Sentences {
  const unit = rowWord(flow.patients < flow.analysed);
  const excluded = exclusions({
    'as invalid': flow.invalid,
    'with no diagnosis': flow.noDiagnosis + flow.onlyRuledOut,
    'with other diagnoses': flow.otherDiagnoses,
  });
  const gappy = gaps.filter(({ missing }) => missing > 0);
  const sizes = groups.map(({ name, alone }) => `${name}, ${withThousands(alone)}`);
  return [
    excluded.length > 0 && `Of ${counted(flow.rows, unit)}, we excluded ${excluded}.`,
    `We analysed ${counted(flow.analysed, unit)}${flow.patients < flow.analysed ? ` from ${counted(flow.patients, 'patient')}` : ''}${see('Figure flow', 'patients')}.`,
    `The groups' sizes were: ${[...sizes, ...(flow.several > 0 ? [`more than one of these, ${withThousands(flow.several)}`] : [])].join('; ')}.`,
    gappy.length === 0
      ? 'No candidate predictor had missing values.'
      : `Values were missing in ${gappy.length} of ${counted(gaps.length, 'candidate column')}, for ${spanned(
          gappy.map(({ missing }) => missing),
          withThousands,
        )} of the ${unit}s.`,
  ];
}

function models({ indices, skipped, flow }: DeriveResult, { see }: Citing): Sentences {
  const terms = ({ weights }: IndexResult): number => Object.keys(weights).length;
  const short = indices.filter(({ sampleSize }) => sampleSize.rows < sampleSize.needed);
  const separated = indices.filter((index) => index.separated);
  const sizes = (key: 'rows' | 'needed'): string =>
    spanned(
      short.map(({ sampleSize }) => sampleSize[key]),
      withThousands,
    );
  return [
    indices.length > mostTold
      ? `We obtained ${indices.length} indices, with ${spanned(indices.map(terms), String)} terms each.`
      : indices.length > 0 &&
        `We obtained ${listed(indices.map((index) => `${pairText(index)} with ${counted(terms(index), 'term')}`))}${indices.length > 3 ? '' : see('weights', 'points')}.`,
    indices.length > 3 && 'The supplement has the weights.',
    skipped.length > 0 &&
      `No index was obtained for ${listed(skipped.map(({ target, contrast }) => `${target} versus ${contrast}`))}.`,
    short.length > 0
      ? `The training sample was smaller than Riley's criteria ask for ${namesOf(short)} (${sizes('rows')} ${rowWord(flow.patients < flow.analysed)}s, against ${sizes('needed')}).`
      : indices.length > 0 &&
        `The training sample met Riley's criteria${indices.length > 1 ? ' for every index' : ''}.`,
    separated.length > 0 &&
      `${namesOf(separated)} separated the training groups completely, so other weights would do as well.`,
  ];
}

function discrimination(result: DeriveResult, { see }: Citing): Sentences {
  const { indices } = result;
  const disagreeing = indices.filter(aucsDisagree);
  const scaled = indices.filter(({ bestScale }) => bestScale);
  const beating = scaled.filter(({ bestScale }) => bestScale!.difference.lower > 0);
  const worse = scaled.filter(({ bestScale }) => bestScale!.difference.upper < 0);
  const only = indices.length === 1 && indices[0]!.bestScale;
  return [
    `The cross-validated AUC was ${figuresOf(indices, ({ crossValidatedAuc }) => crossValidatedAuc)}${see('performance', ...figuresFor(indices, 'roc'))}.`,
    validationWording(result).isSplit && `In the hold-out, the AUC was ${figuresOf(indices, ({ auc }) => auc)}.`,
    disagreeing.length > 0 && `The two estimates disagreed for ${namesOf(disagreeing)}.`,
    ...chanceSentences(indices.map(({ name, auc, crossValidatedAuc }) => ({ name, auc: crossValidatedAuc ?? auc }))),
    indices.some(({ pointScore }) => pointScore?.fullIndex?.gain) &&
      `The AUC of the full lasso index less that of the point score was ${figuresOf(indices, ({ pointScore }) => pointScore?.fullIndex?.gain)}.`,
    only
      ? `The best single predictor, ${only.name}, had an AUC of ${proportion(only.auc)}; the index differed from it by ${withCi(only.difference)}.`
      : scaled.length > 0 &&
        `${beating.length > 0 ? `${namesOf(beating)} beat` : 'No index was shown to beat'} the best single predictor${worse.length > 0 ? `, and ${namesOf(worse)} did worse than it` : ''}.`,
  ];
}

function answers(result: DeriveResult): Answers {
  const { isSplit } = validationWording(result);
  return {
    7: {
      in: ['Methods: Participants', 'Methods: Predictors', 'left-out'],
      left: 'Any cleaning before the file was made',
    },
    '9a': { in: ['Methods: Predictors'], left: 'Why these were the candidates' },
    10: { in: ['Methods: Sample size', 'Results: Indices'], left: 'How the size was decided beforehand' },
    11: { in: ['Methods: Missing values', 'gaps'], left: 'Why any values were missing' },
    '12a': { in: ['Methods: Participants', 'Methods: Internal validation'] },
    '12b': { in: ['Methods: Model'] },
    '12c': { in: ['Methods: Model', 'Methods: Internal validation'], left: 'Why this kind of model' },
    '12d': { in: ['Methods: Sites'] },
    '12e': { in: ['Methods: Internal validation', 'Methods: Calibration and net benefit'] },
    '12g': { in: ['Methods: Probabilities'] },
    13: { in: ['Methods: Model'] },
    14: { in: ['Methods: Subgroups'], left: 'Why these subgroups, and any other steps' },
    15: { in: ['Methods: Model', 'Methods: Probabilities'], left: 'Any threshold that you recommend, and why' },
    16: {
      in: ['Methods: Participants'],
      left: isSplit && result.options.splitColumn ? 'How the two samples differ' : undefined,
    },
    '18f': { in: ['For the record'], left: 'Where readers can get diffdx and your model file' },
    '20a': { in: ['Figure flow'], left: 'Anyone who is not in the file' },
    '20b': { in: ['patients', 'gaps'], left: 'Dates, treatments, and whatever else the file lacks' },
    21: { in: ['pairs'] },
    22: {
      in: ['weights', 'points', 'standards'],
      left: 'The model file, which has the probabilities, and any limits on its use',
    },
    '23a': {
      in: ['performance', 'calibration', 'subgroup-auc'],
      left: result.options.by ? undefined : 'Key subgroups',
    },
    '23b': { in: ['Results: Sites'] },
    '27a': { in: ['Methods: Missing values'], left: 'Your advice to users' },
  };
}
