import { ShareTally, type Sums, Tally } from './tally.js';

export interface ValueRecord {
  add(value: number): void;
}

export interface ShareRecord {
  add(happened: boolean): void;
}

export interface EstimateRecord {
  /** Give NaN for a part that this replicate lacks: the other parts still count. */
  add(estimate: number, lower: number, upper: number): void;
}

/** The probabilities whose quantiles are wanted, such as `[0.025, 0.975]`. */
interface Wanted {
  quantiles?: readonly number[];
}

/** A declared figure. `at` is the place of its first tally. */
export type Measure = { name: string; at: number; quantiles: readonly number[] } & (
  | { kind: 'value' | 'share' }
  | { kind: 'estimate'; truth: number }
);

/** Where a simulation declares its figures. Each declaration gives a record for the replicates to add to. */
export class Recorder {
  readonly measures: Measure[] = [];
  readonly tallies: { sums(): Sums; kept?: number[] }[] = [];

  constructor(private readonly keepsValues: boolean) {}

  /** Any number: its mean, SD and quantiles. */
  value(name: string, { quantiles = [] }: Wanted = {}): ValueRecord {
    this.measures.push({ kind: 'value', name, at: this.tallies.length, quantiles });
    return this.tally(quantiles);
  }

  /** How often something happens. */
  share(name: string): ShareRecord {
    this.measures.push({ kind: 'share', name, at: this.tallies.length, quantiles: [] });
    return this.listed(new ShareTally());
  }

  /** An estimate of `truth` with its interval: as `value`, and also bias, root mean squared error, coverage and width. */
  estimate(name: string, truth: number, { quantiles = [] }: Wanted = {}): EstimateRecord {
    this.measures.push({ kind: 'estimate', name, at: this.tallies.length, quantiles, truth });
    const point = this.tally(quantiles);
    const [covered, tooLow] = [this.listed(new ShareTally()), this.listed(new ShareTally())];
    const width = this.tally();
    return {
      add(estimate, lower, upper) {
        point.add(estimate);
        if (Number.isNaN(upper - lower)) return;
        covered.add(lower <= truth && truth <= upper);
        tooLow.add(upper < truth);
        width.add(upper - lower);
      },
    };
  }

  private tally(quantiles: readonly number[] = []): Tally {
    return this.listed(new Tally(this.keepsValues && quantiles.length > 0 ? [] : undefined));
  }

  private listed<Kind extends Tally | ShareTally>(tally: Kind): Kind {
    this.tallies.push(tally);
    return tally;
  }
}
