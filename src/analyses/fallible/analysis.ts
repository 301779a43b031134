import { type FallibleResult, fallibleJob } from '../../accuracy/fallible/fallible.js';
import { fallibleOptions } from '../../accuracy/fallible/options.js';
import type { Analysis } from '../analysis.js';
import { presentFallible } from './present.js';

export const fallibleAnalysis: Analysis<typeof fallibleOptions, FallibleResult> = {
  takes: { table: 'optional' },
  options: fallibleOptions,
  run: ({ table }, options) => fallibleJob(table, options),
  present: presentFallible,
};
