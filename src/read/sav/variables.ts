import { nameKey } from '../../core/names.js';
import type { Cell, Column } from '../../data/table.js';
import { Cursor, damagedSav } from './cursor.js';
import { numberStyle } from './formats.js';
import type { Records, ValueLabels, VariableRecord } from './records.js';

export type Decode = (bytes: Uint8Array) => string;

/** One row of data, as slots of 8 bytes, seen both as numbers and as bytes. */
export interface Slots {
  numbers: Float64Array;
  bytes: Uint8Array;
}

export interface Variable {
  column: Column;
  slot: number;
  read(row: Slots): Cell;
}

const systemMissing = -Number.MAX_VALUE;
const subtypes = { longNames: 13, longWidths: 14, longLabels: 21, longMissing: 22 };

export function readVariables({ variables: records, extensions, cursor }: Records, decode: Decode): Variable[] {
  const pairs = (subtype: number): Map<string, string> => keyedPairs(extensions.get(subtype), decode);
  const [longNames, longWidths] = [pairs(subtypes.longNames), pairs(subtypes.longWidths)];
  const longLabels = byVariable(extensions.get(subtypes.longLabels), decode, readLongLabels);
  const longMissing = byVariable(extensions.get(subtypes.longMissing), decode, readLongMissing);
  const number = (bytes: Uint8Array): number => new Cursor(bytes, cursor.littleEndian).float64();
  const labelsOf = sharedLabels(decode, number);

  const variables: Variable[] = [];
  for (let at = 0; at < records.length; ) {
    const record = records[at]!;
    const shortKey = byteKey(record.name);
    const shortName = nameKey(decode(record.name));
    const name = longNames.get(shortKey) || decode(record.name);
    const own = <Value>(all: Map<string, Value>): Value | undefined => all.get(nameKey(name)) ?? all.get(shortName);
    // Text of over 255 bytes is stored as several variables, one for each 252 bytes.
    const width = Number(longWidths.get(shortKey) ?? record.width);
    const count = width > 255 ? Math.ceil(width / 252) : 1;
    const segments = records.slice(at, at + count);
    if (count > 1 && (segments.length < count || segments.some((segment) => segment.width === 0)))
      throw damagedSav('a long text variable is incomplete');
    at += count;

    const isText = record.width > 0;
    const label = record.label && decode(record.label);
    const valueLabels = labelsOf(own(longLabels) ?? record.valueLabels, isText);
    variables.push({
      column: { name, ...(label && { label }), ...(valueLabels.size > 0 && { valueLabels }) },
      slot: record.slot,
      read: isText
        ? textReader(
            segments,
            count > 1 ? width : record.width,
            (own(longMissing) ?? record.missing).map(decode),
            decode,
          )
        : numberReader(record, record.missing.map(number), valueLabels.size > 0),
    });
  }
  return variables;
}

/** Decodes each set of labels once, as hundreds of items may share it. */
function sharedLabels(
  decode: Decode,
  number: (bytes: Uint8Array) => number,
): (labels: ValueLabels, isText: boolean) => Map<string | number, string> {
  const decoded = new Map<ValueLabels, Map<string | number, string>>();
  return (labels, isText) => {
    if (!decoded.has(labels))
      decoded.set(labels, new Map(labels.map(([value, label]) => [(isText ? decode : number)(value), decode(label)])));
    return decoded.get(labels)!;
  };
}

function numberReader(
  { slot, format, missingRange }: VariableRecord,
  missing: number[],
  isLabelled: boolean,
): Variable['read'] {
  const [low, high] = missingRange ? missing.splice(0, 2) : [Infinity, -Infinity];
  const style = isLabelled ? undefined : numberStyle(format);
  return ({ numbers }) => {
    const value = numbers[slot]!;
    const isMissing = value === systemMissing || (value >= low! && value <= high!) || missing.includes(value);
    if (isMissing || !Number.isFinite(value)) return null;
    return style ? style(value) : value;
  };
}

function textReader(segments: VariableRecord[], width: number, missing: string[], decode: Decode): Variable['read'] {
  // Joined before they are decoded, as a letter may be split between two segments.
  const joined = new Uint8Array(segments.length * 255);
  return ({ bytes }) => {
    segments.forEach(({ slot, width }, at) => void joined.set(bytes.subarray(8 * slot, 8 * slot + width), 255 * at));
    const text = decode(joined.subarray(0, width));
    return missing.includes(text) ? null : text;
  };
}

/** A short name is cut to 8 bytes, at times inside a letter, so it is matched as bytes and not as text. */
function byteKey(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, 64))
    .replace(/[\0 ]/g, '')
    .replace(/[a-z]/g, (letter) => letter.toUpperCase());
}

/** `SHORT=value` pairs, between tabs. */
function keyedPairs(record: Cursor | undefined, decode: Decode): Map<string, string> {
  const pairs = new Map<string, string>();
  for (let rest = record?.bytes ?? new Uint8Array(); rest.length > 0; ) {
    const tab = rest.indexOf(9);
    const entry = tab < 0 ? rest : rest.subarray(0, tab);
    const sign = entry.indexOf(61);
    if (sign >= 0) pairs.set(byteKey(entry.subarray(0, sign)), decode(entry.subarray(sign + 1)));
    rest = rest.subarray(entry.length + 1);
  }
  return pairs;
}

function byVariable<Value>(
  record: Cursor | undefined,
  decode: Decode,
  read: (record: Cursor) => Value,
): Map<string, Value> {
  const values = new Map<string, Value>();
  while (record && record.left > 0) values.set(nameKey(decode(record.counted())), read(record));
  return values;
}

function readLongLabels(record: Cursor): ValueLabels {
  record.skip(4);
  const labels: ValueLabels = [];
  for (let count = record.int32(); count > 0; count--) labels.push([record.counted(), record.counted()]);
  return labels;
}

function readLongMissing(record: Cursor): Uint8Array[] {
  const [count, length] = [record.byte(), record.int32()];
  return Array.from({ length: count }, (_, at) => {
    // SPSS states the values' length once. Some versions of PSPP repeat it before each.
    if (at > 0 && record.int32() !== length) record.at -= 4;
    return record.take(length);
  });
}
