import { inParallel, type Job, type Task } from '../../core/job.js';
import { type Chain, sample, type Tuning, warmUp } from '../../numeric/nuts/chain.js';
import type { Ellipsoid } from '../../numeric/nuts/density.js';
import { findModes } from '../../numeric/nuts/modes.js';
import { randomStream } from '../../numeric/random.js';
import { samplers } from '../../numeric/samplers.js';
import { sum } from '../../numeric/summary.js';
import { type Checks, chains, checksOf, leastEss } from './checks.js';
import { type Draws, drawsOf, freeDraws } from './draws.js';
import type { LatentModel } from './model/model.js';
import { Posterior } from './model/posterior.js';

const leastStarts = 12;

/** A fit that diverges starts again with the next of these, which takes shorter steps. */
const tunings: Tuning[] = [
  { iterations: 120, acceptance: 0.87 },
  { iterations: 250, acceptance: 0.96 },
  { iterations: 500, acceptance: 0.99 },
  { iterations: 1000, acceptance: 0.998 },
];
/** A fit that is only short of draws doubles them, until each chain has this many or has doubled twice. */
const patience = 8000;

export interface Diagnostics extends Checks {
  chains: number;
  /** For each chain. */
  warmUp: number;
  draws: number;
  /** How often the fit was lengthened or started again. */
  retries: number;
  /** How many modes of the posterior hold enough of its mass to matter. */
  modes: number;
}

export interface Fit {
  model: LatentModel;
  /** The sampler's own draws, one row each. */
  points: Float64Array;
  draws: Draws;
  diagnostics: Diagnostics;
}

/** The next stretch of one model's chains. */
interface Leg {
  model: LatentModel;
  modes: Ellipsoid[];
  retries: number;
  /** The place in `tunings`. */
  care: number;
  draws: number;
  mostDraws: number;
  /** The chains to go on from. Without them, new ones warm up. */
  earlier?: Chain[];
}

export const chainTask: Task<{ legs: Leg[]; seed: number }, [leg: number, chain: number], Chain> = {
  name: 'latent chain',
  run({ legs, seed }, [leg, chain]) {
    const { model, modes, retries, care, draws, earlier } = legs[leg]!;
    const target = { density: new Posterior(model), modes };
    const random = samplers(randomStream(seed, 'latent chain', retries, chain));
    const before = earlier?.[chain];
    const added = sample(target, before?.end ?? warmUp(target, chain, tunings[care]!, random), draws, random);
    return before ? { ...added, draws: joined([before, added]) } : added;
  },
};

/** Samples each model, and again with more care where a check fails. A model's draws do not depend on the others. */
export function* fitJob(requests: readonly { model: LatentModel; draws: number }[], seed: number): Job<Fit[]> {
  const fits = new Map<LatentModel, Fit>();
  let legs = requests.map(({ model, draws: asked }): Leg => {
    // Split R-hat halves each chain.
    const draws = asked + (asked % 2);
    return { model, modes: modesOf(model, seed), retries: 0, care: 0, draws, mostDraws: Math.max(patience, 4 * draws) };
  });
  while (legs.length > 0) {
    const items = legs.flatMap((_, leg) => Array.from({ length: chains }, (_, at): [number, number] => [leg, at]));
    const label = fits.size === 0 ? 'Sampling' : 'Sampling further';
    const done = yield* inParallel(label, chainTask, { legs, seed }, items);
    legs = legs.flatMap((leg, at) => {
      const own = done.slice(at * chains, (at + 1) * chains);
      const fit = fitOf(leg, own);
      fits.set(leg.model, fit);
      return nextLeg(leg, own, fit.diagnostics) ?? [];
    });
  }
  return requests.map(({ model }) => fits.get(model)!);
}

function nextLeg(leg: Leg, done: Chain[], diagnostics: Diagnostics): Leg | undefined {
  const { converged, divergences, draws, ess } = diagnostics;
  const { mostDraws } = leg;
  if (converged) return undefined;
  const next = { ...leg, retries: leg.retries + 1, draws };
  if (divergences > 0)
    return leg.care + 1 < tunings.length ? { ...next, care: leg.care + 1, earlier: undefined } : undefined;
  // Where even the most draws would fall far short, the user is spared the wait.
  const hopeless = leg.retries > 0 && (ess * mostDraws) / draws < leastEss / 2;
  return draws < mostDraws && !hopeless ? { ...next, earlier: done } : undefined;
}

function joined(parts: readonly Chain[]): Float64Array {
  const all = new Float64Array(sum(parts.map(({ draws }) => draws.length)));
  let at = 0;
  for (const { draws } of parts) {
    all.set(draws, at);
    at += draws.length;
  }
  return all;
}

/** Modes differ most in the prevalence and the SDs, so searches start from rare disease to common, and from any SD. */
function modesOf(model: LatentModel, seed: number): Ellipsoid[] {
  const posterior = new Posterior(model);
  const { size, sdPlaces } = posterior;
  const { normal } = samplers(randomStream(seed, 'latent starts'));
  const count = Math.max(leastStarts, size);
  const starts = Array.from({ length: count }, (_, start) =>
    new Float64Array(size)
      .map((_, at) => (sdPlaces.includes(at) ? -0.3 : 0.5) + 0.5 * normal())
      .fill(6 * (start / (count - 1) - 0.5), 0, model.patterns.populations),
  );
  return findModes(posterior, starts);
}

function fitOf({ model, modes, retries, care }: Leg, done: Chain[]): Fit {
  const points = joined(done);
  const draws = drawsOf(model, points);
  const diagnostics = {
    ...checksOf(freeDraws(model, draws), sum(done.map((chain) => chain.divergences))),
    chains,
    warmUp: tunings[care]!.iterations,
    draws: draws.prevalence[0]!.length / chains,
    retries,
    modes: modes.length,
  };
  return { model, points, draws, diagnostics };
}
