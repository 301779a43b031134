// REDCap puts each instance of a repeating instrument on a row of its own, apart from the rest of its record.
import { mention, message } from '../../core/message.js';
import { listed, quoted } from '../../core/wording.js';
import type { Cell, Column, Reading } from '../../data/table.js';
import type { ReadSettings } from '../options.js';
import { addNote, checkSize, isBlank, keepRows, type Part, type Parts } from '../source.js';
import { redcapFields } from './redcap.js';

/** Joins each instrument that no record has twice, or else the chosen instance, to its record's row for that event. */
export async function* joinRepeats(
  parts: Parts,
  columns: Column[],
  reading: Reading,
  chosen: ReadSettings['instance'],
): AsyncGenerator<Part> {
  const find = (field: RegExp): number => columns.findIndex(({ name }) => field.test(name));
  const [event, instrument, instance] = [
    find(redcapFields.event),
    find(redcapFields.instrument),
    find(redcapFields.instance),
  ];
  const id = columns.findIndex(({ stated }) => stated?.role === 'id');
  if (instrument < 0 || instance < 0 || id < 0) return yield* parts;

  // A record's rows need not be together, so the whole file is held.
  const all: Part[] = [];
  let count = 0;
  for await (const part of parts) {
    count += part.rows.length;
    checkSize('cells', count * columns.length);
    all.push(part);
  }
  if (all.some(({ faults }) => faults?.size)) return yield* all;
  const rows = all.flatMap((part) => part.rows);
  const recordOf = (cells: Cell[]): string => JSON.stringify([cells[id], cells[event]]);
  const formOf = (cells: Cell[]): string => (isBlank(cells[instrument]) ? '' : String(cells[instrument]));

  const picked = new Map<string, Cell[]>();
  const repeated = new Set<string>();
  const keyOf = (cells: Cell[]): string => recordOf(cells) + formOf(cells);
  for (const cells of rows.filter(formOf)) {
    const other = picked.get(keyOf(cells));
    if (other) repeated.add(formOf(cells));
    const isLater = other && Number(cells[instance]) > Number(other[instance]);
    if (!other || isLater === (chosen === 'last')) picked.set(keyOf(cells), cells);
  }

  const homes = new Map(rows.filter((cells) => !formOf(cells)).map((cells) => [recordOf(cells), cells]));
  const [joined, gone] = [new Set<string>(), new Set<Cell[]>()];
  let passedOver = 0;
  for (const cells of rows.filter(formOf)) {
    if (!chosen && repeated.has(formOf(cells))) continue;
    const home = homes.get(recordOf(cells));
    if (picked.get(keyOf(cells)) !== cells) {
      passedOver++;
      gone.add(cells);
    } else if (!home) homes.set(recordOf(cells), cells);
    else {
      cells.forEach((cell, at) => {
        if (isBlank(home[at]) && at !== instrument && at !== instance) home[at] = cell;
      });
      joined.add(formOf(cells));
      gone.add(cells);
    }
  }

  const named = (forms: Set<string>): string => listed([...forms].map(quoted));
  if (joined.size > 0) addNote(reading, `Joined the REDCap rows of ${named(joined)} to their records.`);
  if (passedOver > 0)
    addNote(reading, `Kept the ${chosen} instance of ${named(repeated)}, and left out the other rows: ${passedOver}.`);
  else if (repeated.size > 0)
    addNote(
      reading,
      `Some REDCap records have ${named(repeated)} more than once, so those rows are not joined to their records.`,
      message`To join one instance, add ${mention('instance', 'first')} or ${mention('instance', 'last')}.`,
    );
  for (const part of all) yield keepRows(part, (cells) => !gone.has(cells));
}
