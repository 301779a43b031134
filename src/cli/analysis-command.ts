import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import * as v from 'valibot';
import type { Analysis } from '../analyses/analysis.js';
import { asLabel } from '../analyses/labels.js';
import { withReadingNotes, withReadingSection } from '../analyses/reading.js';
import { asFlag } from '../core/option-text.js';
import { type Given, type OptionSet, option, type Settled, settleOptions } from '../core/options.js';
import { flag, text, wholeNumber } from '../core/values.js';
import { readOptions } from '../read/options.js';
import { type Format, formatOf, render, renderJson, reportFiles } from '../report/files.js';
import { type Report, wordedReport } from '../report/report.js';
import { renderText } from '../report/text.js';
import { Claim, forceOption } from './claim.js';
import { addFlags, flagValues } from './flags.js';
import { loadTable, withDescriptions } from './input.js';
import { loadModel, withComparedModels } from './models.js';
import { notify, print, terminalWidth } from './output.js';
import { progressLine } from './progress.js';
import { provenanceOfRun } from './provenance.js';
import { rasterise } from './rasterise.js';
import { type Output, writeOutputs } from './save.js';
import { runJobOnThreads } from './threads.js';

export const outputOptions = {
  out: option('text', v.optional(text()), {
    label: 'Output',
    help: 'Save to a .html, .docx, .csv, .xlsx or .json file, or save the report and each table in a folder.',
    placeholder: 'PATH',
  }),
  figures: option('text', v.optional(text()), {
    label: 'Figures',
    help: 'Save each figure in this folder, as SVG and as PNG at 300 dpi.',
    placeholder: 'FOLDER',
  }),
  force: forceOption,
  json: option('flag', flag(), { label: 'JSON', help: 'Print the whole result as JSON.' }),
  threads: option('number', v.optional(wholeNumber(1, 256)), {
    label: 'Threads',
    help: 'Use at most this many threads; by default, one for each core. The result is the same.',
  }),
};

/** What a command adds to the common run. */
export interface Extras<Result> {
  /** Runs before the work, to refuse early what would fail late. */
  check?(claim: Claim, out: string | undefined): void;
  /** Files that the command's own flags ask for. */
  outputs?(result: Result): Output[];
}

/** Makes an analysis a command: its arguments, flags and help, and the run from files in to files out. */
export function defineAnalysis<Set extends OptionSet, Result>(
  command: Command,
  analysis: Analysis<Set, Result>,
  extras: Extras<Result> = {},
): void {
  declareAnalysis(command, analysis);
  command.action(() => runAnalysis(command, analysis, extras));
}

/** The arguments, flags and help alone, for a command that runs in its own way. */
export function declareAnalysis<Set extends OptionSet, Result>(
  command: Command,
  analysis: Analysis<Set, Result>,
): void {
  const { takes } = analysis;
  for (const { isArgument, placeholder, help } of Object.values(analysis.options))
    if (isArgument) command.argument(`<${placeholder}>`, help);
  if (takes.model) command.argument('<MODEL>', 'A model file, or the built-in mmpi-2-rf.');
  if (takes.table)
    command.argument(
      takes.table === 'required' ? '<FILE>' : '[FILE]',
      'A CSV, Excel or SPSS file; - for standard input.',
    );
  addFlags(command, analysis.options);
  if (takes.table) addFlags(command, readOptions, 'Reading the file:');
  addFlags(command, outputOptions, 'Output:');
}

/** Reads and checks the flags, so that a fault in the command line is reported before any file is read. */
export function readFlags<Set extends OptionSet, Result>(
  command: Command,
  analysis: Analysis<Set, Result>,
): Settled<typeof outputOptions> & { options: Given<Set>; format: Format | undefined; claim: Claim } {
  const options = flagValues(command, analysis.options) as Given<Set>;
  const output = settleOptions(outputOptions, flagValues(command, outputOptions));
  settleOptions(analysis.options, options);
  const { out, figures, force } = output;
  const claim = new Claim(inputsOf(command, analysis.options), force);
  if (out !== undefined) claim.refuseInput(out);
  const format = out === undefined ? undefined : formatOf(out);
  if (out !== undefined) claim[format ? 'file' : 'folder'](out);
  if (figures !== undefined) claim.file(join(figures, 'figure.png'));
  return { ...output, options, format, claim };
}

/** An option may name a file too, as `--instrument` does. */
function inputsOf(command: Command, options: OptionSet): string[] {
  const typed = Object.keys(options).flatMap((key) => command.getOptionValue(key) ?? []);
  return [...command.args, ...typed.flatMap((text) => (typeof text === 'string' ? [text, ...text.split(',')] : []))];
}

/** A report as it is saved: worded for any reader, and saying how it was made. */
export function savedReport(report: Report, command: Command, analysis: { options: OptionSet }): Report {
  return { ...wordedReport(report, asLabel(analysis)), provenance: provenanceOfRun(command, analysis.options) };
}

export async function figureOutputs(report: Report, folder: string | undefined, command: Command): Promise<Output[]> {
  if (folder === undefined) return [];
  const files = await (await import('../report/figures.js')).figureFiles(report, rasterise);
  if (files.length === 0) notify('This report has no figures to save.');
  return files.map(({ name, content }) => ({ path: join(folder, name), content, set: `${command.name()} figures` }));
}

async function runAnalysis<Set extends OptionSet, Result>(
  command: Command,
  analysis: Analysis<Set, Result>,
  extras: Extras<Result>,
): Promise<void> {
  const { options, out, figures, format, claim, json, threads = availableParallelism() } = readFlags(command, analysis);
  extras.check?.(claim, out);

  const described = await withDescriptions(analysis.options, options);
  const paths = command.args.slice(Object.values(analysis.options).filter(({ isArgument }) => isArgument).length);
  const [modelPath, tablePath] = analysis.takes.model ? paths : [undefined, ...paths];
  const model = modelPath === undefined ? undefined : await loadModel(modelPath);
  const table =
    analysis.takes.table && tablePath !== undefined
      ? await loadTable(tablePath, flagValues(command, readOptions), analysis.mostRows)
      : undefined;
  const job = analysis.run({ model, table }, await withComparedModels(described));
  const progress = progressLine();
  const result = await runJobOnThreads(job, threads, progress.show).finally(progress.clear);
  const report = withReadingSection(analysis.present(result), table);
  const whole = withReadingNotes(result, table);
  const saved = savedReport(report, command, analysis);

  const extra = extras.outputs?.(result) ?? [];
  const outputs = [...extra, ...(await figureOutputs(saved, figures, command))];
  if (out !== undefined && format) outputs.push({ path: out, content: await render(format, saved, whole, rasterise) });
  else if (out !== undefined) {
    const files = [...((await analysis.files?.(result)) ?? []), ...(await reportFiles(saved))];
    outputs.push(...files.map(({ name, content }) => ({ path: join(out, name), content, set: command.name() })));
  }
  await writeOutputs(outputs, claim);
  await print(json ? renderJson(whole) : renderText(wordedReport(report, asFlag), terminalWidth()));
  for (const { path } of extra) notify(`Saved ${path}`);
  if (figures !== undefined && outputs.some(({ path }) => path.endsWith('.png')))
    notify(`Saved the figures in ${figures}`);
  if (out !== undefined)
    notify(format ? `\nSaved ${out}` : `\nSaved in ${out}. Open ${join(out, 'report.html')} for the full report.`);
}
