import { extname } from 'node:path';
import type { Command } from 'commander';
import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { option, settleOptions } from '../../core/options.js';
import { choice, text } from '../../core/values.js';
import { listed } from '../../core/wording.js';
import { exportModel } from '../../export/export.js';
import { type ExportFormat, exportFormats, exportOptions } from '../../export/options.js';
import { noticeTexts } from '../../model/notices.js';
import { printable } from '../../report/markup.js';
import { Claim, forceOption } from '../claim.js';
import { addExamples, addFlags, flagValues } from '../flags.js';
import { loadModel } from '../models.js';
import { notify } from '../output.js';
import { writeOutputs } from '../save.js';

const formats = Object.keys(exportFormats) as ExportFormat[];

const fileOptions = {
  to: option('choice', v.optional(choice(formats)), {
    label: 'Format',
    help: `${formats.map((format) => `${format}: ${exportFormats[format].label}.`).join(' ')} By default, by the file's ending.`,
  }),
  out: option('text', text(), { label: 'Output', help: 'The file to write.', placeholder: 'FILE' }),
  force: forceOption,
};

const nextSteps: Record<ExportFormat, string> = {
  html: 'Open it in any browser; it needs no network.',
  card: 'Open it in any browser, and print it.',
  xlsx: 'Open it in Excel or LibreOffice, and read its Start sheet.',
  spss: 'Open your data in SPSS or PSPP, and run all of it. Its first lines name the variables that it reads.',
  r: 'Load it with source(), and call diffdx_score(data).',
  redcap: 'Try it in a new project, as uploading a dictionary replaces all forms. It has not been run in REDCap.',
  fhir: 'Load it in a form filler that supports SDC variables and calculated expressions.',
  sheet: 'Edit it, and make a model of it with "diffdx define". Fitted probabilities are not on it.',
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
    const claim = new Claim([path], force);
    claim.file(out);
    const model = await loadModel(path);
    const { content } = exportModel(model, format, flagValues(command, exportOptions));
    await writeOutputs([{ path: out, content }], claim);
    for (const notice of noticeTexts(model)) notify(printable(notice));
    notify(`Saved ${out}. ${nextSteps[format]}`);
  });
}

function formatFor(out: string, asked: ExportFormat | undefined): ExportFormat {
  const endingOf = (format: ExportFormat): string => extname(exportFormats[format].file);
  const implied = formats.find((format) => endingOf(format).toLowerCase() === extname(out).toLowerCase());
  if (asked && implied && endingOf(asked) !== endingOf(implied))
    throw new InputError(`--to ${asked} writes a ${endingOf(asked)} file. Give --out that ending.`, { option: 'out' });
  if (!asked && !implied) throw new InputError(`--to is needed: ${listed(formats, 9, 'or')}.`, { option: 'to' });
  return (asked ?? implied)!;
}
