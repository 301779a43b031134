import * as v from 'valibot';
import { limits } from '../../core/limits.js';
import { type Given, option, type Settled } from '../../core/options.js';
import { accuracy, choice, listOf, numberWhere, share, wholeNumber } from '../../core/values.js';
import { simulationOptions } from '../simulation/options.js';
import { crossed } from '../simulation/run.js';
import { referencePositiveShare, roundingSlack } from './equations.js';
import { prevalence } from './options.js';

const dependence = numberWhere((value) => Math.abs(value) < 1, 'a number between -1 and 1, such as 0.05');

/** The defaults are the design of the paper's Tables 1 and 2. */
export const designOptions = {
  /** The sizes of study. Default [500]. */
  people: option('numbers', v.optional(listOf(wholeNumber(2, limits.people)), [500]), {
    label: 'People',
    help: 'The size of each study.',
  }),
  /** The test's true sensitivities. Default [0.7]. */
  sensitivity: option('numbers', v.optional(listOf(accuracy()), [0.7]), {
    label: "Test's sensitivity",
    help: 'The true sensitivity of the test.',
    placeholder: 'P,..',
  }),
  /** The test's true specificities. Default [0.7]. */
  specificity: option('numbers', v.optional(listOf(accuracy()), [0.7]), {
    label: "Test's specificity",
    help: 'The true specificity of the test.',
    placeholder: 'P,..',
  }),
  /** The true prevalences. Default [0.05, 0.15, 0.4]. */
  prevalence: option('numbers', v.optional(listOf(prevalence()), [0.05, 0.15, 0.4]), {
    label: 'True prevalence',
    help: 'The share of true cases in the population.',
    placeholder: 'P,..',
  }),
  /** The reference's sensitivities. Default [0.8, 0.9]. */
  referenceSensitivity: option('numbers', v.optional(listOf(accuracy()), [0.8, 0.9]), {
    label: "Reference's sensitivity",
    help: 'The probability that the reference calls a true case positive.',
    placeholder: 'P,..',
  }),
  /** The reference's specificities. By default, equal to its sensitivity. */
  referenceSpecificity: option('numbers', v.optional(listOf(accuracy())), {
    label: "Reference's specificity",
    help: 'The probability that the reference calls a true noncase negative. By default, the same as its sensitivity.',
    placeholder: 'P,..',
  }),
  /** Differences in the test's positive rate that a method assumes to be 0. Default [-0.05, 0, 0.05, 0.15]. */
  dependence: option('numbers', v.optional(listOf(dependence), [-0.05, 0, 0.05, 0.15]), {
    label: 'Conditional dependence',
    help: "The difference in the test's positive rate that a method assumes to be 0.",
    placeholder: 'D,..',
  }),
  /** Whether `dependence` is conditional on the true state (`construct`) or on the `reference`. By default, each. */
  dependenceGiven: option('texts', v.optional(listOf(choice(['construct', 'reference'])), ['construct', 'reference']), {
    label: 'Dependence given',
    help: "With construct, the difference is between the reference's groups, among true cases and among noncases. With reference, it is between cases and noncases, in each of the reference's groups.",
    placeholder: 'construct,reference',
  }),
  /** For a case-control study, the shares recruited as reference positives. By default, as in the population. */
  referencePositive: option('numbers', v.optional(listOf(share())), {
    label: 'Share recruited as reference positives',
    help: 'For a case-control study: the share of the sample that is positive on the reference. By default, as in the population.',
    placeholder: 'P,..',
    advanced: true,
  }),
  /** `wald`, as in the paper (the default), or `score`, as `fallible` uses. */
  interval: option('choice', v.optional(choice(['wald', 'score']), 'wald'), {
    label: 'Confidence limits',
    help: "The paper's are wald; an analysis of your own data uses score.",
    advanced: true,
  }),
  ...simulationOptions(10_000),
};

export type SimulateFallibleOptions = Given<typeof designOptions>;

export interface FallibleCondition {
  dependenceGiven: 'construct' | 'reference';
  dependence: number;
  prevalence: number;
  referenceSensitivity: number;
  referenceSpecificity: number;
  sensitivity: number;
  specificity: number;
  people: number;
  /** How many of them are positive on the reference. This is fixed, as in the paper. */
  referencePositives: number;
  interval: 'wald' | 'score';
}

/** Every combination of the listed values, in the order of the paper's rows. */
export function designOf(options: Settled<typeof designOptions>): FallibleCondition[] {
  const { dependenceGiven, dependence, prevalence, referenceSensitivity, sensitivity, specificity, people } = options;
  const { referenceSpecificity = [undefined], referencePositive = [undefined], interval } = options;
  const factors = { dependenceGiven, dependence, prevalence, referenceSensitivity, referenceSpecificity };
  return crossed({ ...factors, sensitivity, specificity, people, referencePositive }).map(
    ({ referencePositive: recruited, ...cell }) => {
      const reference = {
        sensitivity: cell.referenceSensitivity,
        specificity: cell.referenceSpecificity ?? cell.referenceSensitivity,
        prevalence: cell.prevalence,
      };
      const referencePositives = Math.round(cell.people * (recruited ?? referencePositiveShare(reference)));
      return { ...cell, referenceSpecificity: reference.specificity, referencePositives, interval };
    },
  );
}

/** Pr(X = 1 | R, C) for the reference's positives and negatives, among cases and among noncases. */
export function positiveRates(condition: FallibleCondition): Record<'cases' | 'noncases', [number, number]> {
  const { dependence: d, referenceSensitivity: referenceSe, sensitivity } = condition;
  const [referenceFpr, testFpr] = [1 - condition.referenceSpecificity, 1 - condition.specificity];
  // The two rates that lie `gap` apart and average to `mean`, where this share is positive on the reference.
  const around = (mean: number, share: number, gap: number): [number, number] => [
    mean + (1 - share) * gap,
    mean - share * gap,
  ];
  // Equations 27 and 28 set the gap. Under 29 and 30 it follows from the test's accuracy.
  const gap =
    condition.dependenceGiven === 'construct' ? d : (sensitivity - d - testFpr) / (referenceSe - referenceFpr);
  return { cases: around(sensitivity, referenceSe, gap), noncases: around(testFpr, referenceFpr, gap) };
}

/** Why no such study can exist, if it cannot. */
export function whyImpossible(condition: FallibleCondition): string | undefined {
  const {
    referenceSensitivity: referenceSe,
    referenceSpecificity: referenceSp,
    referencePositives,
    people,
  } = condition;
  if (referenceSe + referenceSp <= 1 + roundingSlack) return 'the reference is no better than chance';
  if (referencePositives === 0 || referencePositives === people) return "one of the reference's groups would be empty";
  const { cases, noncases } = positiveRates(condition);
  const shares = [referenceSe, 1 - referenceSe, 1 - referenceSp, referenceSp];
  if ([...cases, ...noncases].some((rate, at) => shares[at]! > 0 && Math.abs(rate - 0.5) > 0.5 + roundingSlack))
    return 'no test has this accuracy with this dependence';
  return undefined;
}
