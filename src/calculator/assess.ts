// From what was typed to a result. Nothing here touches the page.
import { numberFromText } from '../data/number-text.js';
import type { DecimalMark, Table } from '../data/table.js';
import type { Index, Model } from '../model/schema.js';
import { mixedRates } from '../probability/base-rates.js';
import type { Expectation } from '../scoring/checks.js';
import { valueReader } from '../scoring/read-value.js';
import { type IndexInUse, type PatientScore, scorerFor } from '../scoring/scorer.js';

export interface Assessment {
  score: PatientScore;
  use: IndexInUse;
  /** What is wrong with each entry, and then with each of the two base rates; empty where nothing is. */
  faults: string[];
}

export function assess(
  model: Model,
  index: Index,
  entries: readonly Expectation[],
  texts: readonly string[],
  decimalMark: DecimalMark,
): Assessment {
  const cells = texts.slice(0, entries.length);
  const table: Table = { columns: entries.map(({ name }) => ({ name })), rows: [cells], decimalMark };
  const { rates, faults: rateFaults } = readRates(texts.slice(entries.length), decimalMark);
  const baseRates = rates && { [index.target]: rates[0], [index.contrast]: rates[1] };
  const scorer = scorerFor(model, table, { index: index.name, baseRates });
  const score = scorer.score(table)[0]!;
  const faults = entries.map((entry, at) => {
    const value = valueReader(entry, table.columns[at]!, table)(cells[at], table);
    return typeof value === 'number' ? '' : value.problem;
  });
  return {
    score,
    use: scorer.indices[0]!,
    faults: [...faults, ...rateFaults],
  };
}

function readRates(texts: readonly string[], mark: DecimalMark): { rates?: [number, number]; faults: string[] } {
  const typed = texts.map((text) => text.trim());
  const rates = typed.map(
    (text) => (numberFromText(text.replace(/%$/, ''), mark) ?? Number.NaN) / (text.endsWith('%') ? 100 : 1),
  ) as [number, number];
  const mixed = rates.every((rate) => rate > 0) ? (mixedRates(typed) ?? mixedRates(rates)) : undefined;
  const faults = typed.map((text, at): string => {
    if (text === '') return '';
    if (!(rates[at]! > 0)) return 'Enter a count or share above 0.';
    if (mixed) return at === 1 ? mixed : '';
    return rates[at]! > 1e12 * rates[1 - at]! && rates[1 - at]! > 0 ? 'The base rates are too far apart.' : '';
  });
  return typed.includes('') || faults.some(Boolean) ? { faults } : { rates, faults };
}
