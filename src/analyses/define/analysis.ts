import { InputError } from '../../core/errors.js';
import { atOnce } from '../../core/job.js';
import { asTypedSheet } from '../../data/typed-rows.js';
import { type DefineResult, define } from '../../define/define.js';
import { defineOptions } from '../../define/options.js';
import type { Analysis } from '../analysis.js';
import { presentDefine } from './present.js';

export const defineScoreAnalysis: Analysis<typeof defineOptions, DefineResult> = {
  takes: { table: 'optional' },
  options: defineOptions,
  run: ({ table }, options) =>
    atOnce(() => {
      if (!table) throw new InputError("Type the score's lines, or choose a file that holds them.");
      return define(asTypedSheet(table), options);
    }),
  present: presentDefine,
};
