// The boundary of the readers: what a caller passes as a file becomes bytes, or is refused.
import { InputError } from '../core/errors.js';
import { isCollection } from '../core/shapes.js';

/** A `Uint8Array`, a Node `Buffer`, an `ArrayBuffer` or any view of one. */
export type Bytes = ArrayBuffer | ArrayBufferView;

function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** Nothing is copied. A string is refused, as it could be a file's path or its content. */
export function toBytes(given: unknown): Uint8Array {
  if (given instanceof Uint8Array) return given;
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  if (isBytes(given)) return new Uint8Array(given as ArrayBuffer);
  const ways = 'readFileSync(path), await file.arrayBuffer() or new TextEncoder().encode(text)';
  throw new InputError(`A file must be given as its bytes, such as from ${ways}.`);
}

/** Bytes in one piece count as a stream of one chunk. */
export async function* toChunks(given: unknown): AsyncGenerator<Uint8Array> {
  const isStream = !isBytes(given) && (isCollection(given) || Symbol.asyncIterator in Object(given));
  for await (const chunk of isStream ? (given as AsyncIterable<unknown>) : [given]) yield toBytes(chunk);
}
