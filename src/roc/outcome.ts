import { InputError } from '../core/errors.js';
import { limits } from '../core/limits.js';
import { type Message, mention, message } from '../core/message.js';
import { nameKey, nearestName, suggestion } from '../core/names.js';
import { splitList } from '../core/option-text.js';
import { listed, quoted } from '../core/wording.js';
import { binaryColumn, resultKey } from '../data/binary.js';
import { categoryColumn } from '../data/categories.js';
import { cellLabel } from '../data/cells.js';
import { rareLevels } from '../data/few.js';
import { type Positive, parsePositive } from '../data/positive.js';
import { yesOrNo } from '../data/roles/rating.js';
import { isDiagnosticCode, isSubcode } from '../data/subcodes.js';
import { placeIn, requireColumn, type Table } from '../data/table.js';
import type { RocSettings } from './options.js';

export interface Outcome {
  column: string;
  positive: string;
  negative: string;
  /** Where the negatives are all the other values: those that enough patients share to be named. */
  rest?: string[];
  /** 1, 0, or -1 where it is missing or in neither group. */
  codes: Int8Array;
}

/** The outcome, and the `positive` values that name other columns. `patients` has the patient of each row. */
export function readOutcome(
  table: Table,
  settings: RocSettings,
  patients: Int32Array,
): { outcome: Outcome; forMarkers: Positive[] } {
  const column = requireColumn(table, settings.outcome, 'outcome');
  const refuse = (problem: Message, option: string, row?: number): InputError =>
    new InputError(problem, { ...placeIn(table, column, row), option });
  const { levels, codes } = categoryColumn(table, column);
  const names = levels.map(({ name }) => name);
  const levelOf = new Map<string, number>();
  // An SPSS code stands for its label, unless another label is spelt so.
  for (const [row, code] of codes.entries())
    if (code >= 0 && table.columns[column]!.valueLabels) levelOf.set(resultKey(String(table.rows[row]![column])), code);
  for (const [level, name] of names.entries()) levelOf.set(resultKey(name), level);
  const isLevel = (label: string): boolean => levelOf.has(resultKey(label));
  const split = (label: string): string[] => (isLevel(label) ? [label] : splitList(label));

  const entries = parsePositive(table, settings.positive, (label) => split(label).every(isLevel));
  const isOwn = (entry: Positive): boolean => (entry.column ?? column) === column;
  const forMarkers = entries.filter((entry) => !isOwn(entry));
  const positives = entries.filter(isOwn).flatMap(({ label }) => split(label));
  const { negative: negatives } = settings;
  const outcome = (groups: Int8Array, positive?: string, negative?: string): Outcome => {
    const nameOf = (code: number): string => {
      const cells = table.rows[groups.indexOf(code)];
      if (cells) return cellLabel(cells[column], table.columns[column]!)!;
      const problem = `No row is ${code ? 'positive' : 'negative'}. A ROC curve needs patients with and without the condition.`;
      throw refuse(problem, 'outcome');
    };
    const [first, second] = [nameOf(1), nameOf(0)];
    return {
      column: table.columns[column]!.name,
      positive: positive ?? first,
      negative: negative ?? second,
      codes: groups,
    };
  };

  const isPlain = names.length <= limits.groups && yesOrNo(names) !== undefined;
  if (!negatives && (names.length <= 2 || isPlain)) {
    const own = positives.map((label) => `${table.columns[column]!.name}=${label}`);
    return { outcome: outcome(binaryColumn(table, column, own)), forMarkers };
  }
  if (!negatives && names.length > limits.groups)
    throw refuse(
      message`It has ${names.length} different values, so it looks like a measure or an id. If it is the outcome, name both groups, with ${mention('positive')} and ${mention('negative')}.`,
      'outcome',
    );
  const stray = levels.findIndex(({ count }) => count === 1);
  const values = listed(names.map(quoted));
  const mend = message`Correct any strays, or declare them missing with ${mention('na')}.`;
  if (positives.length === 0 && names.length > 2)
    throw refuse(
      message`It has more than two values: ${values}. Name those that mean the condition with ${mention('positive')}, to compare them with the rest or with those in ${mention('negative')}. ${mend}`,
      'positive',
      stray < 0 ? undefined : codes.indexOf(stray),
    );
  // A code takes in its subcodes, apart from any that are named themselves.
  const spelledOut = new Set([...positives, ...(negatives ?? [])].map((label) => levelOf.get(resultKey(label))));
  const shownAs = [...names];
  const levelsNamed = (labels: readonly string[], option: string): number[] => [
    ...new Set(
      labels.flatMap((label) => {
        const kinds = [...names.keys()].filter((level) => !spelledOut.has(level) && isSubcode(names[level]!, label));
        const own = isLevel(label) ? [levelOf.get(resultKey(label))!] : [];
        if (own.length + kinds.length === 0)
          throw refuse(`No row has ${quoted(label)}. ${suggestion(label, names)}`, option);
        for (const level of kinds.length > 0 ? [...own, ...kinds] : []) shownAs[level] = `${label} with its subcodes`;
        return [...own, ...kinds];
      }),
    ),
  ];
  const others = (chosen: number[]): number[] => [...names.keys()].filter((level) => !chosen.includes(level));
  const named = negatives && levelsNamed(negatives, 'negative');
  const ill = positives.length > 0 ? levelsNamed(positives, 'positive') : others(named!);
  const well = named ?? others(ill);
  const both = ill.find((level) => well.includes(level));
  if (both !== undefined) throw refuse(`${quoted(names[both])} cannot be both positive and negative.`, 'negative');
  const doubtful = named
    ? undefined
    : doubtfulRest(
        [...positives, ...ill.map((at) => names[at]!)],
        well.map((at) => names[at]!),
      );
  if (doubtful !== undefined)
    throw refuse(
      message`${quoted(doubtful)} would count as negative, but may not be. Name the negative values with ${mention('negative')}. ${mend}`,
      'negative',
    );

  const groupOf = names.map((_, level) => (ill.includes(level) ? 1 : well.includes(level) ? 0 : -1));
  const groups = Int8Array.from(codes, (code) => groupOf[code] ?? -1);
  const joined = (chosen: number[]): string => listed([...new Set(chosen.map((level) => shownAs[level]!))], 6, 'or');
  if (named || well.length < 2) return { outcome: outcome(groups, joined(ill), joined(well)), forMarkers };
  const rare = rareLevels({ levels, ofRow: Array.from(codes, (code) => (code < 0 ? [] : [code])) }, patients);
  const rest = well.map((level) => names[level]!).filter((name) => !rare.has(name));
  return { outcome: { ...outcome(groups, joined(ill), 'the rest'), rest }, forMarkers };
}

/** A third value beside yes and no, or one that holds or misspells a positive value, as "Cancer; gout" and "Cancr" do. */
function doubtfulRest(positives: string[], rest: string[]): string | undefined {
  const isOpposite = (name: string): boolean => positives.some((positive) => yesOrNo([positive, name]));
  if (rest.some(isOpposite)) return rest.find((name) => !isOpposite(name));
  // F21 is no slip for F20, but "F20.3 G" may be a kind of it.
  const codes = positives.filter(isDiagnosticCode).map(nameKey);
  const words = positives.filter((name) => !codes.some((code) => nameKey(name).startsWith(code)));
  return rest.find(
    (name) =>
      codes.some((code) => nameKey(name).includes(code)) ||
      name.split(/[;,/|+&?(]/).some((part) => nearestName(part, words) !== undefined),
  );
}
