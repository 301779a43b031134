import type { Likelihood } from '../../model/schema.js';
import type { SubgroupAuc } from '../../roc/subgroups.js';
import type { ProbabilityCheck } from './check.js';
import type { SiteResult } from './sites.js';

export interface UnseenPerformance {
  /** Calibration and net benefit, at the base rate of the patients who were checked. */
  probabilityCheck: ProbabilityCheck;
  /** With `by`, the same scores in each subgroup, at its own base rate. */
  subgroups: (SubgroupAuc & ProbabilityCheck)[];
}

export interface LeftOutSite extends SiteResult {
  /** The index that the other sites gave. With no weights, it ties every patient, for an AUC of .5. Null where none was fitted. */
  fit: { weights: Record<string, number>; likelihood: Likelihood | null } | null;
  /** Why the other sites allow no fit. */
  noFit: string | null;
  /** The columns of that index that some of the site's patients lack. */
  lacking: string[];
}
