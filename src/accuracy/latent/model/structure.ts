import type { AccuracyPrior, Beta, LatentClass, LatentModel, Patterns } from './model.js';

/** The paper's CIndep, CDP, CDN and CDPN models. */
export const latentStructures = ['independent', 'positives', 'negatives', 'both'] as const;
/** With its GS model, in which one test is perfect. */
export const structures = ['gold', ...latentStructures] as const;
export type Structure = (typeof structures)[number];
export type LatentStructure = (typeof latentStructures)[number];

/** What the user holds to be true whatever the structure. Tests are given by their places. */
export interface Assumptions {
  /** Tests outside the dependent group. */
  independent: number[];
  perfectSpecificity: number[];
  /** The test that the gold model takes as perfect. */
  reference?: number;
  /** If any, these pairs are dependent by fixed effects, in place of the random effect. */
  pairs: [number, number][];
  sensitivityPriors: Map<number, Beta>;
  specificityPriors: Map<number, Beta>;
  prevalencePrior?: Beta;
}

export function modelOf(patterns: Patterns, structure: Structure, assumptions: Assumptions): LatentModel {
  const { independent, pairs } = assumptions;
  const tests = Array.from({ length: patterns.tests }, (_, test) => test);
  const classOf = (diseased: boolean): LatentClass => {
    const priors = tests.map((test): AccuracyPrior | null => {
      if (structure === 'gold' && test === assumptions.reference) return null;
      if (!diseased && assumptions.perfectSpecificity.includes(test)) return null;
      const stated = (diseased ? assumptions.sensitivityPriors : assumptions.specificityPriors).get(test);
      if (stated) return { ...stated, stated: true };
      return { alpha: diseased ? 1 : independent.includes(test) ? 10 : 5, beta: 1, stated: false };
    });
    if (structure !== 'both' && structure !== (diseased ? 'positives' : 'negatives'))
      return { priors, dependent: [], pairs: [] };
    // A test that never errs in this class has no errors to share.
    const group = pairs.length > 0 ? [] : tests.filter((test) => priors[test] && !independent.includes(test));
    return {
      priors,
      dependent: group.length > 1 ? group : [],
      pairs: pairs.filter((pair) => pair.every((test) => priors[test])),
    };
  };
  return {
    patterns,
    prevalencePrior: assumptions.prevalencePrior ?? { alpha: 1, beta: 1 },
    classes: [classOf(false), classOf(true)],
  };
}
