import { inverseLogit, logit } from '../../../numeric/logit.js';
import type { Samplers } from '../../../numeric/samplers.js';
import type { Patterns } from '../model/model.js';
import type { Assumptions } from '../model/structure.js';
import { PatternTally } from '../model/tally.js';

/** One class of a population whose parameters are known. */
interface TrueClass {
  /** Each test's accuracy for the median person. */
  accuracy: readonly number[];
  /** Each test's random-effect SD: 0 outside the dependent group. */
  sd: readonly number[];
}

export interface Population {
  prevalence: number;
  healthy: TrueClass;
  diseased: TrueClass;
}

/** One person's results by Equations 2 and 3, with bit j set where test j is positive. */
export function drawPerson(population: Population, random: Samplers): number {
  const diseased = random.uniform() < population.prevalence;
  const { accuracy, sd } = diseased ? population.diseased : population.healthy;
  const effect = random.normal();
  let positive = 0;
  for (let test = 0; test < accuracy.length; test++) {
    const right = random.uniform() < inverseLogit(logit(accuracy[test]!) + sd[test]! * effect);
    if (right === diseased) positive |= 1 << test;
  }
  return positive;
}

export function drawPatterns(population: Population, people: number, random: Samplers): Patterns {
  const tally = new PatternTally(population.healthy.accuracy.length, 1);
  for (let person = 0; person < people; person++) tally.add(drawPerson(population, random), 0, 0, 1);
  return tally.patterns();
}

/** The paper's population: a culture test, then four serological tests that may depend on each other. */
export function paperPopulation(diseasedSd: number, healthySd: number): Population {
  const serology = (value: number): number[] => [value, value, value, value];
  return {
    prevalence: 0.5,
    healthy: { accuracy: [0.99, ...serology(0.9)], sd: [0, ...serology(healthySd)] },
    diseased: { accuracy: [0.65, ...serology(0.65)], sd: [0, ...serology(diseasedSd)] },
  };
}

/** Culture is outside the dependent group, and is the gold model's reference. */
export const paperAssumptions: Assumptions = {
  independent: [0],
  perfectSpecificity: [],
  reference: 0,
  pairs: [],
  sensitivityPriors: new Map(),
  specificityPriors: new Map(),
};
