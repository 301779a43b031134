// One index at each of several sites, and across them. Derivation and validation share it.
import { leastPatients } from '../../data/few.js';
import type { Resampling } from '../../numeric/bootstrap.js';
import type { Estimate } from '../../numeric/estimate.js';
import { inverseLogit, logit } from '../../numeric/logit.js';
import { criticalZ } from '../../numeric/normal.js';
import { type Pooled, randomEffects, type Study } from '../../numeric/random-effects.js';
import { clamp, sum } from '../../numeric/summary.js';
import { auc, hasBothGroups, type Scores } from '../../roc/auc.js';
import { aucInterval } from '../../roc/auc-interval.js';
import { standardError } from '../../roc/delong.js';
import { placements } from '../../roc/placements.js';
import type { GroupSizes } from '../sampling/sample.js';
import type { CheckedCalibration } from './check.js';

/** Why a site is not pooled. `gaps`: it has enough patients, but too few could be scored. `noFit`: the other sites allow no fit. */
export type NotPooled = 'small' | 'oneGroup' | 'gaps' | 'noFit';

export interface SiteResult {
  name: string;
  /** Its patients with one of the pair's diagnoses, and how many of them have no score. */
  patients: number;
  unscored: number;
  /** Those scored. Null for a site of under 5 patients, where it would tell a patient's diagnosis. */
  n: GroupSizes | null;
  auc: Estimate | null;
  /** What is pooled: the logit of the AUC, with DeLong's standard error. Null, with `notPooled`, where nothing is. */
  logitAuc: Study | null;
  notPooled: NotPooled | null;
  /** Null where the site is not pooled, or there are no probabilities. */
  calibration: CheckedCalibration | null;
}

/** Each figure's mean over the sites, and the range to expect at a new one. */
export interface PooledSites {
  auc: Pooled;
  slope: Pooled | null;
  intercept: Pooled | null;
}

export interface BySite<Site = SiteResult> {
  /** Empty without the `site` option. */
  sites: Site[];
  /** The pair's patients whose site is not given. */
  withoutSite: number;
  /** Null unless two sites can be pooled. */
  pooled: PooledSites | null;
}

/** Why a site with groups of these sizes cannot be pooled, if it cannot. */
export function tooFewAtSite({ target, contrast }: GroupSizes): NotPooled | null {
  const smaller = Math.min(target, contrast);
  if (smaller >= leastPatients) return null;
  return smaller === 0 && target + contrast >= leastPatients ? 'oneGroup' : 'small';
}

/** `sizes` counts the site's patients, and `scores` holds those who have one. */
export function judgeSite(
  name: string,
  sizes: GroupSizes,
  scores: Scores,
  calibrate: () => CheckedCalibration | null,
  resampling: Resampling,
): SiteResult {
  const n = { target: scores.positives.length, contrast: scores.negatives.length };
  const patients = sizes.target + sizes.contrast;
  const notPooled = tooFewAtSite(sizes) ?? (tooFewAtSite(n) && 'gaps');
  const isShown = patients >= leastPatients;
  return {
    name,
    patients,
    unscored: patients - n.target - n.contrast,
    n: isShown ? n : null,
    auc: isShown && hasBothGroups(scores) ? aucInterval(scores, resampling) : null,
    logitAuc: notPooled ? null : logitAuc(scores),
    notPooled,
    calibration: notPooled ? null : calibrate(),
  };
}

/** Where DeLong's standard error is 0, to drop the site would bias the pool. */
function logitAuc(scores: Scores): Study {
  const [positives, negatives] = [scores.positives.length, scores.negatives.length];
  const tie = 0.5 / (positives * negatives);
  const area = clamp(auc(scores), tie, 1 - tie);
  // A perfect site counts as having one tied pair. One where all tie has the standard error of chance.
  const standIn =
    area === 0.5 ? Math.sqrt((positives + negatives + 1) / (12 * positives * negatives)) : Math.SQRT2 * tie;
  const error = standardError(placements(scores)) ?? standIn;
  return { estimate: logit(area), standardError: error / (area * (1 - area)) };
}

/** A site with none of the pair's patients is no site of this index. `total` counts those with and without a site. */
export function acrossSites<Site extends SiteResult>(all: readonly Site[], total: number): BySite<Site> {
  const sites = all.filter(({ patients }) => patients > 0);
  const area = randomEffects(
    sites.flatMap(({ logitAuc }) => logitAuc ?? []),
    inverseLogit,
  );
  const pool = (figure: 'slope' | 'intercept'): Pooled | null =>
    randomEffects(sites.flatMap(({ calibration }) => (calibration?.[figure] ? [fromWald(calibration[figure])] : [])));
  const withoutSite = all.length > 0 ? total - sum(sites.map(({ patients }) => patients)) : 0;
  return { sites, withoutSite, pooled: area && { auc: area, slope: pool('slope'), intercept: pool('intercept') } };
}

function fromWald({ estimate, upper, level }: Estimate): Study {
  return { estimate, standardError: (upper - estimate) / criticalZ(level) };
}
