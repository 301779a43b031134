// A model's differential in a new clinic, as it is and once it has been localized.

import {
  type DifferentialAccuracy,
  judgeDifferential,
  withDifferentialCheck,
} from '../indices/performance/differential.js';
import { canJoin, groupNames, type Link, linksOf } from '../model/differential.js';
import { likelihoodOf } from '../model/parts.js';
import type { Likelihood, Model } from '../model/schema.js';
import { stratifiedFolds } from '../numeric/folds.js';
import { randomStream } from '../numeric/random.js';
import { ratesByGroup } from '../probability/base-rates.js';
import { ratioMatrix } from '../probability/coupling.js';
import { fitLikelihood } from '../probability/fit.js';
import { curveOf, logLikelihoodRatio } from '../probability/likelihood-ratio.js';
import { splitByOutcome } from '../roc/auc.js';
import { jointScorer } from '../scoring/differential.js';
import { evidenceScore } from '../scoring/raw-score.js';
import type { IndexCase } from './index-task.js';
import type { ValidateSettings } from './options.js';
import type { Localization } from './result.js';
import type { Clinic } from './sample.js';

const folds = 5;

/** The fold of each row of the file, and each link's curve for the rows of a fold. */
interface Curves {
  foldOf(row: number): number;
  of(link: Link, fold: number): Likelihood;
}

/** Null where the model's indices do not join, one index was chosen, or the clinic has under three of the diagnoses. */
export function checkDifferential(
  model: Model,
  clinic: Clinic,
  settings: ValidateSettings,
): DifferentialAccuracy | null {
  const rates = ratesByGroup(model, settings.baseRates ?? {});
  const stated = groupNames(model).flatMap((name) => rates.get(name) ?? []);
  const curves: Curves = { foldOf: () => 0, of: ({ index }) => likelihoodOf(index) };
  return judge(model, clinic, settings, curves, stated.length === model.groups.length ? stated : undefined);
}

/** Checks the localized model's differential, each patient by curves that were fitted without that patient's fold. */
export function withLocalDifferential(
  localized: Localization,
  cases: readonly IndexCase[],
  clinic: Clinic,
  settings: ValidateSettings,
): Localization {
  if (!localized.model) return localized;
  const { diagnoses, patients, protocols } = clinic;
  const order = clinic.order.filter((row) => !protocols[row]!.fault);
  const [strata, clusters] = [order.map((row) => diagnoses.ofRow[row]![0] ?? -1), order.map((row) => patients[row]!)];
  const foldOfRow = new Int32Array(patients.length);
  stratifiedFolds(strata, folds, randomStream(settings.seed, 'local folds'), clusters).forEach((fold, at) => {
    foldOfRow[order[at]!] = fold;
  });
  const curves: Curves = {
    foldOf: (row) => foldOfRow[row]!,
    of({ index }, fold) {
      if (!localized.indices.find(({ name }) => name === index.name)!.localized) return likelihoodOf(index);
      const { scores, codes, repeats } = cases.find((one) => one.index.name === index.name)!.sample;
      const others = codes.map((code, row) => (foldOfRow[row] === fold ? -1 : code));
      return fitLikelihood(splitByOutcome(scores, others), index, settings.probability, { rowsEach: repeats.rowsEach })
        .likelihood;
    },
  };
  const differential = judge(localized.model, clinic, settings, curves);
  const isWhole = localized.indices.every((index) => index.localized);
  // A few patients of one diagnosis are no ground to release a differential that its author withheld.
  const counts = isWhole || localized.model.differential?.kind !== 'withheld';
  return { ...localized, model: withDifferentialCheck(localized.model, counts ? differential : null), differential };
}

function judge(
  model: Model,
  { inputs, protocols, diagnoses, labels, patients: owners, order }: Clinic,
  { index, rbr, partlyVerified, seed, resamples }: ValidateSettings,
  curves: Curves,
  statedRates?: number[],
): DifferentialAccuracy | null {
  if (index !== undefined || rbr !== undefined || partlyVerified || !canJoin(model)) return null;
  const names = groupNames(model);
  const [links, scoresOf] = [linksOf(model, names), jointScorer(model, names, inputs)];
  const excluded = { severalDiagnoses: 0, unscored: 0 };
  const patients = [...order].flatMap((row) => {
    const protocol = protocols[row]!;
    const own = names.flatMap((name, at) =>
      diagnoses.ofRow[row]!.some((code) => labels[code]!.group === name) ? at : [],
    );
    if (own.length === 0 || protocol.fault?.kind === 'invalid') return [];
    const found = scoresOf(protocol);
    if (own.length === 1 && 'raws' in found)
      return { truth: own[0]!, raws: found.raws, fold: curves.foldOf(row), owner: owners[row]! };
    excluded[own.length > 1 ? 'severalDiagnoses' : 'unscored']++;
    return [];
  });
  const byFold = new Map(
    [...new Set(patients.map(({ fold }) => fold))].map((fold) => [
      fold,
      links.map((link) => curves.of(link, fold)).map((own) => (own.kind === 'none' ? null : curveOf(own))),
    ]),
  );
  const ratios = ratioMatrix(names.length);
  return judgeDifferential(
    {
      names,
      truths: patients.map(({ truth }) => truth),
      owners: patients.map(({ owner }) => owner),
      excluded,
      statedRates,
      ratiosOf(patient) {
        const { raws, fold } = patients[patient]!;
        links.forEach(({ index, target, contrast }, at) => {
          const curve = byFold.get(fold)![at];
          ratios.set(
            target,
            contrast,
            curve ? Math.exp(logLikelihoodRatio(curve, evidenceScore(index, raws[at]!))) : 1,
          );
        });
        return ratios.get;
      },
    },
    () => ({ random: randomStream(seed, 'differential'), resamples }),
  );
}
