import { counted, listed, proportion, spanned, withThousands } from '../../core/wording.js';
import type { IndexValidation, ValidateResult } from '../../validate/result.js';
import type { Answers } from '../manuscript/checklist.js';
import { type Citing, type Draft, type Sentences, softwareSentence, withCi } from '../manuscript/draft.js';
import { tripod } from '../manuscript/guidelines.js';
import {
  calibrationMethods,
  comparisonMethods,
  differentialMethods,
  poolingMethods,
  repeatsMethod,
  subgroupMethods,
} from '../manuscript/index-methods.js';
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
import type { Cite } from '../manuscript/references.js';
import { intervalTexts } from '../verification/manuscript.js';

export function validateDraft(result: ValidateResult, citing: Citing): Draft {
  const { indices, by } = result;
  return {
    methods: methods(result, citing.cite),
    results: {
      Participants: participants(result, citing),
      Discrimination: discrimination(result, citing),
      'Calibration and net benefit': calibrationResults(
        indices,
        figuresFor(indices, 'calibration', 'decisions'),
        citing,
      ),
      'All diagnoses together': differentialResults(result.differential, citing),
      Sites: siteResults(indices, citing),
      Subgroups: subgroupResults(indices, by, citing),
      'Other scores': comparisonResults(result.comparisons, citing),
    },
    withheld: ['unscored'],
    guideline: tripod('validate'),
    answers: answers(result),
  };
}

function methods(result: ValidateResult, cite: Cite): Draft['methods'] {
  const { model, indices, partlyVerified, resamples, seed, trueAccuracy, seemsReused } = result;
  const calibrations = indices.flatMap(({ calibration }) => calibration ?? []);
  const published = indices.filter(({ calibration }) => calibration?.ofPublishedRisk);
  const stated = indices.filter(({ calibration }) => calibration?.rbrStated && !calibration.ofPublishedRisk);
  const rates = stated.map(({ name, calibration }) => `${proportion(calibration!.rbr)} for ${name}`);
  return {
    Model: [
      `We evaluated the model “${model}”: ${indices.length > mostTold ? `${indices.length} indices, each for a pair of diagnoses` : listed(indices.map(pairText))}.`,
      'Each patient was scored with the model unchanged, after any validity rules that it has.',
      seemsReused && "These patients seem to be the model's own, so this is not an independent validation.",
    ],
    Participants: [
      partlyVerified
        ? 'Patients with no diagnosis, or only a rule-out, were taken as unverified.'
        : 'An index was checked on the patients with one of its two diagnoses but not both, and a rule-out counted as no diagnosis.',
    ],
    'Missing values': [
      result.prorated > 0 &&
        `Where a scale's key allowed it, an unanswered item took the mean of the patient's other items on that scale, as for ${counted(result.prorated, rowWord(result.repeatedIds > 0))}.`,
      'A patient who lacked a value that an index needs was not scored on it.',
    ],
    Discrimination: [
      'Discrimination was measured by the area under the receiver operating characteristic curve (AUC).',
      partlyVerified
        ? `Within strata of the score, the diagnosed patients, whatever their diagnosis, were weighted to stand for everyone ${cite('beggGreenes')}. This assumes that nothing but the score decided who was diagnosed. ${intervalTexts['added-patient']}`
        : `The 95% confidence intervals (CI) of AUCs, means and Brier scores come from the bias-corrected and accelerated bootstrap ${cite('efron')}, with ${withThousands(resamples)} resamples.`,
      !partlyVerified &&
        indices.some(({ auc }) => auc && auc.method !== 'BCa') &&
        `Where a group was small or the groups barely overlapped, we used Newcombe's score interval ${cite('newcombe')}.`,
      result.repeatedIds > 0 &&
        (partlyVerified ? 'The intervals treat repeated records as independent.' : repeatsMethod),
      trueAccuracy &&
        `Allowing for errors in the diagnosis, we bounded the true sensitivity and specificity at each cut ${cite('jewsbury')}.`,
    ],
    'Calibration and net benefit':
      calibrations.length > 0
        ? [
            published.length > 0 && `For ${namesOf(published)}, the probabilities were the published risks.`,
            stated.length > 0 && `The probabilities assumed a relative base rate of ${listed(rates)}.`,
            published.length + stated.length < calibrations.length &&
              `${published.length + stated.length > 0 ? 'The other' : 'The'} probabilities assumed this sample's own base rate, which favours the intercept.`,
            ...calibrationMethods(cite),
          ]
        : [],
    'All diagnoses together': result.differential ? differentialMethods(cite) : [],
    Sites: indices.some(({ sites }) => sites.length > 0)
      ? ['We judged each index at each site.', ...poolingMethods(cite)]
      : [],
    Subgroups: subgroupMethods(result.by, cite),
    'Other scores': comparisonMethods(result.comparisons, cite),
    Software: [softwareSentence(seed)],
  };
}

function participants({ rows, indices, repeatedIds, partlyVerified }: ValidateResult, { see }: Citing): Sentences {
  const unit = rowWord(repeatedIds > 0);
  const told = ({ name, target, contrast, n, rows: own }: IndexValidation): string => {
    const excluded = exclusions({
      // The correction uses these patients.
      ...(!partlyVerified && {
        'with no diagnosis': own.noDiagnosis + own.onlyRuledOut,
        'with other diagnoses': own.otherDiagnoses,
        'with both diagnoses': own.bothDiagnoses,
      }),
      'that could not be scored': own.incomplete + own.faulty,
    });
    return `${name} was checked on ${counted(n.target + n.contrast, unit)} (${target}, ${withThousands(n.target)}; ${contrast}, ${withThousands(n.contrast)})${excluded && `, leaving out ${excluded}`}.`;
  };
  const invalid = Math.max(0, ...indices.map((index) => index.rows.invalid));
  return [
    `The data held ${counted(rows, 'record')}${invalid > 0 ? `, of which ${withThousands(invalid)} failed the validity rules` : ''}${see(indices.length === 1 ? `${indices[0]!.name}-flow` : 'flow', 'patients')}.`,
    ...(indices.length > mostTold
      ? [
          `Each index was checked on ${spanned(
            indices.map(({ n }) => n.target + n.contrast),
            withThousands,
          )} ${unit}s.`,
        ]
      : indices.map(told)),
    repeatedIds > 0 && `Of those analysed, ${withThousands(repeatedIds)} repeated an earlier id.`,
  ];
}

function discrimination({ indices, partlyVerified }: ValidateResult, { see }: Citing): Sentences {
  const corrected = indices.flatMap(({ name, corrected }) => (corrected ? [{ name, auc: corrected.auc }] : []));
  const unchecked = indices.filter(({ auc, corrected }) => !auc && !corrected);
  const figures = partlyVerified
    ? `corrected AUC was ${listed(
        corrected.map(({ name, auc }) => `${withCi(auc)} for ${name}`),
        mostTold + 1,
      )}`
    : `AUC was ${figuresOf(indices, ({ auc }) => auc)}`;
  return [
    unchecked.length < indices.length && `The ${figures}${see('discrimination', ...figuresFor(indices, 'roc'))}.`,
    ...chanceSentences(partlyVerified ? corrected : indices),
    unchecked.length > 0 && `${namesOf(unchecked)} could not be checked, for want of patients.`,
  ];
}

function answers({ indices, by }: ValidateResult): Answers {
  return {
    7: { in: ['Methods: Model', 'Methods: Participants'], left: 'Any cleaning before the file was made' },
    11: { in: ['Methods: Missing values', 'flow'], left: 'Why any values were missing' },
    '12d': { in: ['Methods: Sites'] },
    '12e': { in: ['Methods: Discrimination', 'Methods: Calibration and net benefit'] },
    '12g': { in: ['Methods: Model'], left: "The model's source" },
    14: { in: ['Methods: Subgroups'], left: 'Why these subgroups, and any other steps' },
    '18f': { in: ['For the record'], left: 'Where readers can get diffdx and the model file' },
    '20a': { in: ['flow', ...indices.map(({ name }) => `${name}-flow`)], left: 'Anyone who is not in the file' },
    '20b': { in: ['patients'], left: 'Dates, treatments, and whatever else the file lacks' },
    21: { in: ['Results: Participants'] },
    '23a': { in: ['discrimination', 'calibration', 'subgroup-auc'], left: by === null ? 'Key subgroups' : undefined },
    '23b': { in: ['Results: Sites'] },
  };
}
