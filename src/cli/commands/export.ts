import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { Command } from 'commander';
import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { option, settleOptions } from '../../core/options.js';
import { choice, flag, text } from '../../core/values.js';
import { listed } from '../../core/wording.js';
import { exportModel } from '../../export/export.js';
import { type ExportFormat, exportFormats, exportOptions } from '../../export/options.js';
import { noticeTexts } from '../../model/notices.js';
import { printable } from '../../report/markup.js';
import { addExamples, addFlags, flagValues } from '../flags.js';
import { loadModel } from '../models.js';
import { notify, refuseOverwriting, writeOutputs } from '../output.js';
import { statsOf } from '../paths.js';

const formats = Object.keys(exportFormats) as ExportFormat[];

const fileOptions = {
  to: option('choice', v.optional(choice(formats)), {
    label: 'Format',
    help: `${formats.map((format) => `${format}: ${exportFormats[format].label}.`).join(' ')} By default, by the file's ending.`,
  }),
  out: option('text', text(), { label: 'Output', help: 'The file to write.', placeholder: 'FILE' }),
  force: option('flag', flag(), { label: 'Replace', help: 'Replace a file that may hold data or a model.' }),
};

const nextSteps: Record<ExportFormat, string> = {
  html: 'Open it in any browser; it needs no network.',
  xlsx: 'Open it in Excel or LibreOffice, and read its Start sheet.',
  spss: 'Open your data in SPSS or PSPP, and run all of it. Its first lines name the variables that it reads.',
  r: 'Load it with source(), and call diffdx_score(data).',
  redcap: 'Try it in a new project, as uploading a dictionary replaces all forms. It has not been run in REDCap.',
  fhir: 'Load it in a form filler that supports SDC variables and calculated expressions.',
};

export function define(command: Command): void {
  command.argument('<MODEL>', 'A model file, or the built-in mmpi-2-rf.');
  addFlags(command, { ...fileOptions, ...exportOptions });
  addExamples(command, [
    'diffdx export mmpi-2-rf --to html --out calculator.html',
    'diffdx export results/model.json --to xlsx --base-rates Schizophrenia=30,Bipolar=45 --out scoring.xlsx',
  ]);
  command.action(async (path: string) => {
    const { to, out, force } = settleOptions(fileOptions, flagValues(command, fileOptions) as { out: string });
    const format = formatFor(out, to);
    refuseOverwriting([out], [path]);
    if (!force && mayHoldWork(out, format)) {
      const problem = 'This file exists, and may hold data or a model. Choose another, or add --force to replace it.';
      throw new InputError(problem, { file: out });
    }
    const model = await loadModel(path);
    const { content } = exportModel(model, format, flagValues(command, exportOptions));
    await writeOutputs([{ path: out, content }], [path]);
    for (const notice of noticeTexts(model)) notify(printable(notice));
    notify(`Saved ${out}. ${nextSteps[format]}`);
  });
}

function formatFor(out: string, asked: ExportFormat | undefined): ExportFormat {
  const endingOf = (format: ExportFormat): string => extname(exportFormats[format].file);
  const implied = formats.find((format) => endingOf(format).toLowerCase() === extname(out).toLowerCase());
  if (asked && implied && asked !== implied)
    throw new InputError(`--to ${asked} writes a ${endingOf(asked)} file. Give --out that ending.`, { option: 'out' });
  if (!asked && !implied) throw new InputError(`--to is needed: ${listed(formats, 9, 'or')}.`, { option: 'to' });
  return (asked ?? implied)!;
}

/** Only an earlier export is replaced unasked, and never a workbook, into which patients may have been typed. */
function mayHoldWork(path: string, format: ExportFormat): boolean {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size === 0n) return false;
  if (format === 'xlsx' || stats.size > 50_000_000n) return true;
  return !/Written by diffdx|sends nothing\. Made with diffdx|diffdx_notes,diffdx_scores/.test(
    readFileSync(path, 'latin1'),
  );
}
