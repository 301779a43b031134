// Figures as a spreadsheet of scores holds them.
import { clamp } from '../../numeric/summary.js';

export const rounded = (value: number | null): number | null => value && Math.round(value * 1e6) / 1e6;
export const neverCertain = (p: number | null): number | null => (p === null ? p : rounded(clamp(p, 1e-6, 1 - 1e-6)));
export const ratioCell = (ratio: number | null): number | null => ratio && Number(ratio.toPrecision(7));
