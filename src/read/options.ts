import * as v from 'valibot';
import { type Given, option, type Settled } from '../core/options.js';
import { anyNumber, choice, listOf, pairsOf, text, wholeNumber } from '../core/values.js';
import { rolesOption } from '../data/roles/stated.js';

/** How to read a file. Every command that takes a file takes these. */
export const readOptions = {
  /** The Excel sheet, by name or number, such as `'2'`. By default, the first that holds a table. */
  sheet: option('text', v.optional(text()), {
    label: 'Sheet',
    help: 'The Excel sheet, by name or number. By default, the first that holds a table.',
    placeholder: 'NAME',
  }),
  /** Codes that mean "missing", such as `[999, 'refused']`; for one column only, `['age=99']`. */
  na: option('texts', v.optional(listOf(v.union([text(), anyNumber()], 'text or a number'))), {
    label: 'Missing-value codes',
    help: 'Codes that mean "missing", such as 999,-99; for one column only, COL=99.',
    placeholder: 'CODES',
    advanced: true,
  }),
  /** Values that look like missing-value codes but are real, such as `[99]`. */
  keepCodes: option('numbers', v.optional(listOf(anyNumber())), {
    label: 'Real values that look like codes',
    help: 'Values such as 99 that look like missing-value codes, but are real.',
    numbers: 'codes',
    placeholder: 'CODES',
    advanced: true,
  }),
  /** New names for columns, such as `{ Alter: 'age' }`. */
  map: option('pairs', v.optional(pairsOf(text(), 'pairs such as OLD=NEW')), {
    label: 'Rename columns',
    help: 'New names for columns, as the name in the file = the name to use.',
    placeholder: 'OLD=NEW,..',
    advanced: true,
  }),
  /** Corrects what columns are taken for, such as `{ Pseudonym: 'id' }`. */
  roles: rolesOption,
  /** The row that holds the column names, counted from 1. By default, it is searched for. */
  headerRow: option('number', v.optional(wholeNumber(1, 1000)), {
    label: 'Header row',
    help: 'The row that holds the column names, if the wrong one was found.',
    advanced: true,
  }),
  /** The decimal mark, for a file in which 1,234 could be read in two ways. */
  decimal: option('choice', v.optional(choice(['point', 'comma'])), {
    label: 'Decimal mark',
    help: 'The decimal mark, for a file in which 1,234 could be read in two ways.',
    advanced: true,
  }),
  /** Whether to leave out the cases that SPSS's Select Cases marked in `filter_$`. A file that has such cases needs it. */
  filter: option('choice', v.optional(choice(['apply', 'ignore'])), {
    label: 'SPSS filter',
    help: "Whether to leave out the cases that SPSS's Select Cases marked in filter_$.",
    advanced: true,
  }),
  /** Which instance of a repeated REDCap instrument to join to its record. By default, only those that never repeat are joined. */
  instance: option('choice', v.optional(choice(['first', 'last'])), {
    label: 'REDCap instance',
    help: 'Which instance of a repeated REDCap instrument to join to its record.',
    advanced: true,
  }),
  /** The text encoding, such as `'windows-1252'`. By default, UTF-8, UTF-16 and Windows-1252 are told apart. */
  encoding: option('text', v.optional(text()), {
    label: 'Text encoding',
    help: 'The encoding, such as windows-1251 or shift_jis, if letters come out wrong.',
    placeholder: 'NAME',
    advanced: true,
  }),
};

export type ReadOptions = Given<typeof readOptions>;
export type ReadSettings = Settled<typeof readOptions>;
