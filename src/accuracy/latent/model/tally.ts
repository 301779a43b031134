import type { Patterns } from './model.js';

/** Gathers people into patterns. */
export class PatternTally {
  private readonly counts = new Map<number, number>();
  private readonly base: number;

  constructor(
    private readonly tests: number,
    private readonly populations: number,
  ) {
    this.base = 2 ** tests;
  }

  add(positive: number, missing: number, population: number, count: number): void {
    const key = (population * this.base + missing) * this.base + positive;
    if (count > 0) this.counts.set(key, (this.counts.get(key) ?? 0) + count);
  }

  /** The most frequent first. The order does not depend on that of the rows, so neither does any result. */
  patterns(): Patterns {
    const { tests, populations, base } = this;
    const entries = [...this.counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    return {
      tests,
      populations,
      positive: Int32Array.from(entries, ([key]) => key % base),
      missing: Int32Array.from(entries, ([key]) => Math.floor(key / base) % base),
      population: Int32Array.from(entries, ([key]) => Math.floor(key / base / base)),
      counts: Float64Array.from(entries, ([, count]) => count),
    };
  }
}
