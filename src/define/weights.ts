// A line's weight, from its points or its odds ratio.
import { groupedBy } from '../core/collections.js';
import { nameKey } from '../core/names.js';
import { significant } from '../core/wording.js';
import type { Figure } from '../data/typed-rows.js';
import type { Input } from '../model/schema.js';
import type { SheetLine, SheetRow } from './sheet.js';

const reference = /^(?:1(?:[.,]0+)?\s*)?\(?ref(?:erence|erent)?\.?\)?$/i;
const marked = /^a?OR\b\s*[=:]?\s*/i;

/** An odds ratio has a column of its own, or is written `OR 2.1` under points. Its weight is its logarithm. */
export function weightOf(row: SheetRow): number {
  const [points, ratio] = [row.text('points'), row.text('oddsRatio')];
  if (reference.test(points || ratio)) return 0;
  if (marked.test(points)) return Math.log(oddsRatioIn(row, 'points').value);
  if (points === '' && ratio !== '') return Math.log(oddsRatioIn(row, 'oddsRatio').value);
  if (/\d\s*[([]/.test(points))
    throw row.refuse('points', 'Give the number without its interval. If it is an odds ratio, write OR before it.');
  const { value, unit } = row.figure('points', points.replace(/\s*(?:points?|pts?\.?)$/i, ''));
  if (ratio === '' || reference.test(ratio)) return value;
  // Whole or half points beside an odds ratio are a scoring rule, and no coefficient.
  const printed = oddsRatioIn(row, 'oddsRatio');
  const slack = unit + printed.unit / printed.value;
  if (Number.isInteger(2 * value) || Math.abs(Math.log(printed.value) - value) <= slack) return value;
  throw row.refuse(
    'points',
    `This makes an odds ratio of ${significant(Math.exp(value))}, not ${printed.value}. Which is right?`,
  );
}

function oddsRatioIn(row: SheetRow, key: 'points' | 'oddsRatio'): Figure {
  const figure = row.figure(
    key,
    row
      .text(key)
      .replace(marked, '')
      .replace(/\s*[([].*[)\]]$/, ''),
  );
  if (figure.value > 0) return figure;
  throw row.refuse(key, 'An odds ratio is above 0. A coefficient goes under points.');
}

/** Among odds ratios, papers print either the intercept or its exponential. Only the first can be below 0. */
export function interceptOf(row: SheetRow): number {
  if (row.text('points') !== '' || row.text('oddsRatio') === '')
    return marked.test(row.text('points')) ? weightOf(row) : row.figure('points').value;
  const { value } = row.figure('oddsRatio');
  if (value < 0) return value;
  throw row.refuse(
    'oddsRatio',
    `Is this the intercept, or the baseline odds? In a column "points", write ${value} for the first, or OR ${value} for the second.`,
  );
}

/** Where odds ratios stand beside points, they are only the paper's record. A line without points must not take its own. */
export function refuseMixedWeights(lines: readonly SheetLine[]): void {
  const withRatio = lines.filter(({ role, row }) => role === 'points' && row.text('oddsRatio') !== '');
  const bare = withRatio.find(({ row }) => row.text('points') === '' && weightOf(row) !== 0);
  if (bare && withRatio.some(({ row }) => row.text('points') !== ''))
    throw bare.row.refuse('points', 'Other lines have points beside their odds ratio. Give them here too, or 0.');
}

/**
 * A points table is often printed as findings and their points, with no conditions. Read as points per unit, a finding
 * coded 1 and 2, or given as its measurement, would be multiplied. `lines` are those of one index.
 */
export function refuseBareFindings(lines: readonly SheetLine[], inputs: ReadonlyMap<string, Input>): void {
  const weighted = lines.filter(({ role }) => role === 'points');
  const isEquation = lines.some(({ role }) => role === 'intercept' || role === 'constant');
  if (isEquation || weighted.some(({ row }) => !Number.isInteger(2 * weightOf(row)))) return;
  const byPredictor = groupedBy(weighted, ({ row }) => nameKey(row.text('predictor')));
  for (const [line, other] of byPredictor.length > 1 ? byPredictor : []) {
    const { row } = line!;
    const { name, unit, range, whole } = inputs.get(nameKey(row.text('predictor')))!;
    if (other || row.text('condition') || unit || range || whole) continue;
    throw row.refuse(
      'condition',
      `Is ${name} a finding, or a number to multiply? Write "yes" or "per unit" as the condition of each such line.`,
    );
  }
}

/** No real predictor moves the log odds by more than this. */
const widestEffect = 15;

/** Stops at the two sure signs of odds ratios typed for a logistic equation's coefficients. None is ever below 0. */
export function refuseOddsRatios(lines: readonly SheetLine[], inputs: ReadonlyMap<string, Input>): void {
  const weighted = lines.filter(({ role }) => role === 'points');
  if (weighted.some(({ row }) => row.text('oddsRatio') || marked.test(row.text('points')) || weightOf(row) <= 0))
    return;
  const mend = 'If these are odds ratios, write OR before each, or name their column "odds ratio".';
  for (const own of groupedBy(weighted, ({ row }) => nameKey(row.text('predictor')))) {
    const { levels, range, name } = inputs.get(nameKey(own[0]!.row.text('predictor')))!;
    const one = own.find(({ row }) => weightOf(row) === 1);
    if (one && own.length === levels?.length)
      throw one.row.refuse('points', `A reference category has a coefficient of 0, and an odds ratio of 1. ${mend}`);
    for (const { row, condition } of own) {
      const weight = weightOf(row);
      if (condition.kind !== 'perUnit' || weight === 1) continue;
      const isWide = range
        ? (weight * (range.max - range.min)) / condition.per > widestEffect
        : Math.abs(weight - 1) < 0.1;
      if (isWide && weight > 0.8 && weight < 1.5)
        throw row.refuse(
          'points',
          `As a coefficient, ${weight} multiplies the odds by ${significant(Math.exp(weight), 2)} at every step of ${name}. ${mend} If not, ${range ? 'check its range' : 'give its range'}.`,
        );
    }
  }
}
