import { atOnce } from '../../core/job.js';
import { interpretFew } from '../../scoring/interpret.js';
import { scoreOptions } from '../../scoring/options.js';
import { type ScoreResult, score } from '../../scoring/score.js';
import type { Analysis } from '../analysis.js';
import { presentScore } from './present.js';

export const scoreAnalysis: Analysis<typeof scoreOptions, ScoreResult> = {
  takes: { model: 'required', table: 'required' },
  options: scoreOptions,
  run: ({ model, table }, options) =>
    atOnce(() => {
      const result = score(model!, table!, options);
      return { ...result, interpretations: interpretFew(result) };
    }),
  present: presentScore,
};
