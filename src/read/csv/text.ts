import { chardet } from 'jschardet';
import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { decoderFor } from '../decode.js';

/** Rows from a piece of this size are dropped again before the garbage collector has to move them. */
const pieceBytes = 2 ** 16;

/** The library's names, and the decoder's. A table has too few words to tell code pages apart, so only the usual one is here. */
const encodings: Record<string, string> = {
  ascii: 'UTF-8',
  'utf-8': 'UTF-8',
  'utf-16-le': 'UTF-16LE',
  'utf-16-be': 'UTF-16BE',
  cp1252: 'windows-1252',
};

/** The encoding of a file that starts with these bytes. Valid UTF-8 is always taken for that. */
export function encodingOf(start: Uint8Array): string {
  const options = { includeEncodings: Object.keys(encodings), preferSuperset: false, compatNames: false };
  return encodings[chardet.detect(start, options).encoding ?? 'utf-8']!;
}

/** A file's text in pieces, with every kind of line end turned into `\n`. */
export async function* textOf(chunks: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<string> {
  const decoder = decoderFor(encoding, { fatal: true });
  let afterReturn = false;
  const decode = (bytes?: Uint8Array): string => {
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const mend = message`Name its encoding, as in ${mention('encoding', 'windows-1252')}, or save it as "CSV UTF-8".`;
      throw new InputError(message`Part of the file is not ${encoding} text. ${mend}`, { option: 'encoding' });
    }
    if (text === '') return text;
    const start = afterReturn && text.startsWith('\n') ? 1 : 0;
    afterReturn = text.endsWith('\r');
    return text.slice(start).replace(/\r\n?/g, '\n');
  };
  for await (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += pieceBytes) yield decode(chunk.subarray(at, at + pieceBytes));
  yield decode();
}
