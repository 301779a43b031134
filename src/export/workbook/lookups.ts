import type { TrueAccuracy } from '../../accuracy/fallible/cut-bounds.js';
import { noticeTexts } from '../../model/notices.js';
import type { Model } from '../../model/schema.js';
import type { Sheet, SheetCell } from '../../report/xlsx.js';
import { type LookupRow, type LookupTable, lookupTables } from '../../scoring/lookup.js';

/** A sheet for each index, which follows the local base rates, and one for the subindices. */
export function lookupSheets(model: Model, rateCell: (group: string) => string): Sheet[] {
  const tables = model.indices.flatMap(
    (index) => lookupTables({ ...model, indices: [index] }, index.standard ? { step: 1 } : {}).tables,
  );
  const subindices = tables.filter(({ kind, rows }) => kind === 'subindex' && rows.length > 0);
  return [
    ...tables
      .filter(({ kind, rows }) => kind === 'index' && rows.length > 0)
      .map((table) => indexSheet(table, noticeTexts(model), rateCell)),
    ...(subindices.length > 0 ? [subindexSheet(subindices, noticeTexts(model))] : []),
  ];
}

interface SheetColumn {
  header: string;
  width: number;
  /** `cell` gives the address of another column's cell in the same row. */
  of(row: LookupRow, cell: (header: string) => string, rbr: string): SheetCell;
}

const share = (right: string, wrong: string): string => `IFERROR(${right}/(${right}+${wrong}),"")`;

function columnsOf({ target, rows }: LookupTable): SheetColumn[] {
  const has = (key: keyof LookupRow): boolean => rows.some((row) => (row[key] ?? null) !== null);
  const figure = (header: string, key: Exclude<keyof LookupRow, keyof TrueAccuracy | 'label'>): SheetColumn[] =>
    has(key)
      ? [{ header, width: header.length + 1, of: (row) => ({ value: row[key] ?? null, style: 'decimal' }) }]
      : [];
  const cut = (header: string, formula: (sen: string, spc: string, rbr: string) => string): SheetColumn => ({
    header,
    width: 9,
    of: ({ sensitivity, specificity }, cell, rbr) =>
      sensitivity === null || specificity === null
        ? null
        : { formula: formula(cell('Sensitivity'), cell('Specificity'), rbr), style: 'decimal' },
  });
  const accuracy = (['Sensitivity', 'Specificity'] as const).map(
    (header): SheetColumn => ({
      header,
      width: 12,
      of: (row) => ({ value: header === 'Sensitivity' ? row.sensitivity : row.specificity, style: 'decimal' }),
    }),
  );
  const cuts = [
    ...accuracy,
    cut('PPV', (sen, spc, rbr) => share(`${rbr}*${sen}`, `(1-${rbr})*(1-${spc})`)),
    cut('NPV', (sen, spc, rbr) => share(`(1-${rbr})*${spc}`, `${rbr}*(1-${sen})`)),
    cut('Hit rate', (sen, spc, rbr) => `${rbr}*${sen}+(1-${rbr})*${spc}`),
  ];
  const crss: SheetColumn = { header: 'CRSS', width: 8, of: ({ label }) => ({ value: label, style: 'right' }) };
  const published: SheetColumn = {
    header: 'Published risk',
    width: 15,
    of: ({ publishedRisk }) => publishedRisk ?? null,
  };
  const probability: SheetColumn = {
    header: `Probability of ${target}`,
    width: 28,
    of: (_, cell, rbr) => ({ formula: share(`${rbr}*${cell('Likelihood ratio')}`, `1-${rbr}`), style: 'probability' }),
  };
  return [
    { header: 'Raw', width: 9, of: ({ raw }) => raw },
    ...(has('crss') ? [crss] : []),
    ...(has('sensitivity') ? cuts : []),
    ...(has('publishedRisk') ? [published] : []),
    ...figure('Likelihood ratio', 'likelihoodRatio'),
    ...(has('likelihoodRatio') ? [probability] : []),
  ];
}

function indexSheet(table: LookupTable, notices: string[], rateCell: (group: string) => string): Sheet {
  const columns = columnsOf(table);
  const headers = columns.map(({ header }) => header);
  const letter = (at: number): string => String.fromCharCode(65 + at);
  const [own, other] = [rateCell(table.target), rateCell(table.contrast)];
  const local = `AND(COUNT(${own},${other})=2,MIN(${own},${other})>0,(${own}<1)=(${other}<1))`;
  const unstated = table.rbr === null ? 'None.' : "The study's own, which may not be your clinic's.";
  const takesRate = headers.includes('PPV') || headers.includes('Likelihood ratio');
  const rate: SheetCell[] = [
    { formula: `IF(${local},${own}/(${own}+${other}),${table.rbr ?? '""'})`, style: 'decimal' },
    {
      formula: `IF(${local},"From the local base rates on the Start sheet.","${unstated} Enter yours on the Start sheet.")`,
    },
    `Cut statistics are for calling ${table.target} at or above the raw score; the probability is at that very score.`,
  ];
  const rbr = `$${letter(columns.length + 1)}$2`;
  const cells = table.rows.map((row, at) =>
    columns.map(({ of }): SheetCell => {
      const cell = of(row, (header) => `${letter(headers.indexOf(header))}${at + 2}`, rbr);
      const needsRate = table.rbr === null && typeof cell === 'object' && cell !== null && 'formula' in cell;
      return needsRate ? { ...cell, formula: `IF(${rbr}="","",${cell.formula})` } : cell;
    }),
  );
  return {
    name: table.index,
    headers: [...headers, '', takesRate ? `Relative base rate of ${table.target}` : 'Notes'],
    rows: beside(cells, columns.length + 1, [...(takesRate ? rate : []), ...table.notes, ...table.notices, ...notices]),
    widths: [...columns.map(({ width }) => width), 3, 36],
  };
}

function subindexSheet(tables: readonly LookupTable[], notices: string[]): Sheet {
  const raws = tables.map(({ rows }) => new Map(rows.map(({ crss, raw }) => [crss!, raw])));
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
