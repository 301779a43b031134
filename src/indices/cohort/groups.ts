import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { type Message, mention, message } from '../../core/message.js';
import { nameKey, suggestion } from '../../core/names.js';
import { counted, quoted } from '../../core/wording.js';
import { placeIn, type Table } from '../../data/table.js';
import type { Diagnoses } from './diagnoses.js';

/** A label in fewer rows is a slip or a remark, such as `BD?`. It must not rename the indices or travel in the model. */
const leastRows = 3;

/** The diagnoses to tell apart, as positions in `levels`: those named, in that order, or else all but the strays. */
export function chooseGroups(
  table: Table,
  column: number,
  { levels }: Diagnoses,
  named: readonly string[] | undefined,
): number[] {
  const names = levels.map(({ name }) => name);
  const refuse = (problem: Message, option = 'groups'): InputError =>
    new InputError(problem, { ...placeIn(table, column), option });
  if (levels.length < 2) {
    const found = levels.length === 0 ? 'It holds no diagnosis' : `Its only diagnosis is ${quoted(names[0])}`;
    throw refuse(`${found}. An index tells two diagnoses apart, so the file needs at least two.`, 'diagnosis');
  }
  const common = [...levels.keys()].filter((code) => levels[code]!.count >= leastRows);
  const groups =
    named?.map((name) => requireDiagnosis(table, column, { levels }, name, 'groups')) ??
    (common.length >= 2 ? common : [...levels.keys()]);
  if (groups.length > limits.groups) {
    throw refuse(
      message`${counted(groups.length, 'diagnosis', 'diagnoses')} are more than the limit of ${limits.groups}. Name those to tell apart with ${mention('groups')}.`,
    );
  }
  if (new Set(groups).size < groups.length) throw refuse(message`${mention('groups')} names one diagnosis twice.`);
  if (groups.length < 2)
    throw refuse(
      message`${mention('groups')} needs at least two diagnoses, as in ${mention('groups', names.slice(0, 2))}.`,
    );
  return groups;
}

/** The position in `levels` of the diagnosis that an option names, by its label or its code. */
export function requireDiagnosis(
  table: Table,
  column: number,
  { levels }: Pick<Diagnoses, 'levels'>,
  name: string,
  option: string,
): number {
  const names = levels.map((level) => level.name);
  const positionOf = (wanted: string): number => names.findIndex((known) => nameKey(known) === nameKey(wanted));
  const label = [...(table.columns[column]!.valueLabels ?? [])].find(([code]) => String(code) === name)?.[1];
  const position = positionOf(name) < 0 && label !== undefined ? positionOf(label) : positionOf(name);
  if (position >= 0) return position;
  const cutShort = names.find((known) => nameKey(known).startsWith(`${nameKey(name)},`));
  const mend =
    cutShort && option === 'groups'
      ? message`A name with a comma needs quotes of its own, as in ${mention('groups', [cutShort, '..'])}.`
      : suggestion(name, names);
  throw new InputError(message`No row has the diagnosis ${quoted(name)}. ${mend}`, {
    ...placeIn(table, column),
    option,
  });
}
