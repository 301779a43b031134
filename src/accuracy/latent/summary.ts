import type { Estimate } from '../../numeric/estimate.js';
import { sortedQuantile } from '../../numeric/summary.js';

/** The posterior median, with the central 95% credible interval. */
export function posteriorSummary(draws: Float64Array): Estimate {
  const sorted = draws.slice().sort();
  return {
    estimate: sortedQuantile(sorted, 0.5),
    lower: sortedQuantile(sorted, 0.025),
    upper: sortedQuantile(sorted, 0.975),
    level: 0.95,
    method: 'posterior',
  };
}
