import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { type Message, mention, message } from '../../core/message.js';
import { nameKey } from '../../core/names.js';
import { counted, quoted } from '../../core/wording.js';
import { placeIn, type Table } from '../../data/table.js';
import type { Diagnoses } from './diagnoses.js';

/** The diagnoses to tell apart, as positions in `levels`: those named, in that order, or else all but the strays. */
export function chooseGroups(
  table: Table,
  column: number,
  { levels }: Diagnoses,
  named: readonly string[] | undefined,
  rare: ReadonlySet<string>,
): number[] {
  const names = levels.map(({ name }) => name);
  const refuse = (problem: Message, option = 'groups'): InputError =>
    new InputError(problem, { ...placeIn(table, column), option });
  if (levels.length < 2) {
    const found = levels.length === 0 ? 'It holds no diagnosis' : `Its only diagnosis is ${quoted(names[0])}`;
    throw refuse(`${found}. An index tells two diagnoses apart, so the file needs at least two.`, 'diagnosis');
  }
  // A rare label is a slip or a remark, such as `BD?`. It must not rename the indices or travel in the model.
  const common = [...levels.keys()].filter((code) => !rare.has(names[code]!));
  const groups =
    named?.map((name) => names.findIndex((known) => nameKey(known) === nameKey(name))) ??
    (common.length >= 2 ? common : [...levels.keys()]);
  if (groups.length > limits.groups) {
    throw refuse(
      message`${counted(groups.length, 'diagnosis', 'diagnoses')} are more than the limit of ${limits.groups}. Name those to tell apart with ${mention('groups')}.`,
    );
  }
  if (groups.includes(-1))
    throw refuse(
      message`Every row of ${quoted(named![groups.indexOf(-1)])} is in a narrower one of ${mention('groups')}.`,
    );
  if (new Set(groups).size < groups.length) throw refuse(message`${mention('groups')} names one diagnosis twice.`);
  if (groups.length < 2)
    throw refuse(
      message`${mention('groups')} needs at least two diagnoses, as in ${mention('groups', names.slice(0, 2))}.`,
    );
  return groups;
}
