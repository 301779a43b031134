import { probability, proportion } from '../core/wording.js';
import type { Evidence } from '../probability/evidence.js';
import type { PatientScore, PossibleScore } from './scorer.js';

/** `a relative base rate of .40 Schizophrenia to .60 Bipolar (as stated)`. */
export function baseRateText({
  target,
  contrast,
  rbr,
  rbrSource,
}: {
  target: string;
  contrast: string;
  rbr: number | null;
  rbrSource: string | null;
}): string {
  const [own, other] = sharesText(rbr!);
  return `a relative base rate of ${own} ${target} to ${other} ${contrast} (${rbrSource})`;
}

/** With enough decimals that it prints as neither 0 nor 1. */
export function shareText(share: number, digits = digitsFor(share)): string {
  return proportion(share, digits);
}

const digitsFor = (share: number): number =>
  Math.min(12, Math.max(2, Math.ceil(-Math.log10(Math.min(share, 1 - share))) + 1));

/** Both groups' shares. */
export function sharesText(rbr: number): [string, string] {
  return [shareText(rbr), shareText(1 - rbr, digitsFor(rbr))];
}

/** `[.52, .88]`, or null where the model gives no interval. */
export function probabilityLimits({ probabilityLower: lower, probabilityUpper: upper }: Evidence): string | null {
  return lower === null || upper === null ? null : `[${probability(lower)}, ${probability(upper)}]`;
}

/** Beyond 1,000 either way, the digits would come from the tails of a fitted curve, and not from patients. */
export function likelihoodRatioText(ratio: number): string {
  if (ratio > 1000) return '>1000';
  return ratio < 0.001 ? '<0.001' : String(Number(ratio.toPrecision(2)));
}

/** What an incomplete row could have scored. */
export function possibleText(possible: PatientScore['possible'], target: string): string | null {
  if (!possible) return null;
  const between = (show: (end: PossibleScore) => string): string => {
    const [low, high] = possible.map(show);
    return low === high ? low! : `between ${low} and ${high}`;
  };
  const probabilities =
    possible[0].probability === null
      ? ''
      : `, and the probability of ${target} ${between((end) => probability(end.probability!))}`;
  return `Whatever is missing, the score is ${between(({ label, raw }) => label ?? rawText(raw))}${probabilities}.`;
}

/** `1.3%`: as sources print a risk, which may be well under 1%. */
export function riskText(risk: number): string {
  if (risk > 0 && risk < 1e-4) return '<0.01%';
  return risk < 1 && risk > 0.999 ? '>99.9%' : `${Number((100 * risk).toFixed(risk < 0.01 ? 2 : 1))}%`;
}

export function rawText(raw: number): string {
  return String(Math.round(100 * raw) / 100);
}

/** Null where validity was checked in full, or the model has no rules. */
export function uncheckedText(validity: string | null): string | null {
  return validity?.startsWith('not checked') ? `Validity was ${validity}.` : null;
}
