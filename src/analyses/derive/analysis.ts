import { limits } from '../../core/limits.js';
import { deriveJob } from '../../indices/derive.js';
import { deriveOptions } from '../../indices/options.js';
import type { DeriveResult } from '../../indices/result.js';
import { renderJson } from '../../report/files.js';
import type { Analysis } from '../analysis.js';
import { presentDerive } from './present.js';

export const deriveAnalysis: Analysis<typeof deriveOptions, DeriveResult> = {
  takes: { table: 'required' },
  mostRows: limits.deriveRows,
  options: deriveOptions,
  run: ({ table }, options) => deriveJob(table!, options),
  present: presentDerive,
  async files({ model, options }) {
    const { scoreCardPage } = await import('../../export/score-card/score-card.js');
    const { calculatorPage } = await import('../../export/calculator.js');
    return [
      { name: 'model.json', content: renderJson(model) },
      // Written even with no index, so that an earlier model's calculator cannot pass for this one's.
      { name: 'calculator.html', content: calculatorPage({ model, rates: [] }) },
      ...(options?.method === 'points'
        ? [{ name: 'score-card.html', content: scoreCardPage({ model, rates: [] }) }]
        : []),
    ];
  },
};
