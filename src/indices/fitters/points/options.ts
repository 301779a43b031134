import * as v from 'valibot';
import { InputError } from '../../../core/errors.js';
import { mention, message } from '../../../core/message.js';
import { option, type Settled } from '../../../core/options.js';
import { listOf, pairsOf, text, wholeNumber } from '../../../core/values.js';

export const pointsDefaults = { maxLines: 5, maxPoints: 5, bands: 2 };

/** They have no defaults in their schemas, so that one given with another method can be refused. */
export const pointsOptions = {
  /** For a point score, the most points that one line can earn. By default 5. */
  maxPoints: option('number', v.optional(wholeNumber(1, 20)), {
    label: 'Most points on a line',
    help: 'For a point score, the most points that one line can earn. By default 5.',
    placeholder: 'N',
    advanced: true,
  }),
  /** For a point score, the most bands that a predictor is cut into. By default 2, which makes each line yes or no. */
  bands: option('number', v.optional(wholeNumber(2, 5)), {
    label: 'Most bands on a line',
    help: 'For a point score, the most bands that a predictor is cut into. By default 2, which makes each line yes or no.',
    placeholder: 'N',
    advanced: true,
  }),
  /** For a point score, cuts that your field already uses, such as `['age>=65']`. The predictor is cut nowhere else. */
  cuts: option('texts', v.optional(listOf(text())), {
    label: 'Fixed cuts',
    help: 'For a point score, cuts that your field already uses, such as age>=65. The predictor is cut nowhere else.',
    placeholder: 'CUT,..',
    advanced: true,
  }),
  /** For a point score, the diagnosis that a predictor's higher values must point to: `{ age: 'Dementia' }`. */
  higherIn: option('pairs', v.optional(pairsOf(text(), 'a diagnosis for each predictor, such as age=Dementia')), {
    label: 'Fixed directions',
    help: "For a point score, the diagnosis that a predictor's higher values must point to, such as age=Dementia.",
    placeholder: 'COL=DIAGNOSIS,..',
    advanced: true,
  }),
};

/** @throws {InputError} If an option would be passed over in silence. */
export function checkPointsOptions(
  settings: Settled<typeof pointsOptions> & { method: string; lambda: unknown; mixing?: number },
): void {
  const keys = Object.keys(pointsOptions) as (keyof typeof pointsOptions)[];
  const option = keys.find((key) => settings[key] !== undefined);
  if (settings.method !== 'points' && option)
    throw new InputError(message`${mention(option)} is for a point score. Add ${mention('method', 'points')}.`, {
      option,
    });
  const penalty = settings.lambda !== 'min' ? 'lambda' : settings.mixing !== undefined ? 'mixing' : undefined;
  if (settings.method === 'points' && penalty)
    throw new InputError(message`A point score has no use for ${mention(penalty)}. Leave it out.`, { option: penalty });
}
