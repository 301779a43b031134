// The methods that derivation and validation share.
import { listed } from '../../core/wording.js';
import type { Comparison } from '../../indices/against/result.js';
import type { Sentences } from './draft.js';
import type { Cite } from './references.js';

export const repeatsMethod =
  "The interval of each index's overall AUC allowed for repeated records by Kish's design effect; those of calibration, cuts, subgroups and sites treat records as independent.";

export function calibrationMethods(cite: Cite): Sentences {
  return [
    `We assessed calibration ${cite('vanCalster')} by the slope of a logistic regression of the diagnosis on the predicted log odds, by its intercept with the slope held at 1 (both with Wald intervals), by the Brier score, and by a calibration curve, a restricted cubic spline where each group had 20 patients or more.`,
    `Net benefit was shown by decision curves ${cite('vickersElkin')}.`,
  ];
}

export function poolingMethods(cite: Cite): Sentences {
  return [
    `The logit of the AUC, the calibration slope and the intercept were each pooled by random-effects meta-analysis, with restricted maximum likelihood and a Hartung-Knapp interval ${cite('knappHartung')} that was never narrower than the common-effect one.`,
    `With three sites or more, we give a 95% prediction interval for a new site ${cite('rileyPrediction')}.`,
  ];
}

export function subgroupMethods(by: string | null | undefined, cite: Cite): Sentences {
  if (!by) return [];
  return [
    `We repeated these measures in each subgroup of ${by}, and compared its AUC with that of the largest by DeLong's unpaired test ${cite('delong')}.`,
  ];
}

export function differentialMethods(cite: Cite): Sentences {
  return [
    `The pairs' likelihood ratios were coupled into one probability for each diagnosis ${cite('price')}.`,
    'We judged these by how often the true diagnosis ranked first, and by log loss, against base rates alone.',
  ];
}

export function comparisonMethods(comparisons: readonly Comparison[], cite: Cite): Sentences {
  const names = [...new Set(comparisons.flatMap(({ differences }) => differences.map(({ against }) => against)))];
  if (names.length === 0) return [];
  return [
    `Each index was compared with ${listed(names)} in the patients who had every score, by DeLong's paired test and intervals ${cite('delong')}${names.length > 1 ? ` with Holm's adjustment ${cite('holm')}` : ''}.`,
    `Sensitivities and specificities have Wilson intervals ${cite('wilson')}; their differences have those of Bonett and Price, and McNemar's exact test.`,
    'A difference in Brier scores has a paired bootstrap interval. Added value was tested by the likelihood ratio in a logistic regression on both scores.',
  ];
}
