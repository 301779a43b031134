import { type Message, type Wording, worded } from './message.js';

/** Where a fault lies, so that a form can show the message beside it. */
export interface Place {
  /** The option's key in the library, such as `splitColumn`. */
  option?: string;
  file?: string;
  /** As the user's spreadsheet numbers it. */
  row?: number;
  column?: string;
}

/**
 * A fault in the data or the options that the user can mend. Any other error is a bug.
 *
 * @example
 * try {
 *   score(mmpi2rf, patients, { rbr: 2 });
 * } catch (error) {
 *   if (!(error instanceof InputError)) throw error;
 *   console.log(error.place.option, error.message);
 * }
 */
export class InputError extends Error {
  override readonly name = 'InputError';

  /** `problem` names the cause and the mend. The message puts the file, row and column before it. */
  constructor(
    readonly problem: Message,
    readonly place: Place = {},
  ) {
    super(faultText({ problem, place }));
  }
}

/** A fault as one line, with its options in a front end's own wording. */
export function faultText({ problem, place }: Pick<InputError, 'problem' | 'place'>, wording?: Wording): string {
  const { file, row, column } = place;
  const where = [file, row !== undefined && `row ${row}`, column !== undefined && `column "${column}"`].filter(Boolean);
  return `${where.join(', ')}${where.length > 0 ? ': ' : ''}${worded(problem, wording)}`;
}
