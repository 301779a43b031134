import type { Samplers } from '../samplers.js';
import type { Density, NormalApproximation } from './density.js';
import { DualAveraging } from './dual-averaging.js';
import { adaptMetric } from './metric.js';
import { Trajectory } from './trajectory.js';
import { logDeterminant, unwhiten, whiten } from './whitening.js';

/** All that a tuned chain needs in order to go on. */
interface ChainState {
  point: Float64Array;
  metric: NormalApproximation;
  stepSize: number;
}

export interface Chain {
  /** One row for each draw. */
  draws: Float64Array;
  divergences: number;
  end: ChainState;
}

/** A density with its modes, as `findModes` gives them. */
export interface Target {
  density: Density;
  modes: readonly NormalApproximation[];
}

export interface Tuning {
  iterations: number;
  /** The mean probability of acceptance to tune for. Nearer to 1, steps are shorter and diverge less. */
  acceptance: number;
}

/** Shares of the warm-up. The metric is adapted after each but the last, which tunes the step size alone. */
const windows = [0.25, 0.45, 0.3];

/** Tunes a chain. It starts around one of the modes, which chains take in turn, with that mode's curvature as its metric. */
export function warmUp({ density, modes }: Target, chain: number, tuning: Tuning, random: Samplers): ChainState {
  const { size } = density;
  let metric = modes[chain % modes.length]!;
  const trajectory = new Trajectory(density, metric, random);
  const point = new Float64Array(size);
  unwhiten(metric, point.map(random.normal), 0, point);
  trajectory.moveTo(point);
  // Where the posterior is far from normal, the draw may have too low a density to recover from: start at the mode.
  if (!(trajectory.logDensity > density.evaluate(metric.centre, point) - 10 * size)) trajectory.moveTo(metric.centre);

  let stepSize = 1 / Math.sqrt(Math.sqrt(size));
  for (const [window, share] of windows.entries()) {
    const tuner = new DualAveraging(stepSize, tuning.acceptance);
    const draws = new Float64Array(Math.ceil(share * tuning.iterations) * size);
    for (let at = 0; at < draws.length; at += size) {
      advance(trajectory, modes, tuner.trial, random, point);
      tuner.learn(trajectory.acceptance);
      draws.set(point, at);
    }
    stepSize = tuner.tuned;
    if (window < windows.length - 1) metric = adaptMetric(metric, draws);
    trajectory.moveTo(point, metric);
  }
  return { point, metric, stepSize };
}

export function sample({ density, modes }: Target, from: ChainState, count: number, random: Samplers): Chain {
  const trajectory = new Trajectory(density, from.metric, random);
  const point = from.point.slice();
  trajectory.moveTo(point);
  const draws = new Float64Array(count * density.size);
  let divergences = 0;
  for (let at = 0; at < draws.length; at += density.size) {
    advance(trajectory, modes, from.stepSize, random, point);
    if (trajectory.diverged) divergences++;
    draws.set(point, at);
  }
  return { draws, divergences, end: { ...from, point } };
}

function advance(
  trajectory: Trajectory,
  modes: readonly NormalApproximation[],
  stepSize: number,
  random: Samplers,
  point: Float64Array,
): void {
  if (modes.length > 1) jumpBetweenModes(trajectory, modes, random);
  trajectory.transition(stepSize);
  trajectory.readPoint(point);
}

/**
 * A Metropolis move to the matching point of another mode, which no trajectory would reach across a deep valley.
 * The pair of modes is drawn without regard to the state, so the reverse move is as likely.
 */
function jumpBetweenModes(trajectory: Trajectory, modes: readonly NormalApproximation[], random: Samplers): void {
  const first = Math.floor(random.uniform() * modes.length);
  const from = modes[first]!;
  const to = modes[(first + 1 + Math.floor(random.uniform() * (modes.length - 1))) % modes.length]!;
  const [here, there] = [new Float64Array(from.centre.length), new Float64Array(from.centre.length)];
  const before = trajectory.logDensity;
  trajectory.readPoint(here);
  unwhiten(to, whiten(from, here), 0, there);
  trajectory.moveTo(there);
  const logRatio = trajectory.logDensity - before + logDeterminant(to) - logDeterminant(from);
  if (!(Number.isFinite(logRatio) && Math.log(random.uniform()) < logRatio)) trajectory.moveTo(here);
}
