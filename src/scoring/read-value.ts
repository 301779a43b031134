import { nameKey } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import { cellLabel, cellNumber } from '../data/cells.js';
import { whyNotANumber } from '../data/number-text.js';
import { meanings } from '../data/result-words.js';
import type { Cell, Column, Table } from '../data/table.js';
import { argument, compile } from '../model/expression.js';
import { levelSpellings } from '../model/levels.js';
import { bareFractionCheck, type Expectation, type Fault, ofText, takesTruthValues, valueChecks } from './checks.js';
import { measureReader } from './read-measure.js';

/** A cell as a number (for a text input, the position of its level, from 1), NaN where it is empty, or its fault. */
export type ValueReader = (cell: Cell, table: Table) => number | Fault;

/** The reader for one column of a table, and of the later parts of the same file. */
export function valueReader(expected: Expectation, column: Column, first: Table): ValueReader {
  const { keptCodes } = first;
  const { name, levels } = expected;
  if (levels) return levelReader(expected, levels, column);
  const checks = valueChecks(expected, argument, { keptCodes }).map((check) => ({ check, holds: compile(check.when) }));
  // Scale scores are small whole numbers that recur all through a file, so each is checked only once.
  const isSound = new Uint8Array(256);
  const isYesOrNo = takesTruthValues(expected);
  const fraction = bareFractionCheck(expected, argument);
  const isFraction = fraction && compile(fraction.when);
  const [withoutSuffix, readMeasure] = [suffixReader(expected), measureReader(expected, column, first)];
  return (cell, table) => {
    const plain = cellNumber(cell, table.decimalMark);
    if (!isYesOrNo && (plain === 0 || plain === 1) && isTruthValue(cell))
      return {
        kind: 'unreadable',
        problem: `${name} is ${cell}, which is not a number.`,
        discreet: { problem: `${name} is not a number.` },
      };
    if (plain !== undefined && isFraction?.(plain)) return { kind: fraction!.kind, ...fraction!.explain(plain) };
    const value = plain ?? withoutSuffix(cell, table) ?? readMeasure(cell, table);
    if (typeof value !== 'number') return value ?? notANumber(cell, name, table);
    const isSmall = (value & 255) === value;
    if (isSmall ? isSound[value] : Number.isNaN(value)) return value;
    for (const { check, holds } of checks) if (holds(value)) return { kind: check.kind, ...check.explain(value) };
    if (isSmall) isSound[value] = 1;
    return value;
  };
}

function isTruthValue(cell: Cell): boolean {
  return typeof cell === 'string' ? cell.length > 3 && /true|false/i.test(cell) : typeof cell === 'boolean';
}

function notANumber(cell: Cell, name: string, { decimalMark }: Table): Fault {
  const { fact = 'is not a number.', advice } = whyNotANumber(cell, decimalMark) ?? {};
  return ofText(name, cell, `which ${fact}`, advice);
}

function levelReader(expected: Expectation, levels: string[], column: Column): ValueReader {
  const spellings = levelSpellings(expected).flatMap((own, at) => own.map((text) => [text, at + 1] as const));
  const byKey = new Map(spellings.map(([text, level]) => [nameKey(text), level] as const).reverse());
  // Words only, as a dash may mark a gap.
  for (const [word, isYes] of expected.yesNo ? meanings : []) if (/^\p{L}/u.test(word)) byKey.set(word, isYes ? 1 : 2);
  // Cells that were read before are not folded again, which counts in a file of a million rows.
  const known = new Map<Cell, number>();
  return (cell) => {
    const seen = known.get(cell);
    if (seen !== undefined) return seen;
    const label = cellLabel(cell, column);
    const level =
      label === null ? Number.NaN : (spellings.find(([text]) => text === label)?.[1] ?? byKey.get(nameKey(label)));
    if (level === undefined) return ofText(expected.name, label, `not ${listed(levels.map(quoted), 6, 'or')}.`);
    if (known.size < 1000) known.set(cell, level);
    return level;
  };
}

function suffixReader({ suffixes = [] }: Expectation): (cell: Cell, table: Table) => number | undefined {
  const keys = suffixes.map(nameKey);
  return (cell, { decimalMark }) => {
    const parts = keys.length > 0 ? /^(.*\d)\s*(\p{L}+)$/u.exec(String(cell).trim()) : null;
    const isKnown = parts && (suffixes.includes(parts[2]!) || keys.includes(nameKey(parts[2]!)));
    return isKnown ? cellNumber(parts[1], decimalMark) : undefined;
  };
}
