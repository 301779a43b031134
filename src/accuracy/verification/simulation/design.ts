import * as v from 'valibot';
import { InputError } from '../../../core/errors.js';
import { mention, message } from '../../../core/message.js';
import { type Given, option, type Settled } from '../../../core/options.js';
import { listOf, numberWhere, probability, resamplesOption, share, wholeNumber } from '../../../core/values.js';
import { percent } from '../../../core/wording.js';
import { inverseLogit } from '../../../numeric/logit.js';
import { increasingRoot } from '../../../numeric/root.js';
import { mean } from '../../../numeric/summary.js';
import { simulationOptions } from '../../simulation/options.js';
import { crossed } from '../../simulation/run.js';

export const simulateVerificationOptions = {
  /** How many people have the test in each study. Default [5000]. */
  people: option('numbers', v.optional(listOf(wholeNumber(50, 1_000_000)), [5000]), {
    label: 'People tested',
    help: 'How many people have the test in each study.',
  }),
  /** The prevalences among them. Default [0.1]. */
  prevalence: option('numbers', v.optional(listOf(share()), [0.1]), {
    label: 'Prevalence',
    help: 'The share of them with the disease.',
    placeholder: 'P,..',
  }),
  /** The marker's true AUCs, apart from any `normalCases`. Default [0.75]. */
  auc: option('numbers', v.optional(listOf(share()), [0.75]), {
    label: 'True AUC',
    help: "The marker's AUC, apart from any cases whose marker is normal.",
    placeholder: 'A,..',
  }),
  /** The shares of cases whose marker is like healthy people's. Default [0]. */
  normalCases: option('numbers', v.optional(listOf(probability()), [0]), {
    label: 'Cases with a normal marker',
    help: "The share of cases whose marker is like healthy people's, such as 0.3.",
    placeholder: 'P,..',
  }),
  /** How many tenths of the people test negative. Default 2. */
  negativeDeciles: option('number', v.optional(wholeNumber(1, 9), 2), {
    label: 'Deciles below the cut',
    help: 'How many tenths of the people test negative.',
  }),
  /** To plan a study: the shares of test-negatives to verify, chosen at random. */
  verifyNegatives: option('numbers', v.optional(listOf(probability())), {
    label: 'Share of test-negatives verified',
    help: 'To plan a study: verify this share of those who test negative, chosen at random.',
    placeholder: 'P,..',
  }),
  /** With `verifyNegatives`: the share of test-positives to verify. Default 1. */
  verifyPositives: option('number', v.optional(probability()), {
    label: 'Share of test-positives verified',
    help: 'When planning a study: the share verified of those who test positive. By default, all.',
    placeholder: 'P',
  }),
  /** The paper's scheme: the shares verified in all, with a probability that rises by decile. */
  verified: option('numbers', v.optional(listOf(share())), {
    label: 'Share verified in all',
    help: "The paper's scheme: this share is verified, with a probability that rises from decile to decile.",
    placeholder: 'P,..',
  }),
  /** With `verified`: the rises in the log odds of verification for each decile. Default [0.5]. */
  slope: option(
    'numbers',
    v.optional(listOf(numberWhere((value) => Math.abs(value) <= 10, 'a number from -10 to 10'))),
    {
      label: 'Rise in verification',
      help: "In the paper's scheme: the rise in the log odds of verification for each decile. By default 0.5.",
      advanced: true,
    },
  ),
  /** Your own scheme: ten probabilities of verification, from the lowest decile to the highest. */
  chances: option(
    'numbers',
    v.optional(
      v.pipe(
        listOf(probability()),
        v.check((all) => all.length === 10, 'ten numbers, one for each decile'),
      ),
    ),
    {
      label: 'Probability of verification by decile',
      help: 'Your own scheme: ten probabilities of verification, from the lowest decile to the highest.',
      placeholder: 'P,..',
      advanced: true,
    },
  ),
  /** Resamples behind each bootstrap interval. Default 2000. */
  resamples: resamplesOption,
  ...simulationOptions(2000),
};

export type SimulateVerificationOptions = Given<typeof simulateVerificationOptions>;
type Settings = Settled<typeof simulateVerificationOptions>;

interface Scheme {
  scheme: string;
  /** The probability of verification in each decile of the marker. */
  chances: readonly number[];
}

export interface VerificationCondition extends Scheme, Pick<Settings, 'negativeDeciles' | 'resamples'> {
  people: number;
  prevalence: number;
  auc: number;
  normalCases: number;
}

export function conditionsOf(settings: Settings): VerificationCondition[] {
  const { people, prevalence, auc, normalCases, negativeDeciles, resamples } = settings;
  return crossed({ normalCases, people, prevalence, auc, how: schemesOf(settings) }).map(({ how, ...population }) => ({
    ...how,
    ...population,
    negativeDeciles,
    resamples,
  }));
}

function schemesOf(settings: Settings): Scheme[] {
  const { verifyNegatives, verifyPositives = 1, verified, slope = [0.5], chances, negativeDeciles } = settings;
  for (const [key, needed] of [
    ['verifyPositives', 'verifyNegatives'],
    ['slope', 'verified'],
  ] as const) {
    if (settings[key] !== undefined && !settings[needed])
      throw new InputError(message`${mention(key)} goes with ${mention(needed)}. Add that too.`, { option: needed });
  }
  const own = [
    ...(verifyNegatives ?? []).map((rate) => ({
      scheme: `${shareText(rate)} of negatives`,
      chances: byDecile((decile) => (decile <= negativeDeciles ? rate : verifyPositives)),
    })),
    ...crossed({ rise: slope, rate: verified ?? [] }).map(({ rise, rate }) =>
      rising(`${shareText(rate)}, slope ${rise}`, rate, rise),
    ),
    ...(chances ? [{ scheme: 'own chances', chances }] : []),
  ];
  if (own.length > 0) return own;
  // The paper does not state the derivatives of its adjusted schemes. These give its Table 2.
  return [
    ...[0.1, 0.3, 0.6].map((rate) => rising(`screening ${percent(rate)}`, rate, 0.5)),
    rising('adjusted 10%', 0.1, 0.1),
    rising('adjusted 60%', 0.6, 5),
  ];
}

const shareText = (rate: number): string => `${Number((100 * rate).toPrecision(6))}%`;

function byDecile(probabilityIn: (decile: number) => number): number[] {
  return Array.from({ length: 10 }, (_, at) => probabilityIn(at + 1));
}

/** logit p = alpha + slope * decile, with alpha set so that `rate` are verified. */
function rising(scheme: string, rate: number, slope: number): Scheme {
  const probabilitiesAt = (alpha: number): number[] => byDecile((decile) => inverseLogit(alpha + slope * decile));
  return {
    scheme,
    chances: probabilitiesAt(increasingRoot((alpha) => mean(probabilitiesAt(alpha)) - rate, -150, 150)),
  };
}
