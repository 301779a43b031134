import { Covariance } from './covariance.js';
import { bitsOf, type ClassValues, type LatentClass, type Patterns, testsIn } from './model.js';
import { type Group, RandomEffect } from './random-effect.js';
import { SubsetProducts } from './subset-products.js';

/**
 * The chance of each pattern within one class: the odds of its errors, times the chance that all its tests are right.
 * Counting errors, not positives, makes the two classes alike and a perfect test one with odds of 0.
 */
export class ClassLikelihood {
  readonly chances: Float64Array;
  /** Over each pattern's errors. */
  private readonly odds: SubsetProducts;
  /** Over each group's tests outside the random effect. */
  private readonly allRight: SubsetProducts;
  private readonly effect: RandomEffect | undefined;
  private readonly covariances: Covariance[];
  private readonly groupOf: Int32Array;
  private readonly groupChances: Float64Array;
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
    this.chances = new Float64Array(wrong.length);
    this.groupChances = new Float64Array(groups.length);
    this.members = new Float64Array(groups.length);
    this.right = new Float64Array(tests);
    this.tested = new Float64Array(tests);
  }

  evaluate(values: ClassValues): void {
    const { chances, odds, allRight, effect, covariances, groupOf, groupChances, right } = this;
    const { errorOdds } = values;
    for (let test = 0; test < right.length; test++) right[test] = 1 / (1 + errorOdds[test]!);
    odds.evaluate(errorOdds);
    allRight.evaluate(right);
    effect?.evaluate(errorOdds, values.dependence[0]!);
    for (let group = 0; group < groupChances.length; group++)
      groupChances[group] = allRight.products[allRight.places[group]!]! * (effect ? effect.integrals[group]! : 1);
    const { products, places } = odds;
    for (let at = 0; at < chances.length; at++) chances[at] = products[places[at]!]! * groupChances[groupOf[at]!]!;
    for (let at = 0; at < covariances.length; at++) covariances[at]!.multiply(values, chances);
  }

  /** Adds the gradient of the sum of `people` x log chance, at the values last evaluated. */
  addGradient(values: ClassValues, people: Float64Array, slopes: ClassValues): void {
    const { odds, allRight, effect, covariances, groupOf, members, right, tested } = this;
    const { weights, places } = odds;
    for (let group = 0; group < members.length; group++) members[group] = 0;
    for (let at = 0; at < people.length; at++) {
      weights[places[at]!]! += people[at]!;
      members[groupOf[at]!]! += people[at]!;
    }
    odds.addGradient(slopes.errorOdds);
    for (let group = 0; group < members.length; group++) allRight.weights[allRight.places[group]!]! += members[group]!;
    allRight.addGradient(tested);
    for (let test = 0; test < right.length; test++) {
      slopes.errorOdds[test]! -= tested[test]! * (1 - right[test]!);
      tested[test] = 0;
    }
    if (effect) slopes.dependence[0]! += effect.addGradient(members, slopes.errorOdds);
    for (let at = 0; at < covariances.length; at++) covariances[at]!.addGradient(values, people, slopes);
  }
}
