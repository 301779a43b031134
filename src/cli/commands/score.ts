import { join } from 'node:path';
import type { Command } from 'commander';
import { withReadingNotes, withReadingSection } from '../../analyses/reading.js';
import { scoreAnalysis } from '../../analyses/score/analysis.js';
import { mostShownRows, presentScore } from '../../analyses/score/present.js';
import { sheetHeaders, sheetRows } from '../../analyses/score/sheet.js';
import { asFlag } from '../../core/option-text.js';
import type { Table } from '../../data/table.js';
import { readOptions } from '../../read/options.js';
import { csvCells, csvLine, markedForExcel } from '../../report/csv.js';
import { render } from '../../report/files.js';
import { type Report, wordedReport } from '../../report/report.js';
import { renderText } from '../../report/text.js';
import { interpretFew } from '../../scoring/interpret.js';
import { addCounts, emptyResult, type ScoreResult } from '../../scoring/score.js';
import { createScorer, type PatientScore } from '../../scoring/scorer.js';
import { declareAnalysis, figureOutputs, readFlags, savedReport } from '../analysis-command.js';
import { addExamples, flagValues } from '../flags.js';
import { loadTableParts } from '../input.js';
import { loadModel } from '../models.js';
import { notify, print, terminalWidth } from '../output.js';
import { progressLine } from '../progress.js';
import { rasterise } from '../rasterise.js';
import { type Output, writeOutputs } from '../save.js';

const terminalRows = 30;

/** Unlike the other analyses, scoring streams: each part of the file is scored, written and forgotten. */
export function define(command: Command): void {
  addExamples(command, [
    'diffdx score results/model.json patients.csv --base-rates Schizophrenia=30,Bipolar=45,Depression=120',
    'diffdx score mmpi-2-rf patients.xlsx --index SvB --rbr 0.4 --out scores.csv',
  ]);
  declareAnalysis(command, scoreAnalysis);
  command.action(async (modelPath: string, path: string) => {
    const { options, out, figures, format, claim, json } = readFlags(command, scoreAnalysis);
    const model = await loadModel(modelPath);
    const tables = loadTableParts(path, flagValues(command, readOptions));
    const first = (await tables.next()).value!;
    const scorer = createScorer(model, first, options);
    const result = emptyResult(model, scorer);
    const kept = (format === 'xlsx' ? Infinity : mostShownRows) * scorer.indices.length;
    const progress = progressLine();

    async function* scoreParts(): AsyncGenerator<PatientScore[]> {
      const asJson = jsonWriter(result, first);
      for (let table = first; table; table = (await tables.next()).value!) {
        const scores = scorer.score(table);
        addCounts(result.counts, table.rows.length, scores);
        for (const score of scores.slice(0, kept - result.results.length)) result.results.push(score);
        if (json) await print(asJson.part(scores));
        progress.show({ label: 'Rows scored', done: result.counts.rows });
        yield scores;
      }
      progress.clear();
      if (json) await print(asJson.end());
    }

    const report = (): Report => savedReport(withReadingSection(presentScore(result), first), command, scoreAnalysis);
    const outputs: Output[] = [];
    if (out !== undefined && format === 'json')
      outputs.push({ path: out, content: jsonPieces(result, first, scoreParts()) });
    else if (out !== undefined && format === 'csv')
      outputs.push({ path: out, content: csvPieces(result, scoreParts()) });
    else if (out !== undefined && !format) {
      outputs.push({ path: join(out, 'scores.csv'), content: csvPieces(result, scoreParts()) });
      outputs.push({ path: join(out, 'report.html'), content: reportOnceScored(report) });
    } else {
      for await (const _ of scoreParts());
      if (out !== undefined) outputs.push({ path: out, content: await render(format!, report(), result, rasterise) });
    }
    await writeOutputs(outputs, claim);
    // They can be drawn only once the rows have streamed through.
    if (figures !== undefined) await writeOutputs(await figureOutputs(report(), figures, command), claim);
    if (!json) await print(renderText(wordedReport(presentScore(result, terminalRows), asFlag), terminalWidth()));
    for (const output of outputs) notify(`Saved ${output.path}`);
  });
}

async function* reportOnceScored(report: () => Report): AsyncGenerator<string> {
  yield (await render('html', report(), null, rasterise)) as string;
}

async function* csvPieces(
  { indices, notices, keptColumns }: ScoreResult,
  parts: AsyncIterable<PatientScore[]>,
): AsyncGenerator<string> {
  const toRow = sheetRows(indices, notices, csvCells);
  let started = false;
  for await (const scores of parts) {
    let piece = '';
    for (const score of scores) piece += `${toRow(score).join()}\n`;
    yield started ? piece : markedForExcel(csvLine(sheetHeaders({ keptColumns, indices })) + piece);
    started = true;
  }
}

async function* jsonPieces(
  result: ScoreResult,
  first: Table,
  parts: AsyncIterable<PatientScore[]>,
): AsyncGenerator<string> {
  const asJson = jsonWriter(result, first);
  for await (const scores of parts) yield asJson.part(scores);
  yield asJson.end();
}

/** A `ScoreResult` as JSON in pieces, with one line for each result. The `first` part gathers the whole file's notes. */
function jsonWriter(
  result: ScoreResult,
  first: Table,
): {
  part(scores: PatientScore[]): string;
  end(): string;
} {
  const { model, notices, indices, keptColumns, counts } = result;
  let opening = `${JSON.stringify({ model, notices, indices, keptColumns }).slice(0, -1)},"results":[`;
  let separator = '\n';
  return {
    part(scores) {
      let piece = opening;
      opening = '';
      for (const score of scores) {
        piece += separator + JSON.stringify(score);
        separator = ',\n';
      }
      return piece;
    },
    end: () =>
      `\n],${JSON.stringify(withReadingNotes({ counts, interpretations: interpretFew(result) }, first)).slice(1)}\n`,
  };
}
