// Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry 2017), for an observation with a discrete outcome.
import { sum } from '../summary.js';

export interface LeftOut {
  /** The log of the observation's probability under the posterior of all the others. */
  logDensity: number;
  /** The shape of the weights' tail. Above .7 the estimate is unreliable. */
  paretoK: number;
}

/** From the observation's probability under each posterior draw. */
export function leaveOneOut(probabilities: Float64Array): LeftOut {
  const count = probabilities.length;
  const sorted = probabilities.slice().sort();
  // A draw's weight is 1 / probability, here scaled so that the greatest is 1.
  const weights = sorted.map((probability) => sorted[0]! / probability);
  const tail = Math.ceil(Math.min(count / 5, 3 * Math.sqrt(count)));
  const threshold = weights[tail]!;
  const { shape, scale } = fitPareto(
    weights
      .slice(0, tail)
      .reverse()
      .map((weight) => weight - threshold),
  );
  const smoothed = Number.isFinite(shape);
  for (let at = 0; smoothed && at < tail; at++) {
    const excess = (scale * Math.expm1(-shape * Math.log((at + 0.5) / tail))) / shape;
    weights[at] = Math.min(1, threshold + excess);
  }
  let weighted = 0;
  for (let at = 0; at < count; at++) weighted += weights[at]! * sorted[at]!;
  return { logDensity: Math.log(weighted / sum(weights)), paretoK: smoothed ? shape : Infinity };
}

/** The generalised Pareto distribution of ascending excesses, by the posterior mean of Zhang and Stephens (2009). */
function fitPareto(excesses: Float64Array): { shape: number; scale: number } {
  const count = excesses.length;
  const shapeAt = (rate: number): number => {
    let total = 0;
    for (let at = 0; at < count; at++) total += Math.log1p(-rate * excesses[at]!);
    return total / count;
  };
  const quartile = excesses[Math.floor(count / 4 + 0.5) - 1]!;
  const size = 30 + Math.floor(Math.sqrt(count));
  const rates = Array.from(
    { length: size },
    (_, at) => 1 / excesses[count - 1]! + (1 - Math.sqrt(size / (at + 0.5))) / (3 * quartile),
  );
  const profile = rates.map((rate) => {
    const shape = shapeAt(rate);
    return count * (Math.log(-rate / shape) - shape - 1);
  });
  const peak = Math.max(...profile);
  const weights = profile.map((height) => Math.exp(height - peak));
  const rate = sum(rates.map((each, at) => each * weights[at]!)) / sum(weights);
  const shape = shapeAt(rate);
  // A prior worth ten values draws the shape towards .5.
  return { shape: (count * shape + 5) / (count + 10), scale: -shape / rate };
}
