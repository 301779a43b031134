/**
 * The product of a factor for each test over many sets of tests. A set's product is that of the set without its last
 * test, times one factor, so sets that begin alike share their work.
 */
export class SubsetProducts {
  /** The place in `products` of each set that was asked for. */
  readonly places: Int32Array;
  readonly products: Float64Array;
  /** For the caller to add to, at the same places, before `addGradient`. */
  readonly weights: Float64Array;
  private readonly parents: Int32Array;
  private readonly tests: Int32Array;

  constructor(sets: Int32Array) {
    const [parents, tests] = [[0], [0]];
    const known = new Map([[0, 0]]);
    const placeOf = (set: number): number => {
      if (!known.has(set)) {
        const test = 31 - Math.clz32(set);
        parents.push(placeOf(set ^ (1 << test)));
        known.set(set, tests.push(test) - 1);
      }
      return known.get(set)!;
    };
    this.places = sets.map(placeOf);
    this.parents = Int32Array.from(parents);
    this.tests = Int32Array.from(tests);
    this.products = new Float64Array(tests.length).fill(1);
    this.weights = new Float64Array(tests.length);
  }

  evaluate(factors: Float64Array): void {
    const { products, parents, tests } = this;
    for (let at = 1; at < products.length; at++) products[at] = products[parents[at]!]! * factors[tests[at]!]!;
  }

  /** Adds the derivatives of the sum of weight x log product by each log factor, and clears the weights. */
  addGradient(byLogFactor: Float64Array): void {
    const { weights, parents, tests } = this;
    for (let at = weights.length - 1; at > 0; at--) {
      const weight = weights[at]!;
      byLogFactor[tests[at]!]! += weight;
      weights[parents[at]!]! += weight;
      weights[at] = 0;
    }
    weights[0] = 0;
  }
}
