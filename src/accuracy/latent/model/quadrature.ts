/** Evenly spaced nodes, with weights that sum to 1, for an average over a standard normal random effect. */
export interface Rule {
  nodes: Float64Array;
  weights: Float64Array;
  spacing: number;
}

/** The prior gives a greater SD a probability of e^-40, and the nodes that it would need grow without end. */
export const greatestSd = 40;

/**
 * The trapezoid rule converges geometrically on a smooth integrand, once the spacing is near the width of its peak.
 * That width shrinks with the SD and the number of tests, so the rule is chosen by them. Gauss-Hermite nodes would
 * need an exponential each, and many more of them where the SD is large.
 */
export class Quadrature {
  private readonly rules: Rule[] = [];
  private readonly reach: number;

  constructor(private readonly tests: number) {
    this.reach = 5 + tests / 10;
  }

  ruleFor(sd: number): Rule {
    const half = Math.ceil((this.reach / 1.1) * Math.sqrt(1 + (sd * sd * (this.tests + 1)) / 4));
    this.rules[half] ??= trapezoid(half, this.reach / half);
    return this.rules[half];
  }
}

function trapezoid(half: number, spacing: number): Rule {
  const nodes = new Float64Array(2 * half + 1).map((_, at) => (at - half) * spacing);
  const heights = nodes.map((node) => Math.exp(-0.5 * node * node));
  const total = heights.reduce((a, b) => a + b);
  return { nodes, weights: heights.map((height) => height / total), spacing };
}

/** The error rate averaged over patients, from the median person's odds of an error. */
export function averageError(errorOdds: number, sd: number, { nodes, weights, spacing }: Rule): number {
  const growth = Math.exp(sd * spacing);
  let odds = errorOdds * Math.exp(sd * nodes[0]!);
  let average = 0;
  for (let at = 0; at < nodes.length; at++, odds *= growth) average += (weights[at]! * odds) / (1 + odds);
  return average;
}
