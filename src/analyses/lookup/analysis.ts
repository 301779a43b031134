import { atOnce } from '../../core/job.js';
import { lookupTables, type TableResult, tableOptions } from '../../scoring/lookup.js';
import type { Analysis } from '../analysis.js';
import { presentTable } from './present.js';

export const tableAnalysis: Analysis<typeof tableOptions, TableResult> = {
  takes: { model: 'required' },
  options: tableOptions,
  run: ({ model }, options) => atOnce(() => lookupTables(model!, options)),
  present: presentTable,
};
