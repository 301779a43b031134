import { joinBytes } from '../core/bytes.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { openCsv } from './csv/read.js';
import type { ReadSettings } from './options.js';
import { refuseOtherFormat } from './other-formats.js';
import { chain, checkSize, type Source, takeHead } from './source.js';

/** The format and the encoding are judged from this many bytes. */
const startBytes = 2 ** 18;

/** Tells the format by the file's first bytes, as names mislead and standard input has none. */
export async function openSource(chunks: AsyncIterable<Uint8Array>, settings: ReadSettings): Promise<Source> {
  let length = 0;
  const [head, rest] = await takeHead(chunks, (chunk) => {
    length += chunk.length;
    return length >= startBytes;
  });
  const start = joinBytes(head).subarray(0, startBytes);
  const all = chain(head, rest);
  const magic = String.fromCharCode(...start.subarray(0, 24));
  if (magic.startsWith('PK\x03\x04')) return (await import('./xlsx/read.js')).openXlsx(await wholeFile(all), settings);
  if (settings.sheet !== undefined)
    throw new InputError(message`${mention('sheet')} is for Excel workbooks (.xlsx), and this file is none.`, {
      option: 'sheet',
    });
  if (/^\$(FL[23]|(FL?)?$)/.test(magic)) return (await import('./sav/read.js')).openSav(await wholeFile(all), settings);
  await refuseOtherFormat(start);
  return openCsv(start, all, settings);
}

export async function wholeFile(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    checkSize('fileBytes', length);
    parts.push(chunk);
  }
  return joinBytes(parts);
}
