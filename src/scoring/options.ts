import * as v from 'valibot';
import { type Given, option } from '../core/options.js';
import { flag, listOf, share, text } from '../core/values.js';
import { baseRatesOption } from '../probability/base-rates.js';

export const indexOption = option('text', v.optional(text()), {
  label: 'Index',
  help: 'Only this index, such as SvB. By default, all of them.',
  formHelp: 'Each index tells one pair of diagnoses apart.',
  placeholder: 'NAME',
});

export const rbrOption = option('number', v.optional(share()), {
  label: 'Relative base rate',
  help: "Among your patients with either of the index's two diagnoses, the share with the first.",
  placeholder: 'P',
});

export const scoreOptions = {
  /** Only this index, such as `'SvB'`. By default, all of them. */
  index: indexOption,
  /** How common each diagnosis is in your clinic, as counts or shares: `{ Schizophrenia: 30, Bipolar: 45 }`. */
  baseRates: baseRatesOption,
  /** In place of `baseRates`, the first diagnosis's share of one index's pair, such as `0.4`. */
  rbr: rbrOption,
  /** Diagnoses that are already excluded, to leave out of the differential: `['Depression']`. */
  setAside: option('texts', v.optional(listOf(text())), {
    label: 'Diagnoses already excluded',
    help: 'Leave these out of the differential. The others then share all the probability.',
    placeholder: 'A,B',
  }),
  /** With `true`, a report shows each pair's table beside the differential. The result always holds them. */
  pairs: option('flag', flag(), {
    label: 'Show every pair',
    help: "Show each pair's table as well as the differential.",
  }),
  /** The column that names each patient, such as `'mrn'`. By default it is looked for. */
  id: option('column', v.optional(text()), {
    label: 'Id column',
    help: 'Names each patient in the results. By default a column such as "id".',
  }),
  /** Columns to carry through to the results as they are, such as `['clinic', 'date']`. */
  keep: option('columns', v.optional(listOf(text())), {
    label: 'Columns to keep',
    help: 'Columns to carry through to the results, such as a clinic or a date.',
  }),
};

export type ScoreOptions = Given<typeof scoreOptions>;
