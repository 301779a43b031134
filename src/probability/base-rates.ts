import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { option } from '../core/options.js';
import { numberWhere, pairsOf } from '../core/values.js';
import { listed } from '../core/wording.js';
import { requireGroup } from '../model/parts.js';
import type { Index, Model } from '../model/schema.js';

export const baseRatesOption = option(
  'number-pairs',
  v.optional(
    pairsOf(
      numberWhere((rate) => rate > 0, ''),
      'a count or share above 0 for each diagnosis, as a number and not as text, such as A=30,B=45',
    ),
  ),
  {
    label: 'Local base rates',
    help: 'How common each diagnosis is among the patients whom you test, as counts or shares.',
    placeholder: 'A=30,B=45',
    numbers: 'counts',
    checkTexts: mixedRates,
  },
);

/**
 * Why base rates, as numbers or as typed, cannot be compared with each other, if so. Beside 20%, a bare 45 may be a count
 * or a percentage; beside 30, so may 0.45 be a share. The exports apply the second rule too.
 */
export function mixedRates(rates: readonly (number | string)[]): string | undefined {
  const isMixed = (holds: (rate: number | string) => boolean): boolean => rates.some(holds) && !rates.every(holds);
  const isPercentage = (rate: number | string): boolean => String(rate).trim().endsWith('%');
  if (isMixed(isPercentage)) return 'Give all the base rates as percentages, or none.';
  if (rates.some((rate) => typeof rate === 'string') || !isMixed((rate) => (rate as number) < 1)) return undefined;
  return 'The base rates mix counts with shares. Give them all as counts, or all as shares below 1.';
}

/** The target's share of a pair, and where it came from. */
export interface BaseRate {
  rbr: number;
  source: string;
}

export interface StatedRates {
  rbr?: number | readonly number[];
  baseRates?: Readonly<Record<string, number>>;
}

/** For each index, the relative base rates that the user stated: none, one or several. */
export function statedBaseRates(
  model: Model,
  indices: readonly Index[],
  { rbr, baseRates }: StatedRates,
): BaseRate[][] {
  if (rbr !== undefined && baseRates)
    throw new InputError(message`Give ${mention('rbr')} or ${mention('baseRates')}, not both.`, { option: 'rbr' });
  if (rbr !== undefined && indices.length > 1) {
    const names = listed(
      indices.map(({ name }) => name),
      12,
      'or',
    );
    throw new InputError(
      message`${mention('rbr')} is one pair's base rate. Choose ${names} with ${mention('index')}, or give ${mention('baseRates')} for all groups.`,
      { option: 'rbr' },
    );
  }
  if (!baseRates) return indices.map(() => [rbr ?? []].flat().map((share) => ({ rbr: share, source: 'as stated' })));

  const place = { option: 'baseRates' };
  const mixed = mixedRates(Object.values(baseRates));
  if (mixed) throw new InputError(mixed, place);
  const rates = ratesByGroup(model, baseRates);
  const stated = indices.map(({ target, contrast }) => {
    const [own, other] = [rates.get(target), rates.get(contrast)];
    if (own === undefined || other === undefined) return [];
    const share = own / (own + other);
    if (!(share > 0 && share < 1))
      throw new InputError(`The base rates of ${target} and ${contrast} are too far apart.`, place);
    return [{ rbr: share, source: `from the local base rates ${target} ${own}, ${contrast} ${other}` }];
  });
  if (stated.every((found) => found.length === 0)) {
    throw new InputError(
      message`${mention('baseRates')} needs both groups of a pair, such as ${indices[0]!.target} and ${indices[0]!.contrast}.`,
      place,
    );
  }
  return stated;
}

/** The stated rates by the model's own name for each group. */
export function ratesByGroup(model: Model, baseRates: Readonly<Record<string, number>>): Map<string, number> {
  const rates = new Map<string, number>();
  for (const [name, rate] of Object.entries(baseRates)) {
    const group = requireGroup(model, name, 'baseRates').name;
    if (rates.has(group))
      throw new InputError(message`${mention('baseRates')} names ${group} twice.`, { option: 'baseRates' });
    rates.set(group, rate);
  }
  return rates;
}

/** The stand-in where none was stated. It is the study's recruitment ratio, which is no clinic's base rate. */
export function studyBaseRate({ evidence }: Index): BaseRate | undefined {
  const rbr = evidence?.studyRbr;
  return rbr === undefined ? undefined : { rbr, source: "the study's own, which may not be your clinic's" };
}
