import { crc32 } from '@exodus/bytes/crc.js';
import { unzipSync } from 'fflate';
import { InputError } from '../../core/errors.js';
import { checkSize } from '../source.js';
import { damagedWorkbook } from './xml.js';

export type Unpack = (path: string | undefined) => Uint8Array | undefined;

/** Unpacks only the parts that are asked for, each after its stated size has been checked, and verifies its checksum. */
export function unpacker(bytes: Uint8Array): Unpack {
  let unpacked = 0;
  return (path) => {
    try {
      let [entry, wanted] = [-1, -1];
      const files = unzipSync(bytes, {
        filter({ name, originalSize }) {
          entry++;
          if (wanted >= 0 || name.replaceAll('\\', '/').toLowerCase() !== path?.toLowerCase()) return false;
          wanted = entry;
          unpacked += originalSize;
          checkSize('unpackedBytes', unpacked);
          return true;
        },
      });
      const [content] = Object.values(files);
      if (content && crc32(content) !== statedChecksum(bytes, wanted)) throw damagedWorkbook();
      return content;
    } catch (error) {
      throw error instanceof InputError ? error : damagedWorkbook();
    }
  };
}

/** From the zip's central directory (APPNOTE.TXT, 4.3.12 to 4.3.16), as fflate neither checks it nor gives it. */
function statedChecksum(bytes: Uint8Array, entry: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [short, long] = [(at: number) => view.getUint16(at, true), (at: number) => view.getUint32(at, true)];
  let end = bytes.length - 22;
  while (long(end) !== 0x06054b50) end--;
  const isZip64 = long(end - 20) === 0x07064b50;
  let at = isZip64 ? long(long(end - 12) + 48) : long(end + 16);
  for (let passed = 0; passed < entry; passed++) at += 46 + short(at + 28) + short(at + 30) + short(at + 32);
  return long(at + 16);
}
