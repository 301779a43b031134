import type { Given } from '../core/options.js';
import { baseRatesOption } from '../probability/base-rates.js';
import { indexOption, rbrOption } from '../scoring/options.js';

/** Each format's name for a reader, and the file that it is saved as by default. */
export const exportFormats = {
  html: { label: 'Calculator for any browser', file: 'calculator.html' },
  card: { label: 'Score card to print', file: 'score-card.html' },
  xlsx: { label: 'Excel workbook', file: 'scoring.xlsx' },
  spss: { label: 'SPSS syntax', file: 'scoring.sps' },
  r: { label: 'R script', file: 'scoring.R' },
  redcap: { label: 'REDCap data dictionary', file: 'redcap-dictionary.csv' },
  fhir: { label: 'FHIR Questionnaire', file: 'questionnaire.json' },
  sheet: { label: 'Score sheet, to edit and define again', file: 'score-sheet.csv' },
} as const;

export type ExportFormat = keyof typeof exportFormats;

export const exportOptions = {
  /** Only this index, such as `'SvB'`. By default, all of them. */
  index: indexOption,
  /** The base rates to build in: `{ Schizophrenia: 30, Bipolar: 45 }`. Without them, the file's user enters their own. */
  baseRates: { ...baseRatesOption, help: `${baseRatesOption.help} Without them, the file's user enters their own.` },
  /** In place of `baseRates`, the first diagnosis's share of one index's pair, such as `0.4`. */
  rbr: rbrOption,
};

export type ExportOptions = Given<typeof exportOptions>;
