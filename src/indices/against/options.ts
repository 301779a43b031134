import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { option, type Settled } from '../../core/options.js';
import { anyNumber, listOf, pairsOf, text } from '../../core/values.js';
import type { Model } from '../../model/schema.js';

const columnOrModel = v.custom<string | Model>(
  (given) => (typeof given === 'string' ? given !== '' : typeof given === 'object' && given !== null),
  "a list of models or columns' names",
);

export const againstOptions = {
  /** Other scores to compare with on the same patients: models, columns' names, or `'mmpi-2-rf'`. */
  against: option('columns', v.optional(listOf(columnOrModel)), {
    label: 'Compare with',
    help: 'Other scores to compare with on the same patients: model files (.json), columns, or mmpi-2-rf.',
    formHelp: 'Other scores to compare with on the same patients: models, or columns of this file.',
    placeholder: 'MODEL_OR_COLUMN,..',
  }),
  /** Which group each of a compared model's groups means, where the names differ: `{ Psychosis: 'Schizophrenia' }`. */
  againstGroups: option('pairs', v.optional(pairsOf(text(), 'THEIRS=OURS pairs, such as Psychosis=Schizophrenia')), {
    label: "A compared model's groups",
    help: "Which group each of a compared model's groups means, where the names differ: Psychosis=Schizophrenia.",
    placeholder: 'THEIRS=OURS,..',
    advanced: true,
  }),
  /** Each compared score's cut, as fixed in advance: `{ Wells: 4.5, d_dimer: 500 }`. A model's is a raw score. */
  cut: option('number-pairs', v.optional(pairsOf(anyNumber(), 'a number for each score, such as Wells=4.5')), {
    label: 'Cuts of the compared scores',
    help: "Each score's cut, as fixed in advance: Wells=4.5,d_dimer=500. A score at the cut counts as positive. A model's is a raw score.",
    placeholder: 'NAME=CUT,..',
    advanced: true,
  }),
  /** Compared columns whose low values point to the first diagnosis. By default, each is read the way that suits it best. */
  lower: option('columns', v.optional(listOf(text())), {
    label: 'Compared columns that run downwards',
    help: 'Compared columns whose low values point to the first diagnosis. By default, each is read the way that suits it best.',
    of: 'against',
    advanced: true,
  }),
  /** Compared columns that hold a risk of the first diagnosis, as shares or percentages. Their calibration is checked too. */
  risks: option('columns', v.optional(listOf(text())), {
    label: 'Compared columns that are risks',
    help: 'Compared columns that hold a risk of the first diagnosis, as shares or percentages. Their calibration is checked too.',
    of: 'against',
    advanced: true,
  }),
};

export type AgainstSettings = Settled<typeof againstOptions>;

export function checkAgainstOptions(settings: AgainstSettings): void {
  const stray = (['againstGroups', 'cut', 'lower', 'risks'] as const).find((key) => settings[key]);
  if (stray && !settings.against)
    throw new InputError(
      message`${mention(stray)} is for a comparison. Name the other score with ${mention('against')}.`,
      {
        option: stray,
      },
    );
}

/** A comparison has no part in making a model, whose record must not hold other models. */
export function withoutAgainst<Settings extends AgainstSettings>(
  settings: Settings,
): Omit<Settings, keyof AgainstSettings> {
  const kept = Object.entries(settings).filter(([key]) => !Object.hasOwn(againstOptions, key));
  return Object.fromEntries(kept) as Omit<Settings, keyof AgainstSettings>;
}
