import { atOnce } from '../../core/job.js';
import { type Inspection, inspect } from '../../data/inspect.js';
import type { Analysis } from '../analysis.js';
import { presentInspection } from './present.js';

export const inspectAnalysis: Analysis<Record<never, never>, Inspection> = {
  takes: { table: 'required' },
  options: {},
  run: ({ table }) => atOnce(() => inspect(table!)),
  present: presentInspection,
};
