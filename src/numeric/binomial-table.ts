import { type Random, uniform } from './random.js';

/** Many draws from one binomial distribution, by looking up a table that holds all but its negligible tails. */
export function binomialSampler(trials: number, probability: number): (random: Random) => number {
  const mode = Math.min(trials, Math.floor((trials + 1) * probability));
  const odds = probability / (1 - probability);
  const tail = (most: number, ratio: (step: number) => number): number[] => {
    const weights: number[] = [];
    for (let weight = 1; weights.length < most && weight > 1e-13; weights.push(weight)) weight *= ratio(weights.length);
    return weights;
  };
  const below = tail(mode, (step) => (mode - step) / (trials - mode + step + 1) / odds);
  const above = tail(trials - mode, (step) => ((trials - mode - step) / (mode + step + 1)) * odds);
  const cumulative = Float64Array.from([...below.reverse(), 1, ...above]);
  for (let at = 1; at < cumulative.length; at++) cumulative[at]! += cumulative[at - 1]!;
  const total = cumulative.at(-1)!;
  // A guide table (Chen and Asau 1974): where to start looking for each equal slice of the total, so that a draw takes a step or two.
  const starts = new Int32Array(cumulative.length);
  for (let slice = 0, at = 0; slice < starts.length; slice++) {
    while (cumulative[at]! < (slice / starts.length) * total) at++;
    starts[slice] = at;
  }
  const least = mode - below.length;
  return (random) => {
    const place = uniform(random);
    let at = starts[Math.floor(place * starts.length)]!;
    while (cumulative[at]! < place * total) at++;
    return least + at;
  };
}
