import { columnLetters } from '../../core/column-letters.js';
import { version } from '../../core/version.js';
import { type Sheet, type SheetCell, workbook } from '../../report/xlsx.js';
import { ruleText } from '../../scoring/validity.js';
import { allowedText } from '../entries.js';
import { printStep, resultsOf, type Step } from '../formula.js';
import type { Program } from '../program.js';
import { asText, asValue, codingWarning, sheetDialect } from './dialect.js';
import { lookupSheets } from './lookups.js';

/** Rows that come with formulas; fewer for a model so wide that the workbook would be slow to open. */
const room = { rows: 500, leastRows: 200, formulas: 150_000 };

/** A workbook with instructions and base rates, a row of live formulas for each patient, and lookup tables. */
export function scoringWorkbook(program: Program): Uint8Array {
  const { model, rates, notes } = program;
  // Where `startSheet` puts them.
  const rateCell = (group: string): string =>
    `Start!$B$${notes.length + 6 + rates.findIndex((rate) => rate.group === group)}`;
  const warningCell = (entry: number): string => `Start!$C$${notes.length + 8 + rates.length + entry}`;
  const { scores, warnings } = scoresSheet(program, rateCell, warningCell);
  return workbook([startSheet(program, scores.rows.length, warnings), scores, ...lookupSheets(model, rateCell)]);
}

function startSheet({ model, entries, rates, notes }: Program, rows: number, warnings: readonly SheetCell[]): Sheet {
  const wrapped = (value: string): SheetCell[] => [{ value, style: 'wrapped' }];
  const heading = (...values: string[]): SheetCell[] => values.map((value) => ({ value, style: 'bold' }));
  return {
    name: 'Start',
    headers: [model.name],
    widths: [90, 40],
    rows: [
      ...notes.map(wrapped),
      wrapped(
        `Enter one patient in each row of the Scores sheet, in the shaded cells. For more than ${rows}, copy a whole row downwards. The working is in hidden columns to the right. Written by diffdx ${version}.`,
      ),
      [],
      heading('Local base rates'),
      ['How common is each diagnosis among the patients whom you test?', 'Count or share'],
      ...rates.map(({ group, stated }): SheetCell[] => [group, { value: stated ?? null, style: 'entry' }]),
      [],
      heading('What to enter'),
      ...entries.map((entry, at) => [
        entry.label ? `${entry.name} (${entry.label})` : entry.name,
        allowedText(entry),
        warnings[at]!,
      ]),
      ...(model.validity.length > 0 ? [[], heading('A protocol is invalid if')] : []),
      ...model.validity.map((rule) => [ruleText(rule)]),
    ],
  };
}

/** `warnings` has a cell for each entry, which judges its whole column once, and is empty where that is sound. */
function scoresSheet(
  { entries, rates, steps: all }: Program,
  rateCell: (group: string) => string,
  warningCell: (entry: number) => string,
): { scores: Sheet; warnings: SheetCell[] } {
  // The cell's format prints a probability.
  const steps = all.filter(({ type }, at) => type !== 'text' || all[at - 1]!.type !== 'probability');
  const [results, working] = [resultsOf(steps), steps.filter(({ title }) => !title)];
  const shown = ['id', ...entries.map(({ name }) => name), ...results.map(({ title }) => title!)];
  const hidden = [...entries.flatMap(({ key, value }) => [`${key} text`, value]), ...working.map(({ name }) => name)];
  const names = ['', ...entries.map(() => ''), ...results.map(({ name }) => name), ...hidden];
  const columns = new Map(names.map((name, at) => [name, columnLetters(at)]));
  const fixed = new Map(rates.map(({ name, group }) => [name, rateCell(group)]));
  const warnings = entries.map(({ key, miscoded }, at): SheetCell => {
    if (!miscoded) return null;
    fixed.set(miscoded, `LEN(${warningCell(at)})`);
    const letters = columns.get(`${key} text`)!;
    return { formula: codingWarning(`Scores!$${letters}:$${letters}`), style: 'bold' };
  });

  // Formulas are printed once, with a character that no text can hold where the row's number goes.
  const row = '\0';
  const cellOf = (name: string): string => fixed.get(name) ?? `${columns.get(name)}${row}`;
  const dialect = sheetDialect(cellOf, (key) => cellOf(`${key} text`));
  // A plain reference would follow a cell that is cut and pasted, and score the wrong patient.
  const entered = (at: number): string => `INDEX($${columnLetters(at + 1)}:$${columnLetters(at + 1)},ROW())`;
  const unused = `COUNTA(INDEX($A:$${columnLetters(entries.length)},ROW(),0))=0`;
  const formulas = [
    ...results.map((step) => ({ formula: `IF(${unused},"",${printStep(step, dialect)})`, style: styleOf(step) })),
    ...entries.flatMap((entry, at) => [
      { formula: asText(entered(at)) },
      { formula: asValue(entry, entered(at), cellOf(`${entry.key} text`)) },
    ]),
    ...working.map((step) => ({ formula: printStep(step, dialect) })),
  ];
  const length = Math.max(room.leastRows, Math.min(room.rows, Math.floor(room.formulas / formulas.length)));
  const scores: Sheet = {
    name: 'Scores',
    headers: [...shown, ...hidden],
    widths: [
      ...shown.map((header, at) => Math.max(at > entries.length ? 13 : 8, Math.min(40, header.length + 2))),
      ...hidden.map(() => 0),
    ],
    rows: Array.from({ length }, (_, at): SheetCell[] => [
      { style: 'textEntry' },
      ...entries.map(({ levels }): SheetCell => ({ style: levels ? 'textEntry' : 'entry' })),
      ...formulas.map((cell) => ({ ...cell, formula: cell.formula.replaceAll(row, String(at + 2)) })),
    ]),
  };
  return { scores, warnings };
}

function styleOf({ name, type, codes }: Step): 'probability' | 'decimal' | 'right' {
  if (type === 'text' || type === 'risk' || type === 'whole' || codes || name.endsWith('_raw')) return 'right';
  return type === 'probability' ? type : 'decimal';
}
