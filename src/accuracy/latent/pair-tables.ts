import { sum } from '../../numeric/summary.js';
import type { Patterns } from './model/model.js';

/** People with both results, in the order: neither positive, the first, the second, both. Also their number by population. */
export function pairTable(patterns: Patterns, first: number, second: number): { observed: number[]; people: number[] } {
  const observed = [0, 0, 0, 0];
  const people = new Array<number>(patterns.populations).fill(0);
  patterns.counts.forEach((count, at) => {
    if (patterns.missing[at]! & ((1 << first) | (1 << second))) return;
    const positive = patterns.positive[at]!;
    observed[((positive >> first) & 1) + 2 * ((positive >> second) & 1)]! += count;
    people[patterns.population[at]!]! += count;
  });
  return { observed, people };
}

/** The correlation of a two-by-two table whose cells are neither, the first, the second and both. */
export function correlation([neither, first, second, both]: number[]): number {
  const margins = (neither! + first!) * (second! + both!) * (neither! + second!) * (first! + both!);
  return (neither! * both! - first! * second!) / Math.sqrt(margins);
}

/** Tests that disagree with the rest beyond chance. The model takes every test to point to disease, so it cannot fit them. */
export function backwardTests(patterns: Patterns): number[] {
  const tests = Array.from({ length: patterns.tests }, (_, test) => test);
  const z = (first: number, second: number): number => {
    const { observed } = pairTable(patterns, first, second);
    return correlation(observed) * Math.sqrt(sum(observed));
  };
  return tests.filter((test) => {
    const scores = tests.flatMap((other) => (other === test ? [] : [z(test, other)])).filter(Number.isFinite);
    // A mean of standard normal scores has an SD of at most 1, however they are related.
    return sum(scores) < -3 * scores.length;
  });
}
