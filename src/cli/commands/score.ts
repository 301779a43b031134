import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Command } from 'commander';
import { withReadingNotes, withReadingSection } from '../../analyses/reading.js';
import { scoreAnalysis } from '../../analyses/score/analysis.js';
import { differentialCells, differentialHeaders } from '../../analyses/score/differential.js';
import { mostShownRows, presentScore } from '../../analyses/score/present.js';
import { sheetHeaders, sheetRows } from '../../analyses/score/sheet.js';
import { asFlag } from '../../core/option-text.js';
import type { Table } from '../../data/table.js';
import { readOptions } from '../../read/options.js';
import { csvCells, csvLine, excelMark } from '../../report/csv.js';
import { render } from '../../report/files.js';
import { type Report, wordedReport } from '../../report/report.js';
import { renderText } from '../../report/text.js';
import { interpretFew } from '../../scoring/interpret.js';
import { addCounts, emptyResult, type ScoreResult } from '../../scoring/score.js';
import { createScorer, type ScoredPart } from '../../scoring/scorer.js';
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
    'diffdx score results/model.json patients.csv --set-aside Depression --pairs',
    'diffdx score mmpi-2-rf patients.xlsx --index SvB --rbr 0.4 --out scores.csv',
  ]);
  declareAnalysis(command, scoreAnalysis);
  command.action(async (modelPath: string, path: string) => {
    const { options, out, figures, format, claim, json } = readFlags(command, scoreAnalysis);
    const model = await loadModel(modelPath);
    const tables = loadTableParts(path, flagValues(command, readOptions));
    const first = (await tables.next()).value!;
    const scorer = createScorer(model, first, options);
    const result = emptyResult(model, scorer, options);
    const keptRows = format === 'xlsx' ? Infinity : mostShownRows;
    const progress = progressLine();

    async function* scoreParts(): AsyncGenerator<ScoredPart> {
      const asJson = jsonWriter(result, first);
      for (let table = first; table; table = (await tables.next()).value!) {
        const part = scorer.scoreAndRank(table);
        const room = Math.max(0, keptRows - result.counts.rows);
        addCounts(result.counts, table.rows.length, part);
        for (const score of part.results.slice(0, room * scorer.indices.length)) result.results.push(score);
        for (const one of part.differentials.slice(0, room)) result.differentials!.push(one);
        if (json) await print(asJson.part(part));
        progress.show({ label: 'Rows scored', done: result.counts.rows });
        yield part;
      }
      progress.clear();
      if (json) for (const piece of asJson.end()) await print(piece);
    }

    const report = (): Report => savedReport(withReadingSection(presentScore(result), first), command, scoreAnalysis);
    const outputs: Output[] = [];
    if (out !== undefined && format === 'json')
      outputs.push({ path: out, content: jsonPieces(result, first, scoreParts()) });
    else if (out !== undefined && format === 'csv')
      outputs.push({ path: out, ...markedPieces(csvPieces(result, scoreParts())) });
    else if (out !== undefined && !format) {
      outputs.push({ path: join(out, 'scores.csv'), ...markedPieces(csvPieces(result, scoreParts())) });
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

/** Excel needs its mark at the start, though the first name with an accent may come in any part. */
function markedPieces(pieces: AsyncIterable<string>): Pick<Output, 'content' | 'opening'> {
  let [first, later]: [string | undefined, string] = [undefined, ''];
  async function* content(): AsyncGenerator<string> {
    for await (const piece of pieces) {
      if (first === undefined) {
        first = excelMark(piece);
        yield first;
      } else if (!first) later ||= excelMark(piece);
      yield piece;
    }
  }
  return { content: content(), opening: () => later };
}

/** A patient's differential stands once, at the end of the patient's first row. */
async function* csvPieces(
  { indices, notices, keptColumns, differential }: ScoreResult,
  parts: AsyncIterable<ScoredPart>,
): AsyncGenerator<string> {
  const toRow = sheetRows(indices, notices, csvCells);
  const added = differential ? differentialHeaders(differential) : [];
  const blanks = ','.repeat(added.length);
  let started = false;
  for await (const { results, differentials } of parts) {
    let piece = '';
    for (let at = 0; at < results.length; at++) {
      const own = differential && at % indices.length === 0 && differentials[at / indices.length];
      piece += `${toRow(results[at]!).join()}${own ? `,${csvCells(differentialCells(differential, own))}` : blanks}\n`;
    }
    yield started ? piece : csvLine([...sheetHeaders({ keptColumns, indices }), ...added]) + piece;
    started = true;
  }
}

async function* jsonPieces(
  result: ScoreResult,
  first: Table,
  parts: AsyncIterable<ScoredPart>,
): AsyncGenerator<string> {
  const asJson = jsonWriter(result, first);
  for await (const part of parts) yield asJson.part(part);
  yield* asJson.end();
}

/** A `ScoreResult` as JSON in pieces, with one line for each result. The `first` part gathers the whole file's notes. */
function jsonWriter(result: ScoreResult, first: Table): { part(part: ScoredPart): string; end(): Iterable<string> } {
  const { model, notices, indices, idColumn, keptColumns, differential, differentialWithheld, counts } = result;
  const head = { model, notices, indices, idColumn, keptColumns, differential, differentialWithheld };
  let opening = `${JSON.stringify(head).slice(0, -1)},"results":[`;
  const [resultLines, differentialLines] = [jsonLines(), jsonLines()];
  // The differentials follow all the results. They wait in memory, deflated, as patients' data may go in no temporary file.
  const waiting: Buffer[] = [];
  return {
    part({ results, differentials }) {
      const piece = opening + resultLines(results);
      opening = '';
      if (differential) waiting.push(deflateRawSync(differentialLines(differentials), { level: 1 }));
      return piece;
    },
    *end() {
      if (differential) yield '\n],"differentials":[';
      for (const lines of waiting) yield inflateRawSync(lines).toString();
      yield `\n],${JSON.stringify(withReadingNotes({ counts, interpretations: interpretFew(result) }, first)).slice(1)}\n`;
    },
  };
}

/** Gives the function that writes the next items of one list. */
function jsonLines(): (items: readonly object[]) => string {
  let separator = '\n';
  return (items) => {
    let lines = '';
    for (const item of items) {
      lines += separator + JSON.stringify(item);
      separator = ',\n';
    }
    return lines;
  };
}
