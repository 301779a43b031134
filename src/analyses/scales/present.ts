import { nameKey } from '../../core/names.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted, decimal, listed, proportion, withThousands } from '../../core/wording.js';
import { type Block, details, note, paragraph, type Report } from '../../report/report.js';
import { dataOf, estimateField, type Field, numberField, table, textField } from '../../report/table.js';
import type { ScaleResult, ScalesResult } from '../../scales/scales.js';
import { withManuscript } from '../manuscript/draft.js';
import { backwardsCaution } from './item-blocks.js';
import { scalesDraft } from './manuscript.js';

/** More rows than this are only in the saved tables. */
const shownRows = 20;

/**
 * The result of `scales` as a report.
 *
 * @example
 * console.log(renderText(presentScales(scales(instrument, answers))));
 */
export function presentScales(result: ScalesResult): Report {
  requireOutputOf('scales', result, ['instrument', 'rows', 'scales']);
  const { instrument, source, rows, scales } = result;
  const keyed = scales.filter(({ items }) => items.length > 0);
  const report: Report = {
    title: `Scale scores: ${instrument}`,
    subtitle: [source, counted(rows.length, 'row')].filter(Boolean).join(', '),
    mainTable: 'scores',
    blocks: [
      ...cautions(result),
      summaryTable(result),
      ...(keyed.length > 0 ? details(itemTable(keyed)) : []),
      scoreTable(result),
    ],
  };
  return withManuscript(report, (citing) => scalesDraft(result, citing));
}

function cautions({ scales, absent, rows }: ScalesResult): Block[] {
  const backwards = scales.map(({ name, items }) => ({
    name,
    backwards: items.filter((item) => item.seemsBackwards).map((item) => item.name),
  }));
  const unnormed = scales.flatMap(({ name, scores, norms }) => {
    const lacking = rows.filter((_, at) => scores[at] !== null && norms.some(({ values }) => values[at] === null));
    return lacking.length > 0
      ? `${name} in ${counted(lacking.length, 'row')} (the first is row ${lacking[0]!.row})`
      : [];
  });
  const invalid = rows.filter(({ validity }) => validity === 'invalid').length;
  return [
    ...backwardsCaution(backwards),
    unnormed.length > 0 &&
      note('caution', `No group or no line of the table fits ${listed(unnormed)}.`, 'Without a norm'),
    absent.length > 0 && note('caution', `The file has no items or scores of ${listed(absent)}.`, 'Not scored'),
    invalid > 0 &&
      paragraph(
        `${counted(invalid, 'protocol is', 'protocols are')} invalid: scored and marked, but left out of the means and of alpha.`,
      ),
  ].filter((block) => block !== false);
}

function summaryTable({ scales, rows }: ScalesResult): Block {
  const constant = [
    ...new Set(
      scales.flatMap(({ items, alpha }) => (alpha ? items.filter(({ sd }) => !sd).map(({ name }) => name) : [])),
    ),
  ];
  const notes = [
    "Alpha is Cronbach's, with Feldt's 95% interval. Each pair of items counts in the rows that have both.",
    ...(constant.length > 0 ? [`Left out of alpha, as their answers do not vary: ${listed(constant)}.`] : []),
    ...(scales.some(({ prorated }) => prorated > 0)
      ? ["In a prorated score, each gap counts as the mean of the row's other items."]
      : []),
  ];
  return table({ id: 'scales', title: 'Scales', notes }, scales, [
    textField('Scale', ({ name }) => name),
    ...(scales.some(({ label }) => label) ? [textField<ScaleResult>('Label', ({ label }) => label)] : []),
    textField('Score', ({ score, items }) => (score ? `${score} of ${items.length}` : 'as given')),
    numberField('Scored', ({ scored }) => scored, withThousands),
    numberField('Prorated', ({ prorated }) => prorated, withThousands),
    numberField('No score', ({ scored }) => rows.length - scored, withThousands),
    numberField('Mean', ({ mean }) => mean, decimal),
    numberField('SD', ({ sd }) => sd, decimal),
    estimateField('Alpha', ({ alpha }) => alpha),
  ]);
}

function itemTable(scales: readonly ScaleResult[]): Block {
  const notes = [
    "Means and SDs are of points, after any reversal. Item-total r is with the sum of the scale's other items.",
  ];
  return table(
    { id: 'items', title: 'Items', notes },
    scales.flatMap(({ name, items }) => items.map((item) => ({ ...item, scale: name }))),
    [
      textField('Scale', ({ scale }) => scale),
      textField('Item', ({ name }) => name),
      textField('Key', ({ reversed, seemsBackwards }) =>
        [reversed && 'reversed', seemsBackwards && 'seems backwards'].filter(Boolean).join('; '),
      ),
      numberField('Answered', ({ answered }) => answered, withThousands),
      numberField('Mean', ({ mean }) => mean, decimal),
      numberField('SD', ({ sd }) => sd, decimal),
      numberField('Item-total r', ({ itemTotal }) => itemTotal, proportion),
      numberField('Alpha if dropped', ({ alphaIfDropped }) => alphaIfDropped, proportion),
    ],
  );
}

function scoreTable({ rows, scales, idColumn, keptColumns }: ScalesResult): Block {
  const valueField = (header: string, get: (at: number) => string | number | null, digits = 2): Field<number> => ({
    ...numberField(header, () => null),
    show: (at) => {
      const value = get(at) ?? '';
      return typeof value === 'number' ? String(Number(value.toFixed(digits))) : value;
    },
    data: (at) => [get(at)],
  });
  const scores = scales.flatMap(({ name, scores, norms }) => [
    valueField(name, (at) => scores[at]!),
    ...norms.map(({ kind, values }) => ({
      ...valueField(`${name} ${kind}`, (at) => values[at]!, kind === 'z' ? 2 : 1),
      numeric: kind !== 'band',
    })),
  ]);
  const validity = rows.some((row) => row.validity !== null)
    ? [textField<number>('Validity', (at) => rows[at]!.validity)]
    : [];
  const gaps = scales.flatMap(({ name, gaps }) =>
    gaps.some(Boolean) ? valueField(`${name} gaps`, (at) => gaps[at]!) : [],
  );
  const first =
    idColumn === null
      ? numberField<number>('Row', (at) => rows[at]!.row)
      : textField<number>(idColumn, (at) => rows[at]!.id);
  const taken = new Set([first, ...scores, ...validity, ...gaps].map(({ header }) => nameKey(header)));
  const kept = keptColumns.map((name, place) => ({
    ...valueField(taken.has(nameKey(name)) ? `${name} (kept)` : name, (at) => rows[at]!.kept[place]!, 6),
    numeric: false,
  }));
  const shown = [first, ...kept, ...scores, ...validity];
  const all = [...rows.keys()];
  const notes =
    rows.length > shownRows
      ? [`The first ${shownRows} of ${withThousands(rows.length)} rows. Saved as CSV or Excel, the table has them all.`]
      : [];
  return table(
    { id: 'scores', title: 'Scores', notes, data: dataOf(all, [...shown, ...gaps]) },
    all.slice(0, shownRows),
    shown,
  );
}
