import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import type { ReadSettings } from '../options.js';
import { chain, type Source, takeHead } from '../source.js';
import { findDelimiter, hasRowNames } from './delimiter.js';
import { parseRows } from './parse.js';
import { encodingOf, textOf } from './text.js';

const sampleCharacters = 2 ** 17;

/** `start` is the first bytes of `chunks`. */
export async function openCsv(
  start: Uint8Array,
  chunks: AsyncIterable<Uint8Array>,
  settings: ReadSettings,
): Promise<Source> {
  const encoding = settings.encoding ?? encodingOf(start);
  let length = 0;
  const [head, rest] = await takeHead(textOf(chunks, encoding), (piece) => {
    length += piece.length;
    return length >= sampleCharacters;
  });
  const text = head.join('');
  refuseOtherFormats(text.slice(0, 2000));
  const [sepLine = '', declared] = /^"?sep=([^\n"])"?\1*(?=\n)/i.exec(text) ?? [];
  const body = text.slice(sepLine.length);
  const sample = length < sampleCharacters ? body : body.slice(0, sampleCharacters).replace(/\n[^\n]*$/, '');
  const delimiter = declared ?? findDelimiter(sample);
  const unnamed = hasRowNames(sample, delimiter) ? delimiter : '';
  // Excel does not show a sep= line, so its rows count from the next.
  const pieces = chain([declared ? body.slice(1) : unnamed + body], rest);
  const misquoted = new Set<number>();
  const batches = parseRows(pieces, delimiter, misquoted);
  const isGuess = settings.encoding === undefined && !encoding.startsWith('UTF');
  const remarks = isGuess
    ? {
        notes: [`The encoding was guessed to be ${encoding}.`],
        advice: [message`If any letters look wrong, use ${mention('encoding')}.`],
      }
    : { notes: [] };
  return { reading: { format: 'CSV', encoding, delimiter, ...remarks }, batches, misquoted };
}

function refuseOtherFormats(start: string): void {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells other files from text
  const isBinary = (start.match(/[\x01-\x08\x0E-\x19]/g)?.length ?? 0) > 2 + start.length / 100;
  if (isBinary || /^\s*(%PDF|<[?!]|<html|\{\s*"|\[\s*\{)/i.test(start))
    throw new InputError('This is not a CSV, Excel (.xlsx) or SPSS (.sav) file. Save the data as one of those.');
}
