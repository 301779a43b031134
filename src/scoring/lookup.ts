import * as v from 'valibot';
import { type BoundsBasis, type CutBounds, cutBounds, type TrueAccuracy } from '../accuracy/fallible/cut-bounds.js';
import { nameKey } from '../core/names.js';
import { type Given, option, settleOptions } from '../core/options.js';
import { listOf, numberWhere, share } from '../core/values.js';
import { rawAt, toCrss } from '../crss/crss.js';
import { crssLabel } from '../crss/labels.js';
import { parseModel } from '../model/parse.js';
import { chooseIndices, type Letters, lettersOf, sideTerms, termName } from '../model/parts.js';
import type { Index, Likelihood, Model, Standard, Subindex, Term } from '../model/schema.js';
import { type BaseRate, baseRatesOption, statedBaseRates, studyBaseRate } from '../probability/base-rates.js';
import { type CutStatistics, cutStatistics } from '../probability/cuts.js';
import { type Evidence, evidenceAt, noEvidence } from '../probability/evidence.js';
import { curveOf } from '../probability/likelihood-ratio.js';
import { indexOption, rbrOption } from './options.js';

export const tableOptions = {
  index: { ...indexOption, help: 'Only this index or subindex, such as SvB or SoB. By default, all of them.' },
  baseRates: baseRatesOption,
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
  step: option(
    'number',
    v.optional(
      numberWhere((step) => step >= 0.01 && step <= 100, 'a number from 0.01 to 100'),
      5,
    ),
    {
      label: 'Step',
      help: 'CRSS points between rows.',
    },
  ),
  range: option(
    'number',
    v.optional(
      numberWhere((range) => range > 0 && range <= 200, 'a number above 0, up to 200'),
      50,
    ),
    {
      label: 'Range',
      help: 'The highest CRSS shown, in each direction.',
      advanced: true,
    },
  ),
};

export type TableOptions = Given<typeof tableOptions>;

export interface LookupRow extends CutStatistics, TrueAccuracy, Evidence {
  raw: number;
  crss: number;
  label: string;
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

/** Lookup tables from raw score to CRSS, probability and cut statistics. */
export function lookupTables(given: Model, options?: TableOptions): TableResult {
  const model = parseModel(given);
  const settled = settleOptions(tableOptions, options);
  const indices = chooseIndices(model, settled.index);
  const rates = statedBaseRates(model, indices, settled);
  const wanted = ({ name }: { name: string }): boolean =>
    settled.index === undefined || nameKey(name) === nameKey(settled.index);
  const primaries = indices.flatMap((index, at) => {
    if (!wanted(index)) return [];
    const bounds = cutBounds(index.cuts);
    const own = rates[at]!.length > 0 ? rates[at]! : [studyBaseRate(index)];
    return own.map((rate) => indexTable(model, index, rate, settled, bounds));
  });
  const subindices = indices.flatMap((index) =>
    index.subindices.filter(wanted).map((subindex) => subindexTable(model, index, subindex, settled)),
  );
  return { model: model.name, notices: model.notices, tables: [...primaries, ...subindices] };
}

type Grid = { step: number; range: number };

function indexTable(model: Model, index: Index, { rbr, source }: BaseRate, grid: Grid, bounds: CutBounds): LookupTable {
  const { name, target, contrast, likelihood, cuts, notices } = index;
  const letters = lettersOf(model, index);
  const rows = gridRows(index, grid, rawSpan(model, index.terms)).map(({ raw, crss }) => ({
    raw,
    crss,
    label: crssLabel(crss, letters, 6),
    ...cutStatistics(cuts, crss, rbr),
    ...bounds.at(crss),
    // At the raw score as printed, so that the table and `score` agree.
    ...evidenceAt(likelihood, toCrss(raw, index), rbr),
  }));
  const notes = [...sumNote(model, name, index.terms), `The figures come from ${index.source}.`];
  if (likelihood.kind === 'none') notes.push(`There are no probabilities, as ${likelihood.reason}.`);
  else {
    const { from, to } = curveOf(likelihood);
    const turn = [from, to].find((at) => rows.some(({ crss }) => crss < at) && rows.some(({ crss }) => crss > at));
    if (turn !== undefined)
      notes.push(
        `The probability is held level ${turn === to ? 'above' : 'below'} ${crssLabel(turn, letters)}, where the fitted curve turns back.`,
      );
  }
  if (cuts.reason) notes.push(cuts.reason);
  if (cuts.targets > 0 && rows.some((row) => row.sensitivity === null))
    notes.push(`Cut statistics are known only at multiples of ${cuts.step} CRSS points.`);
  return {
    index: name,
    kind: 'index',
    target,
    contrast,
    letters,
    rbr,
    rbrSource: source,
    likelihood,
    boundsBasis: bounds.basis,
    notes,
    notices,
    rows,
  };
}

function subindexTable(model: Model, index: Index, subindex: Subindex, grid: Grid): LookupTable {
  const { name, side, standard } = subindex;
  const [target, contrast] = side === 'target' ? [index.target, index.contrast] : [index.contrast, index.target];
  const blank = { sensitivity: null, specificity: null, ppv: null, npv: null, hitRate: null, ...noEvidence };
  const [least, greatest] = rawSpan(model, sideTerms(index.terms, side));
  // Menton's Table 9 runs past the highest possible score, so these tables do too, and say where that is.
  const points = standard ? gridRows(standard, grid, [least, Infinity]) : [];
  const rows = points.map(({ raw, crss }) => ({ raw, crss, label: crssLabel(crss, undefined, 6), ...blank }));
  const notes = standard
    ? sumNote(model, name, sideTerms(index.terms, side))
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
    notices: index.notices,
    rows,
  };
}

/** How to work out the raw score, so that a printed table is all that is needed. Nobody sums over 50 terms by hand. */
function sumNote(model: Model, name: string, terms: readonly Term[]): string[] {
  if (terms.length > 50) return [];
  const parts = terms.map((term) => {
    const input = term.level === undefined ? term.input : `(1 if ${termName(term)})`;
    return `${term.weight < 0 ? '-' : '+'} ${Math.abs(term.weight)} × ${input}`;
  });
  const [unit, ...others] = new Set(terms.map(({ input }) => model.inputs.find((own) => own.name === input)!.unit));
  return [
    `${name} = ${parts.join(' ').replace(/^\+ /, '')}${unit && others.length === 0 ? ` (each as its ${unit})` : ''}.`,
  ];
}

/** The lowest and highest raw score that the inputs' ranges allow. */
function rawSpan(model: Model, terms: readonly Term[]): [number, number] {
  let [least, greatest] = [0, 0];
  for (const { input, level, weight } of terms) {
    const limits = level === undefined ? model.inputs.find(({ name }) => name === input)!.range : { min: 0, max: 1 };
    const ends = limits ? [weight * limits.min, weight * limits.max] : [-Infinity, Infinity];
    least += Math.min(...ends);
    greatest += Math.max(...ends);
  }
  return [least, greatest];
}

/** The multiples of the step, from the top down, whose raw scores lie within a span. */
function gridRows(
  standard: Standard,
  { step, range }: Grid,
  [least, greatest]: [number, number],
): { raw: number; crss: number }[] {
  const steps = Math.floor(range / step + 1e-9);
  return Array.from({ length: 2 * steps + 1 }, (_, at) => Number(((steps - at) * step).toPrecision(12)))
    .map((crss) => ({ raw: rawAt(crss, standard), crss }))
    .filter(({ raw }) => raw >= least && raw <= greatest);
}
