import type { Figure } from '../../accuracy/verification/figures.js';
import type { Accuracy, VerificationResult } from '../../accuracy/verification/result.js';
import { counted, listed, percent, significant, withThousands } from '../../core/wording.js';
import { type Citing, type Draft, softwareSentence, withCi } from '../manuscript/draft.js';
import { stard } from '../manuscript/guidelines.js';
import { repeatedIdsSentence } from '../repeated-ids.js';
import { gapText, rangeText } from './fields.js';

export const intervalTexts: Record<VerificationResult['interval'], string> = {
  'added-patient':
    'Each 95% confidence interval (CI) allows for one more verified patient (for the AUC of a continuous test, 0.4 of one) wherever that would move the figure most, as the mid-p interval does for a plain proportion.',
  asymptotic:
    'The 95% confidence intervals (CI) are the estimate and 1.96 delta-method standard errors to either side.',
  bootstrap: 'The 95% confidence intervals (CI) are percentiles of a bootstrap of all patients.',
};

export function verificationDraft(result: VerificationResult, { cite, see }: Citing): Draft {
  const {
    test,
    disease,
    people,
    strata,
    covariates,
    estimators,
    interval,
    maxRisk,
    scale,
    corrected,
    naive,
    falseNegatives,
  } = result;
  const isPartial = people.verified < people.total;
  const isBounded = Boolean(gapText(strata));
  const told = (accuracy: Accuracy): string => {
    const atCuts = falseNegatives.map(({ cut, label }) => {
      const row = accuracy.cuts.find((one) => one.cut === cut)!;
      const show = (figure: Figure | null): string => (figure ? withCi(figure) : 'unknown');
      return `${scale === 'binary' ? '' : `with ${label} as positive, `}the sensitivity was ${show(row.sensitivity)} and the specificity ${show(row.specificity)}`;
    });
    return [...(scale === 'binary' ? [] : [`the AUC was ${withCi(accuracy.auc)}`]), ...atCuts].join('; ');
  };
  const { label, count, verified, negatives, observed, oneMore } = falseNegatives[0]!;
  return {
    methods: {
      Participants: [
        `We compared ${test} with ${disease} as the reference standard.`,
        'Everyone with a test result was analysed, whether or not the reference had verified it.',
      ],
      Analysis: [
        `We estimated sensitivity, specificity${scale === 'binary' ? ' and predictive values' : ', predictive values and the area under the receiver operating characteristic curve (AUC)'}.`,
        isPartial
          ? `They were corrected for partial verification by the method of Begg and Greenes ${cite('beggGreenes')}, in ${strata.length} strata of the test${covariates.length > 0 ? `, with a logistic model of the disease on the stratum and ${listed(covariates)}` : ''}. This assumes that nothing but ${listed(['the test', ...covariates])} decided who was verified.`
          : 'Everyone was verified, so no correction was needed.',
        isBounded &&
          `Where nobody was verified, we let the risk of disease range from 0% to ${significant(100 * maxRisk)}%, and report bounds.`,
        estimators.some(({ name }) => name !== 'tiedStrata') &&
          `For comparison, we computed the weighting, imputation and semiparametric estimators of Alonzo and Pepe ${cite('alonzoPepe')}.`,
        intervalTexts[interval],
        `Corrections are unstable when false negatives are few ${cite('croninVickers')}, so we repeated the analysis with one more and one fewer.`,
      ],
      Software: [softwareSentence()],
    },
    results: {
      Participants: [
        `Of ${counted(people.total, 'person', 'people')} with a test result, ${withThousands(people.verified)} (${percent(people.verified / people.total)}) were verified, and ${withThousands(people.diseased)} of those had the disease${see('flow', 'strata')}.`,
        people.untested > 0 && `We left out ${withThousands(people.untested)} with no test result.`,
        repeatedIdsSentence(result.repeatedIds),
        `The ${isPartial ? 'corrected ' : ''}prevalence was ${withCi(corrected.prevalence, (value) => percent(value, 1))}.`,
      ],
      Accuracy: [
        `${isPartial ? 'After correction' : 'In all patients'}, ${told(corrected)}${see('accuracy', ...(scale === 'binary' ? [] : ['roc']))}.`,
        isPartial && `In the verified patients alone, ${told(naive)}.`,
        `${scale === 'binary' ? 'Of' : `With ${label} as positive, of`} ${counted(negatives, 'test-negative')}, ${withThousands(verified)} had the reference and ${withThousands(count)} had the disease.`,
        oneMore &&
          `One more false negative would move the sensitivity from ${rangeText(observed.sensitivity)} to ${rangeText(oneMore.sensitivity)}${see('false-negatives')}.`,
      ],
    },
    guideline: stard,
    answers: {
      '12a': { in: scale === 'binary' ? [] : ['accuracy'], left: 'The grounds for the cut, and when it was fixed' },
      14: { in: ['Methods: Analysis'] },
      16: { in: ['Methods: Participants', 'Methods: Analysis'], left: 'How patients were chosen for the reference' },
      19: { in: ['flow'], left: 'Anyone who is not in the file' },
      23: { in: ['strata'] },
      24: { in: ['accuracy'] },
    },
  };
}
