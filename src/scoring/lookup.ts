import * as v from 'valibot';
import { type BoundsBasis, type CutBounds, cutBounds, type TrueAccuracy } from '../accuracy/fallible/cut-bounds.js';
import { nameKey } from '../core/names.js';
import { type Given, option, settleOptions } from '../core/options.js';
import { listOf, numberWhere, share } from '../core/values.js';
import { crssLabel } from '../crss/labels.js';
import { leastPatients } from '../data/few.js';
import { noticeTexts } from '../model/notices.js';
import { parseModel } from '../model/parse.js';
import { chooseIndices, type Letters, lettersOf, likelihoodOf, sideTerms, subindicesOf } from '../model/parts.js';
import { publishedRiskAt, publishedRiskNote } from '../model/published-risk.js';
import type { Index, Likelihood, Model, Standard, Subindex } from '../model/schema.js';
import { formulaSpan, type Span } from '../model/span.js';
import { definitionOf, termName } from '../model/terms.js';
import { type BaseRate, baseRatesOption, statedBaseRates, studyBaseRate } from '../probability/base-rates.js';
import { type CutLimits, type CutStatistics, cutLimits, cutStatistics } from '../probability/cuts.js';
import { type Evidence, evidenceAt, noEvidence } from '../probability/evidence.js';
import { curveOf } from '../probability/likelihood-ratio.js';
import { crssSpan, isCounted, type ListedScore, listedAt, multiples, rawScores, usualRange } from './lookup-scores.js';
import { indexOption, rbrOption } from './options.js';
import { rawText } from './phrases.js';
import { evidenceScore } from './raw-score.js';

export const tableOptions = {
  /** Only this index or subindex, such as `'SvB'` or `'SoB'`. By default, all of them. */
  index: { ...indexOption, help: 'Only this index or subindex, such as SvB or SoB. By default, all of them.' },
  /** How common each diagnosis is in your clinic: `{ Schizophrenia: 30, Bipolar: 45 }`. By default, the study's own. */
  baseRates: baseRatesOption,
  /** In place of `baseRates`, the first diagnosis's share of one pair. Each of `[0.1, 0.3]` gets a table. */
  rbr: option(
    'numbers',
    v.optional(
      v.pipe(
        v.custom<number | readonly number[]>(() => true),
        v.transform((given) => [given].flat()),
        listOf(share()),
      ),
    ),
    {
      label: 'Relative base rates',
      help: `${rbrOption.help} Several are shown side by side.`,
      placeholder: 'P,..',
    },
  ),
  /** The points between rows, such as `2`. By default 5 CRSS points; with no CRSS, each total or a round step. */
  step: option('number', v.optional(numberWhere((step) => step >= 0.01 && step <= 100, 'a number from 0.01 to 100')), {
    label: 'Step',
    help: 'Points between rows. By default 5 CRSS points; for a score with no CRSS, each total or a round step.',
  }),
  /** The highest CRSS shown in each direction, such as `30`. By default, as far as the model's patients reach. */
  range: option(
    'number',
    v.optional(numberWhere((range) => range > 0 && range <= 200, 'a number above 0, up to 200')),
    {
      label: 'Range',
      help: "The highest CRSS shown, in each direction. By default, as far as the model's patients reach, or 50.",
      advanced: true,
    },
  ),
};

export type TableOptions = Given<typeof tableOptions>;

export interface LookupRow extends ListedScore, CutStatistics, CutLimits, TrueAccuracy, Evidence {
  /** Where the index has one: the source's own risk of the target, for the source's population. */
  publishedRisk?: number | null;
}

/** An index at one base rate, or a subindex, which has only raw scores and their CRSS. */
export interface LookupTable {
  index: string;
  kind: 'index' | 'subindex';
  /** For a subindex, the group that it points to and the other. */
  target: string;
  contrast: string;
  letters: Letters | null;
  rbr: number | null;
  rbrSource: string | null;
  /** The curve behind the probabilities. Null for a subindex. */
  likelihood: Likelihood | null;
  /** Null where the diagnosis is taken as perfect. */
  boundsBasis: BoundsBasis | null;
  /** What stands behind the figures, and why any are null. */
  notes: string[];
  notices: string[];
  rows: LookupRow[];
}

export interface TableResult {
  model: string;
  notices: string[];
  tables: LookupTable[];
}

/**
 * Lookup tables from raw score to CRSS, probability and cut statistics, as in Menton's Tables 6 to 9
 * (doi:10.1177/1073191120978797): one for each index and base rate, and one for each subindex.
 *
 * @example
 * const { tables } = table(mmpi2rf, { index: 'SvB', rbr: 0.4, step: 10 });
 * for (const { raw, label, probability } of tables[0].rows) console.log(raw, label, probability);
 */
export function lookupTables(given: Model, options?: TableOptions): TableResult {
  const model = parseModel(given);
  const settled = settleOptions(tableOptions, options);
  const indices = chooseIndices(model, settled.index);
  const rates = statedBaseRates(model, indices, settled);
  const wanted = ({ name }: { name: string }): boolean =>
    settled.index === undefined || nameKey(name) === nameKey(settled.index);
  const primaries = indices.flatMap((index, at) => {
    if (!wanted(index)) return [];
    const cuts = index.evidence?.cuts;
    const bounds = cuts ? cutBounds(cuts) : { basis: null, at: () => ({}) };
    const own = rates[at]!.length > 0 ? rates[at]! : [studyBaseRate(index)];
    return own.map((rate) => indexTable(model, index, rate, settled, bounds));
  });
  const subindices = indices.flatMap((index) =>
    subindicesOf(index)
      .filter(wanted)
      .map((subindex) => subindexTable(model, index, subindex, settled)),
  );
  return { model: model.name, notices: noticeTexts(model), tables: [...primaries, ...subindices] };
}

type Grid = { step?: number; range?: number };

const usualStep = 5;

function indexTable(
  model: Model,
  index: Index,
  rate: BaseRate | undefined,
  { step, range }: Grid,
  bounds: CutBounds,
): LookupTable {
  const { name, target, contrast, formula, standard, evidence } = index;
  const [likelihood, cuts, rbr] = [likelihoodOf(index), evidence?.cuts, rate?.rbr ?? null];
  const letters = lettersOf(model, index);
  const crssGrid = (): number[] =>
    multiples(step ?? usualStep, range === undefined ? crssSpan(model, index, step ?? usualStep) : [-range, range]);
  const listed = standard
    ? possibleRows(standard, crssGrid(), formulaSpan(model.inputs, formula), letters)
    : rawScores(model.inputs, index, step);
  // A source that printed no intervals is given none.
  const counted = isCounted(model, index) ? cuts : undefined;
  const scores = listed.map(({ raw, crss }) => crss ?? raw);
  const riskAt = publishedRiskAt(index.publishedRisk);
  const rows = listed.map((row, at) => ({
    ...row,
    ...(index.publishedRisk && { publishedRisk: riskAt(row.raw) }),
    ...cutStatistics(cuts, scores[at]!, rbr),
    ...cutLimits(counted, scores[at]!),
    ...bounds.at(scores[at]!),
    // At the raw score as printed, so that the table and `score` agree.
    ...evidenceAt(likelihood, evidenceScore(index, row.raw), rbr),
  }));
  const notes = sumNote(model, name, formula);
  if (index.publishedRisk) notes.push(publishedRiskNote(target, index.publishedRisk.source));
  if (likelihood.kind !== 'none' || cuts) notes.push(`The figures come from ${evidence!.source}.`);
  if (!standard && rows.length === 0)
    notes.push(`No scores are listed, as nothing bounds ${name}. Give its inputs ranges.`);
  if (likelihood.kind === 'none') notes.push(`There are no probabilities, as ${likelihood.reason}.`);
  else {
    const { from, to } = curveOf(likelihood);
    const turn = [from, to].find((at) => scores.some((score) => score < at) && scores.some((score) => score > at));
    if (turn !== undefined)
      notes.push(
        `The probability is held level ${turn === to ? 'above' : 'below'} ${standard ? crssLabel(turn, letters) : rawText(turn)}, where the fitted curve turns back.`,
      );
  }
  if (cuts?.reason) notes.push(cuts.reason);
  if (cuts?.listedOnly) notes.push('Cut statistics are given only where the source printed them.');
  else if (cuts?.targets && rows.some((row) => row.sensitivity === null)) {
    const isBetween = (score: number): boolean => Math.abs(score / cuts.step - Math.round(score / cuts.step)) > 1e-6;
    if (scores.some(isBetween))
      notes.push(`Cut statistics are known only at multiples of ${cuts.step}${standard ? ' CRSS' : ''}.`);
    if (cuts.known)
      notes.push(`Cut statistics are left out where fewer than ${leastPatients} patients lie beyond a cut.`);
  }
  return {
    index: name,
    kind: 'index',
    target,
    contrast,
    letters,
    rbr,
    rbrSource: rate?.source ?? null,
    likelihood,
    boundsBasis: bounds.basis,
    notes,
    notices: noticeTexts(index),
    rows,
  };
}

function subindexTable(
  model: Model,
  index: Index,
  subindex: Subindex,
  { step = usualStep, range = usualRange }: Grid,
): LookupTable {
  const { name, side, standard } = subindex;
  const [target, contrast] = side === 'target' ? [index.target, index.contrast] : [index.contrast, index.target];
  const blank = { ...cutStatistics(undefined, 0, null), ...cutLimits(undefined, 0), ...noEvidence };
  const formula = { terms: sideTerms(index.formula.terms, side) };
  const [least, greatest] = formulaSpan(model.inputs, formula);
  // Menton's Table 9 runs past the highest possible score, so these tables do too, and say where that is.
  const points = standard ? possibleRows(standard, multiples(step, [-range, range]), [least, Infinity]) : [];
  const rows = points.map((point) => ({ ...point, ...blank }));
  const notes = standard
    ? sumNote(model, name, formula)
    : [`${name} has no CRSS, as ${target} did not score higher on it than ${contrast}.`];
  if (rows.some(({ raw }) => raw > greatest)) notes.push(`The highest possible raw score on ${name} is ${greatest}.`);
  return {
    index: name,
    kind: 'subindex',
    target,
    contrast,
    letters: null,
    rbr: null,
    rbrSource: null,
    likelihood: null,
    boundsBasis: null,
    notes,
    notices: noticeTexts(index),
    rows,
  };
}

/** How to work out the raw score, so that a printed table is all that is needed. Nobody sums over 50 terms by hand. */
function sumNote(model: Model, name: string, { terms, intercept }: Index['formula']): string[] {
  if (terms.length > 50) return [];
  const parts = terms.map((term) => {
    const input = definitionOf(term).isCondition ? `(1 if ${termName(term)})` : termName(term);
    return `${term.weight < 0 ? '-' : '+'} ${Math.abs(term.weight)} × ${input}`;
  });
  if (intercept) parts.push(`${intercept < 0 ? '-' : '+'} ${Math.abs(intercept)}`);
  const [unit, ...others] = new Set(terms.map(({ input }) => model.inputs.find((own) => own.name === input)!.unit));
  return [
    `${name} = ${parts.join(' ').replace(/^\+ /, '')}${unit && others.length === 0 ? ` (each as its ${unit})` : ''}.`,
  ];
}

/** Those of some CRSS whose raw scores lie within a span. */
function possibleRows(standard: Standard, grid: number[], [least, greatest]: Span, letters?: Letters): ListedScore[] {
  return grid.map((crss) => listedAt(crss, standard, letters)).filter(({ raw }) => raw >= least && raw <= greatest);
}
