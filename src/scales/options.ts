import { type Given, option } from '../core/options.js';
import { givenInstrument } from '../model/instrument.js';
import { scoreOptions } from '../scoring/options.js';

export const scalesOptions = {
  /** The column that names each patient, such as `'mrn'`. By default it is looked for. */
  id: scoreOptions.id,
  /** Columns to carry through to the scores as they are, such as `['diagnosis', 'age']`. */
  keep: scoreOptions.keep,
};

export type ScalesOptions = Given<typeof scalesOptions>;

/** An argument of the function and of the command, and a field of the form. */
export const instrumentArgument = option('json', givenInstrument, {
  label: 'Instrument',
  help: "A sheet or JSON file with each scale's items and answers.",
  placeholder: 'INSTRUMENT',
  isArgument: true,
});
