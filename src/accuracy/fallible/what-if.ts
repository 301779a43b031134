import { type ByMeasure, byMeasure } from './equations.js';
import { positiveShareOf, type Rates } from './limits.js';
import { partLimits } from './methods.js';
import type { ReferenceOptions } from './options.js';
import { plainRange, type Range, testValidationRange } from './ranges.js';
import { impossiblePrevalence, referenceOf } from './reference.js';

type Ends = Pick<Range, 'from' | 'to'>;

/** The five methods' figures for one of the test's sensitivity and specificity. */
export interface WhatIfFigures {
  knownGroup: number;
  mixedGroup: number;
  neighborhood: number;
  bounds: Ends;
  /** Null where they cross. */
  boundsTestValidation: Ends | null;
}

/** What the same data would give if the reference had this accuracy. */
export interface WhatIf extends ByMeasure<WhatIfFigures> {
  referenceSensitivity: number;
  referenceSpecificity: number;
  prevalence: number;
}

export type Varied = 'referenceSensitivity' | 'referenceSpecificity';

/** Moves one of the reference's two figures from .2 below its stated value up to 1, as far as is possible. */
export function whatIf(varied: Varied, rates: Rates, stated: ReferenceOptions): WhatIf[] {
  const positiveShare = positiveShareOf(rates);
  const hundredths = Array.from({ length: 100 }, (_, step) => (step + 1) / 100);
  const values = new Set([...hundredths.filter((value) => value > stated[varied] - 0.205), stated[varied]]);
  return [...values]
    .sort((a, b) => a - b)
    .flatMap((value) => {
      const options = { ...stated, [varied]: value };
      const { referenceSensitivity, referenceSpecificity } = options;
      const nearChance = value < stated[varied] && referenceSensitivity + referenceSpecificity < 1.005;
      if (nearChance || impossiblePrevalence(options, positiveShare)) return [];
      const reference = referenceOf(options, positiveShare);
      const parts = partLimits(rates, reference, 'wald');
      const figures = byMeasure((measure): WhatIfFigures => {
        const { knownGroup, mixedGroup, neighborhood } = parts[measure];
        const [plain, { from, to }] = [plainRange(parts[measure]), testValidationRange(parts[measure])];
        return {
          knownGroup: knownGroup.estimate,
          mixedGroup: mixedGroup.estimate,
          neighborhood: neighborhood.estimate,
          bounds: { from: plain.from, to: plain.to },
          boundsTestValidation: from <= to ? { from, to } : null,
        };
      });
      return [{ referenceSensitivity, referenceSpecificity, prevalence: reference.prevalence, ...figures }];
    });
}
