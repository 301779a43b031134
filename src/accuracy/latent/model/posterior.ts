import type { Density } from '../../../numeric/nuts/density.js';
import { ClassLikelihood } from './class-likelihood.js';
import { ClassParameters } from './class-parameters.js';
import { ClassPrior } from './class-prior.js';
import { CubicTransform } from './cubic-transform.js';
import type { LatentModel } from './model.js';

interface ClassParts {
  parameters: ClassParameters;
  prior: ClassPrior;
  likelihood: ClassLikelihood;
  /** For each pattern, how many of its people are expected to be in this class. */
  people: Float64Array;
}

/** The posterior density. Its point is each population's log odds of disease, then the healthy class, then the diseased. */
export class Posterior implements Density {
  readonly size: number;
  readonly sdPlaces: number[];
  readonly prevalences: Float64Array;
  readonly healthy: ClassParts;
  readonly diseased: ClassParts;
  private readonly transform: CubicTransform;

  constructor(private readonly model: LatentModel) {
    const { patterns, classes } = model;
    const partsOf = (which: 0 | 1, parameters: ClassParameters): ClassParts => ({
      parameters,
      prior: new ClassPrior(classes[which], which === 0 ? classes[1] : undefined),
      likelihood: new ClassLikelihood(classes[which], which === 1, patterns),
      people: new Float64Array(patterns.counts.length),
    });
    const healthy = new ClassParameters(classes[0], patterns.populations);
    this.healthy = partsOf(0, healthy);
    this.diseased = partsOf(1, new ClassParameters(classes[1], healthy.end, healthy));
    this.size = this.diseased.parameters.end;
    this.sdPlaces = [...healthy.sdPlaces, ...this.diseased.parameters.sdPlaces];
    this.transform = new CubicTransform(this.size, patterns.populations, this.sdPlaces);
    this.prevalences = new Float64Array(patterns.populations);
  }

  /** Sets the prevalences and each class's values. Gives the log Jacobian, apart from that of the prevalences' logits. */
  read(point: Float64Array): number {
    const { prevalences } = this;
    const logJacobian = this.transform.read(point);
    const { transformed } = this.transform;
    for (let at = 0; at < prevalences.length; at++) prevalences[at] = 1 / (1 + Math.exp(-transformed[at]!));
    return logJacobian + this.healthy.parameters.read(transformed) + this.diseased.parameters.read(transformed);
  }

  /** Sets each pattern's probability in each class, at the point last read. */
  evaluateClasses(): void {
    const { healthy, diseased } = this;
    healthy.likelihood.evaluate(healthy.parameters.values);
    diseased.likelihood.evaluate(diseased.parameters.values);
  }

  evaluate(point: Float64Array, gradient: Float64Array): number {
    const { healthy, diseased, prevalences, transform } = this;
    let total = this.read(point);
    if (!Number.isFinite(total)) return -Infinity;
    const { alpha, beta } = this.model.prevalencePrior;
    for (let at = 0; at < prevalences.length; at++) {
      total += (alpha + beta) * Math.log(prevalences[at]!) - beta * transform.transformed[at]!;
      gradient[at] = alpha - (alpha + beta) * prevalences[at]!;
    }
    this.evaluateClasses();
    total += this.mix(gradient) + this.finish(diseased, gradient) + this.finish(healthy, gradient);
    transform.chainRule(point, gradient);
    return Number.isFinite(total) ? total : -Infinity;
  }

  /** Equation 1: gives the log likelihood, adds its derivatives by the prevalences, and sets each class's expected counts. */
  private mix(gradient: Float64Array): number {
    const { prevalences } = this;
    const { counts, population } = this.model.patterns;
    const ifHealthy = this.healthy.likelihood.probabilities;
    const ifDiseased = this.diseased.likelihood.probabilities;
    const healthy = this.healthy.people;
    const diseased = this.diseased.people;
    let total = 0;
    let product = 1;
    for (let at = 0; at < counts.length; at++) {
      const count = counts[at]!;
      const prevalence = prevalences[population[at]!]!;
      const withDisease = prevalence * ifDiseased[at]!;
      const without = (1 - prevalence) * ifHealthy[at]!;
      const scale = count / (withDisease + without);
      diseased[at] = scale * withDisease;
      healthy[at] = scale * without;
      gradient[population[at]!]! += scale * withDisease - count * prevalence;
      // Neighbours with the same count share one logarithm, as logarithms take most of this loop's time.
      product *= withDisease + without;
      if (at + 1 === counts.length || counts[at + 1] !== count || product < 1e-100) {
        total += count * Math.log(product);
        product = 1;
      }
    }
    return total;
  }

  /** Gives a class's log prior, and writes its slice of the gradient. */
  private finish(parts: ClassParts, gradient: Float64Array): number {
    const { parameters } = parts;
    const logPrior = parts.prior.evaluate(parameters);
    parts.likelihood.addGradient(parameters.values, parts.people, parameters.derivatives);
    parameters.chainRule(this.transform.transformed, gradient);
    return logPrior;
  }
}
