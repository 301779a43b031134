// The results that derivation and validation share.

import {
  counted,
  decimal,
  listed,
  percent,
  proportion,
  pText,
  spanned,
  thousandths,
  withThousands,
} from '../../core/wording.js';
import { rareLabels } from '../../data/few.js';
import type { Comparison } from '../../indices/against/result.js';
import type { ProbabilityCheck } from '../../indices/performance/check.js';
import { beatsBaseRates, type DifferentialAccuracy } from '../../indices/performance/differential.js';
import type { BySite } from '../../indices/performance/sites.js';
import type { Estimate } from '../../numeric/estimate.js';
import { againstChance } from '../../roc/chance.js';
import { miscalibrated, reasons } from '../performance/sites.js';
import { type Citing, type Sentences, withCi } from './draft.js';

export interface Named {
  name: string;
  target: string;
  contrast: string;
}

/** What a paper calls a row: not a patient, where some have several. */
export function rowWord(hasRepeats: boolean): string {
  return hasRepeats ? 'record' : 'patient';
}

/** `12 with no diagnosis and 3 as invalid`, of the reasons that apply. */
export function exclusions(counts: Record<string, number>): string {
  return listed(
    Object.entries(counts).flatMap(([why, count]) => (count > 0 ? [`${withThousands(count)} ${why}`] : [])),
  );
}

/** Past this many indices, the text gives ranges and leaves each index to the tables. */
export const mostTold = 6;

/** `.81 (95% CI ..) for SvB and ..`, or the range of many. */
export function figuresOf<Index extends { name: string }>(
  indices: readonly Index[],
  get: (index: Index) => Estimate | null | undefined,
  format: (value: number) => string = proportion,
): string {
  const rows = indices.flatMap((index) => (get(index) ? [{ name: index.name, figure: get(index)! }] : []));
  if (rows.length === 0) return 'not estimable';
  const lacking = indices.filter((index) => !get(index));
  const rest = lacking.length > 0 ? ` (not estimable for ${namesOf(lacking)})` : '';
  if (rows.length > mostTold)
    return `${spanned(
      rows.map(({ figure }) => figure.estimate),
      format,
    )} across ${rows.length} indices${rest}`;
  const told = rows.map(({ name, figure }) => `${withCi(figure, format)}${indices.length > 1 ? ` for ${name}` : ''}`);
  return listed(told) + rest;
}

export function namesOf(indices: readonly { name: string }[]): string {
  return listed(
    indices.map(({ name }) => name),
    15,
  );
}

/** `SvB (Schizophrenia versus Bipolar)`. */
export function pairText({ name, target, contrast }: Named): string {
  return `${name} (${target} versus ${contrast})`;
}

export function chanceSentences(
  indices: readonly { name: string; auc: Pick<Estimate, 'lower' | 'upper'> | null }[],
): Sentences {
  const standing = (wanted: string) => indices.filter(({ auc }) => auc && againstChance(auc) === wanted);
  const [unclear, reversed] = [standing('unclear'), standing('reversed')];
  return [
    unclear.length > 0 && `${namesOf(unclear)} ${unclear.length > 1 ? 'were' : 'was'} not shown to beat chance.`,
    reversed.length > 0 && `${namesOf(reversed)} pointed the wrong way.`,
  ];
}

/** `figures` are the ids of the curves to cite. */
export function calibrationResults(
  indices: readonly (Named & ProbabilityCheck)[],
  figures: string[],
  { see }: Citing,
): Sentences {
  const checked = indices.filter(({ calibration }) => calibration);
  if (checked.length === 0) return [];
  const of = (
    get: (found: NonNullable<ProbabilityCheck['calibration']>) => Estimate | null,
    format = decimal,
  ): string => figuresOf(indices, ({ calibration }) => calibration && get(calibration), format);
  const finding = (wanted: string) =>
    checked.filter(({ calibration }) => calibration!.findings.some((one) => one === wanted));
  const forSome = (some: readonly Named[]): string => (indices.length > 1 ? ` for ${namesOf(some)}` : '');
  const faults = ['too high', 'too low', 'too extreme', 'too cautious', 'uneven'].flatMap((fault) =>
    finding(fault).length > 0
      ? [`${fault === 'uneven' ? 'off over part of their range' : fault}${forSome(finding(fault))}`]
      : [],
  );
  const useful = ({ usefulThresholds: ends, ...index }: (typeof checked)[number]): string =>
    `${ends ? `at thresholds from ${percent(ends[0])} to ${percent(ends[1])}` : 'at no threshold'}${forSome([index])}`;
  return [
    `The calibration slope was ${of(({ slope }) => slope)}${see('calibration', ...figures)}.`,
    `The intercept was ${of(({ intercept }) => intercept)}.`,
    `The Brier score was ${of(({ brier }) => brier, thousandths)}.`,
    faults.length > 0 &&
      `The probabilities of ${indices.length > 1 ? `the pair's first diagnosis were ${faults.join('; ')}` : `${indices[0]!.target} were ${listed(faults)}`}.`,
    finding('uncertain').length > 0 &&
      `The intervals were too wide to confirm calibration${forSome(finding('uncertain'))}.`,
    checked.length <= mostTold &&
      `Net benefit exceeded that of treating everyone or nobody, by at least one true positive per 100 patients, ${listed(checked.map(useful))}.`,
  ];
}

export function siteResults(indices: readonly (Named & BySite)[], { see }: Citing): Sentences {
  const sited = indices.filter(({ sites }) => sites.length > 0);
  if (sited.length > mostTold) return [`The pooled AUC was ${figuresOf(sited, ({ pooled }) => pooled?.auc)}.`];
  return sited.flatMap(({ name, sites, withoutSite, pooled }) => {
    const left = sites.filter(({ notPooled }) => notPooled);
    const off = miscalibrated(sites);
    const gaps = sites.flatMap(({ name, n, unscored, patients }) =>
      n && unscored > 0 ? [`${withThousands(unscored)} of ${withThousands(patients)} at ${name}`] : [],
    );
    const prediction = pooled?.auc.prediction;
    return [
      pooled
        ? `Across ${counted(pooled.auc.studies, 'site')}, the pooled AUC of ${name} was ${withCi(pooled.auc)}, with an I² of ${percent(pooled.auc.i2)}${prediction ? ` and a prediction interval of ${proportion(prediction.lower)} to ${proportion(prediction.upper)}` : ''}${see(`${name}-sites`, ...(sited.length === 1 ? ['sites'] : []))}.`
        : `Too few sites had enough patients to pool ${name}.`,
      pooled?.slope &&
        pooled.intercept &&
        `Its pooled calibration slope was ${withCi(pooled.slope, decimal)} and its intercept ${withCi(pooled.intercept, decimal)}.`,
      off.length > 0 && `Its probabilities were miscalibrated at ${namesOf(off)}.`,
      gaps.length > 0 && `Some patients could not be scored: ${listed(gaps)}.`,
      pooled &&
        left.length > 0 &&
        `We could not pool ${listed(
          left.map(({ name, notPooled }) => `${name} (${reasons[notPooled!]})`),
          15,
        )}.`,
      withoutSite > 0 && `The site was missing for ${counted(withoutSite, 'record')}.`,
    ];
  });
}

export function subgroupResults(
  indices: readonly { name: string; subgroups: readonly { name: string | null; auc: Estimate | null }[] }[],
  by: string | null | undefined,
  { see }: Citing,
): Sentences {
  // Those with no label, or a rare one, are no subgroup that a reader could act on.
  const judged = indices
    .map(({ name, subgroups }) => ({
      name,
      subgroups: subgroups.filter((one) => one.auc && one.name !== null && one.name !== rareLabels),
    }))
    .filter(({ subgroups }) => subgroups.length > 0);
  if (!by || judged.length === 0) return [];
  const figures =
    indices.length === 1 && judged[0]!.subgroups.length <= mostTold
      ? judged[0]!.subgroups.map(({ name, auc }) => `${withCi(auc!)} for ${name}`)
      : judged.map(
          ({ name, subgroups }) =>
            `${spanned(
              subgroups.map(({ auc }) => auc!.estimate),
              proportion,
            )} for ${name}`,
        );
  return [
    `Across the subgroups of ${by}, the AUC was ${listed(figures, mostTold + 1)}${see('subgroup-auc', 'subgroup-calibration')}.`,
  ];
}

export function differentialResults(found: DifferentialAccuracy | null | undefined, { see }: Citing): Sentences {
  if (!found) return [];
  const { n, diagnoses, accuracy, logLoss, baseRatesAlone } = found;
  return [
    `Among ${diagnoses.length} diagnoses, the true one ranked first for ${withCi(accuracy, percent)} of ${counted(n, 'patient')}, against ${percent(baseRatesAlone.accuracy)} from base rates alone${see('confusion')}.`,
    `The log loss was ${withCi(logLoss, decimal)}, against ${decimal(baseRatesAlone.logLoss)}${beatsBaseRates(found) ? '' : ', which did not show a gain'}.`,
    `Sensitivity was ${listed(diagnoses.map(({ name, sensitivity }) => `${proportion(sensitivity.estimate)} for ${name}`))}.`,
  ];
}

export function comparisonResults(comparisons: readonly Comparison[], { see }: Citing): Sentences {
  const rows = comparisons.flatMap(({ index, n, scores, differences }) =>
    differences.map((difference, at) => ({ index, n, own: scores[0]!, other: scores[at + 1]!, ...difference })),
  );
  if (rows.length > mostTold) return [`We made ${rows.length} comparisons${see('compared-differences')}.`];
  return rows.map(
    ({ index, n, own, other, auc, adjustedP }) =>
      `In ${counted(n.target + n.contrast, 'patient')}, the AUC was ${proportion(own.auc.estimate)} for ${index} and ${proportion(other.auc.estimate)} for ${other.name}, a difference of ${withCi(auc)}${adjustedP === null ? '' : `, ${pText(adjustedP)}`}${see('compared-scores')}.${other.seemsReused ? ` ${other.name} seems to have been made from these patients.` : ''}`,
  );
}
