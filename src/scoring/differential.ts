// One ranked differential for each patient, from the model's pair indices.

import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { listed } from '../core/wording.js';
import { toCrss } from '../crss/crss.js';
import { crssLabel } from '../crss/labels.js';
import { differentialNotices, groupNames, hasDifferential, linksOf } from '../model/differential.js';
import { briefCautions } from '../model/notices.js';
import { inputNames, lettersOf, likelihoodOf, requireGroup } from '../model/parts.js';
import type { Input, Model } from '../model/schema.js';
import { ratesByGroup } from '../probability/base-rates.js';
import { coupledProbabilities, ranking, ratioMatrix } from '../probability/coupling.js';
import { curveOf, type FittedLikelihood, logLikelihoodRatio } from '../probability/likelihood-ratio.js';
import { type Fault, type StatedFault, statedFault, statusOf } from './checks.js';
import { likenessCheck, unlikeAllText } from './likeness.js';
import { mistakeCheck } from './mistaken-rows.js';
import type { ScoreOptions } from './options.js';
import type { Protocol } from './protocol.js';
import { type Pull, pullMeter } from './pulls.js';
import { emptyFault, evidenceScore, extrapolationCheck, rawScorer } from './raw-score.js';

/** The differential as it is used in one run. */
export interface DifferentialInUse {
  /** Those that were not set aside, in the model's order. `baseRate` is a share of them, and null unless all have one. */
  diagnoses: { name: string; baseRate: number | null }[];
  setAside: string[];
  /** The diagnoses with no base rate. With any, the diagnoses are ranked by the evidence alone. */
  withoutBaseRate: string[];
  notices: string[];
  /** The cautions of the model and of the indices that are joined, in brief. */
  cautions: string | null;
}

/** The pair index of the two leading diagnoses. */
export interface DecidingIndex {
  index: string;
  raw: number;
  /** The reflected CRSS, such as `15S`. Null where the index has no standard. */
  label: string | null;
  /** Of the first-ranked diagnosis over the second. Below 1, the base rates or the other pairs outweigh it. */
  likelihoodRatio: number;
  /** The inputs that pull towards each, the strongest first, in raw points. */
  towardsFirst: Pull[];
  towardsSecond: Pull[];
}

/** One row's differential. Where `status` is not `scored`, it gives the reason and `diagnoses` is empty. */
export interface Differential {
  id: string;
  row: number;
  /** With `keep`, the row's cells in those columns. */
  kept?: (string | number | null)[];
  status: string;
  fault: StatedFault | null;
  validity: string | null;
  caution: string | null;
  /** Whether the values are unlike those of every diagnosis ranked; null where that is unknown. False does not show that the patient has any of them. */
  atypical: boolean | null;
  /** The likeliest first. Without base rates they are in the order of the evidence, and `probability` is null. */
  diagnoses: { name: string; probability: number | null }[];
  /** Null where the two leading diagnoses have no index. */
  deciding: DecidingIndex | null;
}

/** Null where there is no differential: the model has none, or one pair was asked for. */
export function differentialInUse(
  model: Model,
  { index, rbr, baseRates = {}, setAside: named = [] }: ScoreOptions,
): DifferentialInUse | null {
  const place = { option: 'setAside' };
  const ofOnePair = index !== undefined || rbr !== undefined;
  if (ofOnePair || !hasDifferential(model)) {
    if (named.length === 0) return null;
    const cause = ofOnePair ? 'one pair was chosen' : 'this model gives none';
    throw new InputError(message`${mention('setAside')} is for the differential, and ${cause}.`, place);
  }
  const aside = new Set(named.map((name) => requireGroup(model, name, 'setAside').name));
  const names = groupNames(model).filter((name) => !aside.has(name));
  if (names.length < 2) throw new InputError(message`${mention('setAside')} must leave at least two diagnoses.`, place);
  const links = linksOf(model, names);
  if (links.length === 0) throw new InputError(`No index gives evidence on ${listed(names)} alone.`, place);
  const rates = ratesByGroup(model, baseRates);
  const withoutBaseRate = names.filter((name) => !rates.has(name));
  const total = names.reduce((sum, name) => sum + rates.get(name)!, 0);
  const ofIndices = links.flatMap(({ index }) => [...index.notices, ...index.evidence!.notices]);
  return {
    diagnoses: names.map((name) => ({ name, baseRate: withoutBaseRate.length > 0 ? null : rates.get(name)! / total })),
    setAside: groupNames(model).filter((name) => aside.has(name)),
    withoutBaseRate,
    notices: differentialNotices(model, names),
    cautions: briefCautions([...model.notices, ...ofIndices]),
  };
}

/** What one protocol gives on each of the links of `names`. */
export interface JointScores {
  raws: number[];
  atypical: boolean | null;
}

/**
 * Gives the function that scores a protocol on every link. A patient is rightly far from most pairs' two groups, so the
 * whole model judges likeness and mistakes in their place. Any other fault of a link bars the differential: nothing is imputed.
 */
export function jointScorer(
  model: Model,
  names: readonly string[],
  inputs: readonly Input[],
): (protocol: Protocol) => JointScores | Fault {
  const indices = linksOf(model, names).map(({ index }) => index);
  const scorers = indices.map((index) => rawScorer(index, inputs, () => null));
  const used = inputNames(indices);
  const needed = inputs.flatMap(({ name }, at) => (used.has(name) ? at : []));
  const mistakeIn = mistakeCheck(indices, inputs);
  const joined = { ...model, indices: linksOf(model, groupNames(model)).map(({ index }) => index) };
  const amongAll = likenessCheck(joined, inputs);
  const amongRanked = names.length < model.groups.length ? likenessCheck(joined, inputs, names) : undefined;
  return (protocol) => {
    const { fault, values } = protocol;
    if (fault) return fault;
    let [absent, empty]: [Fault | undefined, string[]] = [undefined, []];
    for (const at of needed) {
      const value = values[at]!;
      if (typeof value !== 'number' && value.kind !== 'incomplete') return value;
      if (typeof value !== 'number') absent ??= value;
      else if (Number.isNaN(value)) empty.push(inputs[at]!.name);
    }
    if (absent || empty.length > 0) return absent ?? emptyFault(empty);
    const likeness = amongAll(values);
    return (
      likeness?.fault ??
      mistakeIn(values) ?? {
        raws: scorers.map((sidesOf) => (sidesOf(protocol) as { raw: number }).raw),
        atypical: (amongRanked ? amongRanked(values) : likeness)?.atypical ?? null,
      }
    );
  };
}

/** Gives the function that ranks one protocol. `inputs` are those of its reader. */
export function ranker(
  model: Model,
  use: DifferentialInUse,
  inputs: readonly Input[],
): (protocol: Protocol, id: string, row: number) => Differential {
  const names = use.diagnoses.map(({ name }) => name);
  const rates = use.diagnoses.map(({ baseRate }) => baseRate ?? 1);
  const hasRates = use.withoutBaseRate.length === 0;
  const links = linksOf(model, names).map((link) => ({
    ...link,
    curve: curveOf(likelihoodOf(link.index) as FittedLikelihood),
    letters: lettersOf(model, link.index),
    pullsOf: pullMeter(link.index, inputs),
  }));
  const scoresOf = jointScorer(model, names, inputs);
  const cautionOf = extrapolationCheck(
    links.map(({ index }) => index),
    inputs,
  );
  const ratios = ratioMatrix(names.length);

  function decidingIndex(first: number, second: number, raws: number[], protocol: Protocol): DecidingIndex | null {
    const at = links.findIndex(
      ({ target, contrast }) => (target === first && contrast === second) || (target === second && contrast === first),
    );
    if (at < 0) return null;
    const [{ index, target, letters, pullsOf }, raw] = [links[at]!, raws[at]!];
    const pulls = pullsOf(protocol).sort((a, b) => Math.abs(b.points) - Math.abs(a.points));
    const towards = (sign: number): Pull[] =>
      pulls.filter(({ points }) => sign * points > 1e-9).map(({ input, points }) => ({ input, points: sign * points }));
    const sign = target === first ? 1 : -1;
    return {
      index: index.name,
      raw,
      label: index.standard ? crssLabel(toCrss(raw, index.standard), letters) : null,
      likelihoodRatio: ratios.get(first, second),
      towardsFirst: towards(sign),
      towardsSecond: towards(-sign),
    };
  }

  return (protocol, id, row) => {
    const [found, { validity }] = [scoresOf(protocol), protocol];
    if ('kind' in found) {
      const status = statusOf(found);
      return {
        id,
        row,
        status,
        fault: statedFault(found),
        validity,
        caution: null,
        atypical: null,
        diagnoses: [],
        deciding: null,
      };
    }
    const { raws, atypical } = found;
    links.forEach(({ index, target, contrast, curve }, at) => {
      ratios.set(target, contrast, Math.exp(logLikelihoodRatio(curve, evidenceScore(index, raws[at]!))));
    });
    const probabilities = coupledProbabilities(rates, ratios.get);
    const order = ranking(probabilities, names);
    return {
      id,
      row,
      status: 'scored',
      fault: null,
      validity,
      caution: [atypical && unlikeAllText, cautionOf(protocol)].filter(Boolean).join(' ') || null,
      atypical,
      diagnoses: order.map((at) => ({ name: names[at]!, probability: hasRates ? probabilities[at]! : null })),
      deciding: decidingIndex(order[0]!, order[1]!, raws, protocol),
    };
  };
}
