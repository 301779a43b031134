import { InputError } from '../core/errors.js';
import { settleOptions } from '../core/options.js';
import { listed, quoted } from '../core/wording.js';
import { parseModel } from '../model/parse.js';
import { chooseIndices, findGroup } from '../model/parts.js';
import type { Model } from '../model/schema.js';
import { statedBaseRates } from '../probability/base-rates.js';
import type { OutputFile } from '../report/files.js';
import { calculatorPage } from './calculator.js';
import type { Source } from './entries.js';
import { fhirQuestionnaire } from './fhir.js';
import { type ExportFormat, type ExportOptions, exportFormats, exportOptions } from './options.js';
import { programOf } from './program.js';
import { rScript } from './r.js';
import { redcapDictionary } from './redcap.js';
import { scoreCardPage } from './score-card/score-card.js';
import { scoreSheet } from './score-sheet.js';
import { spssSyntax } from './spss.js';
import { scoringWorkbook } from './workbook/workbook.js';

const writers: Record<ExportFormat, (source: Source) => OutputFile['content']> = {
  html: calculatorPage,
  card: scoreCardPage,
  xlsx: (source) => scoringWorkbook(programOf(source, { marksColumns: true })),
  spss: (source) => spssSyntax(programOf(source, { marksColumns: true })),
  r: (source) => rScript(programOf(source)),
  redcap: (source) => redcapDictionary(programOf(source)),
  fhir: (source) => fhirQuestionnaire(programOf(source)),
  sheet: ({ model }) => scoreSheet(model),
};

/**
 * A file that scores patients on a model without diffdx.
 *
 * @param format `html` (a calculator), `card` (a point score's page to print), `xlsx`, `spss`, `r`, `redcap`, `fhir` or `sheet` (for `define`).
 * @example
 * const { name, content } = exportModel(mmpi2rf, 'xlsx', { baseRates: { Schizophrenia: 30, Bipolar: 45 } });
 * writeFileSync(name, content);
 */
export function exportModel(given: Model, format: ExportFormat, options?: ExportOptions): OutputFile {
  if (!Object.hasOwn(writers, format))
    throw new InputError(`The format must be ${listed(Object.keys(writers), 9, 'or')}, not ${quoted(format)}.`);
  const model = parseModel(given);
  const settled = settleOptions(exportOptions, options);
  const indices = chooseIndices(model, settled.index);
  // For its checks: an export takes the rates by group, so that its user can change them.
  statedBaseRates(model, indices, settled);
  const { rbr, baseRates = {} } = settled;
  const rates: Source['rates'] =
    rbr === undefined
      ? Object.entries(baseRates).map(([name, rate]) => [findGroup(model, name)!.name, rate])
      : [
          [indices[0]!.target, rbr],
          [indices[0]!.contrast, Number((1 - rbr).toPrecision(15))],
        ];
  // One pair is no ground for a ranking of all the diagnoses.
  const ofOnePair = settled.index !== undefined || rbr !== undefined;
  const exported: Model = ofOnePair ? { ...model, indices, differential: { kind: 'withheld' } } : model;
  return { name: exportFormats[format].file, content: writers[format]({ model: exported, rates }) };
}
