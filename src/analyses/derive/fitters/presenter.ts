import type { DeriveResult, IndexResult, SkippedPair } from '../../../indices/result.js';
import type { Plot } from '../../../report/plot.js';
import type { Field } from '../../../report/table.js';

/** A row of an index's table of weights. */
export interface WeightRow {
  /** The term's name, which for a band differs from its predictor's. */
  name: string;
  predictor: string;
  weight: number;
}

/** The parts of the report that depend on the fitter. Each function is given only that fitter's results. */
export interface FitterPresenter {
  /** For the methods section: how the terms were chosen, and how they got their weights. */
  selectionMethod(result: DeriveResult): string;
  weightingMethod(result: DeriveResult): string;
  /** What the table of weights adds: columns, a sentence on what a weight is, and notes. A point score has its own table. */
  weightDetails?(index: IndexResult): { fields: Field<WeightRow>[]; meaning: string; notes: string[] };
  tuningPlots(pair: IndexResult | SkippedPair): Plot[];
}
