import type { Site } from '../data/sites.js';
import { acrossSites, type BySite, judgeSite, type SiteResult } from '../indices/performance/sites.js';
import type { GroupSizes } from '../indices/sampling/sample.js';
import type { Index } from '../model/schema.js';
import type { Resampling } from '../numeric/bootstrap.js';
import type { BaseRate } from '../probability/base-rates.js';
import { splitByOutcome } from '../roc/auc.js';
import { performanceOf } from './performance.js';
import type { Clinic, IndexSample } from './sample.js';
import { hasGroup } from './sample.js';

/** The sites, each with its patients of one index's two groups, scored or not; and all such patients. */
export interface SizedSites {
  sites: (Site & { sizes: GroupSizes })[];
  patients: number;
}

export function sizedSites({ target, contrast }: Index, clinic: Clinic, sites: readonly Site[]): SizedSites {
  const sizesOf = (rows: readonly number[]): GroupSizes => {
    const only = (own: string, other: string): number =>
      rows.filter((row) => hasGroup(clinic, row, own) && !hasGroup(clinic, row, other)).length;
    return { target: only(target, contrast), contrast: only(contrast, target) };
  };
  const all = sizesOf(sites.length > 0 ? [...clinic.protocols.keys()] : []);
  return { sites: sites.map((site) => ({ ...site, sizes: sizesOf(site.rows) })), patients: all.target + all.contrast };
}

export function validateSites(
  index: Index,
  sample: IndexSample,
  { sites, patients }: SizedSites,
  baseRate: BaseRate | undefined,
  resampling: () => Resampling,
): BySite {
  return acrossSites(
    sites.map(({ name, rows, sizes }) => {
      const scores = splitByOutcome(sample.scores, sample.codes, rows);
      const calibrate = (): SiteResult['calibration'] =>
        performanceOf(index, scores, baseRate, resampling()).calibration;
      return judgeSite(name, sizes, scores, calibrate, resampling());
    }),
    patients,
  );
}
