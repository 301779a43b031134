// A model that uses every measure, whose probabilities the card partly copies (distillation: Hinton et al., 2015).
import { inverseLogit, logit } from '../numeric/logit.js';
import { dot, sum } from '../numeric/summary.js';
import { type Binned, binSums, type Profiles } from './profiles.js';

/** The prior variance of the log odds, shared equally among the measures. */
const priorVariance = 9;

/**
 * For each profile, the probability of outcome 1 by ridge logistic regression on the measures' ranks. The penalty
 * comes from a prior and not from folds, so the result needs no seed. It is fitted by conjugate gradients.
 */
export function teacherProbabilities({ measures, patients, events }: Profiles): Float64Array {
  const total = sum(patients);
  const penalty = measures.length / priorVariance;
  const ranks = measures.map((measure) => standardRanks(measure, patients, total));
  const size = measures.length;
  const logOdds = new Float64Array(patients.length).fill(logit(sum(events) / total));
  const probabilities = new Float64Array(patients.length).fill(sum(events) / total);
  const [residuals, change] = [new Float64Array(patients.length), new Float64Array(patients.length)];
  // The intercept comes last, and has no penalty.
  const [coefficients, direction] = [new Float64Array(size), new Float64Array(size + 1)];
  let previous = new Float64Array(size + 1);
  for (let step = 0; step < 30; step++) {
    for (let at = 0; at < patients.length; at++) residuals[at] = events[at]! - patients[at]! * probabilities[at]!;
    const gradient = new Float64Array(size + 1).fill(sum(residuals));
    for (let at = 0; at < size; at++)
      gradient[at] = weightedSum(measures[at]!, ranks[at]!, residuals, gradient[size]!) - penalty * coefficients[at]!;
    const length = dot(gradient, gradient);
    if (length < 1e-4 * total) break;
    const carried = step === 0 ? 0 : Math.max(0, (length - dot(gradient, previous)) / dot(previous, previous));
    for (let at = 0; at <= size; at++) direction[at] = gradient[at]! + carried * direction[at]!;
    previous = gradient;

    predict(measures, ranks, direction, change);
    const slopes = direction.subarray(0, size);
    let curvature = penalty * dot(slopes, slopes);
    let farthest = 0;
    for (let at = 0; at < patients.length; at++) {
      curvature += patients[at]! * probabilities[at]! * (1 - probabilities[at]!) * change[at]! * change[at]!;
      farthest = Math.max(farthest, Math.abs(change[at]!));
    }
    // Newton's step can overshoot where a diagnosis is rare, so no profile's log odds may move far at once.
    const distance = Math.min(dot(gradient, direction) / curvature, 3 / farthest);
    for (let at = 0; at < size; at++) coefficients[at]! += distance * direction[at]!;
    for (let at = 0; at < patients.length; at++) {
      logOdds[at]! += distance * change[at]!;
      probabilities[at] = inverseLogit(logOdds[at]!);
    }
  }
  return probabilities;
}

/** Each bin's midrank, scaled to a mean of 0 and an SD of 1. Ranks keep one wild value from steering the fit. */
function standardRanks(measure: Binned, patients: Float64Array, total: number): number[] {
  const sizes = binSums(measure, patients);
  let below = 0;
  const centred = sizes.map((size) => {
    below += size;
    return below - size / 2 - total / 2;
  });
  const sd = Math.sqrt(centred.reduce((squares, rank, bin) => squares + sizes[bin]! * rank * rank, 0) / total);
  return centred.map((rank) => rank / sd);
}

function weightedSum({ bins, usual, unusual }: Binned, ranks: number[], values: Float64Array, total: number): number {
  const base = ranks[usual]!;
  // With two bins, as for a yes/no item, every unusual profile has the same rank.
  if (ranks.length === 2) return base * total + (ranks[1 - usual]! - base) * sumAt(values, unusual);
  let result = base * total;
  for (let at = 0; at < unusual.length; at++) result += (ranks[bins[unusual[at]!]!]! - base) * values[unusual[at]!]!;
  return result;
}

function predict(measures: Binned[], ranks: number[][], coefficients: Float64Array, into: Float64Array): void {
  let shared = coefficients[measures.length]!;
  for (let at = 0; at < measures.length; at++) shared += coefficients[at]! * ranks[at]![measures[at]!.usual]!;
  into.fill(shared);
  for (let measure = 0; measure < measures.length; measure++) {
    const { bins, usual, unusual } = measures[measure]!;
    const own = ranks[measure]!;
    const coefficient = coefficients[measure]!;
    const base = own[usual]!;
    if (own.length === 2) addAt(into, unusual, coefficient * (own[1 - usual]! - base));
    else
      for (let at = 0; at < unusual.length; at++)
        into[unusual[at]!]! += coefficient * (own[bins[unusual[at]!]!]! - base);
  }
}

function sumAt(values: Float64Array, places: Int32Array): number {
  let total = 0;
  for (let at = 0; at < places.length; at++) total += values[places[at]!]!;
  return total;
}

function addAt(values: Float64Array, places: Int32Array, amount: number): void {
  for (let at = 0; at < places.length; at++) values[places[at]!]! += amount;
}
