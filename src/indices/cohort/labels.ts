// From a file's labels to the diagnoses that the user means.

import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { nameKey, suggestion } from '../../core/names.js';
import { counted, listed, quoted } from '../../core/wording.js';
import { cellNumber } from '../../data/cells.js';
import { fitsPattern } from '../../data/column-list.js';
import { leastPatients } from '../../data/few.js';
import { saysMissing } from '../../data/missing-codes.js';
import { fewestPatients, idReason } from '../../data/roles/id.js';
import { yesOrNo } from '../../data/roles/rating.js';
import { isSubcode } from '../../data/subcodes.js';
import { placeIn, type Table } from '../../data/table.js';
import { type Diagnoses, renameDiagnoses } from './diagnoses.js';

/** The start of the names that the two groups of a yes-or-no column get. */
export const screeningNames = { positive: 'Positive for ', negative: 'Negative for ' };

/** The positions in `levels` that an option's label stands for: by name or code, by pattern, or as subcodes. */
export function diagnosesFitting(
  { levels, nameOfCode }: Pick<Diagnoses, 'levels' | 'nameOfCode'>,
  label: string,
): number[] {
  const key = nameKey(label);
  const where = (holds: (name: string) => boolean): number[] =>
    [...levels.keys()].filter((code) => holds(nameKey(levels[code]!.name)));
  const named = where((name) => name === key || isSubcode(name, key));
  if (named.length > 0) return named;
  return where((name) => name === nameKey(nameOfCode.get(key) ?? '') || fitsPattern(name, key));
}

/** What each level means, by pairs of a label and its meaning. Where several fit a level, the narrowest holds. */
export function meaningsOf(
  table: Table,
  column: number,
  diagnoses: Diagnoses,
  pairs: readonly (readonly [label: string, meaning: string])[],
  option: string,
): Map<number, string> {
  const fits = pairs.map(([label, meaning]) => ({
    meaning,
    codes: requireFitting(table, column, diagnoses, label, option),
  }));
  fits.sort((a, b) => b.codes.length - a.codes.length);
  return new Map(fits.flatMap(({ meaning, codes }) => codes.map((code) => [code, meaning] as const)));
}

function requireFitting(table: Table, column: number, diagnoses: Diagnoses, label: string, option: string): number[] {
  const codes = diagnosesFitting(diagnoses, label);
  if (codes.length > 0) return codes;
  const names = diagnoses.levels.map((level) => level.name);
  const cutShort = names.find((known) => nameKey(known).startsWith(`${nameKey(label)},`));
  const mend =
    cutShort && option === 'groups'
      ? message`A name with a comma needs quotes of its own, as in ${mention('groups', [cutShort, '..'])}.`
      : suggestion(label, names);
  throw new InputError(message`No row has the diagnosis ${quoted(label)}. ${mend}`, {
    ...placeIn(table, column),
    option,
  });
}

/** The diagnoses under the names that `labels` and `groups` give them, and the groups by those names. */
export function labelledDiagnoses(
  table: Table,
  column: number,
  read: Diagnoses,
  { labels, groups }: { labels?: Readonly<Record<string, string>>; groups?: readonly string[] },
): { diagnoses: Diagnoses; groups: readonly string[] | undefined } {
  if (!labels && !groups) {
    refuseNonDiagnosis(table, column, read);
    refuseThirdAnswer(table, column, read);
    return asScreening(read);
  }
  const meanings = meaningsOf(table, column, read, Object.entries(labels ?? {}), 'labels');
  const labelled = renameDiagnoses(read, (_, code) => meanings.get(code));
  if (!groups) {
    const meant = [...new Set(Object.values(labels!))];
    return { diagnoses: labelled, groups: meant.length > 1 ? meant : undefined };
  }
  const names = groups.map((group) => {
    const codes = requireFitting(table, column, labelled, group, 'groups');
    return codes.length === 1 ? labelled.levels[codes[0]!]!.name : group.replaceAll('*', '').trim() || group;
  });
  const pairs = groups.map((group, at) => [group, names[at]!] as const);
  const grouped = meaningsOf(table, column, labelled, pairs, 'groups');
  return { diagnoses: renameDiagnoses(labelled, (_, code) => grouped.get(code)), groups: names };
}

/** Beside yes and no, a 9, an "unknown" or a slip is no third diagnosis, and would hide which group is the condition. */
function refuseThirdAnswer(table: Table, column: number, { levels, screening }: Diagnoses): void {
  if (screening) return;
  const isOdd = ({ name, count }: Diagnoses['levels'][number]): boolean =>
    !yesOrNo([name, '1', '0']) && (count < leastPatients || saysMissing(name) || /^(-\d+|[7-9]+)$/.test(name));
  const odd = levels.filter(isOdd).map(({ name }) => name);
  if (odd.length === 0 || !yesOrNo(levels.flatMap((level) => (isOdd(level) ? [] : [level.name])))) return;
  const codes = odd.map((name) => `${table.columns[column]!.name}=${name}`);
  const problem = message`It says yes or no, but also holds ${listed(odd.map(quoted))}. If that means "missing", add ${mention('na', codes)}. Otherwise correct it, or name the diagnoses with ${mention('groups')}, the condition first.`;
  throw new InputError(problem, { ...placeIn(table, column), option: 'na' });
}

/** With yes and no, the condition is the target. Labels such as SPSS gives to 1 and 0 are kept. */
function asScreening(diagnoses: Diagnoses): { diagnoses: Diagnoses; groups: string[] | undefined } {
  const { screening, levels, nameOfCode } = diagnoses;
  if (!screening) return { diagnoses, groups: undefined };
  const { condition, isPositive } = screening;
  const hasOwnNames = nameOfCode.size > 0 && levels.length === 2 && !yesOrNo(levels.map(({ name }) => name));
  if (hasOwnNames) return { diagnoses, groups: [true, false].map((side) => levels[isPositive.indexOf(side)]!.name) };
  const groups = [screeningNames.positive + condition, screeningNames.negative + condition];
  return { diagnoses: renameDiagnoses(diagnoses, (_, code) => groups[isPositive[code] ? 0 : 1]), groups };
}

/** More different numbers than this are scores, unless the user names some as diagnoses. */
const mostCodes = 12;

/** Stops at a scale or an id that was given as the diagnosis. */
export function refuseNonDiagnosis(table: Table, column: number, { levels }: Diagnoses): void {
  const numbers = levels.map(({ name }) => cellNumber(name, table.decimalMark));
  // Diagnostic codes with decimals, such as 295.3, are in the hundreds.
  const hasFractions = numbers.some((value) => !Number.isInteger(value) && Math.abs(value!) < 100);
  const isScale = !numbers.includes(undefined) && levels.length > (hasFractions ? 4 : mostCodes);
  const isId = levels.length >= fewestPatients && idReason(table, column) !== undefined;
  if (!isScale && !isId) return;
  const found = isId
    ? `This looks like an id, not a diagnosis: it has ${counted(levels.length, 'different value')}.`
    : `This looks like a scale, not a diagnosis: it has ${counted(levels.length, 'different number')}.`;
  const problem = message`${found} Name the column of diagnoses. If these are codes for diagnoses, say which is which with ${mention('labels')}.`;
  throw new InputError(problem, { ...placeIn(table, column), option: 'diagnosis' });
}
