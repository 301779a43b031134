import { counted, decimal, listed } from '../../core/wording.js';
import { convergence } from '../../numeric/diagnostics/convergence.js';

/** The advice of Vehtari et al. (2021). */
export const chains = 4;
const greatestRhat = 1.01;
export const leastEss = 100 * chains;

export interface Checks {
  /** Whether the three checks below all pass. */
  converged: boolean;
  /** The worst rank-normalised split R-hat of any parameter. */
  rhat: number;
  /** The least bulk and tail effective sample sizes. */
  ess: number;
  tailEss: number;
  divergences: number;
}

export function checksOf(parameters: readonly Float64Array[], divergences: number): Checks {
  const each = convergence(parameters, chains);
  // Chains that never move give an R-hat with no bound, and no effective draws.
  const figures = {
    rhat: Math.max(...each.map(({ rhat }) => Math.min(rhat || Infinity, 99))),
    ess: Math.min(...each.map(({ bulkEss }) => bulkEss || 0)),
    tailEss: Math.min(...each.map(({ tailEss }) => tailEss || 0)),
    divergences,
  };
  return { converged: failedChecks(figures).length === 0, ...figures };
}

type Check = 'rhat' | 'ess' | 'divergences';

function failedChecks({ rhat, ess, tailEss, divergences }: Omit<Checks, 'converged'>): Check[] {
  const fails = { rhat: rhat > greatestRhat, ess: Math.min(ess, tailEss) < leastEss, divergences: divergences > 0 };
  return (Object.keys(fails) as Check[]).filter((check) => fails[check]);
}

/** The checks that a fit fails, in words, for a result's `reason`. */
export function failedChecksText(checks: Checks): string {
  const ess = Math.floor(Math.min(checks.ess, checks.tailEss));
  const texts: Record<Check, string> = {
    rhat: `the chains disagree (R-hat ${decimal(checks.rhat, 3)}, above ${greatestRhat})`,
    ess: `there are too few effective draws (${ess}, under ${leastEss})`,
    divergences: `the sampler had ${counted(checks.divergences, 'divergence')}`,
  };
  return listed(failedChecks(checks).map((check) => texts[check]));
}
