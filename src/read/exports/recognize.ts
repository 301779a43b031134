// What another program's export says of its columns and rows, whichever file format carries it.
import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { nameKey } from '../../core/names.js';
import { counted, listed, quoted } from '../../core/wording.js';
import { cellNumber, isMissing } from '../../data/cells.js';
import type { Cell, Reading } from '../../data/table.js';
import type { Layout } from '../layout.js';
import type { ReadSettings } from '../options.js';
import { addNote, type Part, type Parts } from '../source.js';
import { isQualtricsHeader, previewTest, withQualtricsRoles } from './qualtrics.js';
import { isRedcap, withRedcapRoles } from './redcap.js';
import { joinRepeats } from './redcap-repeats.js';

export function recognizeExport(layout: Layout, reading: Reading, settings: ReadSettings): Layout {
  let { columns, parts } = layout;
  if (isQualtricsHeader(columns.map(({ name }) => name))) {
    reading.origin = 'Qualtrics';
    columns = withQualtricsRoles(columns);
    parts = without(parts, previewTest(columns), reading, 'that Qualtrics marks as a preview or test');
  } else if (isRedcap(columns, layout.sample)) {
    reading.origin = 'REDCap';
    columns = withRedcapRoles(columns, layout.sample);
    parts = joinRepeats(parts, columns, reading, settings.instance);
  }
  return withFilter({ ...layout, columns, parts }, reading, settings.filter);
}

/** SPSS's Select Cases leaves this column behind, but a file does not record whether the filter was still on. */
function withFilter(layout: Layout, reading: Reading, filter: ReadSettings['filter']): Layout {
  const at = layout.columns.findIndex(({ name }) => /^filter_[$.]$/.test(nameKey(name)));
  if (at < 0 && filter === 'apply')
    throw new InputError('The file has no column "filter_$", in which SPSS marks the selected cases.', {
      option: 'filter',
    });
  if (at < 0) return layout;
  const column = layout.columns[at]!;
  const columns = layout.columns.with(at, { ...column, stated: { role: 'bookkeeping', reason: "SPSS's filter" } });
  if (filter === 'ignore') return { ...layout, columns };
  const isUnselected = (cells: Cell[]): boolean => {
    const cell = cells[at];
    if (!isMissing(cell) && cellNumber(cell, 'either') !== 0 && nameKey(String(cell)) !== 'not selected') return false;
    if (filter) return true;
    const rule = column.label ? ` (${quoted(column.label)})` : '';
    const problem = message`An SPSS filter${rule} leaves out some cases, but the file does not say whether it was on. Add ${mention('filter', 'apply')} to leave them out, or ${mention('filter', 'ignore')} to use every case.`;
    throw new InputError(problem, { column: column.name, option: 'filter' });
  };
  return {
    ...layout,
    columns,
    parts: without(layout.parts, isUnselected, reading, 'that the SPSS filter does not select'),
  };
}

/** A row with a fault stays, as its cells may be under the wrong names. */
async function* without(
  parts: Parts,
  drops: (cells: Cell[]) => boolean,
  reading: Reading,
  why: string,
): AsyncGenerator<Part> {
  const dropped: string[] = [];
  for await (const { rows, numbers, faults } of parts) {
    const kept: Required<Part> = { rows: [], numbers: [], faults: new Map() };
    rows.forEach((cells, row) => {
      const fault = faults?.get(row);
      if (fault) kept.faults.set(kept.rows.length, fault);
      if (!fault && drops(cells)) dropped.push(String(numbers[row]));
      else {
        kept.rows.push(cells);
        kept.numbers.push(numbers[row]!);
      }
    });
    yield kept;
  }
  if (dropped.length > 0)
    addNote(reading, `Left out ${counted(dropped.length, 'row')} ${why}: ${listed(dropped, 10)}.`);
}
