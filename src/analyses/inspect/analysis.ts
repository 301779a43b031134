import { atOnce } from '../../core/job.js';
import { type Inspection, inspect } from '../../data/inspect.js';
import type { Analysis } from '../analysis.js';
import { presentInspection } from './present.js';

export const inspectAnalysis: Analysis<Record<never, never>, Inspection> = {
  takes: { table: 'required' },
  options: {},
  examples: ['diffdx inspect cohort.sav', 'diffdx inspect cohort.xlsx --sheet Baseline --na 999,-99'],
  run: ({ table }) => atOnce(() => inspect(table!)),
  present: presentInspection,
};
