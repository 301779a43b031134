import { atOnce } from '../../core/job.js';
import { instrumentArgument, scalesOptions } from '../../scales/options.js';
import { type ScalesResult, scales } from '../../scales/scales.js';
import type { Analysis } from '../analysis.js';
import { presentScales } from './present.js';

const options = { instrument: instrumentArgument, ...scalesOptions };

export const scalesAnalysis: Analysis<typeof options, ScalesResult> = {
  takes: { table: 'required' },
  options,
  run: ({ table }, { instrument, ...others }) => atOnce(() => scales(instrument, table!, others)),
  present: presentScales,
};
