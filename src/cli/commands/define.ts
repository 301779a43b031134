import type { Command } from 'commander';
import * as v from 'valibot';
import { presentDefine } from '../../analyses/define/present.js';
import { withReadingNotes } from '../../analyses/reading.js';
import { InputError } from '../../core/errors.js';
import { asFlag } from '../../core/option-text.js';
import { option, settleOptions } from '../../core/options.js';
import { text } from '../../core/values.js';
import { define as defineScore } from '../../define/define.js';
import { defineOptions } from '../../define/options.js';
import { readOptions } from '../../read/options.js';
import { renderJson } from '../../report/files.js';
import { wordedReport } from '../../report/report.js';
import { renderText } from '../../report/text.js';
import { outputOptions } from '../analysis-command.js';
import { Claim } from '../claim.js';
import { addExamples, addFlags, flagValues } from '../flags.js';
import { loadSheet } from '../input.js';
import { notify, print, terminalWidth } from '../output.js';
import { writeOutputs } from '../save.js';

const fileOptions = {
  out: option('text', v.optional(text()), {
    label: 'Output',
    help: 'Save the model to this .json file.',
    placeholder: 'MODEL.json',
  }),
  force: outputOptions.force,
  json: outputOptions.json,
};

/** The options that bear on a typed sheet. The others are for patients' data. */
const { sheet, headerRow, decimal } = readOptions;
const sheetOptions = { sheet, headerRow, decimal };

export function define(command: Command): void {
  command.argument(
    '<SHEET>',
    'A CSV or Excel file with the columns predictor, condition and points; - for standard input.',
  );
  addFlags(command, defineOptions);
  addFlags(command, sheetOptions, 'Reading the sheet:');
  addFlags(command, fileOptions, 'Output:');
  addExamples(command, [
    'diffdx define data/synthetic-score-sheet.csv --groups Schizophrenia,Depression --out rule.json',
  ]);
  command.action(async (path: string) => {
    const { out, force, json } = settleOptions(fileOptions, flagValues(command, fileOptions));
    const { lookup, ...options } = flagValues(command, defineOptions) as { lookup?: string };
    settleOptions(defineOptions, options);
    const claim = new Claim([path, ...(lookup ? [lookup] : [])], force);
    if (out === undefined) notify('No model file will be saved. To keep one, add --out MODEL.json.');
    else if (/\.json$/i.test(out)) claim.file(out);
    else throw new InputError('--out takes the name of the model file, ending in .json.');
    const table = await loadSheet(path, flagValues(command, sheetOptions));
    const result = defineScore(table, { ...options, ...(lookup && { lookup: await loadSheet(lookup, {}) }) });
    const report = wordedReport(presentDefine(result), asFlag);
    if (out !== undefined) await writeOutputs([{ path: out, content: renderJson(result.model) }], claim);
    await print(json ? renderJson(withReadingNotes(result, table)) : renderText(report, terminalWidth()));
    if (out !== undefined) notify(`\nSaved ${out}`);
  });
}
