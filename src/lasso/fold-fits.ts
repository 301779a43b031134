import type { Design } from './design.js';
import type { Address } from './kernel.js';
import type { PathPoint } from './path.js';

/** The fits that each leave out one fold. The design holds each fold's rows together. */
export class FoldFits {
  private readonly fits: Address[] = [];

  constructor(
    private readonly design: Design,
    private readonly sizes: readonly number[],
  ) {}

  /**
   * Takes every fit through the next stretch of the path, and gives each point's held-out deviances. A point is marked
   * if a fold failed there. On the last stretch, a new fit takes over the memory of the one before.
   */
  deviances(stretch: PathPoint[], isLast: boolean): Float64Array[] {
    const { kernel, rows, problem } = this.design;
    // A fold's fit serves only for its deviance, in which errors average out over rows, so its last step may be longer.
    const tolerance = Math.min(3e-3, 1e-4 * Math.sqrt(problem.outcome.length));
    const deviances = stretch.map(() => new Float64Array(this.sizes.length));
    let start = 0;
    this.sizes.forEach((size, fold) => {
      this.fits[fold] ??= kernel.createFit(rows, start, start + size, (isLast && this.fits[fold - 1]) || 0);
      const fit = this.fits[fold];
      stretch.forEach((point, at) => {
        if (!kernel.solve(fit, point.lambda, tolerance)) point.converged = false;
        deviances[at]![fold] = kernel.heldOutDeviance(fit);
      });
      start += size;
    });
    return deviances;
  }
}
