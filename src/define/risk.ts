// A source's risk by total, and how a published risk becomes a likelihood ratio.

import { quoted } from '../core/wording.js';
import { shares } from '../data/typed-rows.js';
import type { Notice } from '../model/notices.js';
import { hair, type PublishedRisk, publishedRiskAt, type RiskRow } from '../model/published-risk.js';
import type { Index, Input, Likelihood } from '../model/schema.js';
import { formulaSpan, possibleTotals } from '../model/span.js';
import { limitsOf } from '../model/terms.js';
import { logit } from '../numeric/logit.js';
import { settleBands } from './bands.js';
import type { SheetLine } from './sheet.js';

type Formula = Index['formula'];

/** The ends of a risk that is printed as `0.9-1.7%`, or the one limit of `<1%`. */
function spanOf({ row }: SheetLine): number[] | undefined {
  const text = row.text('points');
  const parts = /^(?:(?:[<>]=?|[≤≥])|([\d.,]+)\s*%?\s*(?:\p{Pd}|to))\s*([\d.,]+)\s*(%?)$/u.exec(text);
  if (!parts) return undefined;
  const ends = parts.slice(1, 3).flatMap((end) => (end ? row.figure('points', end).value / (parts[3] ? 100 : 1) : []));
  if (ends.at(-1)! > 1 || ends[0]! > ends.at(-1)!)
    throw row.refuse('points', `${quoted(text)} is no risk. Write it like "12-16.6%" or "<1%".`);
  return ends;
}

/** A span has no one figure to calculate with, so it is shown as the source printed it. */
export function spanNotices({ name, target }: Pick<Index, 'name' | 'target'>, lines: readonly SheetLine[]): Notice[] {
  const spans = lines
    .filter((line) => line.role === 'risk' && spanOf(line))
    .map(({ row }) => `${row.text('points')} at a total of ${row.text('condition')}`);
  if (spans.length === 0) return [];
  const text = `For ${name}, the source gives the risk of ${target} as ${spans.join('; ')}. That holds for the source's population, and may not for your patients.`;
  return [{ kind: 'stated', text }];
}

/** The `(risk)` lines that have one figure, as a table from the lowest band up. Those with a span are only checked. */
export function riskRows(lines: readonly SheetLine[], inputs: readonly Input[], formula: Formula): RiskRow[] {
  const single = lines.filter((line) => !spanOf(line));
  const figures = shares(
    single.map(({ row }) => row),
    'points',
  );
  const bare = single.find(({ row }, at) => figures[at]?.value && !row.text('points').endsWith('%'));
  if (bare && lines.some(({ row }) => row.text('points').endsWith('%')))
    throw bare.row.refuse('points', 'Is this a percentage? Write all of these with %, or all as shares from 0 to 1.');
  const risks = lines.map((line) => spanOf(line)?.[0] ?? figures[single.indexOf(line)]?.value);
  const totals = possibleTotals(inputs, formula, 1000);
  const bands = lines.flatMap(({ row, condition }, at) => {
    if (condition.kind !== 'bands')
      throw row.refuse('condition', 'Which totals have this risk? Write them like "3", "2-6" or "> 6".');
    if (risks[at] === undefined) throw row.refuse('points', 'Give the risk under points, such as 12%.');
    const refuse = (problem: string) => row.refuse('condition', problem);
    return condition.bands.map((band) => ({ band, row: row.number, refuse, risk: risks[at]! }));
  });
  // Half points can fall between printed bands such as 0-1 and 2-6, and sources differ on where they belong.
  const settled = settleBands('the total', bands, (total) => totals?.includes(total) ?? true);
  const rows = settled.map(({ band, widened, row, risk }) => {
    if (!widened) return { ...band, risk };
    const { precision: _, ...typed } = bands.find((one) => one.row === row)!.band;
    return { ...(totals ? typed : band), risk };
  });
  if (rows[0]!.risk > rows.at(-1)!.risk)
    throw settled
      .at(-1)!
      .refuse(
        'The risk falls as the total rises, but a high total must point to the first group. Name the other group first and give its risks, or change the sign of the points.',
      );
  return rows.filter((_, at) => single.some(({ row }) => row.number === settled[at]!.row));
}

/** The scores on which to try a table: each possible total, or else the span's ends and both sides of each limit. */
function scoresToTry(rows: readonly RiskRow[], inputs: readonly Input[], formula: Formula): number[] {
  const totals = possibleTotals(inputs, formula, 1000);
  if (totals) return totals;
  const [least, greatest] = formulaSpan(inputs, formula);
  const near = rows.flatMap((row) =>
    limitsOf(row).flatMap(([, at]) => [-1.5, -0.5, 0.5, 1.5].map((by) => at + by * hair)),
  );
  const within = near.filter((score) => score > least && score < greatest);
  return [...new Set([least, ...within, greatest].filter(Number.isFinite))].sort((a, b) => a - b);
}

/** Possible totals, or the edges of stretches of them, for which the source gave no risk. */
export function totalsWithoutRisk(published: PublishedRisk, inputs: readonly Input[], formula: Formula): number[] {
  if (published.kind === 'logistic') return [];
  const riskAt = publishedRiskAt(published);
  const without = scoresToTry(published.rows, inputs, formula).filter((score) => riskAt(score) === null);
  return [...new Set(without.map((score) => Number(score.toFixed(6))))];
}

/** Bayes' rule backwards: the odds at a score, over the odds in the source's whole sample. */
export function likelihoodBehind(
  published: PublishedRisk,
  rate: number | undefined,
  inputs: readonly Input[],
  formula: Formula,
): Likelihood {
  const none = (reason: string): Likelihood => ({ kind: 'none', reason });
  if (rate === undefined) return none("the source's own base rate is unknown, so its risk cannot be moved to another");
  if (published.kind === 'logistic') return { kind: 'quadratic', constant: -logit(rate), linear: 1, square: 0 };
  if (totalsWithoutRisk(published, inputs, formula).length > 0)
    return none('the source gives no single risk for some totals');
  const riskAt = publishedRiskAt(published);
  const points = scoresToTry(published.rows, inputs, formula).map((score) => ({ score, risk: riskAt(score)! }));
  if (points.some(({ risk }) => risk === 0 || risk === 1))
    return none('a published risk of 0% or 100% would pass for certainty at every base rate');
  if (points.some(({ risk }, at) => at > 0 && risk < points[at - 1]!.risk))
    return none('the published risk does not rise steadily with the total');
  const edges = points.filter(({ risk }, at) => risk !== points[at - 1]?.risk || risk !== points[at + 1]?.risk);
  if (edges.length < 2) return none('the published risk is the same for every total');
  return { kind: 'printed', knots: edges.map(({ score, risk }) => ({ score, logRatio: logit(risk) - logit(rate) })) };
}
