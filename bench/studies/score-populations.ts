// Synthetic patients for whom the true likelihood ratio of any index is known.
import { normalCdf } from '../../src/numeric/normal.js';
import { type Random, uniform } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { dot, sum } from '../../src/numeric/summary.js';

export interface Population {
  draw(isTarget: boolean, random: Random): number[];
  /** Of the score that the weights give these values. */
  logRatio(weights: number[], values: number[]): number;
}

const logDensity = (x: number, mean: number, sd: number): number => -(((x - mean) / sd) ** 2) / 2 - Math.log(sd);

/** Ten normal predictors. In the target group, three are shifted and all have this SD. */
export function normal(shift: number, sd: number): Population {
  const shifts = Array.from({ length: 10 }, (_, at) => (at < 3 ? shift : 0));
  return {
    draw: (isTarget, random) => {
      const draw = samplers(random);
      return shifts.map((own) => (isTarget ? own + sd * draw.normal() : draw.normal()));
    },
    logRatio(weights, values) {
      const [raw, spread] = [dot(weights, values), Math.hypot(...weights)];
      return logDensity(raw, dot(weights, shifts), sd * spread) - logDensity(raw, 0, spread);
    },
  };
}

/** One log-normal marker. */
function skewed(shift: number): Population {
  return {
    draw: (isTarget, random) => [Math.exp(samplers(random).normal() + (isTarget ? shift : 0))],
    logRatio: (_, [value]) => shift * (Math.log(value!) - shift / 2),
  };
}

/** One normal marker, on whose floor 69% of the contrast group lie. */
function floorBound(shift: number): Population {
  return {
    draw: (isTarget, random) => [Math.max(0.5, samplers(random).normal() + (isTarget ? shift : 0))],
    logRatio: (_, [value]) =>
      value === 0.5 ? Math.log(normalCdf(0.5 - shift) / normalCdf(0.5)) : shift * (value! - shift / 2),
  };
}

/** Three independent yes/no signs. */
function tied(inTarget: number, inContrast: number): Population {
  const patterns = Array.from({ length: 8 }, (_, bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]);
  return {
    draw: (isTarget, random) => [0, 1, 2].map(() => Number(uniform(random) < (isTarget ? inTarget : inContrast))),
    logRatio(weights, values) {
      const alike = patterns.filter((pattern) => dot(weights, pattern) === dot(weights, values));
      const share = (rate: number): number =>
        sum(alike.map((signs) => rate ** sum(signs) * (1 - rate) ** (3 - sum(signs))));
      return Math.log(share(inTarget) / share(inContrast));
    },
  };
}

export const populations: Record<string, Population[]> = {
  Normal: [normal(0.3, 1), normal(0.8, 1.3), normal(1.4, 1)],
  Skewed: [skewed(0.8), skewed(2), skewed(3.5)],
  Tied: [tied(0.6, 0.3), tied(0.3, 0.05)],
  'Floor-bound': [floorBound(1), floorBound(2)],
};
