import { noticeTexts } from '../../model/notices.js';
import type { Model } from '../../model/schema.js';
import type { Sheet, SheetCell } from '../../report/xlsx.js';
import { type LookupTable, lookupTables } from '../../scoring/lookup.js';

/** A sheet for each index, which follows the local base rates, and one for the subindices. */
export function lookupSheets(model: Model, rateCell: (group: string) => string): Sheet[] {
  const { tables } = lookupTables(model, { step: 1 });
  const subindices = tables.filter(({ kind, rows }) => kind === 'subindex' && rows.length > 0);
  return [
    ...tables
      .filter(({ kind, rows }) => kind === 'index' && rows.length > 0)
      .map((table) => indexSheet(table, noticeTexts(model), rateCell)),
    ...(subindices.length > 0 ? [subindexSheet(subindices, noticeTexts(model))] : []),
  ];
}

function indexSheet(table: LookupTable, notices: string[], rateCell: (group: string) => string): Sheet {
  const [own, other] = [rateCell(table.target), rateCell(table.contrast)];
  const local = `AND(COUNT(${own},${other})=2,MIN(${own},${other})>0,(${own}<1)=(${other}<1))`;
  const rbr = '$K$2';
  const aside: SheetCell[] = [
    { formula: `IF(${local},${own}/(${own}+${other}),${table.rbr ?? 'NA()'})`, style: 'decimal' },
    {
      formula: `IF(${local},"From the local base rates on the Start sheet.","The study's own, which may not be your clinic's. Enter yours on the Start sheet.")`,
    },
    `Cut statistics are for calling ${table.target} at or above the raw score; the probability is at that very score.`,
    ...table.notes,
    ...table.notices,
    ...notices,
  ];
  const cells = table.rows.map(({ raw, label, sensitivity, specificity, likelihoodRatio }, at): SheetCell[] => {
    const [sen, spc, ratio] = [...'CDH'].map((column) => `${column}${at + 2}`);
    const [hits, rejections] = [`${rbr}*${sen}`, `(1-${rbr})*${spc}`];
    const share = (right: string, wrong: string): string => `IFERROR(${right}/(${right}+${wrong}),"")`;
    const cuts = [
      share(hits, `(1-${rbr})*(1-${spc})`),
      share(rejections, `${rbr}*(1-${sen})`),
      `${hits}+${rejections}`,
    ];
    return [
      raw,
      { value: label, style: 'right' },
      ...[sensitivity, specificity].map((value): SheetCell => ({ value, style: 'decimal' })),
      ...cuts.map(
        (formula): SheetCell => (specificity === null || sensitivity === null ? null : { formula, style: 'decimal' }),
      ),
      { value: likelihoodRatio, style: 'decimal' },
      likelihoodRatio === null ? null : { formula: share(`${rbr}*${ratio}`, `1-${rbr}`), style: 'probability' },
    ];
  });
  const headers = ['Raw', 'CRSS', 'Sensitivity', 'Specificity', 'PPV', 'NPV', 'Hit rate', 'Likelihood ratio'];
  return {
    name: table.index,
    headers: [...headers, `Probability of ${table.target}`, '', `Relative base rate of ${table.target}`],
    rows: beside(cells, 10, aside),
    widths: [9, 8, 12, 12, 8, 8, 9, 16, 28, 3, 36],
  };
}

function subindexSheet(tables: readonly LookupTable[], notices: string[]): Sheet {
  const raws = tables.map(({ rows }) => new Map(rows.map(({ crss, raw }) => [crss, raw])));
  const points = [...new Set(raws.flatMap((byCrss) => [...byCrss.keys()]))].sort((a, b) => b - a);
  const notes = [
    'The raw score at each CRSS. Subindices explain a primary score near 0, and are not for use alone.',
    ...tables.flatMap(({ index, target, contrast, notes: own }) => [`${index}: ${target} over ${contrast}.`, ...own]),
    ...notices,
  ];
  const cells = points.map((crss) => [crss, ...raws.map((byCrss) => byCrss.get(crss) ?? null)]);
  return {
    name: 'Subindices',
    headers: ['CRSS', ...tables.map(({ index }) => index), '', 'Notes'],
    rows: beside(cells, tables.length + 2, notes),
  };
}

/** Rows with notes running down a column to their right. */
function beside(rows: readonly SheetCell[][], column: number, notes: readonly SheetCell[]): SheetCell[][] {
  return Array.from({ length: Math.max(rows.length, notes.length) }, (_, row) => [
    ...Array.from({ length: column }, (_, at) => rows[row]?.[at] ?? null),
    notes[row] ?? null,
  ]);
}
