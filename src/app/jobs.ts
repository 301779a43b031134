import { cellOptions } from '../accuracy/fallible/options.js';
import type { Analysis } from '../analyses/analysis.js';
import { defineScoreAnalysis } from '../analyses/define/analysis.js';
import { deriveAnalysis } from '../analyses/derive/analysis.js';
import { fallibleAnalysis } from '../analyses/fallible/analysis.js';
import { latentAnalysis } from '../analyses/latent/analysis.js';
import { tableAnalysis } from '../analyses/lookup/analysis.js';
import { planAnalyses } from '../analyses/plan/analysis.js';
import { rocAnalysis } from '../analyses/roc/analysis.js';
import { scalesAnalysis } from '../analyses/scales/analysis.js';
import { scoreAnalysis } from '../analyses/score/analysis.js';
import { validateAnalysis } from '../analyses/validate/analysis.js';
import { verificationAnalysis } from '../analyses/verification/analysis.js';
import type { DefineResult } from '../define/define.js';
import type { DeriveResult } from '../indices/result.js';
import type { Model } from '../model/schema.js';
import type { ValidateResult } from '../validate/result.js';
import type { Answers } from './form/answers.js';
import {
  type Suggest,
  suggestDerive,
  suggestDiagnosis,
  suggestFallible,
  suggestLatent,
  suggestRoc,
  suggestVerification,
} from './form/suggest.js';

/** An analysis as the page offers it. */
export interface JobOffer {
  /** The command's name. */
  name: string;
  title: string;
  summary: string;
  /** What the user must bring. */
  needs: string[];
  analysis: Analysis;
  /** The options that name columns of positive and negative results. */
  results?: string[];
  /** The options that are required with a file, though their schema allows for none. */
  required?: string[];
  /** The options that stand in for a file. */
  withoutFile?: string[];
  /** With no file, its lines are typed into a grid. */
  hasTypedSheet?: boolean;
  /** What the command saves to, if not a folder of results. */
  out?: string;
  suggest?: Suggest;
  /** A row that does not fit the header is marked in the result, and does not stop the job. */
  marksFaultyRows?: boolean;
  /** Runs at every change, with no button. */
  isLive?: boolean;
  makes?: { noun: string; about: string; file: string; model(result: unknown): Model | null };
  /** `attached` names the example files that its options take. */
  example?: { file: string; answers: Answers; attached?: Record<string, string> };
}

export const exampleInstrument = 'synthetic-instrument.csv';
const exampleRates = new Map(Object.entries({ Schizophrenia: '30', Bipolar: '45', Depression: '120' }));

export const indexJobs: JobOffer[] = [
  {
    name: 'derive',
    title: 'Build indices',
    summary: 'Find weighted scores that tell diagnoses apart in your cohort, and see how well they hold up.',
    needs: [
      'One row for each patient.',
      'A column of diagnoses.',
      'A column for each scale or item that an index may use. For the MMPI-2-RF, raw scores.',
    ],
    analysis: deriveAnalysis,
    suggest: suggestDerive,
    makes: {
      noun: 'model',
      about: 'holds these indices',
      file: 'model.json',
      model: (result: DeriveResult) => result.model,
    },
    example: { file: 'synthetic-cohort.csv', answers: { groups: ['Schizophrenia', 'Bipolar', 'Depression'] } },
  },
  {
    name: 'define',
    title: 'Enter a published score',
    summary: 'Type in a points table, a weighted sum or a logistic equation, and use it like any index.',
    needs: [
      "The score's lines: for each, a predictor, a condition and its points.",
      'The two groups that it tells apart.',
      'Any risks that the paper printed. Without them, there is a score and no probability until you check it in your clinic.',
    ],
    analysis: defineScoreAnalysis,
    hasTypedSheet: true,
    out: 'defined-model.json',
    makes: {
      noun: 'model',
      about: 'holds this score',
      file: 'defined-model.json',
      model: (result: DefineResult) => result.model,
    },
    example: { file: 'synthetic-score-sheet.csv', answers: { groups: 'Schizophrenia,Depression' } },
  },
  {
    name: 'score',
    title: 'Score patients',
    summary: "Get each patient's index scores, and probabilities at your own clinic's base rates.",
    needs: [
      'One row for each patient.',
      "A column for each of the model's scales, under the scale's name. For the MMPI-2-RF, raw scores, with the validity scales as T scores.",
      'For probabilities, how common each diagnosis is among your patients.',
    ],
    analysis: scoreAnalysis,
    marksFaultyRows: true,
    example: { file: 'synthetic-patients.csv', answers: { baseRates: exampleRates } },
  },
  {
    name: 'validate',
    title: 'Check an index in my clinic',
    summary: 'See whether an index works on your own diagnosed patients, and fit its probabilities to them.',
    needs: [
      'One row for each patient who was not used to build the index.',
      'A column of diagnoses.',
      "A column for each of the model's scales, under the scale's name.",
    ],
    analysis: validateAnalysis,
    suggest: suggestDiagnosis,
    makes: {
      noun: 'localized model',
      about: 'has the same weights, with probabilities fitted to these patients',
      file: 'localized-model.json',
      model: (result: ValidateResult) => result.localized.model,
    },
    example: { file: 'synthetic-clinic.csv', answers: {} },
  },
  {
    name: 'scales',
    title: 'Score a questionnaire',
    summary: 'Turn answers to items into scale scores, on your own norms, and check their reliability.',
    needs: [
      'One row for each patient, with a column for each item.',
      'A sheet with a row for each scale, under the headings scale, items (such as q1:q9), answers (such as 0 to 3) and reversed.',
      'If you wish, in that sheet: keyed (the answer that earns a point), score (sum or mean), gaps (how many may be unanswered), and the mean and SD of your norms.',
    ],
    analysis: scalesAnalysis,
    example: {
      file: 'synthetic-items.csv',
      answers: { keep: ['diagnosis'] },
      attached: { instrument: exampleInstrument },
    },
  },
];

export const accuracyJobs: JobOffer[] = [
  {
    name: 'roc',
    title: 'Compare markers',
    summary: 'ROC curves, areas under them and cut scores, for any scores or measurements.',
    needs: [
      'One row for each patient.',
      'A column with two values, which says who has the condition.',
      'A column of numbers for each marker.',
    ],
    analysis: rocAnalysis,
    results: ['outcome'],
    suggest: suggestRoc,
    example: {
      file: 'synthetic-markers.csv',
      answers: { positive: new Map([['diagnosis', 'Dementia']]), lower: ['memory'] },
    },
  },
  {
    name: 'fallible',
    title: 'My reference is imperfect',
    summary: "Estimate a test's accuracy when the diagnosis that you compare it with makes errors too.",
    needs: [
      'A column of test results and a column of reference results, each positive or negative. Or, with no file, the four counts of the test against the reference.',
      "The reference's own sensitivity and specificity, from earlier studies.",
      'The true prevalence, unless patients were sampled consecutively.',
    ],
    analysis: fallibleAnalysis,
    results: ['test', 'reference'],
    required: ['test', 'reference'],
    withoutFile: Object.keys(cellOptions),
    suggest: suggestFallible,
    example: {
      file: 'synthetic-screening.csv',
      answers: { referenceSensitivity: '0.85', referenceSpecificity: '0.95', sampling: 'consecutive' },
    },
  },
  {
    name: 'verification',
    title: 'Only some patients were verified',
    summary: "Correct a test's accuracy when its result decided who had the biopsy or interview.",
    needs: [
      'One row for everyone who had the test, verified or not.',
      'A column with the test: positive or negative, a grade, or a score.',
      'A column with the verified result, left empty for those who were not verified.',
    ],
    analysis: verificationAnalysis,
    results: ['test', 'disease'],
    suggest: suggestVerification,
    example: { file: 'synthetic-biopsy.csv', answers: { cut: '4', covariates: ['scan'] } },
  },
  {
    name: 'latent',
    title: 'I have no gold standard',
    summary: "Estimate each test's accuracy, and the prevalence, from how several imperfect tests agree.",
    needs: [
      'A column for each test, positive or negative. Three tests are the least for one population, and more are better.',
      'One row for each patient, or one for each pattern of results with a column of counts.',
    ],
    analysis: latentAnalysis,
    results: ['tests'],
    required: ['tests'],
    suggest: suggestLatent,
    example: { file: 'synthetic-serology.csv', answers: { independent: ['culture'] } },
  },
];

export const planJobs: JobOffer[] = (
  [
    [
      'derive',
      'Patients to build an index',
      'How many you need, from the AUC that you expect and the number of predictors.',
    ],
    ['validate', 'Patients to check an index', 'How many you need for a precise AUC and calibration slope.'],
    ['accuracy', 'Patients to measure a test', 'How many you need for a precise sensitivity and specificity.'],
  ] as const
).map(([study, title, summary]) => ({
  name: `plan-${study}`,
  title,
  summary,
  needs: ['No data: only the figures that you expect, from earlier studies or a pilot.'],
  analysis: planAnalyses[study],
}));

export const lookupJob: JobOffer = {
  name: 'table',
  title: 'Lookup tables',
  summary: 'Probabilities at any base rate.',
  needs: [],
  analysis: tableAnalysis,
  isLive: true,
};

export const calculator = {
  name: 'calculator',
  title: 'Score one patient',
  summary: 'Type in the scores, with no file.',
};

export const jobs: JobOffer[] = [...indexJobs, ...accuracyJobs, ...planJobs, lookupJob];

export function jobNamed(name: string): JobOffer | undefined {
  return jobs.find((job) => job.name === name);
}
