import { rocOptions } from '../../roc/options.js';
import type { RocResult } from '../../roc/result.js';
import { rocJob } from '../../roc/roc.js';
import type { Analysis } from '../analysis.js';
import { presentRoc } from './present.js';

export const rocAnalysis: Analysis<typeof rocOptions, RocResult> = {
  takes: { table: 'required' },
  options: rocOptions,
  run: ({ table }, options) => rocJob(table!, options),
  present: presentRoc,
};
