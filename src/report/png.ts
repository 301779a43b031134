import { gzipSync } from 'fflate';
import { joinBytes } from '../core/bytes.js';

/** The signature and the IHDR chunk, which always come first. */
const headerBytes = 33;

/** Adds the pHYs chunk, from which a journal reads a PNG's resolution. Neither resvg nor a canvas writes one. */
export function withResolution(png: Uint8Array, dotsPerInch: number): Uint8Array {
  const chunk = new Uint8Array(21);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, 9);
  chunk.set(new TextEncoder().encode('pHYs'), 4);
  for (const at of [8, 12]) view.setUint32(at, Math.round(dotsPerInch / 0.0254));
  view.setUint8(16, 1);
  // fflate does not export its CRC-32, but a gzip stream ends with it, in the other byte order.
  chunk.set(gzipSync(chunk.subarray(4, 17)).slice(-8, -4).reverse(), 17);
  return joinBytes([png.subarray(0, headerBytes), chunk, png.subarray(headerBytes)]);
}
