// Menton's indices, from "Development and Initial Validation of Differential Diagnostic Indices for the MMPI-2-RF".
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import type { PrintedCut } from '../../src/define/recover.js';

export const groups = [
  { name: 'Schizophrenia', letter: 'S', aliases: ['SCZ', 'SZ'] },
  { name: 'Bipolar', letter: 'B', aliases: ['BD', 'Bipolar disorder'] },
  { name: 'Depression', letter: 'D', aliases: ['MDD', 'Major depression', 'Major depressive disorder'] },
];

/** The weights are Table 2. The sizes are the validation pairs of Table 1, without patients who had both diagnoses. */
export const indices = [
  { name: 'SvB', sizes: [51, 77], weights: { RC6: 44, SFD: -18, ACT: -81 } },
  {
    name: 'SvD',
    sizes: [51, 117],
    weights: { RC6: 177, BRF: 76, 'PSYC-r': 133, EID: -59, RCd: -20, RC1: -73, MLS: -130, GIC: -28, SFD: -223 },
  },
  { name: 'BvD', sizes: [79, 119], weights: { ACT: 124, 'AGGR-r': 22, EID: -33, RC1: -6, MLS: -70 } },
] as const;

export interface PrintedRow {
  raw: number;
  /** Signed: above 0 is towards the first diagnosis. */
  crss: number;
}

/** The rows of Tables 6 to 8 for one index. */
export function indexRows(name: string): (PrintedRow & { cut: PrintedCut; probability: number })[] {
  const figure = (text: string | undefined): number | null => (text ? Number(text) : null);
  return rowsOf('menton-tables-6-8.csv')
    .filter((row) => row.index === name)
    .map((row) => ({
      raw: Number(row.raw),
      crss: Number.parseInt(row.crss!, 10) * (row.crss!.endsWith(name[2]!) ? -1 : 1),
      probability: Number(row.pr_first),
      cut: {
        sensitivity: figure(row.sensitivity),
        specificity: figure(row.specificity),
        ppv: figure(row.ppv),
        npv: figure(row.npv),
        hitRate: figure(row.hit_rate),
      },
    }));
}

/** The rows of Table 9 for one subindex. */
export function subindexRows(name: string): PrintedRow[] {
  return rowsOf('menton-table-9.csv')
    .filter((row) => row.subindex === name)
    .map((row) => ({ raw: Number(row.raw), crss: Number(row.crss) }));
}

export function rowsOf(file: string): Record<string, string>[] {
  const text = readFileSync(`../shared/published/${file}`, 'utf8');
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}
