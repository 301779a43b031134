import { Covariance } from './covariance.js';
import { bitsOf, type ClassValues, type LatentClass, type Patterns, testsIn } from './model.js';
import { type Group, RandomEffect } from './random-effect.js';
import { SubsetProducts } from './subset-products.js';

/**
 * The probability of each pattern within one class: the odds of its errors, times the probability that all its tests are right.
 * Counting errors, not positives, makes the two classes alike and a perfect test one with odds of 0.
 */
export class ClassLikelihood {
  readonly probabilities: Float64Array;
  /** Over each pattern's errors. */
  private readonly odds: SubsetProducts;
  /** Over each group's tests outside the random effect. */
  private readonly allRight: SubsetProducts;
  private readonly effect: RandomEffect | undefined;
  private readonly covariances: Covariance[];
  private readonly groupOf: Int32Array;
  private readonly groupProbabilities: Float64Array;
  private readonly members: Float64Array;
  private readonly right: Float64Array;
  private readonly tested: Float64Array;

  constructor({ dependent, pairs }: LatentClass, diseased: boolean, { tests, positive, missing }: Patterns) {
    const every = 2 ** tests - 1;
    const shared = bitsOf(dependent);
    const wrong = positive.map((bits, at) => (diseased ? every & ~bits & ~missing[at]! : bits));
    const places = new Map<number, number>();
    const groups: Group[] = [];
    const others: number[] = [];
    this.groupOf = wrong.map((bits, at) => {
      const errors = testsIn(bits & shared).length;
      const key = missing[at]! * 32 + errors;
      if (!places.has(key)) {
        places.set(key, groups.push({ errors, missing: missing[at]! & shared }) - 1);
        others.push(every & ~shared & ~missing[at]!);
      }
      return places.get(key)!;
    });
    this.odds = new SubsetProducts(wrong);
    this.allRight = new SubsetProducts(Int32Array.from(others));
    this.effect = dependent.length > 0 ? new RandomEffect(dependent, groups) : undefined;
    this.covariances = pairs.map((pair, place) => new Covariance(pair, place, wrong, missing));
    this.probabilities = new Float64Array(wrong.length);
    this.groupProbabilities = new Float64Array(groups.length);
    this.members = new Float64Array(groups.length);
    this.right = new Float64Array(tests);
    this.tested = new Float64Array(tests);
  }

  evaluate(values: ClassValues): void {
    const { probabilities, odds, allRight, effect, covariances, groupOf, groupProbabilities, right } = this;
    const { errorOdds } = values;
    for (let test = 0; test < right.length; test++) right[test] = 1 / (1 + errorOdds[test]!);
    odds.evaluate(errorOdds);
    allRight.evaluate(right);
    effect?.evaluate(errorOdds, values.dependence[0]!);
    for (let group = 0; group < groupProbabilities.length; group++)
      groupProbabilities[group] = allRight.products[allRight.places[group]!]! * (effect ? effect.integrals[group]! : 1);
    const { products, places } = odds;
    for (let at = 0; at < probabilities.length; at++)
      probabilities[at] = products[places[at]!]! * groupProbabilities[groupOf[at]!]!;
    for (let at = 0; at < covariances.length; at++) covariances[at]!.multiply(values, probabilities);
  }

  /** Adds the gradient of the sum of `people` x log probability, at the values last evaluated. */
  addGradient(values: ClassValues, people: Float64Array, derivatives: ClassValues): void {
    const { odds, allRight, effect, covariances, groupOf, members, right, tested } = this;
    const { weights, places } = odds;
    for (let group = 0; group < members.length; group++) members[group] = 0;
    for (let at = 0; at < people.length; at++) {
      weights[places[at]!]! += people[at]!;
      members[groupOf[at]!]! += people[at]!;
    }
    odds.addGradient(derivatives.errorOdds);
    for (let group = 0; group < members.length; group++) allRight.weights[allRight.places[group]!]! += members[group]!;
    allRight.addGradient(tested);
    for (let test = 0; test < right.length; test++) {
      derivatives.errorOdds[test]! -= tested[test]! * (1 - right[test]!);
      tested[test] = 0;
    }
    if (effect) derivatives.dependence[0]! += effect.addGradient(members, derivatives.errorOdds);
    for (let at = 0; at < covariances.length; at++) covariances[at]!.addGradient(values, people, derivatives);
  }
}
