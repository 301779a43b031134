import Papa from 'papaparse';
import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { withThousands } from '../../core/wording.js';
import type { Rows } from '../source.js';

export const misquotedProblem =
  'A cell starts with a quotation mark (") but does not end with one. Remove the mark, or close the quotation.';

/** Each costs a second parse, and a file with more of them is wrong throughout. */
const mostMisquoted = 100;

/** Splits text into rows. A stray quote would swallow the rows after it, so its line is set apart in `misquoted`. */
export async function* parseRows(
  pieces: AsyncIterable<string>,
  delimiter: string,
  misquoted: Set<number>,
): AsyncGenerator<Rows> {
  const parse = (lines: string, preview?: number): Papa.ParseResult<string[]> => {
    // Papa's objects, and this callback, outlive the call. Rows left in them would double the time spent on reading.
    const results: Papa.ParseResult<string[]>[] = [];
    const chunk = (result: Papa.ParseResult<string[]>): number =>
      results.push({ ...result, data: result.data.splice(0) });
    Papa.parse(lines, {
      delimiter,
      newline: '\n',
      preview,
      fastMode: preview ? false : undefined,
      chunk,
    } as Papa.ParseConfig);
    return results.pop()!;
  };
  let text = '';
  let next = 1;
  const numbered = (rows: string[][]): Rows => ({ rows, numbers: rows.map(() => next++) });

  function* wholeRows(isLast: boolean): Generator<Rows> {
    for (;;) {
      // Papa would drop a byte order mark here, and its cursor would be one short.
      text = text.replace(/^\uFEFF+/, '');
      const lines = text.slice(0, text.lastIndexOf('\n') + 1);
      const { data, errors } = parse(lines);
      const stray = errors[0]?.row;
      if (stray === undefined) {
        text = text.slice(lines.length);
        // The last line end is followed by an empty row.
        yield numbered(data.slice(0, -1));
        return;
      }
      const start = stray === 0 ? 0 : parse(lines, stray).meta.cursor;
      if (errors[0]!.code === 'MissingQuotes' && !isLast && lines.length - start <= limits.rowCharacters) {
        // The quotation may close in the next piece.
        text = text.slice(start);
        yield numbered(data.slice(0, stray));
        return;
      }
      const end = lines.indexOf('\n', start);
      if (misquoted.add(next + stray).size > mostMisquoted)
        throw new InputError(misquotedProblem, { row: [...misquoted][0] });
      text = text.slice(end + 1);
      yield numbered([...data.slice(0, stray), lines.slice(start, end).split(delimiter)]);
    }
  }

  for await (const piece of pieces) {
    text += piece;
    yield* wholeRows(false);
    if (text.length - text.lastIndexOf('\n') > limits.rowCharacters) {
      const problem = `The row is longer than the limit of ${withThousands(limits.rowCharacters)} characters.`;
      throw new InputError(problem, { row: next });
    }
  }
  text += '\n';
  yield* wholeRows(true);
}
