import { nameKey } from '../../core/names.js';
import { splitList } from '../../core/option-text.js';
import { categoryColumn, type Level, mergeSpellings } from '../../data/categories.js';
import { cellLabel } from '../../data/cells.js';
import { requireColumns } from '../../data/column-list.js';
import { yesOrNo } from '../../data/roles/rating.js';
import { type Column, findColumn, type Table } from '../../data/table.js';

export interface Diagnoses {
  /** Every diagnosis in the column, in code-point order. */
  levels: Level[];
  /** Each row's diagnoses, as ascending positions in `levels`. */
  ofRow: (readonly number[])[];
  /** Whether a row's cell names only rule-outs. */
  onlyRuledOut: boolean[];
  /** The names that SPSS's codes and REDCap's boxes stand for. */
  nameOfCode: ReadonlyMap<string, string>;
  /** Of one column that says yes or no: the condition, and whether each of `levels` means that it is present. */
  screening?: { condition: string; isPositive: boolean[] };
}

const ruleOut = /(?<![\p{L}\p{N}])(r\s?\/\s?o|r\.o\.|ruled?[\s-]?out)(?![\p{L}\p{N}])/iu;
/** Of yes and no, such as `Y`, `yes` and `1`. */
const mostSpellings = 8;
const possibleSeparator = /[,/+&]|\sand\s/i;

/** The columns that the `diagnosis` option names: one, a list, or a checkbox set. Any given that role count too. */
export function diagnosisColumns(table: Table, typed: string): number[] {
  const all = [...table.columns.keys()];
  const columnsOf = (name: string): number[] => {
    const boxes = all.filter((at) => nameKey(table.columns[at]!.checkbox?.set ?? '') === nameKey(name));
    return boxes.length > 0 && findColumn(table, name) === undefined
      ? boxes
      : requireColumns(table, [name], 'diagnosis');
  };
  const isOneName = table.columns.some(({ name, checkbox }) =>
    [name, checkbox?.set ?? ''].some((known) => nameKey(known) === nameKey(typed)),
  );
  const items = isOneName ? [] : splitList(typed);
  const named = (items.length > 0 ? items : [typed]).flatMap(columnsOf);
  return [...new Set([...named, ...all.filter((at) => table.columns[at]!.stated?.role === 'diagnosis')])];
}

/**
 * Reads cells that may list several diagnoses (`SCZ; BD`) and rule-outs (`r/o BD`), which are no diagnosis. Of several
 * columns, one that says yes or no stands for the diagnosis that heads it.
 */
export function readDiagnoses(table: Table, named: number | readonly number[]): Diagnoses {
  const columns = [named].flat();
  const nameOfCode = new Map<string, string>();
  const texts = columns.map((column) => {
    const about = table.columns[column]!;
    const ticks = columns.length > 1 ? ticksOf(table, column) : undefined;
    if (ticks) {
      const name = conditionOf(about);
      for (const code of [about.name, about.checkbox?.choice ?? name]) nameOfCode.set(nameKey(code), name);
      return Array.from(ticks, (tick) => (tick === 1 ? name : ''));
    }
    for (const [code, label] of about.valueLabels ?? []) nameOfCode.set(nameKey(String(code)), label);
    return table.rows.map((row) => cellLabel(row[column], about) ?? '');
  });
  const cells = texts.reduce((joined, own) => joined.map((text, row) => `${text};${own[row]}`));
  const listed = listedIn(cells);
  const screening = columns.length === 1 ? screeningOf(table.columns[columns[0]!]!, listed.levels) : undefined;
  return { ...listed, nameOfCode, screening };
}

function conditionOf({ name, checkbox }: Column): string {
  return checkbox && /\p{L}/u.test(checkbox.choice) ? checkbox.choice : name;
}

/** 1 for each row that says yes, in a column of nothing but yes and no. */
function ticksOf(table: Table, column: number): Int32Array | undefined {
  const { levels, codes } = categoryColumn(table, column);
  // The two that are added let a box pass that nobody ticked, or everybody.
  const meanings = levels.length > mostSpellings ? undefined : yesOrNo([...levels.map(({ name }) => name), '1', '0']);
  return meanings && codes.map((code) => meanings[code] ?? 0);
}

function screeningOf(column: Column, levels: readonly Level[]): Diagnoses['screening'] {
  if (levels.length > mostSpellings) return undefined;
  const codeOf = (label: string): string =>
    String([...(column.valueLabels ?? [])].find(([, own]) => own === label)?.[0] ?? label);
  const names = levels.map(({ name }) => name);
  const meanings = yesOrNo(names) ?? yesOrNo(names.map(codeOf));
  return meanings && { condition: conditionOf(column), isPositive: meanings.map(Boolean) };
}

/** Gives diagnoses new names. Those that get one name become one diagnosis. */
export function renameDiagnoses(
  diagnoses: Diagnoses,
  rename: (name: string, code: number) => string | undefined,
): Diagnoses {
  const names = diagnoses.levels.map(({ name }, code) => rename(name, code) ?? name);
  if (names.every((name, code) => name === diagnoses.levels[code]!.name)) return diagnoses;
  const levels = mergeSpellings(names).map(({ name, spellings }) => ({ name, spellings, count: 0 }));
  const codes = names.map((name) => levels.findIndex(({ spellings }) => spellings.includes(name)));
  for (const [at, level] of levels.entries())
    level.spellings = diagnoses.levels.flatMap(({ spellings }, old) => (codes[old] === at ? spellings : []));
  const ofRow = diagnoses.ofRow.map((own) => [...new Set(own.map((old) => codes[old]!))].sort((a, b) => a - b));
  for (const own of ofRow) for (const code of own) levels[code]!.count++;
  return { ...diagnoses, levels, ofRow, screening: undefined };
}

function listedIn(cells: readonly string[]): Pick<Diagnoses, 'levels' | 'ofRow' | 'onlyRuledOut'> {
  const entries = new Map(
    [...new Set(cells)].map((cell) => [
      cell,
      cell
        .split(/[;|\r\n]/)
        .map(withoutRuleOut)
        .filter(Boolean),
    ]),
  );
  // A comma may be part of a name ("Bipolar disorder, type I"). It separates only diagnoses that also stand alone.
  const alone = new Set([...entries.values()].flat().map(nameKey));
  const separate = (entry: string): string[] => {
    const parts = entry.split(possibleSeparator).map((part) => part.trim());
    return parts.every((part) => alone.has(nameKey(part))) ? parts : [entry];
  };
  const names = new Map([...entries].map(([cell, listed]) => [cell, [...new Set(listed.flatMap(separate))]]));

  const levels = mergeSpellings(cells.flatMap((cell) => names.get(cell)!));
  const codeOf = new Map(levels.flatMap(({ spellings }, code) => spellings.map((name) => [name, code] as const)));
  const codes = new Map(
    [...names].map(([cell, own]) => [cell, [...new Set(own.map((name) => codeOf.get(name)!))].sort((a, b) => a - b)]),
  );
  const ofRow = cells.map((cell) => codes.get(cell)!);
  return { levels, ofRow, onlyRuledOut: cells.map((cell, row) => ofRow[row]!.length === 0 && ruleOut.test(cell)) };
}

/** The mark rules out what follows it (`SCZ, r/o BD`), or else what it follows (`SCZ, BD (r/o)`). */
function withoutRuleOut(entry: string): string {
  const mark = ruleOut.exec(entry);
  if (!mark) return entry.trim();
  const before = entry.slice(0, mark.index).replace(/[\s,([/+&\p{Pd}:]+$/u, '');
  const followed = /^[^\p{L}\p{N},)]*[\p{L}\p{N}]/u.test(entry.slice(mark.index + mark[0].length));
  return (followed ? before : before.slice(0, Math.max(0, before.lastIndexOf(',')))).trim();
}
