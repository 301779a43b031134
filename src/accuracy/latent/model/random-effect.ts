import { testsIn } from './model.js';
import { Quadrature, type Rule } from './quadrature.js';

/** Patterns that agree in these two things share one integral. */
export interface Group {
  /** How many of the dependent tests are wrong. */
  errors: number;
  /** The bits of the dependent tests that have no result. */
  missing: number;
}

/**
 * Integrates the random effect s out of Equations 2 and 3. The dependent tests share one SD, so with t = exp(SD s)
 * and error odds o, a pattern with k errors has the probability
 *
 *     (product of o over its errors) x E[ t^k / product of (1 + o t) over its tests ].
 *
 * The expectation depends on the pattern only through its group, and needs no exponential or logarithm for any node.
 */
export class RandomEffect {
  readonly integrals: Float64Array;
  private readonly quadrature: Quadrature;
  private readonly tests: Int32Array;
  private readonly errors: Int32Array;
  /** For each group, the places in `tests` of those that are missing. */
  private readonly absent: Int32Array[];
  /** Past this t every test is wrong anyway, and its powers would overflow. */
  private readonly greatestShift: number;
  private rule: Rule;
  /** A row of nodes for each test: its probability of being right. */
  private right = new Float64Array(0);
  /** A row of nodes for each number of errors: the weighted integrand when no test is missing. */
  private terms = new Float64Array(0);
  /** Rows of nodes: scratch, and the expected number of people at each node. */
  private row = new Float64Array(0);
  private people = new Float64Array(0);

  constructor(tests: readonly number[], groups: readonly Group[]) {
    this.tests = Int32Array.from(tests);
    this.errors = Int32Array.from(groups, (group) => group.errors);
    this.absent = groups.map((group) => Int32Array.from(testsIn(group.missing), (test) => tests.indexOf(test)));
    this.integrals = new Float64Array(groups.length);
    this.quadrature = new Quadrature(tests.length);
    this.rule = this.quadrature.ruleFor(0);
    this.greatestShift = Math.exp(400 / tests.length);
  }

  evaluate(errorOdds: Float64Array, sd: number): void {
    this.rule = this.quadrature.ruleFor(sd);
    const { nodes, weights, spacing } = this.rule;
    const count = nodes.length;
    if (this.row.length < count) this.makeRoom(2 * count);
    const { tests, right, terms, row, integrals, errors, absent, greatestShift } = this;

    const growth = Math.exp(sd * spacing);
    for (let at = 0, shift = Math.exp(sd * nodes[0]!); at < count; at++, shift *= growth) {
      row[at] = Math.min(shift, greatestShift);
      terms[at] = weights[at]!;
    }
    for (let j = 0; j < tests.length; j++) {
      const odds = errorOdds[tests[j]!]!;
      for (let at = 0, to = j * count; at < count; at++, to++) {
        const probability = 1 / (1 + odds * row[at]!);
        right[to] = probability;
        terms[at]! *= probability;
      }
    }
    for (let k = 0; k < tests.length; k++) {
      for (let at = 0, from = k * count; at < count; at++, from++) terms[from + count] = terms[from]! * row[at]!;
    }
    for (let group = 0; group < integrals.length; group++) {
      const complete = absent[group]!.length === 0;
      const integrand = complete ? terms : this.withoutMissing(group);
      let total = 0;
      for (let at = complete ? errors[group]! * count : 0, end = at + count; at < end; at++) total += integrand[at]!;
      integrals[group] = total;
    }
  }

  /** Adds the derivatives of the sum of `members` x log integral by the log odds, and gives its derivative by the SD. */
  addGradient(members: Float64Array, byLogOdds: Float64Array): number {
    const { tests, terms, people, integrals, errors, absent } = this;
    const { nodes } = this.rule;
    const count = nodes.length;
    let bySd = 0;
    for (let at = 0; at < count; at++) people[at] = 0;
    for (let group = 0; group < integrals.length; group++) {
      if (members[group] === 0) continue;
      const scale = members[group]! / integrals[group]!;
      const missing = absent[group]!;
      const integrand = missing.length === 0 ? terms : this.withoutMissing(group);
      let effect = 0;
      for (let at = 0, from = missing.length === 0 ? errors[group]! * count : 0; at < count; at++, from++) {
        const here = scale * integrand[from]!;
        people[at]! += here;
        effect += here * nodes[at]!;
      }
      bySd += errors[group]! * effect;
      // The loop below subtracts every test's expected errors for everyone, so a missing test's are added back here.
      for (let at = 0; at < missing.length; at++) bySd += this.expectErrors(missing[at]!, integrand, scale, byLogOdds);
    }
    for (let j = 0; j < tests.length; j++) bySd += this.expectErrors(j, people, -1, byLogOdds);
    return bySd;
  }

  /** Adds `scale` x a test's expected errors among these people to its derivative, and gives their part in the SD's. */
  private expectErrors(j: number, people: Float64Array, scale: number, byLogOdds: Float64Array): number {
    const { right } = this;
    const { nodes } = this.rule;
    let expected = 0;
    let effect = 0;
    for (let at = 0, from = j * nodes.length; at < nodes.length; at++, from++) {
      const wrong = people[at]! * (1 - right[from]!);
      expected += wrong;
      effect += wrong * nodes[at]!;
    }
    byLogOdds[this.tests[j]!]! += scale * expected;
    return scale * effect;
  }

  private withoutMissing(group: number): Float64Array {
    const { right, terms, row } = this;
    const count = this.rule.nodes.length;
    const missing = this.absent[group]!;
    for (let at = 0, from = this.errors[group]! * count; at < count; at++, from++) row[at] = terms[from]!;
    for (let j = 0; j < missing.length; j++) {
      for (let at = 0, from = missing[j]! * count; at < count; at++, from++) row[at]! /= right[from]!;
    }
    return row;
  }

  private makeRoom(nodes: number): void {
    this.right = new Float64Array(this.tests.length * nodes);
    this.terms = new Float64Array((this.tests.length + 1) * nodes);
    this.row = new Float64Array(nodes);
    this.people = new Float64Array(nodes);
  }
}
