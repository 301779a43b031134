import { sum } from '../numeric/summary.js';
import { denoised } from './problem.js';

/** A rare category is pulled towards the whole cohort by this many patients' worth. */
const priorPatients = 4;

/**
 * A number for each category, by how often its patients have outcome 1. Cutting these numbers parts the categories in
 * the best ways (Breiman et al., 1984), so that a category can be searched like any measure.
 *
 * @param codes Each row's category, from 0 to `count` - 1.
 */
export function categoryOrder(codes: Uint8Array, count: number, outcome: Uint8Array, weights?: Float64Array): number[] {
  const [patients, events] = [new Float64Array(count), new Float64Array(count)];
  codes.forEach((code, row) => {
    patients[code]! += weights?.[row] ?? 1;
    events[code]! += (weights?.[row] ?? 1) * outcome[row]!;
  });
  const rate = sum(events) / sum(patients);
  const excess = Array.from(patients, (own, code) => denoised((events[code]! - rate * own) / (own + priorPatients)));
  // The same order serves both ways round, so that swapping the groups only mirrors the card.
  const sign = Math.sign(excess.find(Boolean) ?? 1);
  return excess.map((own) => sign * own + 0);
}
