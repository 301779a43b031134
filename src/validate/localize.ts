import { version } from '../core/version.js';
import { counted, listed } from '../core/wording.js';
import { gather } from '../indices/fitting/design.js';
import type { InputSummary } from '../indices/reuse.js';
import { hashValues } from '../model/hash.js';
import { likelihoodOf } from '../model/parts.js';
import type { Index, Model, Notice } from '../model/schema.js';
import { syntheticNotices } from '../model/synthetic.js';
import { countCuts, withoutTails } from '../probability/cuts.js';
import { fitLikelihood, leastGroup } from '../probability/fit.js';
import { splitByOutcome } from '../roc/auc.js';
import { againstChance } from '../roc/chance.js';
import type { IndexCase } from './index-task.js';
import type { ValidateSettings } from './options.js';
import type { IndexValidation, Localization } from './result.js';
import type { Clinic } from './sample.js';

/** With fewer patients in a group, a score from the localized model carries a caution. */
const ampleGroup = 30;

const reused = 'these seem to be the patients from whom the model was made, whose scores would make it overconfident';

/** The model with the clinic's own probabilities and cut statistics. Weights and CRSS stay, so scores stay comparable. */
export function localize(
  model: Model,
  cases: readonly IndexCase[],
  results: readonly IndexValidation[],
  settings: ValidateSettings,
  { table, order }: Clinic,
  { inputs, isReused }: { inputs: InputSummary[]; isReused: boolean | null },
): Localization {
  // The file's name without its folders, which may name a person.
  const place = table.source?.split(/[\\/]/).at(-1) ?? 'local data';
  const steps = model.indices.map((index) => {
    const at = cases.findIndex((one) => one.index === index);
    const hindrance = at < 0 ? 'it was not chosen' : isReused ? reused : tooFew(cases[at]!);
    if (hindrance) return { index, outcome: `not localized, as ${hindrance}`, done: undefined };
    const local = localIndex(cases[at]!, results[at]!, settings, place);
    const likelihood = likelihoodOf(local);
    const outcome =
      likelihood.kind === 'none'
        ? `local cut statistics, but no probabilities, as ${likelihood.reason}`
        : `local cut statistics and probabilities (${likelihood.kind === 'gaussian' ? 'normal curves' : `${likelihood.kind} curve`})`;
    return { index: local, outcome, done: { ...results[at]!, sample: cases[at]!.sample } };
  });
  const indices = steps.map(({ index, outcome, done }) => ({
    name: index.name,
    localized: done !== undefined,
    outcome,
  }));
  const done = steps.flatMap((step) => step.done ?? []);
  if (done.length === 0) return { model: null, indices };
  const { diagnosis, labels, index, probability } = settings;
  return {
    indices,
    model: {
      ...model,
      name: `${model.name.split(', localized to ')[0]}, localized to ${place}`,
      notices: model.notices.some(({ kind }) => kind === 'synthetic')
        ? model.notices
        : [...syntheticNotices(table), ...model.notices],
      indices: steps.map(({ index, done }) => (done ? index : notLocalized(index, place))),
      provenance: [
        ...model.provenance,
        {
          action: 'localized',
          description: `The probabilities and cut statistics of ${listed(done.map(({ name }) => name))} were fitted again to ${place}. The scores are unchanged.`,
          version,
          options: { diagnosis, probability, ...(labels && { labels }), ...(index && { index }) },
          dataHash: hashValues(
            done.map(({ sample }) => Array.from(order, (row) => sample.codes[row]).join()).join(';'),
            done.map(({ sample }) => gather(sample.scores, order)),
          ),
          inputs,
          groupSizes: done.flatMap(({ name, target, contrast, n }) => [
            { group: target, sample: name, n: n.target },
            { group: contrast, sample: name, n: n.contrast },
          ]),
        },
      ],
    },
  };
}

function notLocalized(index: Index, place: string): Index {
  const { evidence } = index;
  if (!evidence) return index;
  const notice: Notice = { kind: 'notLocalized', place, source: evidence.source };
  return { ...index, evidence: { ...evidence, notices: [...evidence.notices, notice] } };
}

function tooFew({ index: { target, contrast }, sample }: IndexCase): string | undefined {
  const n = sample.repeats.patients;
  if (Math.min(n.target, n.contrast) >= leastGroup) return undefined;
  return `each group needs ${leastGroup} patients, and there are ${n.target} with ${target} and ${n.contrast} with ${contrast}`;
}

function localIndex(
  { index, sample, scale, fallibleDiagnosis }: IndexCase,
  { n, auc }: IndexValidation,
  { probability }: ValidateSettings,
  place: string,
): Index {
  const scores = splitByOutcome(sample.scores, sample.codes);
  const { patients: sizes, rowsEach, discreetRows } = sample.repeats;
  const patients = `${counted(sizes.target, 'patient')} with ${index.target} and ${sizes.contrast} with ${index.contrast} in ${place}`;
  const notices: Notice[] = [];
  if (againstChance(auc!) !== 'better') notices.push({ kind: 'locallyNotAboveChance', sample: patients });
  else if (Math.min(sizes.target, sizes.contrast) < ampleGroup)
    notices.push({ kind: 'fewLocalPatients', sample: patients });
  return {
    ...index,
    evidence: {
      source: `the scores of ${patients}`,
      studyRbr: n.target / (n.target + n.contrast),
      likelihood: fitLikelihood(scores, index, probability, { rowsEach }).likelihood,
      cuts: withoutTails(countCuts(scores, scale, fallibleDiagnosis), discreetRows),
      notices,
    },
  };
}
