import type { LatentModel } from './model/model.js';
import { Posterior } from './model/posterior.js';

export interface ClassDraws {
  /** For each test, the median person's specificity or sensitivity. */
  accuracy: Float64Array[];
  dependence: Float64Array[];
}

/** The draws of each parameter, chain after chain. */
export interface Draws {
  /** For each population. */
  prevalence: Float64Array[];
  classes: [healthy: ClassDraws, diseased: ClassDraws];
}

/** From the sampler's points, one row each, to the model's parameters. */
export function drawsOf(model: LatentModel, points: Float64Array): Draws {
  const posterior = new Posterior(model);
  const { size, prevalences } = posterior;
  const count = points.length / size;
  const columns = ({ length }: Float64Array): Float64Array[] => Array.from({ length }, () => new Float64Array(count));
  const values = [posterior.healthy.parameters.values, posterior.diseased.parameters.values];
  const prevalence = columns(prevalences);
  const classes = values.map((each) => ({ accuracy: columns(each.errorOdds), dependence: columns(each.dependence) }));
  for (let draw = 0; draw < count; draw++) {
    posterior.read(points.subarray(draw * size, (draw + 1) * size));
    for (let at = 0; at < prevalences.length; at++) prevalence[at]![draw] = prevalences[at]!;
    for (let which = 0; which < 2; which++) {
      const { errorOdds, dependence } = values[which]!;
      const into = classes[which]!;
      for (let at = 0; at < errorOdds.length; at++) into.accuracy[at]![draw] = 1 / (1 + errorOdds[at]!);
      for (let at = 0; at < dependence.length; at++) into.dependence[at]![draw] = dependence[at]!;
    }
  }
  return { prevalence, classes: classes as Draws['classes'] };
}

/** The draws of every parameter that is not fixed. */
export function freeDraws(model: LatentModel, { prevalence, classes }: Draws): Float64Array[] {
  return [
    ...prevalence,
    ...classes.flatMap(({ accuracy, dependence }, which) => [
      ...accuracy.filter((_, test) => model.classes[which]!.priors[test]),
      ...dependence,
    ]),
  ];
}
