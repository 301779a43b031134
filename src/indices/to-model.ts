import { version } from '../core/version.js';
import { counted, listed } from '../core/wording.js';
import { hashValues } from '../model/hash.js';
import { type FallibleDiagnosis, formatVersion, type Index, type Model } from '../model/schema.js';
import { countCuts } from '../probability/cuts.js';
import { indexNotices, unitOf } from './cautions.js';
import type { Cohort } from './cohort/cohort.js';
import type { Derived } from './evaluation/derived.js';
import { validationScores } from './evaluation/evaluate.js';
import type { DeriveResult, IndexResult } from './result.js';

type Findings = Pick<DeriveResult, 'options' | 'flow' | 'groups' | 'indices'>;

/** The model file: all that scoring and tables need, and nothing about any one patient. */
export function toModel(
  cohort: Cohort,
  derived: readonly Derived[],
  { options, flow, groups, indices }: Findings,
  fallibleDiagnosis: FallibleDiagnosis | undefined,
): Model {
  const used = new Set(
    derived.flatMap(({ fitted }) => fitted.weights.map(({ predictor }) => cohort.predictors[predictor]!)),
  );
  const inputs = new Set([...used].sort((a, b) => a.column - b.column).map(({ input }) => input));
  return {
    format: 'diffdx-model',
    formatVersion,
    name: `Indices for ${listed(groups.map(({ name }) => name))}`,
    notices: [{ kind: 'pairOnly' }],
    groups: groups.map(({ name, letter }) => ({ name, letter })),
    ignorePunctuation: cohort.instrument !== undefined,
    inputs: [...inputs],
    validity: cohort.screened.rules,
    indices: derived.map((one, at) => toIndex(one, indices[at]!, cohort, { options, flow }, fallibleDiagnosis)),
    provenance: [
      {
        action: 'derived',
        description: `Derived by lasso logistic regression from ${counted(flow.analysed, 'row')}.`,
        version,
        options,
        seed: options.seed,
        dataHash: hashOf(cohort),
        groupSizes: groups.flatMap((group) =>
          (['calibration', 'validation'] as const).map((sample) => ({ group: group.name, sample, n: group[sample] })),
        ),
      },
    ],
  };
}

function toIndex(
  derived: Derived,
  result: IndexResult,
  { predictors }: Cohort,
  { options, flow }: Pick<Findings, 'options' | 'flow'>,
  fallibleDiagnosis?: FallibleDiagnosis,
): Index {
  const { pair, fitted } = derived;
  const { target, contrast } = result.auc ? result.validation : result.calibration;
  const patients = `${counted(result.validation.target, unitOf(flow))} with ${pair.target} and ${result.validation.contrast} with ${pair.contrast}`;
  return {
    name: pair.name,
    target: pair.target,
    contrast: pair.contrast,
    formula: {
      terms: fitted.weights
        .toSorted((a, b) => b.weight - a.weight)
        .map(({ predictor, weight }) => {
          const { input, level } = predictors[predictor]!;
          return level === undefined
            ? { kind: 'perUnit', input: input.name, weight }
            : { kind: 'level', input: input.name, level, weight };
        }),
    },
    standard: {
      ...fitted.standard,
      subindices: fitted.subindices.map((subindex) => ({ name: pair.subindexNames[subindex.side], ...subindex })),
    },
    evidence: {
      likelihood: result.likelihood,
      cuts: countCuts(validationScores(derived), fitted.standard, fallibleDiagnosis),
      studyRbr: target / (target + contrast),
      source: `the ${options.validation === 'cross' ? 'out-of-fold' : 'validation'} scores of ${patients}${result.borrowedScores ? ", and for the probabilities also the calibration patients' out-of-fold scores" : ''}`,
      notices: [],
    },
    notices: indexNotices(result, flow),
  };
}

/** Of the values as read, so the same cohort has the same hash however it was saved. */
function hashOf({ diagnoses, predictors }: Cohort): string {
  return hashValues(
    diagnoses.ofRow.join(';'),
    predictors.map(({ values }) => values),
  );
}
