import type { FallibleResult } from '../../accuracy/fallible/fallible.js';
import { counted, withThousands } from '../../core/wording.js';
import { sum } from '../../numeric/summary.js';
import { type Citing, type Draft, softwareSentence, withCi } from '../manuscript/draft.js';
import { stard } from '../manuscript/guidelines.js';
import { repeatedIdsSentence } from '../repeated-ids.js';
import { accuracyText } from './methods.js';
import { exactText, referenceText, statedText } from './stated.js';

export function fallibleDraft(result: FallibleResult, { cite, see }: Citing): Draft {
  const { columns, counts, leftOut, stated, interval, knownGroup, prevalenceInterval } = result;
  const limits = {
    score: () =>
      `combine Wilson intervals ${cite('wilson')} by the method of variance estimates recovery ${cite('zouDonner')}`,
    wald: () => 'are Wald intervals',
    bootstrap: () => 'come from a Bayesian bootstrap',
  };
  const missing = leftOut.noTest + leftOut.noReference;
  return {
    methods: {
      Participants: [
        columns
          ? `We compared ${columns.test} with ${columns.reference} as the reference standard, in the people who had both results.`
          : 'We analysed the 2 × 2 table of the test against the reference standard.',
      ],
      'Reference standard': [
        `We did not assume a perfect reference, but took it to have ${referenceText(stated)}.`,
        stated.prevalence === undefined
          ? `As sampling was consecutive, we estimated the true prevalence from the reference's results ${cite('roganGladen')}.`
          : `We took the true prevalence to be ${statedText(stated.prevalence)}.`,
      ],
      Analysis: [
        `We bounded the test's true sensitivity and specificity by bounds-test-validation ${cite('jewsbury')}.`,
        "This allows the test to share some of the reference's errors. It assumes that the test does no better where the reference is wrong, and does not mislead once the reference is known.",
        'For comparison we report the known-group, mixed-group and neighborhood estimates, and bounds that assume nothing about the errors.',
        `The 95% confidence intervals (CI) ${limits[interval]()}. ${exactText(stated)}`,
        "As a sensitivity analysis, we varied the reference's sensitivity and specificity.",
      ],
      Software: [softwareSentence()],
    },
    results: {
      Participants: [
        `Of ${counted(sum(Object.values(counts)), 'person', 'people')}, ${withThousands(counts.bothPositive + counts.onlyReferencePositive)} were positive on the reference, ${withThousands(counts.bothPositive + counts.onlyTestPositive)} on the test and ${withThousands(counts.bothPositive)} on both${see('flow', 'counts')}.`,
        missing > 0 &&
          `We left out ${withThousands(leftOut.noTest)} with no test result and ${withThousands(leftOut.noReference)} with no reference result.`,
        repeatedIdsSentence(result.repeatedIds),
        stated.prevalence === undefined &&
          prevalenceInterval &&
          `The estimated true prevalence was ${withCi(prevalenceInterval)}.`,
      ],
      Accuracy: [
        `${finding(result)}${see('methods', 'sensitivity-by-method', 'specificity-by-method')}.`,
        `Taking the reference as perfect gave a sensitivity of ${withCi(knownGroup.sensitivity)} and a specificity of ${withCi(knownGroup.specificity)}.`,
        result.mixedGroup.contradicted && 'The data contradicted the assumptions of the mixed-group estimates.',
      ],
    },
    guideline: stard,
    answers: {
      9: { in: stated.sampling === 'consecutive' ? ['Methods: Reference standard'] : [] },
      11: { in: ['Methods: Reference standard'], left: 'Why this one, and the sources of the stated figures' },
      14: { in: ['Methods: Analysis'] },
      16: { in: columns ? ['Methods: Participants'] : [], left: 'Why results were missing' },
      19: { in: ['flow'], left: 'Anyone who is not in the data' },
      23: { in: ['counts'] },
      24: { in: ['methods'] },
    },
  };
}

function finding({ boundsTestValidation: { sensitivity, specificity, contradicted }, bounds }: FallibleResult): string {
  if (contradicted)
    return `The data contradicted the assumptions of bounds-test-validation. With no assumption, the true sensitivity lay ${withCi(bounds.sensitivity, accuracyText)} and the specificity ${withCi(bounds.specificity, accuracyText)}`;
  if (sensitivity.from !== null && specificity.from !== null)
    return `Allowing for the reference's errors, the true sensitivity lay ${withCi(sensitivity, accuracyText)} and the specificity ${withCi(specificity, accuracyText)}`;
  const [first, second] = [sensitivity, specificity].map(
    ({ lower, upper }) => `${accuracyText(lower!)} to ${accuracyText(upper!)}`,
  );
  return `The bounds crossed, so the data did not show that the test beats chance. The 95% CI was ${first} for the true sensitivity and ${second} for the specificity`;
}
