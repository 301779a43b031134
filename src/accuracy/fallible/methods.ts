import type { Bounds, Estimate } from '../../numeric/estimate.js';
import { clamp } from '../../numeric/summary.js';
import { type BootstrapOptions, bootstrapLimits } from './bootstrap.js';
import { type ByMeasure, byMeasure, linesOf, mapParts, type Parts, type Reference } from './equations.js';
import { type Limits, level, moverLimits, type Rates, rateLimits, standardError } from './limits.js';
import { crossBeyondChance, plainRange, testValidationRange } from './ranges.js';
import { isUncertain } from './reference.js';

export type Interval = 'score' | 'wald' | 'bootstrap';

export interface PointEstimate extends Estimate {
  /** The paper's, which takes the prevalence and the reference's accuracy as exact. */
  standardError: number;
}

/** Bounds that cross. The limits stand, unless chance cannot explain it. */
export interface EmptyBounds extends Pick<Bounds, 'estimate' | 'level' | 'method'> {
  from: null;
  to: null;
  lower: number | null;
  upper: number | null;
  reason: string;
}

/** `contradicted` says that the confidence limits, not just the estimates, rule out the method's assumptions. */
export interface Methods {
  knownGroup: ByMeasure<PointEstimate>;
  /** Its estimates may fall outside [0, 1]. */
  mixedGroup: ByMeasure<PointEstimate> & { contradicted: boolean };
  neighborhood: ByMeasure<PointEstimate>;
  bounds: ByMeasure<Bounds>;
  boundsTestValidation: ByMeasure<Bounds | EmptyBounds> & { contradicted: boolean };
}

const intervalNames = { score: 'MOVER-Wilson', wald: 'Wald', bootstrap: 'Bayesian bootstrap' };

/** The five quantities behind the methods, with limits that carry only the sampling error of the test's rates. */
export function partLimits(rates: Rates, reference: Reference, interval: 'score' | 'wald'): ByMeasure<Parts<Limits>> {
  const lines = linesOf(reference);
  const [inPositives, inNegatives] = [rateLimits(rates.inPositives, interval), rateLimits(rates.inNegatives, interval)];
  return byMeasure((measure) => mapParts(lines[measure], (line) => moverLimits(line, inPositives, inNegatives)));
}

/** All five methods, and the prevalence's limits where the bootstrap ran. */
export function fiveMethods(
  rates: Rates,
  reference: Reference,
  options: BootstrapOptions & { interval?: Interval },
): { interval: Interval; prevalence: Estimate | null; methods: Methods } {
  const interval = options.interval ?? (isUncertain(options) ? 'bootstrap' : 'score');
  const about = { level, method: intervalNames[interval] };
  const ofRates = interval === 'wald' ? 'wald' : 'score';
  const direct = partLimits(rates, reference, ofRates);
  const estimates = byMeasure((measure) => mapParts(direct[measure], ({ estimate }) => estimate));
  const drawn = interval === 'bootstrap' ? bootstrapLimits(estimates, reference.prevalence, rates, options) : null;
  const parts = drawn ?? direct;
  const lines = linesOf(reference);
  const point = (part: keyof Parts<Limits>): ByMeasure<PointEstimate> =>
    byMeasure((measure) => ({
      ...withinRange(parts[measure][part]),
      ...about,
      standardError: standardError(lines[measure][part], rates),
    }));
  const both = [parts.sensitivity, parts.specificity];
  const [inPositives, inNegatives] = [rateLimits(rates.inPositives, ofRates), rateLimits(rates.inNegatives, ofRates)];
  const contradicted = both.some((ofMeasure) => crossBeyondChance(ofMeasure, inPositives, inNegatives));
  const methods: Methods = {
    knownGroup: point('knownGroup'),
    mixedGroup: {
      ...point('mixedGroup'),
      contradicted: both.some(({ mixedGroup }) => mixedGroup.lower > 1 || mixedGroup.upper < 0),
    },
    neighborhood: point('neighborhood'),
    bounds: byMeasure((measure) => ({ estimate: null, ...plainRange(parts[measure]), ...about })),
    boundsTestValidation: {
      ...byMeasure((measure) => testValidation(parts[measure], contradicted, about)),
      contradicted,
    },
  };
  return { interval, prevalence: drawn && { ...drawn.prevalence, ...about }, methods };
}

/** Limits are cut to [0, 1], but not those of an estimate outside it: they show whether chance can explain it. */
function withinRange(limits: Limits): Limits {
  const { estimate, lower, upper } = limits;
  return estimate < 0 || estimate > 1 ? limits : { estimate, lower: clamp(lower, 0, 1), upper: clamp(upper, 0, 1) };
}

function testValidation(
  parts: Parts<Limits>,
  contradicted: boolean,
  about: Pick<Bounds, 'level' | 'method'>,
): Bounds | EmptyBounds {
  const range = { estimate: null, ...testValidationRange(parts), ...about };
  if (range.from <= range.to) return range;
  const empty = { ...range, from: null, to: null };
  return contradicted
    ? { ...empty, lower: null, upper: null, reason: 'The bounds cross, by more than chance can explain.' }
    : { ...empty, reason: 'The bounds cross, by no more than chance can explain.' };
}
