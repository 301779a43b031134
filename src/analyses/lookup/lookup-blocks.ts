import type { TrueAccuracy } from '../../accuracy/fallible/cut-bounds.js';
import { chunked } from '../../core/collections.js';
import { probability, proportion } from '../../core/wording.js';
import type { Block } from '../../report/report.js';
import { dataOf, type Field, numberField, type ReportTable, table, textField } from '../../report/table.js';
import type { LookupRow, LookupTable } from '../../scoring/lookup.js';
import { baseRateText, likelihoodRatioText, probabilityLimits, riskText } from '../../scoring/phrases.js';

/** What a terminal and a printed page both hold. */
const mostCharacters = 98;

/**
 * One index's tables, which differ only in their base rate, side by side. Where that is too wide, the probabilities and
 * the cut statistics stand apart. `notices` go into the saved data too.
 */
export function indexLookups(tables: readonly LookupTable[], notices: readonly string[]): Block[] {
  const [first] = tables as [LookupTable];
  const { target, contrast } = first.letters!;
  const rows = [...first.rows.keys()];
  const has = (key: keyof LookupRow): boolean => first.rows.some((row) => (row[key] ?? null) !== null);
  const column = (
    from: LookupTable,
    header: string,
    key: Exclude<keyof LookupRow, 'label' | keyof TrueAccuracy>,
    format = proportion,
  ): Field<number>[] => (has(key) ? [numberField(header, (at) => from.rows[at]![key], format)] : []);
  const alone = tables.length === 1;
  const at = ({ rbr }: LookupTable): string => (alone ? '' : ` ${shortRate(rbr!)}`);
  const text = (header: string, show: (row: number) => string | null): Field<number>[] =>
    rows.some((row) => show(row) !== null) ? [{ ...textField(header, show), numeric: true }] : [];
  const scores = [
    numberField(has('crss') ? 'Raw' : 'Score', (row: number) => first.rows[row]!.raw, String),
    ...text('CRSS', (row) => first.rows[row]!.label),
  ];
  const withLimits = (header: string, key: 'sensitivity' | 'specificity'): Field<number>[] => [
    ...column(first, header, key),
    ...text('95% CI', (row) => {
      const { [`${key}Lower` as const]: lower, [`${key}Upper` as const]: upper } = first.rows[row]!;
      return lower === null ? null : `[${proportion(lower)}, ${proportion(upper!)}]`;
    }),
  ];
  const accuracy = [...withLimits('Sen', 'sensitivity'), ...withLimits('Spc', 'specificity')];
  const published = column(first, 'Published risk', 'publishedRisk', riskText);
  const ratio = has('crss') && has('probability') ? [] : column(first, 'LR', 'likelihoodRatio', likelihoodRatioText);
  const cuts = tables.map((one) => [
    ...column(one, `PPV${at(one)}`, 'ppv'),
    ...column(one, `NPV${at(one)}`, 'npv'),
    ...column(one, `Hits${at(one)}`, 'hitRate'),
  ]);
  const probabilities = tables.map((one) => [
    ...column(one, `Pr(${target})${at(one)}`, 'probability', probability),
    ...text(`95% CI${at(one)}`, (row) => probabilityLimits(one.rows[row]!)),
    ...(alone ? column(one, `Pr(${contrast})`, 'probability', (p) => probability(1 - p)) : []),
  ]);
  // A phone shows only the first few columns, so every probability comes before any interval.
  const leading = new Set([...scores, ...published, ...probabilities.map(([estimate]) => estimate)]);
  const whole = [...scores, ...published, ...probabilities.flat(), ...ratio, ...accuracy, ...cuts.flat()];
  const parts = (
    alone || fits(whole, rows)
      ? [whole]
      : [
          ...packed([...scores, ...published, ...ratio], probabilities, rows),
          ...packed([...scores, ...accuracy], cuts, rows),
        ]
  ).map((fields) => fields.toSorted((a, b) => Number(leading.has(b)) - Number(leading.has(a))));

  const rates = alone
    ? first.rbr === null
      ? 'no base rate'
      : baseRateText(first)
    : `relative base rates of ${first.target} ${tables.map(({ rbr }) => shortRate(rbr!)).join(', ')} (${first.rbrSource})`;
  const title = `${first.index}: ${first.target} (${target}) versus ${first.contrast} (${contrast})`;
  const key = [
    has('probability') && 'Pr is the probability at that very score',
    ratio.length > 0 && `LR is the likelihood ratio, ${first.target} over ${first.contrast}`,
    has('sensitivity') &&
      `Sen, Spc, PPV, NPV and Hits (the share called rightly) are for calling ${first.target} at or above the raw score`,
  ]
    .filter(Boolean)
    .join('; ');
  return parts.map((fields, part) =>
    table(
      {
        id: 'lookup',
        title: `${title}, ${part === 0 ? `at ${rates}` : `continued; a heading's number is the relative base rate of ${first.target}`}`,
        notes:
          part === parts.length - 1 ? [[...(key ? [`${key}.`] : []), ...first.notes].join(' '), ...first.notices] : [],
        data: lookupData(part === 0 ? tables : [], notices),
      },
      // Cut statistics may be known at only some of the scores.
      part === 0 ? rows : rows.filter((row) => fields.slice(scores.length).some(({ show }) => show(row) !== '')),
      fields,
    ),
  );
}

function fits(fields: readonly Field<number>[], rows: readonly number[]): boolean {
  const widthOf = ({ header, show }: Field<number>): number =>
    rows.reduce((widest, row) => Math.max(widest, show(row).length), header.length);
  return fields.reduce((width, field) => width + widthOf(field) + 2, -2) <= mostCharacters;
}

/** Tables that each start with the same columns, and go on with as many groups of columns as fit. */
function packed(
  start: Field<number>[],
  groups: readonly Field<number>[][],
  rows: readonly number[],
): Field<number>[][] {
  const parts = [[...start]];
  for (const group of groups) {
    if (parts.at(-1)!.length > start.length && !fits([...parts.at(-1)!, ...group], rows)) parts.push([...start]);
    parts.at(-1)!.push(...group);
  }
  return parts;
}

/** The raw score at each CRSS, for up to six subindices to a table. */
export function subindexLookups(all: readonly LookupTable[], notices: readonly string[]): Block[] {
  return chunked(all, 6).map((tables) => {
    const raws = tables.map(({ rows }) => new Map(rows.map(({ crss, raw }) => [crss!, raw])));
    const points = [...new Set(raws.flatMap((byCrss) => [...byCrss.keys()]))].sort((a, b) => b - a);
    const key = tables.map(({ index, target, contrast }) => `${index}: ${target} over ${contrast}.`).join(' ');
    const use =
      "0 is the second group's mean and 10 the first's. Subindices explain a primary score near 0, and are not for use alone.";
    return table(
      {
        id: 'lookup',
        title: 'Subindices: the raw score at each CRSS',
        notes: [`${key} ${use}`, ...tables.map(({ notes }) => notes.join(' '))].filter(Boolean),
        data: lookupData(tables, notices),
      },
      points,
      [
        numberField('CRSS', (crss) => crss),
        ...tables.map(({ index }, at) => numberField(index, (crss: number) => raws[at]!.get(crss))),
      ],
    );
  });
}

function shortRate(rbr: number): string {
  return String(Number(rbr.toPrecision(3))).replace(/^0/, '');
}

/** One row for each index, base rate and score. A table's notes stand in its first row. */
function lookupData(tables: readonly LookupTable[], notices: readonly string[]): ReportTable['data'] {
  type Row = LookupRow & Omit<LookupTable, 'rows'> & { first: boolean };
  const rows = tables.flatMap(({ rows: own, ...about }) =>
    own.map((row, at): Row => ({ ...about, ...row, first: at === 0 })),
  );
  // A spreadsheet would show 0.9999999 as 1.
  const neverCertain = (key: 'probability' | 'probabilityLower' | 'probabilityUpper'): Field<Row> => ({
    ...numberField(key, (row: Row) => row[key]),
    data: ({ [key]: p }) => [p !== null && (p > 0.99 || p < 0.01) ? probability(p) : p],
  });
  return dataOf(rows, [
    ...(['index', 'target', 'contrast'] as const).map((key) => textField(key, (row: Row) => row[key])),
    ...(['rbr', 'raw', 'crss'] as const).map((key) => numberField(key, (row: Row) => row[key])),
    textField('label', (row) => row.label),
    ...(['sensitivity', 'specificity', 'ppv', 'npv', 'hitRate'] as const).map((key) =>
      numberField(key, (row: Row) => row[key]),
    ),
    ...(['probability', 'probabilityLower', 'probabilityUpper'] as const).map(neverCertain),
    ...(['sensitivityLower', 'sensitivityUpper', 'specificityLower', 'specificityUpper', 'publishedRisk'] as const)
      .filter((key) => rows.some((row) => (row[key] ?? null) !== null))
      .map((key) => numberField(key, (row: Row) => row[key])),
    textField('notes', (row) =>
      row.first
        ? [
            ...(row.rbrSource ? [`The base rate is ${row.rbrSource}.`] : []),
            ...row.notes,
            ...row.notices,
            ...notices,
          ].join(' ')
        : null,
    ),
  ]);
}
