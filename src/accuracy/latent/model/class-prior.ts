import type { ClassParameters } from './class-parameters.js';
import type { Beta, LatentClass } from './model.js';
import { Quadrature } from './quadrature.js';

/** The prior of one class, as a density over its log odds and its dependence. */
export class ClassPrior {
  /** For each test, the powers of the median person's accuracy and error rate. */
  private readonly alphas: Float64Array;
  private readonly betas: Float64Array;
  /** Stated priors of dependent tests, where the average patient is not the median person. */
  private readonly averaged: (Beta & { test: number })[] = [];
  private readonly hasEffect: boolean;
  private readonly quadrature = new Quadrature(4);

  /** The healthy class is also given the diseased one. */
  constructor({ priors, dependent }: LatentClass, diseased?: LatentClass) {
    this.alphas = new Float64Array(priors.length);
    this.betas = new Float64Array(priors.length);
    this.hasEffect = dependent.length > 0;
    priors.forEach((prior, test) => {
      if (!prior) return;
      if (prior.stated && dependent.includes(test)) this.averaged.push({ alpha: prior.alpha, beta: prior.beta, test });
      else [this.alphas[test], this.betas[test]] = [prior.alpha, prior.beta];
      // A sensitivity that is uniform on (1 - specificity, 1) has the density 1 / specificity.
      if (diseased?.priors[test]?.stated === false) this.alphas[test]!--;
    });
  }

  /** Gives the log density, and adds its derivatives. */
  evaluate(parameters: ClassParameters): number {
    const { alphas, betas, averaged } = this;
    const { values, logOdds, derivatives } = parameters;
    let total = 0;
    for (let test = 0; test < alphas.length; test++) {
      const odds = values.errorOdds[test]!;
      const both = alphas[test]! + betas[test]!;
      total += betas[test]! * logOdds[test]! - both * Math.log(1 + odds);
      derivatives.errorOdds[test]! += betas[test]! - (both * odds) / (1 + odds);
    }
    for (let at = 0; at < averaged.length; at++) total += this.onAverage(averaged[at]!, parameters);
    // The SD is Gamma(1, 1). A covariance's share is uniform.
    if (!this.hasEffect) return total;
    derivatives.dependence[0]!--;
    return total - values.dependence[0]!;
  }

  /** A beta density on the average accuracy, times that average's derivative by the log odds. */
  private onAverage({ test, alpha, beta }: Beta & { test: number }, { values, derivatives }: ClassParameters): number {
    const sd = values.dependence[0]!;
    const { nodes, weights, spacing } = this.quadrature.ruleFor(sd);
    const growth = Math.exp(sd * spacing);
    let odds = values.errorOdds[test]! * Math.exp(sd * nodes[0]!);
    let [error, accuracy, derivative, derivativeBySd, curvature, curvatureBySd] = [0, 0, 0, 0, 0, 0];
    for (let at = 0; at < nodes.length; at++, odds *= growth) {
      const right = 1 / (1 + odds);
      const wrong = weights[at]! * odds * right;
      error += wrong;
      accuracy += weights[at]! * right;
      derivative += wrong * right;
      derivativeBySd += wrong * right * nodes[at]!;
      curvature += wrong * right * (2 * right - 1);
      curvatureBySd += wrong * right * (2 * right - 1) * nodes[at]!;
    }
    const byError = (beta - 1) / error - (alpha - 1) / accuracy;
    derivatives.errorOdds[test]! += byError * derivative + curvature / derivative;
    derivatives.dependence[0]! += byError * derivativeBySd + curvatureBySd / derivative;
    return (alpha - 1) * Math.log(accuracy) + (beta - 1) * Math.log(error) + Math.log(derivative);
  }
}
