/** What one block of replicates adds to a simulation. */
export interface BlockSums {
  /** Each tally's `Sums`, one after another. */
  sums: number[];
  /** The values of each tally that keeps them, after its place. */
  kept: [tally: number, values: number[]][];
  failures: [reason: string, count: number][];
}
