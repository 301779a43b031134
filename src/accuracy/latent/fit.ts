import { inParallel, type Job, type Task } from '../../core/job.js';
import { type Chain, sample, type Tuning, warmUp } from '../../numeric/nuts/chain.js';
import type { NormalApproximation } from '../../numeric/nuts/density.js';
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
const drawLimit = 8000;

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

/** One round of sampling for one model's chains. */
interface Round {
  model: LatentModel;
  modes: NormalApproximation[];
  retries: number;
  /** An index into `tunings`. */
  tuning: number;
  draws: number;
  mostDraws: number;
  /** The chains to go on from. Without them, new ones warm up. */
  earlier?: Chain[];
}

export const chainTask: Task<{ rounds: Round[]; seed: number }, [round: number, chain: number], Chain> = {
  name: 'latent chain',
  run({ rounds, seed }, [round, chain]) {
    const { model, modes, retries, tuning, draws, earlier } = rounds[round]!;
    const target = { density: new Posterior(model), modes };
    const random = samplers(randomStream(seed, 'latent chain', retries, chain));
    const before = earlier?.[chain];
    const added = sample(target, before?.end ?? warmUp(target, chain, tunings[tuning]!, random), draws, random);
    return before ? { ...added, draws: joined([before, added]) } : added;
  },
};

/** Samples each model, and retries with shorter steps or more draws where a check fails. A model's draws do not depend on the others. */
export function* fitJob(requests: readonly { model: LatentModel; draws: number }[], seed: number): Job<Fit[]> {
  const fits = new Map<LatentModel, Fit>();
  let rounds = requests.map(({ model, draws: asked }): Round => {
    // Split R-hat halves each chain.
    const draws = asked + (asked % 2);
    return {
      model,
      modes: modesOf(model, seed),
      retries: 0,
      tuning: 0,
      draws,
      mostDraws: Math.max(drawLimit, 4 * draws),
    };
  });
  while (rounds.length > 0) {
    const items = rounds.flatMap((_, round) =>
      Array.from({ length: chains }, (_, at): [number, number] => [round, at]),
    );
    const label = fits.size === 0 ? 'Sampling' : 'Sampling further';
    const done = yield* inParallel(label, chainTask, { rounds, seed }, items);
    rounds = rounds.flatMap((round, at) => {
      const own = done.slice(at * chains, (at + 1) * chains);
      const fit = fitOf(round, own);
      fits.set(round.model, fit);
      return nextRound(round, own, fit.diagnostics) ?? [];
    });
  }
  return requests.map(({ model }) => fits.get(model)!);
}

function nextRound(round: Round, done: Chain[], diagnostics: Diagnostics): Round | undefined {
  const { converged, divergences, draws, ess } = diagnostics;
  const { mostDraws } = round;
  if (converged) return undefined;
  const next = { ...round, retries: round.retries + 1, draws };
  if (divergences > 0)
    return round.tuning + 1 < tunings.length ? { ...next, tuning: round.tuning + 1, earlier: undefined } : undefined;
  // Stop early where even `mostDraws` would give under half of the effective draws needed.
  const hopeless = round.retries > 0 && (ess * mostDraws) / draws < leastEss / 2;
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
function modesOf(model: LatentModel, seed: number): NormalApproximation[] {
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

function fitOf({ model, modes, retries, tuning }: Round, done: Chain[]): Fit {
  const points = joined(done);
  const draws = drawsOf(model, points);
  const diagnostics = {
    ...checksOf(freeDraws(model, draws), sum(done.map((chain) => chain.divergences))),
    chains,
    warmUp: tunings[tuning]!.iterations,
    draws: draws.prevalence[0]!.length / chains,
    retries,
    modes: modes.length,
  };
  return { model, points, draws, diagnostics };
}
