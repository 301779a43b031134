/** Tunes the step size to a mean probability of acceptance, by dual averaging (Hoffman and Gelman 2014, Equation 6). */
export class DualAveraging {
  private count = 0;
  private meanError = 0;
  private logAverage = 0;
  /** The size to try next. */
  trial: number;

  constructor(
    private readonly start: number,
    private readonly target: number,
  ) {
    this.trial = start;
  }

  /** The size to keep. */
  get tuned(): number {
    return Math.exp(this.logAverage);
  }

  learn(acceptance: number): void {
    this.count++;
    this.meanError += (this.target - acceptance - this.meanError) / (this.count + 10);
    // Gamma is 0.15, against Stan's 0.05: the first metric is already good, so trials should stay near the first size.
    const logTrial = Math.log(this.start) - (Math.sqrt(this.count) / 0.15) * this.meanError;
    // The power -3/4 by square roots, which unlike `**` round alike in every engine.
    this.logAverage += (logTrial - this.logAverage) / Math.sqrt(this.count * Math.sqrt(this.count));
    this.trial = Math.exp(logTrial);
  }
}
