import { version } from '../core/version.js';
import { counted, listed } from '../core/wording.js';
import { hashValues } from '../model/hash.js';
import { type FallibleDiagnosis, formatVersion, type Index, type Model, type Notice } from '../model/schema.js';
import { syntheticNotices } from '../model/synthetic.js';
import { countCuts, withoutTails } from '../probability/cuts.js';
import { indexNotices, unitOf } from './cautions.js';
import type { Cohort } from './cohort/cohort.js';
import { withCohortSummary } from './describe-cohort.js';
import type { Derived } from './evaluation/evaluate.js';
import { fitters } from './fitters/registry.js';
import { gather } from './fitting/design.js';
import { modelTerms } from './fitting/terms.js';
import type { DeriveResult, IndexResult } from './result.js';
import type { SampledCohort } from './sampling/hold-out.js';

type Findings = Pick<DeriveResult, 'options' | 'flow' | 'groups' | 'indices'>;

/** The model file: all that scoring and tables need, and nothing about any one patient. */
export function toModel(
  cohort: SampledCohort,
  derived: readonly Derived[],
  { options, flow, groups, indices }: Findings,
  fallibleDiagnosis: FallibleDiagnosis | undefined,
  source?: string,
): Model {
  const used = new Set(
    derived.flatMap(({ shipped }) => shipped.terms.map(({ predictor }) => cohort.predictors[predictor]!)),
  );
  const inputs = new Set([...used].sort((a, b) => a.column - b.column).map(({ input }) => input));
  const model: Model = {
    format: 'diffdx-model',
    formatVersion,
    name: `Indices for ${listed(groups.map(({ name }) => name))}`,
    notices: [...syntheticNotices({ ...cohort.table, source }), ...validityNotices(flow), { kind: 'pairOnly' }],
    groups: groups.map(({ name, letter }) => ({ name, letter })),
    ignorePunctuation: cohort.instrument !== undefined,
    inputs: [...inputs],
    validity: cohort.screened.rules,
    indices: derived.map((one, at) => toIndex(one, indices[at]!, cohort, flow, fallibleDiagnosis)),
    provenance: [
      {
        action: 'derived',
        description: `Derived by ${fitters[options.method].description} from ${counted(flow.analysed, 'row')}.`,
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
  return withCohortSummary(model, cohort);
}

function toIndex(
  derived: Derived,
  result: IndexResult,
  { predictors }: Cohort,
  flow: Findings['flow'],
  fallibleDiagnosis?: FallibleDiagnosis,
): Index {
  const { pair, shipped, unseen, pointScore } = derived;
  const { target, contrast } = result.auc ? result.validation : result.calibration;
  const patients = `${counted(result.validation.target, unitOf(flow))} with ${pair.target} and ${result.validation.contrast} with ${pair.contrast}`;
  return {
    name: pair.name,
    target: pair.target,
    contrast: pair.contrast,
    formula: { terms: modelTerms(shipped.terms, predictors) },
    ...(!pointScore && {
      standard: {
        ...shipped.standard,
        subindices: shipped.subindices.map((subindex) => ({ name: pair.subindexNames[subindex.side], ...subindex })),
      },
    }),
    evidence: {
      likelihood: result.likelihood,
      cuts: withoutTails(
        {
          ...countCuts(unseen.scores, pointScore ? { step: 1 } : shipped.standard, fallibleDiagnosis),
          ...(unseen.source === 'out-of-fold' && { outOfFold: true }),
        },
        pair.repeats.discreetRows,
      ),
      studyRbr: target / (target + contrast),
      source: `the ${unseen.source} scores of ${patients}${result.borrowedScores ? ", and for the probabilities also the training patients' out-of-fold scores" : ''}`,
      notices: [],
    },
    notices: [...indexNotices(result, flow), ...sizeNotices(pair)],
  };
}

/** Below this in either group, a sensitivity or specificity has a 95% interval of up to ±.14 or wider. */
const ampleGroup = 50;

function sizeNotices(pair: Derived['pair']): Notice[] {
  const sizes = pair.repeats.patients;
  const side =
    sizes.target < sizes.contrast || (sizes.target === sizes.contrast && pair.target < pair.contrast)
      ? 'target'
      : 'contrast';
  return sizes[side] < ampleGroup ? [{ kind: 'smallCohort', n: sizes[side], group: pair[side] }] : [];
}

/** A scale that is empty in a few rows does not count. */
function validityNotices({ unusedValidityScales, validityRules, rows }: Findings['flow']): Notice[] {
  const isUnchecked = unusedValidityScales || validityRules.some(({ unchecked }) => unchecked > rows / 10);
  return isUnchecked ? [{ kind: 'validityNotChecked' }] : [];
}

/** Of the values as read, so the same cohort has the same hash however it was saved or sorted. */
function hashOf({ diagnoses, predictors, order }: SampledCohort): string {
  return hashValues(
    Array.from(order, (row) => diagnoses.ofRow[row]).join(';'),
    predictors.map(({ values }) => gather(values, order)),
  );
}
