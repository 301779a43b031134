import type { BySite } from '../../indices/performance/sites.js';
import type { SubgroupAuc } from '../../roc/subgroups.js';
import { variesBySite } from './sites.js';
import { subgroupsText } from './subgroups.js';

/** What sites and subgroups add to an overview of many pairs. */
export function groupDoubts(index: BySite & { subgroups: readonly SubgroupAuc[] }): string[] {
  return [
    variesBySite(index) && 'Not shown to hold at a new site',
    index.sites.some(({ notPooled }) => notPooled) && 'Some sites could not be pooled',
    subgroupsText(index.subgroups).length > 0 && 'The AUC differs between subgroups',
  ].filter((doubt) => doubt !== false);
}
