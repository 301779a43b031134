import { nameKey } from '../../core/names.js';
import { type Level, mergeSpellings } from '../../data/categories.js';
import { cellLabel } from '../../data/cells.js';
import type { Table } from '../../data/table.js';

export interface Diagnoses {
  /** Every diagnosis in the column, in code-point order. */
  levels: Level[];
  /** Each row's diagnoses, as ascending positions in `levels`. */
  ofRow: (readonly number[])[];
  /** Whether a row's cell names only rule-outs. */
  onlyRuledOut: boolean[];
}

const ruleOut = /(?<![\p{L}\p{N}])(r\s?\/\s?o|r\.o\.|ruled?[\s-]?out)(?![\p{L}\p{N}])/iu;
const possibleSeparator = /[,/+&]|\sand\s/i;

/** Reads cells that may list several diagnoses (`SCZ; BD`) and rule-outs (`r/o BD`), which are no diagnosis. */
export function readDiagnoses(table: Table, column: number): Diagnoses {
  const cells = table.rows.map((row) => cellLabel(row[column], table.columns[column]!) ?? '');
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
  const names = new Map([...entries].map(([cell, listed]) => [cell, listed.flatMap(separate)]));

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
