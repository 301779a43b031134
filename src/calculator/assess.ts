// From what was typed to a result. Nothing here touches the page.
import { typedNumber } from '../core/typed-number.js';
import type { DecimalMark, Table } from '../data/table.js';
import { groupNames, linksOf } from '../model/differential.js';
import type { Index, Model } from '../model/schema.js';
import { mixedRates } from '../probability/base-rates.js';
import type { Expectation } from '../scoring/checks.js';
import type { Differential, DifferentialInUse } from '../scoring/differential.js';
import { valueReader } from '../scoring/read-value.js';
import { type IndexInUse, type PatientScore, scorerFor } from '../scoring/scorer.js';

/** What is asked: one pair, or else all the diagnoses that are not set aside. */
export interface Question {
  index: Index | undefined;
  entries: Expectation[];
  /** The diagnoses in question. Each has a field for its base rate. */
  groups: string[];
}

export interface PairAssessment {
  kind: 'pair';
  index: Index;
  score: PatientScore;
  use: IndexInUse;
}

export interface JointAssessment {
  kind: 'joint';
  differential: Differential;
  use: DifferentialInUse;
}

export type Assessment = (PairAssessment | JointAssessment | { kind: 'nothingToRank' }) & {
  /** What is wrong with each entry, and then with each base rate; empty where nothing is. */
  faults: string[];
};

/** `texts` has one for each entry, and then one for each base rate. */
export function assess(
  model: Model,
  { index, entries, groups }: Question,
  texts: readonly string[],
  decimalMark: DecimalMark,
): Assessment {
  const cells = texts.slice(0, entries.length);
  const table: Table = { columns: entries.map(({ name }) => ({ name })), rows: [cells], decimalMark };
  const { rates, faults: rateFaults } = readRates(texts.slice(entries.length));
  const entryFaults = entries.map((entry, at) => {
    const value = valueReader(entry, table.columns[at]!, table)(cells[at], table);
    return typeof value === 'number' ? '' : value.problem;
  });
  const faults = [...entryFaults, ...rateFaults];
  if (linksOf(model, groups).length === 0 && !index) return { kind: 'nothingToRank', faults };
  const baseRates = rates && Object.fromEntries(groups.map((group, at) => [group, rates[at]!]));
  if (index) {
    const scorer = scorerFor(model, table, { index: index.name, baseRates });
    return { kind: 'pair', index, score: scorer.score(table)[0]!, use: scorer.indices[0]!, faults };
  }
  const setAside = groupNames(model).filter((group) => !groups.includes(group));
  const scorer = scorerFor(model, table, { baseRates, ...(setAside.length > 0 && { setAside }) });
  return {
    kind: 'joint',
    differential: scorer.scoreAndRank(table).differentials[0]!,
    use: scorer.differential!,
    faults,
  };
}

/** There are `rates` only where all are given and sound. */
export function readRates(texts: readonly string[]): { rates?: number[]; faults: string[] } {
  const typed = texts.map((text) => text.trim());
  const read = typed.map((text) => typedNumber(text, 'counts'));
  const rates = read.map((rate) => (typeof rate === 'number' ? rate : Number.NaN));
  const mixed = rates.every((rate) => rate > 0) ? (mixedRates(typed) ?? mixedRates(rates)) : undefined;
  const least = Math.min(...rates.filter((rate) => rate > 0));
  const faults = typed.map((text, at): string => {
    if (text === '') return '';
    const own = read[at];
    if (typeof own === 'object') return own.question;
    if (!(rates[at]! > 0)) return 'Enter a count or share above 0.';
    if (mixed) return at === typed.length - 1 ? mixed : '';
    return rates[at]! > 1e12 * least ? 'The base rates are too far apart.' : '';
  });
  return typed.includes('') || faults.some(Boolean) ? { faults } : { rates, faults };
}
