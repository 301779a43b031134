import { atOnce } from '../../core/job.js';
import { lookupTables, type TableResult, tableOptions } from '../../scoring/lookup.js';
import type { Analysis } from '../analysis.js';
import { presentTable } from './present.js';

export const tableAnalysis: Analysis<typeof tableOptions, TableResult> = {
  takes: { model: 'required' },
  options: tableOptions,
  examples: [
    'diffdx table results/model.json --base-rates Schizophrenia=30,Bipolar=45,Depression=120',
    'diffdx table mmpi-2-rf --index SvD --rbr 0.1,0.3,0.5 --step 2 --out SvD.html',
  ],
  run: ({ model }, options) => atOnce(() => lookupTables(model!, options)),
  present: presentTable,
};
