import type { ColumnRole } from '../../data/roles/role.js';
import type { Estimate } from '../../numeric/estimate.js';
import type { Diagnostics } from './fit.js';
import type { Beta } from './model/model.js';
import type { Structure } from './model/structure.js';

export interface Accuracy {
  sensitivity: Estimate;
  specificity: Estimate;
}

/** Its own sensitivity and specificity are averages over patients, and its predictive values follow from those. */
export interface LatentTest extends Accuracy {
  name: string;
  /** For the person whose random effect is 0, as in the paper. */
  medianPerson: Accuracy;
  /** At the prevalence of the whole sample. */
  ppv: Estimate;
  npv: Estimate;
  /** Sensitivity + specificity - 1. */
  youden: Estimate;
}

export interface Dependence {
  among: 'diseased' | 'healthy';
  tests: string[];
  /** The SD of a random effect on the log odds, or the covariance of a pair. */
  measure: 'sd' | 'covariance';
  value: Estimate;
}

export interface PatternRow {
  population: string | null;
  /** For each test: 1 for positive, 0 for negative and null for missing. */
  results: (0 | 1 | null)[];
  observed: number;
  /** Among the people of its population who had the same tests. */
  expected: number;
  /** Null where the model holds the pattern to be impossible. */
  probabilityOfDisease: Estimate | null;
}

/** Over the people who had both tests. */
export interface ResidualCorrelation {
  first: string;
  second: string;
  observed: number;
  expected: number;
  residual: number;
  /** Whether the residual is more than chance explains, allowing for the number of pairs. */
  notable: boolean;
}

/** The leave-one-out expected log predictive density. */
export interface LooFigures {
  elpd: number;
  standardError: number;
  /** This structure's less the best one's, with the standard error of that difference. */
  difference: number;
  differenceError: number;
  /** People whose Pareto k is above .7, so that their part is unreliable. */
  unreliable: number;
  /** Within 4, or within two standard errors, of the best. */
  fitsWell: boolean;
}

export interface StructureResult {
  model: Structure;
  parameters: number;
  /** 1 predicts best. The figures are null where the model could not be fitted or failed its checks; `reason` says why. */
  rank: number | null;
  prevalence: Estimate | null;
  /** Averaged over patients. */
  tests: (Accuracy & { name: string })[];
  loo: LooFigures | null;
  diagnostics: Diagnostics | null;
  reason: string | null;
}

/** An accuracy on which two models that fit about equally well disagree. */
export interface Disagreement {
  test: string;
  measure: keyof Accuracy;
  low: { model: Structure; value: Estimate };
  high: { model: Structure; value: Estimate };
}

/** A parameter's draws: one list for each chain. */
export interface Trace {
  name: string;
  chains: number[][];
}

/** The figures of the model in use. Where its fit failed its checks, `prevalence` is null and the lists are empty. */
export interface Estimates {
  /** Over the whole sample. */
  prevalence: Estimate | null;
  /** Empty without `population`. */
  populations: { name: string; people: number; prevalence: Estimate }[];
  tests: LatentTest[];
  dependence: Dependence[];
  patterns: PatternRow[];
  /** Without the pairs that nobody had, or in which a test always gave the same result. */
  residualCorrelations: ResidualCorrelation[];
}

export interface LatentResult extends Estimates {
  model: Structure;
  chosenBy: 'user' | 'default' | 'comparison';
  /** `not identified` goes before `not converged`; `diagnostics.converged` tells of the sampler alone. */
  status: 'estimated' | 'not identified' | 'not converged';
  /** Null where the status is `estimated`. */
  reason: string | null;
  people: number;
  /** People with some, but not all, results missing. They count for the results that they have. */
  incomplete: number;
  leftOut: { noResults: number; noPopulation: number };
  /** What each of the file's columns was taken for. */
  roles: ColumnRole[];
  /** Analysed rows with the id of an earlier one. The intervals take each for another person. */
  repeatedIds: number;
  degreesOfFreedom: number;
  assumptions: {
    tests: string[];
    independent: string[];
    perfectSpecificity: string[];
    /** The gold model's perfect test, where that is the model in use. */
    reference: string | null;
    pairs: string[][];
    /** The user's own. `test` is null for the prevalence. */
    priors: (Beta & { of: 'sensitivity' | 'specificity' | 'prevalence'; test: string | null })[];
  };
  /** From the best prediction down. */
  structures: StructureResult[];
  /** From the widest gap down. The data do not settle these accuracies, whatever the status. */
  disagreements: Disagreement[];
  diagnostics: Diagnostics;
  /** Thinned, for plots. */
  traces: Trace[];
  /** Every draw, with `keepDraws`. */
  draws: Trace[] | null;
  seed: number;
}
