import { type FallibleResult, fallibleJob } from '../../accuracy/fallible/fallible.js';
import { fallibleOptions } from '../../accuracy/fallible/options.js';
import type { Analysis } from '../analysis.js';
import { presentFallible } from './present.js';

export const fallibleAnalysis: Analysis<typeof fallibleOptions, FallibleResult> = {
  takes: { table: 'optional' },
  options: fallibleOptions,
  examples: [
    'diffdx fallible data/synthetic-screening.csv --test screen --reference interview \\\n    --reference-sensitivity 0.85 --reference-specificity 0.95 --sampling consecutive',
    'diffdx fallible --both-positive 80 --only-test-positive 30 --only-reference-positive 20 --both-negative 170 \\\n    --reference-sensitivity 0.9 --reference-specificity 0.95 --prevalence 0.3',
  ],
  run: ({ table }, options) => fallibleJob(table, options),
  present: presentFallible,
};
