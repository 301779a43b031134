// The records that come before an SPSS file's data, as the GNU PSPP Developers Guide describes them. Their text stays
// in bytes here, as the encoding is stated in one of the last.
import { checkSize } from '../source.js';
import { Cursor, damagedSav } from './cursor.js';

export interface VariableRecord {
  name: Uint8Array;
  label?: Uint8Array;
  /** 0 for a number, or else the bytes of text. */
  width: number;
  /** The first of its 8-byte slots in a row. */
  slot: number;
  format: { type: number; width: number };
  /** With `missingRange`, the first two are the ends of a range. */
  missing: Uint8Array[];
  missingRange: boolean;
  valueLabels: ValueLabels;
}

export type ValueLabels = [value: Uint8Array, label: Uint8Array][];

export interface Records {
  compression: number;
  bias: number;
  /** The slot of the variable that SPSS weights cases by, or -1. */
  weightSlot: number;
  /** -1 where the program that wrote the file did not say. */
  rowCount: number;
  slotCount: number;
  variables: VariableRecord[];
  /** Extension records, by subtype. */
  extensions: Map<number, Cursor>;
  /** Stands at the start of the data. */
  cursor: Cursor;
}

export function readRecords(bytes: Uint8Array): Records {
  // The layout code, 2 or 3, shows the byte order.
  const cursor = new Cursor(bytes, bytes[64] !== 0);
  cursor.skip(72);
  const [compression, weightIndex, rowCount, bias] = [cursor.int32(), cursor.int32(), cursor.int32(), cursor.float64()];
  cursor.skip(84);
  if (![0, 1, 2].includes(compression) || rowCount < -1 || !Number.isInteger(bias))
    throw damagedSav('its header is impossible');

  const bySlot = new Map<number, VariableRecord>();
  const extensions = new Map<number, Cursor>();
  let [slotCount, slotsNeeded] = [0, 0];
  for (let type = cursor.int32(); type !== 999; type = cursor.int32()) {
    if (type === 2) {
      const variable = readVariable(cursor, slotCount);
      // Text takes one record for each 8 bytes. Those after its first have the width -1.
      if (variable.width < -1 || variable.width > 255 || (variable.width === -1) !== slotCount < slotsNeeded)
        throw damagedSav('its variables do not fit together');
      if (variable.width >= 0) bySlot.set(slotCount, variable);
      if (variable.width >= 0) slotsNeeded += Math.ceil(variable.width / 8) || 1;
      slotCount++;
      checkSize('columns', bySlot.size);
    } else if (type === 3) readValueLabels(cursor, bySlot);
    else if (type === 6) cursor.skip(80 * cursor.int32());
    else if (type === 7) extensions.set(cursor.int32(), cursor.part(cursor.int32() * cursor.int32()));
    else throw damagedSav('it has a record of an unknown kind');
  }
  cursor.skip(4);
  if (slotCount === 0 || slotCount !== slotsNeeded) throw damagedSav('its variables do not fit together');
  return {
    compression,
    bias,
    weightSlot: weightIndex - 1,
    rowCount: rowCount >= 0 ? rowCount : extendedRowCount(extensions.get(16)),
    slotCount,
    variables: [...bySlot.values()],
    extensions,
    cursor,
  };
}

function readVariable(cursor: Cursor, slot: number): VariableRecord {
  const [width, hasLabel, missingCount, print] = [cursor.int32(), cursor.int32(), cursor.int32(), cursor.int32()];
  cursor.skip(4);
  const name = cursor.take(8);
  const label = hasLabel ? cursor.counted() : undefined;
  cursor.skip(-(label?.length ?? 0) & 3);
  if (Math.abs(missingCount) > 3 || missingCount === -1) throw damagedSav('a variable has impossible missing values');
  return {
    name,
    label,
    width,
    slot,
    format: { type: (print >> 16) & 255, width: (print >> 8) & 255 },
    missing: Array.from({ length: Math.abs(missingCount) }, () => cursor.take(8)),
    missingRange: missingCount < 0,
    valueLabels: [],
  };
}

/** A record of labels, and then one that lists the variables that they are for. */
function readValueLabels(cursor: Cursor, bySlot: Map<number, VariableRecord>): void {
  const labels: ValueLabels = [];
  for (let count = cursor.int32(); count > 0; count--) {
    const [value, label] = [cursor.take(8), cursor.take(cursor.byte())];
    cursor.skip(-(label.length + 1) & 7);
    labels.push([value, label]);
  }
  if (cursor.int32() !== 4) throw damagedSav('its value labels belong to no variable');
  for (let count = cursor.int32(); count > 0; count--) {
    const variable = bySlot.get(cursor.int32() - 1);
    if (!variable) throw damagedSav('its value labels belong to no variable');
    variable.valueLabels = labels;
  }
}

function extendedRowCount(record: Cursor | undefined): number {
  record?.skip(8);
  return Math.max(-1, record?.int64() ?? -1);
}
