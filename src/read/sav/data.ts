// An SPSS file's rows, in each of its three compressions.
import { checkSize } from '../source.js';
import { Cursor, damagedSav } from './cursor.js';
import type { Records } from './records.js';
import type { Slots } from './variables.js';

/** Lower codes stand for small whole numbers, and higher ones for spaces and the missing value. */
const codes = { padding: 0, end: 252, literal: 253 };

/** Gives a function that puts the next row into `slots`, or says that there is none. */
export async function rowReader(
  { compression, cursor, bias, slotCount }: Records,
  slots: Slots,
): Promise<() => boolean> {
  const data = compression === 2 ? new Cursor(await inflated(cursor), cursor.littleEndian) : cursor;
  const { numbers, bytes } = slots;
  const literal = (slot: number): void => {
    numbers[slot] = data.float64();
    for (let at = 0; at < 8; at++) bytes[8 * slot + at] = data.bytes[data.at - 8 + at]!;
  };
  if (compression === 0) {
    return () => {
      if (data.left === 0) return false;
      for (let slot = 0; slot < slotCount; slot++) literal(slot);
      return true;
    };
  }

  // Eight one-byte codes come at a time, followed by the values that no code could stand for.
  let [codeAt, codesEnd] = [0, 0];
  const nextCode = (): number => {
    if (codeAt === codesEnd) {
      if (data.left === 0) return codes.end;
      codeAt = data.skip(8);
      codesEnd = codeAt + 8;
    }
    return data.bytes[codeAt++]!;
  };
  return () => {
    for (let slot = 0; slot < slotCount; slot++) {
      let code = nextCode();
      while (code === codes.padding) code = nextCode();
      if (code === codes.end && slot === 0) return false;
      if (code === codes.end) throw damagedSav('it is cut short');
      if (code === codes.literal) literal(slot);
      else {
        numbers[slot] = code < codes.end ? code - bias : Number.NaN;
        for (let at = 0; at < 8; at++) bytes[8 * slot + at] = 32;
      }
    }
    return true;
  };
}

/** Deflate cannot pack more bytes than this into one, so a larger stated size is false. */
const tightestDeflate = 1032;

/** A .zsav file holds the coded data in zlib blocks, and lists them at its end. */
async function inflated(cursor: Cursor): Promise<Uint8Array> {
  cursor.skip(8);
  const [listAt, listLength] = [cursor.int64(), cursor.int64()];
  const packed = cursor.part(listAt - cursor.at);
  const list = cursor.part(listLength);
  list.skip(20);
  const blocks: { size: number; bytes: Uint8Array }[] = [];
  for (let count = list.int32(); count > 0; count--) {
    list.skip(16);
    const [size, bytes] = [list.int32(), packed.take(list.int32())];
    if (size < 0 || size > tightestDeflate * bytes.length)
      throw damagedSav('a compressed block has an impossible size');
    blocks.push({ size, bytes });
  }
  if (packed.left > 0) throw damagedSav('its list of compressed blocks is incomplete');
  const total = blocks.reduce((sum, { size }) => sum + size, 0);
  checkSize('unpackedBytes', total);
  const data = new Uint8Array(total);
  let at = 0;
  for (const { size, bytes } of blocks) {
    if (!(await inflate(bytes, data.subarray(at, at + size))))
      throw damagedSav('a compressed block cannot be unpacked');
    at += size;
  }
  return data;
}

/** Whether the block filled `into` exactly. Unlike fflate, the platform's inflater verifies the checksum. */
async function inflate(block: Uint8Array, into: Uint8Array): Promise<boolean> {
  const reader = new Blob([block as BlobPart]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  let at = 0;
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      into.set(piece.value, at);
      at += piece.value.length;
    }
  } catch {
    return false;
  }
  return at === into.length;
}
