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
  return { converged: failedChecks(figures) === '', ...figures };
}

/** The checks that a fit fails, in words. */
export function failedChecks(checks: Omit<Checks, 'converged'>): string {
  const { rhat, divergences } = checks;
  const ess = Math.floor(Math.min(checks.ess, checks.tailEss));
  return listed([
    ...(rhat > greatestRhat ? [`the chains disagree (R-hat ${decimal(rhat, 3)}, above ${greatestRhat})`] : []),
    ...(ess < leastEss ? [`there are too few effective draws (${ess}, under ${leastEss})`] : []),
    ...(divergences > 0 ? [`the sampler had ${counted(divergences, 'divergence')}`] : []),
  ]);
}
