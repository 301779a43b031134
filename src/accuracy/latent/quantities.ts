// The draws of everything that is reported, from the draws of the parameters.
import { sum } from '../../numeric/summary.js';
import { chains } from './checks.js';
import type { ClassDraws } from './draws.js';
import type { Fit } from './fit.js';
import type { LatentClass } from './model/model.js';
import { averageError, Quadrature } from './model/quadrature.js';
import type { Dependence, Estimates, LatentTest, Trace } from './result.js';
import type { Sample } from './sample.js';
import { posteriorSummary } from './summary.js';

interface Quantities {
  prevalence: Float64Array;
  populations: { name: string; people: number; draws: Float64Array }[];
  /** For each test: averages over patients, and the median person's. */
  tests: { name: string; average: AccuracyDraws; median: AccuracyDraws }[];
  dependence: (Omit<Dependence, 'value'> & { draws: Float64Array })[];
}

type AccuracyDraws = [specificity: Float64Array, sensitivity: Float64Array];

/** The populations' prevalences, weighted by their people. */
export function pooledPrevalence({ draws }: Fit, { populations }: Sample): Float64Array {
  const people = sum(populations.map((each) => each.people));
  const pooled = new Float64Array(draws.prevalence[0]!.length);
  for (const [at, own] of draws.prevalence.entries()) {
    const weight = populations[at]!.people / people;
    for (let draw = 0; draw < pooled.length; draw++) pooled[draw]! += weight * own[draw]!;
  }
  return pooled;
}

export function quantitiesOf(fit: Fit, sample: Sample): Quantities {
  const { classes, prevalence } = fit.draws;
  const averages = classes.map((draws, which) => averageAccuracy(fit.model.classes[which]!, draws));
  return {
    prevalence: pooledPrevalence(fit, sample),
    populations: sample.populations.flatMap(({ name, people }, at) =>
      name === null ? [] : [{ name, people, draws: prevalence[at]! }],
    ),
    tests: sample.tests.map((name, test) => ({
      name,
      average: [averages[0]![test]!, averages[1]![test]!],
      median: [classes[0].accuracy[test]!, classes[1].accuracy[test]!],
    })),
    dependence: [
      ...dependenceOf('diseased', fit.model.classes[1], classes[1], sample),
      ...dependenceOf('healthy', fit.model.classes[0], classes[0], sample),
    ],
  };
}

function averageAccuracy({ dependent }: LatentClass, { accuracy, dependence }: ClassDraws): Float64Array[] {
  const quadrature = new Quadrature(2);
  return accuracy.map((draws, test) => {
    if (!dependent.includes(test)) return draws;
    const sds = dependence[0]!;
    return draws.map((right, at) => 1 - averageError((1 - right) / right, sds[at]!, quadrature.ruleFor(sds[at]!)));
  });
}

function dependenceOf(
  among: Dependence['among'],
  { dependent, pairs }: LatentClass,
  { accuracy, dependence }: ClassDraws,
  sample: Sample,
): Quantities['dependence'] {
  const named = (tests: number[]): string[] => tests.map((test) => sample.tests[test]!);
  if (dependent.length > 0) return [{ among, tests: named(dependent), measure: 'sd', draws: dependence[0]! }];
  return pairs.map((pair, place) => {
    const [first, second] = [accuracy[pair[0]]!, accuracy[pair[1]]!];
    const draws = dependence[place]!.map(
      (share, at) => share * (Math.min(first[at]!, second[at]!) - first[at]! * second[at]!),
    );
    return { among, tests: named(pair), measure: 'covariance', draws };
  });
}

export function summarised({
  prevalence,
  populations,
  tests,
  dependence,
}: Quantities): Omit<Estimates, 'patterns' | 'residualCorrelations'> {
  return {
    prevalence: posteriorSummary(prevalence),
    populations: populations.map(({ draws, ...about }) => ({ ...about, prevalence: posteriorSummary(draws) })),
    tests: tests.map(({ name, average: [specificity, sensitivity], median }): LatentTest => {
      const over = (figure: (p: number, se: number, sp: number) => number) =>
        posteriorSummary(prevalence.map((p, at) => figure(p, sensitivity[at]!, specificity[at]!)));
      return {
        name,
        sensitivity: posteriorSummary(sensitivity),
        specificity: posteriorSummary(specificity),
        medianPerson: { sensitivity: posteriorSummary(median[1]), specificity: posteriorSummary(median[0]) },
        ppv: over((p, se, sp) => (p * se) / (p * se + (1 - p) * (1 - sp))),
        npv: over((p, se, sp) => ((1 - p) * sp) / ((1 - p) * sp + p * (1 - se))),
        youden: over((_, se, sp) => se + sp - 1),
      };
    }),
    dependence: dependence.map(({ draws, ...about }) => ({ ...about, value: posteriorSummary(draws) })),
  };
}

/** Every quantity by name, with at most `most` draws for each chain. The prevalence and the dependence come first. */
export function tracesOf({ prevalence, populations, tests, dependence }: Quantities, most = Infinity): Trace[] {
  const length = prevalence.length / chains;
  const kept = Math.min(most, length);
  const trace = (name: string, draws: Float64Array): Trace => ({
    name,
    chains: Array.from({ length: chains }, (_, chain) =>
      Array.from({ length: kept }, (_, at) => draws[chain * length + Math.floor((at * length) / kept)]!),
    ),
  });
  return [
    trace('Prevalence', prevalence),
    ...dependence.map(({ among, measure, tests: names, draws }) =>
      trace(`${measure === 'sd' ? 'SD' : `Covariance of ${names.join(' and ')}`} among the ${among}`, draws),
    ),
    ...tests.flatMap(({ name, average, median }) => [
      trace(`Sensitivity of ${name}`, average[1]),
      trace(`Specificity of ${name}`, average[0]),
      ...(median[1] === average[1] ? [] : [trace(`Median person's sensitivity of ${name}`, median[1])]),
      ...(median[0] === average[0] ? [] : [trace(`Median person's specificity of ${name}`, median[0])]),
    ]),
    ...populations.map(({ name, draws }) => trace(`Prevalence in ${name}`, draws)),
  ];
}
