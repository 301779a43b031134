// Which scores a table lists, and which a plot spans.
import { InputError } from '../core/errors.js';
import { rawAt } from '../crss/crss.js';
import { crssLabel } from '../crss/labels.js';
import type { Letters } from '../model/parts.js';
import type { Cuts, Index, Input, Model, Standard } from '../model/schema.js';
import { formulaSpan, possibleTotals, type Span } from '../model/span.js';
import { limitsOf } from '../model/terms.js';
import { clamp, extent } from '../numeric/summary.js';

/** One row of a table. `crss` and `label` are null where the index has no standard. */
export interface ListedScore {
  raw: number;
  crss: number | null;
  label: string | null;
}

export function listedAt(crss: number, standard: Standard, letters?: Letters): ListedScore & { crss: number } {
  return { raw: rawAt(crss, standard), crss, label: crssLabel(crss, letters, 6) };
}

/** Whether diffdx counted the patients behind an index's evidence, as opposed to reading a source's printed figures. */
export function isCounted({ provenance }: Model, { name }: Index): boolean {
  return provenance.some(
    ({ action, groupSizes = [] }) =>
      action === 'derived' || (action === 'localized' && groupSizes.some(({ sample }) => sample === name)),
  );
}

/**
 * The scores of the patients who were counted, less a share of each group at each end. A model withholds its few most
 * extreme patients' scores, so such an end is put a sixth of the span beyond the last that it gives.
 */
function patientSpan({ rows, targets, contrasts, known }: Cuts, trimmed = 0): Span | undefined {
  if (rows.length === 0) return undefined;
  const reached = (row: Cuts['rows'][number]): number[] => [row.targets / targets, row.contrasts! / contrasts!];
  const top = rows.find((row) => reached(row).some((share) => share > trimmed)) ?? rows[0]!;
  const bottom = rows.find((row) => reached(row).every((share) => share >= 1 - trimmed));
  const margin = (top.score - (bottom ?? rows.at(-1)!).score) / 6;
  return [
    bottom?.score ?? rows.at(-1)!.score - margin,
    top.score + (top === rows[0] && known?.max !== undefined ? margin : 0),
  ];
}

/** Menton's tables run this far in each direction. */
export const usualRange = 50;

/** The CRSS that patients have, widened to whole steps. Beyond the usual range, the most extreme 1% are left out. */
export function crssSpan(model: Model, index: Index, step: number): Span {
  const cuts = isCounted(model, index) ? index.evidence?.cuts : undefined;
  const [all, most] = [0, 0.01].map((trimmed) => cuts && patientSpan(cuts, trimmed));
  if (!all || !most) return [-usualRange, usualRange];
  const [from, to] = [
    Math.max(all[0], Math.min(-usualRange, most[0])),
    Math.min(all[1], Math.max(usualRange, most[1])),
  ];
  return [Math.floor(clamp(from, -200, -10) / step) * step, Math.ceil(clamp(to, 10, 200) / step) * step];
}

/** The multiples of a step within a span, from the top down. */
export function multiples(step: number, [from, to]: Span): number[] {
  const [first, last] = [Math.floor(to / step + 1e-9), Math.ceil(from / step - 1e-9)];
  if (first - last > 40_000)
    throw new InputError(`A step of ${step} would make over 40,000 rows. Give a larger one.`, { option: 'step' });
  return Array.from({ length: first - last + 1 }, (_, at) => Number(((first - at) * step).toPrecision(12)));
}

const places = [0, 1, 2, 3, 4, 5, 6].map((digits) => Number(`1e-${digits}`));

/** Each possible total, from the top down, where a page can list them all. Each is a multiple of `step`. */
function listedTotals(inputs: readonly Input[], formula: Index['formula']): { totals: number[]; step: number } | null {
  const totals = possibleTotals(inputs, formula, 64)?.reverse();
  const step = places.find((unit) =>
    totals?.every((total) => Math.abs(total / unit - Math.round(total / unit)) < 1e-7),
  );
  return totals && step ? { totals, step } : null;
}

/** 1, 2 or 5 times a power of ten, which cuts a span into at most about `rows` parts. */
function roundStep([from, to]: Span, rows: number): number {
  const wanted = (to - from) / rows || 1;
  const power = Math.floor(Math.log10(wanted));
  return [1, 2, 5, 10].map((times) => Number(`${times}e${power}`)).find((step) => step >= wanted)!;
}

/** The raw scores at whose multiples patients are counted: each possible total, or finer than any table needs. */
export function rawCutStep(inputs: readonly Input[], formula: Index['formula'], scores: ArrayLike<number>): number {
  const totals = listedTotals(inputs, formula);
  if (totals) return totals.step;
  return Number(`1e${Math.floor(Math.log10(roundStep(extent(Float64Array.from(scores)), 250)))}`);
}

/** Where a source's figures change: a little beyond a table's limits, or to 5 in log odds each way. */
function printedSpan({ publishedRisk, evidence }: Index): Span | undefined {
  const { likelihood, cuts } = evidence ?? {};
  if (publishedRisk?.kind === 'logistic') return [-5, 5];
  const listed = [
    ...(publishedRisk?.rows.flatMap((row) => limitsOf(row).map(([, at]) => at)) ?? []),
    ...(likelihood?.kind === 'printed' ? likelihood.knots : []).map(({ score }) => score),
    ...(cuts?.listedOnly ? cuts.rows : []).map(({ score }) => score),
  ];
  if (listed.length > 0) {
    const [from, to] = extent(Float64Array.from(listed));
    const margin = (to - from || Math.abs(to) || 1) / 4;
    return [from - margin, to + margin];
  }
  if (likelihood?.kind !== 'quadratic') return undefined;
  const { constant, linear, square } = likelihood;
  // Where the parabola never gets so far, its turning point.
  const at = (logRatio: number): number =>
    Math.abs(square) < 1e-12 * Math.abs(linear)
      ? (logRatio - constant) / linear
      : (Math.sqrt(Math.max(0, linear ** 2 - 4 * square * (constant - logRatio))) - linear) / (2 * square);
  return [at(-5), at(5)];
}

/** The raw scores worth showing for an index with no standard, or undefined where nothing bounds them. */
export function rawSpan(inputs: readonly Input[], index: Index): Span | undefined {
  const { formula, evidence } = index;
  const possible = formulaSpan(inputs, formula);
  if (listedTotals(inputs, formula)) return possible;
  const { cuts, likelihood } = evidence ?? {};
  const groups = likelihood?.kind === 'gaussian' ? [likelihood.target, likelihood.contrast] : undefined;
  const seen = inputs.map((input) => ({ ...input, range: input.range ?? input.observed }));
  const [from, to] =
    (cuts && !cuts.listedOnly ? patientSpan(cuts, 0.002) : undefined) ??
    (groups && extent(Float64Array.from(groups.flatMap(({ mean, sd }) => [mean - 3 * sd, mean + 3 * sd])))) ??
    printedSpan(index) ??
    formulaSpan(seen, formula);
  const span: Span = [Math.max(from, possible[0]), Math.min(to, possible[1])];
  return Number.isFinite(span[1] - span[0]) && span[0] <= span[1] ? span : undefined;
}

/** For an index with no standard, from the top down: each possible total, or else a round grid. */
export function rawScores(inputs: readonly Input[], index: Index, step?: number): ListedScore[] {
  const span = rawSpan(inputs, index);
  if (!span) return [];
  const totals = step === undefined ? listedTotals(inputs, index.formula)?.totals : undefined;
  const { cuts } = index.evidence ?? {};
  const printed = step === undefined && cuts?.listedOnly ? cuts.rows.map(({ score }) => score) : undefined;
  const scores = totals ?? printed ?? multiples(step ?? Math.max(roundStep(span, 25), cuts?.step ?? 0), span);
  return scores.map((raw) => ({ raw, crss: null, label: null }));
}
