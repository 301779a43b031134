// The rows, reduced to what a card can see: the band of each measure. Patients who agree in all of them are one profile.
import { byCodePoint } from '../core/names.js';
import { roundCuts } from './cuts.js';
import type { Cut, PointsProblem } from './problem.js';

/** A measure, cut at all of its candidate cuts. */
export interface Binned {
  /** Its place in the problem's measures. */
  measure: number;
  cuts: readonly Cut[];
  /** The bin of each profile. */
  bins: Uint8Array;
  /** The bin with the most profiles, and the profiles in other bins. Most sums need visit only those. */
  usual: number;
  unusual: Int32Array;
}

export interface Profiles {
  /** In the order of their names, without those that cannot be cut. */
  measures: Binned[];
  /** For each profile, its patients, and those of them with outcome 1. */
  patients: Float64Array;
  events: Float64Array;
}

/** Measures and profiles are both sorted, so nothing that follows can depend on the order of columns or rows. */
export function profilesOf({ measures, outcome, weights }: PointsProblem): Profiles {
  const rowBins = slices(Uint8Array, measures.length * outcome.length);
  const byRow = [...measures.keys()]
    .sort((a, b) => byCodePoint(measures[a]!.name, measures[b]!.name))
    .map((measure) => {
      const { values, cuts = roundCuts(values, outcome) } = measures[measure]!;
      return { measure, ...binned(values, cuts, rowBins(values.length)) };
    })
    .filter(({ cuts }) => cuts.length > 0);

  const profileOf = new Int32Array(outcome.length);
  let count = 1;
  for (const { bins, cuts } of byRow)
    if (count < outcome.length) count = refine(profileOf, count, bins, cuts.length + 1);

  const [patients, events, example] = [new Float64Array(count), new Float64Array(count), new Int32Array(count)];
  for (let row = 0; row < outcome.length; row++) {
    const [profile, weight] = [profileOf[row]!, weights ? weights[row]! : 1];
    patients[profile]! += weight;
    events[profile]! += weight * outcome[row]!;
    example[profile] = row;
  }
  const [bins, lists] = [slices(Uint8Array, byRow.length * count), slices(Int32Array, byRow.length * count)];
  return { measures: byRow.map((own) => byProfile(own, example, bins(count), lists)), patients, events };
}

/** Hands out the parts of one array, as hundreds of small ones are slow to make and to collect. */
function slices<Part extends Uint8Array | Int32Array>(
  Kind: new (length: number) => Part,
  total: number,
): (length: number) => Part {
  const whole = new Kind(total);
  let end = 0;
  return (length) => {
    end += length;
    return whole.subarray(end - length, end) as Part;
  };
}

/** Each row's bin. A cut that parts the rows no differently from its neighbour is dropped. */
function binned(values: Float64Array, offered: readonly Cut[], bins: Uint8Array): Pick<Binned, 'cuts' | 'bins'> {
  // A pass for each cut has no branch to mispredict, and so beats a search for each row.
  for (const { value, strict } of offered) countAbove(values, value, strict, bins);
  const isUsed = Array.from({ length: offered.length + 1 }, (_, bin) => bins.includes(bin));
  const cuts = offered.filter((_, at) => isUsed[at] && isUsed.includes(true, at + 1));
  return cuts.length === offered.length ? { cuts, bins } : binned(values, cuts, bins.fill(0));
}

function countAbove(values: Float64Array, cut: number, strict: boolean, counts: Uint8Array): void {
  if (strict) for (let row = 0; row < values.length; row++) counts[row]! += +(values[row]! > cut);
  else for (let row = 0; row < values.length; row++) counts[row]! += +(values[row]! >= cut);
}

/** Splits each profile by one more measure, in place, and returns the new number of profiles. */
function refine(profileOf: Int32Array, count: number, bins: Uint8Array, width: number): number {
  const places = new Int32Array(count * width);
  for (let row = 0; row < bins.length; row++) {
    profileOf[row] = profileOf[row]! * width + bins[row]!;
    places[profileOf[row]!] = 1;
  }
  let next = 0;
  for (let at = 0; at < places.length; at++) {
    const isUsed = places[at]!;
    places[at] = next;
    next += isUsed;
  }
  for (let row = 0; row < bins.length; row++) profileOf[row] = places[profileOf[row]!]!;
  return next;
}

function byProfile(
  { measure, cuts, bins: ofRow }: Omit<Binned, 'usual' | 'unusual'>,
  example: Int32Array,
  bins: Uint8Array,
  newList: (length: number) => Int32Array,
): Binned {
  const sizes = new Array<number>(cuts.length + 1).fill(0);
  for (let profile = 0; profile < bins.length; profile++) {
    bins[profile] = ofRow[example[profile]!]!;
    sizes[bins[profile]!]!++;
  }
  const usual = sizes.indexOf(Math.max(...sizes));
  const unusual = newList(bins.length - sizes[usual]!);
  for (let profile = 0, at = 0; at < unusual.length; profile++) if (bins[profile] !== usual) unusual[at++] = profile;
  return { measure, cuts, bins, usual, unusual };
}

/** The sum of `values` over the profiles in each bin. */
export function binSums({ cuts, bins }: Binned, values: Float64Array): number[] {
  const sums = new Array<number>(cuts.length + 1).fill(0);
  for (let profile = 0; profile < bins.length; profile++) sums[bins[profile]!]! += values[profile]!;
  return sums;
}
