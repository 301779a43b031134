import { validateOptions } from '../../validate/options.js';
import type { ValidateResult } from '../../validate/result.js';
import { validateJob } from '../../validate/validate.js';
import type { Analysis } from '../analysis.js';
import { presentValidate } from './present.js';

export const validateAnalysis: Analysis<typeof validateOptions, ValidateResult> = {
  takes: { model: 'required', table: 'required' },
  options: validateOptions,
  run: ({ model, table }, options) => validateJob(model!, table!, options),
  present: presentValidate,
};
