// An index's constants, from a lookup table like Menton's Tables 6 to 9.
import { groupedBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import type { Table } from '../data/table.js';
import { type Figure, shares, type TypedRow, typedRows } from '../data/typed-rows.js';
import type { Letters } from '../model/parts.js';
import type { Cuts, Index, Likelihood, Standard, Subindex } from '../model/schema.js';
import { logit } from '../numeric/logit.js';
import { clamp } from '../numeric/summary.js';
import { countsBehind, cutFigures, fitThroughIntervals, type PrintedCut } from './recover.js';

const columns = {
  raw: ['raw', 'raw score', 'score', 'total', 'cut'],
  crss: ['CRSS'],
  sensitivity: ['sensitivity', 'sen'],
  specificity: ['specificity', 'spc'],
  ppv: ['PPV'],
  npv: ['NPV'],
  hitRate: ['hit rate', 'HR'],
  probability: ['probability', 'pr', 'pr first'],
  rbr: ['rbr', 'base rate'],
  index: ['index'],
  subindex: ['subindex'],
} as const;

type Row = TypedRow<keyof typeof columns>;

export interface PrintedContext {
  name: string;
  letters: Letters;
  /** The target's share of the source's sample, and the sizes of its two groups. */
  rate: number | undefined;
  sizes: [number, number] | undefined;
}

export interface Recovered {
  standard?: Index['standard'];
  likelihood?: Likelihood;
  cuts?: Cuts;
  rate?: number;
}

/** Only what the table prints is recovered. Other columns, and the rows of other indices, are passed over. */
export function recoverFromTable(table: Table, context: PrintedContext): Recovered {
  const { name, letters } = context;
  const names = { ...columns, probability: [...columns.probability, `Pr(${letters.target})`] };
  const { rows: all, has } = typedRows(table, names);
  const place = { file: table.source, option: 'lookup' };
  if (!has('raw') || !(has('crss') || has('sensitivity') || has('probability')))
    throw new InputError('A lookup table needs a column "raw", and "CRSS", "sensitivity" or "probability".', place);
  const rows = all
    .filter((row) => !row.text('subindex') && ['', nameKey(name)].includes(nameKey(row.text('index'))))
    .sort((a, b) => b.figure('raw').value - a.figure('raw').value);
  if (rows.length === 0) {
    const others = [...new Set(all.map((row) => row.text('index')).filter(Boolean))];
    throw new InputError(
      message`The lookup table has no row for ${name}.${others.length > 0 ? message` Choose ${listed(others, 6, 'or')} with ${mention('name')}.` : ''}`,
      place,
    );
  }
  const repeat = rows.find((row, at) => at > 0 && row.figure('raw').value === rows[at - 1]!.figure('raw').value);
  if (repeat) throw repeat.refuse('raw', 'Another row has this raw score. Give the table for one base rate.');
  const isFilled = (key: keyof typeof columns): boolean => rows.some((row) => row.text(key) !== '');
  const scores = rows.map((row) => (isFilled('crss') ? crssOf(row, letters) : row.figure('raw').value));
  const printedAt = printedRate(rows, context.rate);
  return {
    ...(isFilled('crss') && {
      standard: { ...standardBehind(rows, scores), subindices: subindicesBehind(all, letters) },
    }),
    ...(isFilled('probability') && { likelihood: curveBehind(rows, scores, printedAt, isFilled('crss')) }),
    ...(isFilled('sensitivity') && { cuts: cutsBehind(rows, scores, context.sizes) }),
    rate: context.rate ?? printedAt,
  };
}

/** The base rate that the probabilities were printed for: the table's own, unless that is only the sample's, rounded. */
function printedRate(rows: readonly Row[], ofSample: number | undefined): number | undefined {
  const own = shares(rows, 'rbr').find(Boolean);
  if (!own) return ofSample;
  const isRounded = ofSample !== undefined && Math.abs(own.value - ofSample) <= Math.min(own.unit, 0.01) / 2;
  return isRounded ? ofSample : own.value;
}

/** `15S`, `8B` or a signed number. */
function crssOf(row: Row, { target, contrast }: Letters): number {
  const [, digits, letter] = /^(.*?)\s*(\p{L}*)$/u.exec(row.text('crss'))!;
  const side = ['', target, contrast].map(nameKey).indexOf(nameKey(letter!));
  if (side < 0)
    throw row.refuse(
      'crss',
      `${quoted(letter)} is the letter of neither group. Write ${target}, ${contrast}, or a sign.`,
    );
  return (side === 2 ? -1 : 1) * row.figure('crss', digits).value + 0;
}

/** A spreadsheet drops the last zeros, so a column is as precise as its longest figure. */
const unitOf = (figures: readonly (Figure | null)[]): number => Math.min(...figures.map((one) => one?.unit ?? 1));

function standardBehind(rows: readonly Row[], scores: readonly number[]): Standard {
  const raws = rows.map((row) => row.figure('raw'));
  const half = unitOf(raws) / 2;
  const printed = raws.map(({ value }, at) => ({ x: scores[at]!, y: value, low: value - half, high: value + half }));
  const [anchor, dispersion = 0] = fitThroughIntervals(printed, 1) ?? [];
  if (dispersion > 0) return { anchor: anchor!, dispersion };
  const [first, last] = [printed[0]!, printed.at(-1)!];
  const misses = printed.map(
    ({ x, y }) => Math.abs(y - first.y - ((last.y - first.y) * (x - first.x)) / (last.x - first.x)) || 0,
  );
  throw rows[misses.indexOf(Math.max(...misses))]!.refuse(
    'raw',
    'The raw scores do not rise in a straight line with the CRSS. Is there a slip in or near this row?',
  );
}

/** `SoB` is the subindex of S over B. */
function subindicesBehind(all: readonly Row[], letters: Letters): Subindex[] {
  const byName = groupedBy(all, (row) => nameKey(row.text('subindex')));
  return (['target', 'contrast'] as const).flatMap((side) => {
    const name = `${letters[side]}o${letters[side === 'target' ? 'contrast' : 'target']}`;
    const rows = byName.find(([row]) => nameKey(row!.text('subindex')) === nameKey(name));
    return rows
      ? [
          {
            name,
            side,
            standard: standardBehind(
              rows,
              rows.map((row) => row.figure('crss').value),
            ),
          },
        ]
      : [];
  });
}

/** Normal curves give a parabola in the CRSS. Any other table is followed row by row. */
function curveBehind(
  rows: readonly Row[],
  scores: readonly number[],
  rate: number | undefined,
  isCrss: boolean,
): Likelihood {
  if (rate === undefined)
    throw new InputError(
      message`For which base rate were the lookup table's probabilities printed? Give ${mention('sourceRate')} or ${mention('sizes')}.`,
      { option: 'sourceRate' },
    );
  const figures = shares(rows, 'probability');
  const half = unitOf(figures) / 2;
  const printed = figures.flatMap((figure, at) =>
    figure ? [{ score: scores[at]!, p: figure.value, row: rows[at]! }] : [],
  );
  const logRatio = (p: number): number => logit(clamp(p, 1e-12, 1 - 1e-12)) - logit(rate);
  // A printed .00 or 1.00 bounds the ratio on one side only.
  const intervals = printed.map(({ score, p }) => ({
    x: score,
    y: logRatio(clamp(p, 0.4 * half, 1 - 0.4 * half)),
    low: logRatio(p - half),
    high: logRatio(p + half),
  }));
  const [constant, linear, square] = (isCrss && printed.length > 3 && fitThroughIntervals(intervals, 2)) || [];
  if (constant !== undefined && linear! > 0) return { kind: 'quadratic', constant, linear: linear!, square: square! };
  const fall = printed.find(({ p }, at) => at > 0 && p > printed[at - 1]!.p);
  if (fall)
    throw fall.row.refuse(
      'probability',
      'This is higher than the probability at the next higher score. Is there a slip?',
    );
  if (printed.length < 2 || printed.length > 200)
    throw printed[0]!.row.refuse('probability', 'Give from 2 to 200 probabilities.');
  const knots = printed.map(({ score, p }) => ({ score, logRatio: logRatio(clamp(p, half, 1 - half)) }));
  return { kind: 'printed', knots: knots.reverse() };
}

function cutsBehind(rows: readonly Row[], scores: readonly number[], sizes: PrintedContext['sizes']): Cuts {
  if (!sizes)
    throw new InputError(
      message`The lookup table's sensitivities need the size of each group. Give ${mention('sizes')}.`,
      {
        option: 'sizes',
      },
    );
  const [targets, contrasts] = sizes;
  const figures = cutFigures.map((key) => shares(rows, key));
  const unit = unitOf([...figures[0]!, ...figures[1]!]);
  const hasContrasts = figures[1]!.some(Boolean);
  const counted: Cuts['rows'] = [];
  for (const [at, row] of rows.entries()) {
    const cut = Object.fromEntries(cutFigures.map((key, j) => [key, figures[j]![at]?.value ?? null])) as PrintedCut;
    if (cut.sensitivity === null && cut.specificity === null) continue;
    if (cut.sensitivity === null || (hasContrasts && cut.specificity === null))
      throw row.refuse('sensitivity', 'Give both the sensitivity and the specificity, or neither.');
    const above = counted.at(-1);
    // Predictive values settle ties, unless they were printed for another base rate than the sample's.
    const found = [cut, { ...cut, ppv: null, npv: null, hitRate: null }].flatMap((figures) =>
      countsBehind(figures, targets, contrasts, unit),
    );
    if (found.length === 0)
      throw row.refuse(
        'sensitivity',
        `No counts out of ${targets} and ${contrasts} patients give these figures. Is there a slip here, or in the groups' sizes?`,
      );
    const counts = found.find(([hits, alarms]) => hits >= (above?.targets ?? 0) && alarms >= (above?.contrasts ?? 0));
    if (!counts)
      throw row.refuse(
        'sensitivity',
        'A lower cut cannot have a lower sensitivity or a higher specificity. Is there a slip?',
      );
    counted.push({ score: scores[at]!, targets: counts[0], contrasts: hasContrasts ? counts[1] : null });
  }
  const steps = [5, 1, 0.1, 0.01, 1e-3, 1e-4, 1e-5];
  const step =
    steps.find((one) => counted.every(({ score }) => Math.abs(score / one - Math.round(score / one)) < 1e-7)) ?? 1e-6;
  const withheld = { contrasts: null, reason: 'The source gives no specificity.' };
  return { step, listedOnly: true, targets, ...(hasContrasts ? { contrasts } : withheld), rows: counted };
}
