// The fitters by name. To add one, list it here and in the `method` option, and word it in analyses/derive/fitters.

import type { DeriveSettings } from '../options.js';
import { type ElasticFacts, type ElasticSkippedFacts, elasticFitter } from './elastic.js';
import type { Fitter } from './fitter.js';
import { type LassoFacts, type LassoSkippedFacts, lassoFitter } from './lasso.js';
import { type PointsFacts, pointsFitter } from './points/points.js';

/** What a fitter reports of an index, and of a pair that got none. Each is a union over the fitters. */
export type FitterFacts = LassoFacts | ElasticFacts | PointsFacts;
export type SkippedFacts = LassoSkippedFacts | ElasticSkippedFacts | PointsFacts;

export const fitters: Record<DeriveSettings['method'], Fitter<DeriveSettings, FitterFacts, SkippedFacts>> = {
  lasso: lassoFitter,
  elastic: elasticFitter,
  points: pointsFitter,
};
