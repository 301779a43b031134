import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { nameKey, suggestion } from '../../core/names.js';
import { listed, quoted } from '../../core/wording.js';
import type { ReadSettings } from '../options.js';
import { filledCount, type Rows, type Source, sampleRows } from '../source.js';
import { sheetRows, statedRows } from './sheet.js';
import { openWorkbook, type Sheet } from './workbook.js';

export function openXlsx(bytes: Uint8Array, settings: ReadSettings): Source {
  const workbook = openWorkbook(bytes);
  const visible = workbook.sheets.filter(({ hidden }) => !hidden);
  const contents = new Map<Sheet, Uint8Array>();
  const contentOf = (sheet: Sheet): Uint8Array => {
    if (!contents.has(sheet)) contents.set(sheet, sheet.content());
    return contents.get(sheet)!;
  };
  // A formula on a sheet that is only glanced at stops nothing.
  const glanceAt = (sheet: Sheet): Iterable<Rows> => sheetRows(contentOf(sheet), { ...workbook, uncalculated: false });
  const sheet =
    settings.sheet === undefined
      ? (visible.find((each) => holdsTable(glanceAt(each))) ?? visible[0] ?? workbook.sheets[0]!)
      : namedSheet(workbook.sheets, visible, settings.sheet);
  const others = visible.filter((each) => each !== sheet).map(({ name }) => quoted(name));
  const remarks =
    settings.sheet === undefined && others.length > 0
      ? {
          notes: [`Read the sheet ${quoted(sheet.name)}.`],
          advice: [message`To read ${listed(others, 6, 'or')}, use ${mention('sheet')}.`],
        }
      : { notes: [] };
  const rows = statedRows(contentOf(sheet));
  return {
    reading: { format: 'Excel', sheet: sheet.name, ...remarks },
    // Some may be titles or notes.
    rowCount: rows && rows - sampleRows,
    batches: sheetRows(contentOf(sheet), workbook),
  };
}

/** An empty sheet, or one of notes, has no two rows with several cells. */
function holdsTable(batches: Iterable<Rows>): boolean {
  let wide = 0;
  for (const { rows } of batches) {
    wide += rows.filter((cells) => filledCount(cells) > 1).length;
    if (wide > 1) return true;
  }
  return false;
}

function namedSheet(sheets: Sheet[], visible: Sheet[], wanted: string): Sheet {
  const sheet = sheets.find(({ name }) => nameKey(name) === nameKey(wanted)) ?? visible[Number(wanted) - 1];
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => name);
  throw new InputError(`There is no sheet ${quoted(wanted)}. ${suggestion(wanted, names)}`, { option: 'sheet' });
}
