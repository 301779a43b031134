import * as v from 'valibot';
import { type Given, option, type Settled } from '../core/options.js';
import { anyNumber, listOf, numberWhere, pairsOf, share, text, wholeNumber } from '../core/values.js';
import type { Data } from '../data/table.js';

export const defineOptions = {
  /** The group that a high score points to, and then the other: `['Embolism', 'No embolism']`. */
  groups: option(
    'texts',
    v.optional(
      v.pipe(
        listOf(text()),
        v.check((names) => names.length === 2, 'two names, such as Embolism,Other'),
      ),
    ),
    {
      label: 'Groups',
      help: 'The group that a high score points to, and then the other, with a comma between. Needed unless the sheet names them.',
      placeholder: 'TARGET,CONTRAST',
    },
  ),
  /** A short name for the score, such as `'Wells'`. By default, the groups' letters, as in `SvB`. */
  name: option('text', v.optional(text()), {
    label: 'Name',
    help: "A short name for the score. By default, the groups' letters, as in SvB.",
  }),
  /** Where the score was published. It is shown with every output. */
  citation: option('text', v.optional(text()), {
    label: 'Citation',
    help: 'Where the score was published. It is shown with every output.',
  }),
  /** Whom the source studied, such as `'emergency patients with chest pain'`. */
  population: option('text', v.optional(text()), {
    label: 'Population',
    help: 'Whom the source studied. It is shown beside its figures.',
    advanced: true,
  }),
  /** The first group's share of the source's sample, such as `0.095`. With it, a published risk can move to another base rate. */
  sourceRate: option('number', v.optional(share()), {
    label: "The source's base rate",
    help: "The first group's share of the source's sample. With it, a published risk can move to your clinic's base rate.",
    placeholder: 'P',
  }),
  /** How many patients the source had in each group: `{ Schizophrenia: 51, Depression: 117 }`. */
  sizes: option(
    'number-pairs',
    v.optional(pairsOf(wholeNumber(1, 1e9), 'a whole number for each group, such as A=51,B=117')),
    {
      label: 'Group sizes',
      help: 'How many patients the source had in each group, as A=51,B=117. They give its base rate, too.',
      placeholder: 'A=51,B=117',
      advanced: true,
    },
  ),
  /** Each group's mean score in the source, for probabilities from normal curves: `{ A: 6.1, B: 2.4 }`. */
  means: option('number-pairs', v.optional(pairsOf(anyNumber(), 'a number for each group, such as A=6.1,B=2.4')), {
    label: 'Group means',
    help: "Each group's mean score in the source, as A=6.1,B=2.4. With the SDs, they give probabilities from normal curves.",
    placeholder: 'A=6.1,B=2.4',
    advanced: true,
  }),
  /** Each group's standard deviation, beside `means`. */
  sds: option(
    'number-pairs',
    v.optional(
      pairsOf(
        numberWhere((sd) => sd > 0, ''),
        'a number above 0 for each group, such as A=2,B=1.5',
      ),
    ),
    {
      label: 'Group SDs',
      help: "Each group's standard deviation, as A=2,B=1.5.",
      placeholder: 'A=2,B=1.5',
      advanced: true,
    },
  ),
  /** The source's lookup table, with the column `raw` and any of `CRSS`, `sensitivity`, `specificity` and `probability`. */
  lookup: option(
    'table',
    v.optional(v.custom<Data>((given) => typeof given === 'object' && given !== null, 'a table')),
    {
      label: 'Lookup table',
      help: "The source's own table, with the column raw and any of CRSS, sensitivity, specificity and probability.",
      placeholder: 'FILE',
      advanced: true,
    },
  ),
};

export type DefineOptions = Given<typeof defineOptions>;
export type DefineSettings = Settled<typeof defineOptions>;
