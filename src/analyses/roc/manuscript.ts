import { counted, listed, percent, pText, significant, thousandths, withThousands } from '../../core/wording.js';
import type { Accuracy } from '../../roc/accuracy.js';
import { againstChance } from '../../roc/chance.js';
import type { MarkerResult, RocResult } from '../../roc/result.js';
import { type Citing, type Draft, levelText, type Sentences, softwareSentence, withCi } from '../manuscript/draft.js';
import { stard } from '../manuscript/guidelines.js';
import { repeatedIdsSentence } from '../repeated-ids.js';
import { criterionText, cutText, isYesOrNo } from './cut-tables.js';

/** Past this many markers, the text leaves the rest to the tables. */
const mostTold = 5;

export function rocDraft(result: RocResult, citing: Citing): Draft {
  const { markers, by } = result;
  const hasCuts = markers.some(({ best, stated }) => best ?? stated);
  return {
    methods: methods(result, citing),
    results: results(result, citing),
    guideline: stard,
    answers: {
      '12a': { in: hasCuts ? ['Methods: Cuts'] : [], left: 'The grounds for any cut that you stated' },
      14: { in: ['Methods: Discrimination', 'Methods: Cuts'] },
      16: { in: ['Methods: Participants'], left: 'Why values were missing' },
      17: { in: by === null ? [] : ['Methods: Discrimination', 'subgroups'], left: 'Whether it was planned' },
      19: { in: ['flow'], left: 'Anyone who is not in the file' },
      23: { in: ['values', 'stated-cuts-ratios', 'best-cuts-uncorrected'] },
      24: { in: ['auc', 'stated-cuts', 'best-cuts'] },
    },
  };
}

function methods(result: RocResult, { cite }: Citing): Draft['methods'] {
  const { outcome, markers, comparisons, by, level, resamples, seed, criterion, prevalence } = result;
  const names = (some: MarkerResult[]): string =>
    listed(
      some.map(({ name }) => name),
      20,
    );
  const lower = markers.filter(({ direction }) => direction === 'lower');
  const stated = markers.filter((marker) => marker.stated && !isYesOrNo(marker));
  const isChosen = markers.some((marker) => !isYesOrNo(marker));
  return {
    Participants: [
      `We compared ${names(markers)} with ${outcome.column} as the reference standard (${outcome.positive} against ${outcome.negative}).`,
      'People in neither group were left out. Each marker was analysed in those who had a value for it, and nothing was imputed.',
    ],
    Discrimination: [
      `Directions were stated, not chosen from the data: ${lower.length === markers.length ? 'lower values counted as positive' : `higher values counted as positive${lower.length > 0 ? `, except on ${names(lower)}` : ''}`}.`,
      `We computed the area under the receiver operating characteristic curve (AUC) from ranks, with ties counting half, and its ${levelText(level)} confidence interval (CI) by the bias-corrected and accelerated (BCa) bootstrap ${cite('efron')} with ${withThousands(resamples)} resamples, stratified by outcome.`,
      markers.some(({ auc }) => auc.method !== 'BCa') &&
        `Where a group was small or the groups barely overlapped, we used Newcombe's score interval ${cite('newcombe')}.`,
      comparisons.length > 0 &&
        `Markers were compared by DeLong's paired test ${cite('delong')}${comparisons.length > 1 ? `, with Holm's adjustment ${cite('holm')}` : ''}.`,
      markers.some(({ partial }) => partial.length > 0) &&
        `Partial areas were standardised as by McClish ${cite('mcclish')}.`,
      by !== null &&
        `Each subgroup of ${by} was compared with the largest by DeLong's unpaired test ${cite('delong')}.`,
    ],
    Cuts: [
      stated.length > 0 && `Cuts were stated for ${names(stated)}.`,
      isChosen &&
        `As an exploratory analysis, we chose the observed value with ${criterionText(criterion)}${criterion.rule === 'youden' ? ` ${cite('youden')}` : ''}; a tie went to the most sensitive cut. Its optimism was estimated by choosing the cut again in each resample, and was subtracted.`,
      `Proportions have Wilson intervals ${cite('wilson')}, and likelihood ratios those of the log method.`,
      prevalence === null
        ? "Predictive values are at the sample's own prevalence."
        : `Predictive values and their limits follow from the likelihood ratios by Bayes' rule, at a prevalence of ${significant(100 * prevalence)}%.`,
    ],
    Software: [softwareSentence(seed)],
  };
}

function results(result: RocResult, { see }: Citing): Draft['results'] {
  const { outcome, rows, markers, comparisons, by } = result;
  const analysed = rows.positives + rows.negatives;
  const gaps = markers.flatMap(({ name, missing }) => (missing > 0 ? [`${withThousands(missing)} for ${name}`] : []));
  const told =
    markers.length > mostTold
      ? markers.toSorted((a, b) => b.auc.estimate - a.auc.estimate).slice(0, mostTold)
      : markers;
  const standing = (wanted: string, words: string): string | false => {
    const found = markers.filter(({ auc }) => againstChance(auc) === wanted).map(({ name }) => name);
    return found.length > 0 && `${words} ${listed(found)}.`;
  };
  const rates = ({ sensitivity, specificity }: Accuracy): string =>
    `a sensitivity of ${withCi(sensitivity)} and a specificity of ${withCi(specificity)}`;
  const at = (marker: MarkerResult, cut: number): string =>
    cutText(marker, cut).replace(/^>=/, '≥').replace(/^<=/, '≤');
  const cuts = (): Sentences =>
    told.flatMap((marker) => {
      const { name, stated, best } = marker;
      return [
        stated &&
          `${isYesOrNo(marker) ? 'As a yes/no test' : `At the stated cut of ${at(marker, stated.cut)}`}, ${name} had ${rates(stated)}${see('stated-cuts')}.`,
        best &&
          !isYesOrNo(marker) &&
          `At the chosen cut of ${at(marker, best.cut)}, and corrected for optimism, ${name} had ${rates(best.corrected)}${see('best-cuts')}.`,
      ];
    });
  return {
    Participants: [
      `We analysed ${counted(analysed, 'person', 'people')}: ${withThousands(rows.positives)} (${percent(rows.positives / analysed)}) were classed as ${outcome.positive} and ${withThousands(rows.negatives)} as ${outcome.negative}${see('flow', 'values')}.`,
      rows.noOutcome > 0 && `We left out ${withThousands(rows.noOutcome)} in neither group.`,
      gaps.length > 0 && `The numbers with a missing value were ${listed(gaps, 8)}.`,
      repeatedIdsSentence(result.repeatedIds),
    ],
    Discrimination: [
      `${told.length < markers.length ? `Among ${markers.length} markers, the highest AUCs were` : 'The AUC was'} ${listed(told.map(({ name, auc }) => `${withCi(auc)} for ${name}`))}${see('auc', ...Array.from(markers, (_, nth) => `roc-${nth + 1}`))}.`,
      standing('unclear', 'The interval included chance (.50) for'),
      standing('reversed', 'The direction was opposite to that stated for'),
      ...(comparisons.length > 3
        ? [
            `After adjustment, ${comparisons.filter(({ adjustedP }) => (adjustedP ?? 1) < 1 - result.level).length} of ${comparisons.length} pairs of markers differed at the ${levelText(1 - result.level)} level${see('comparisons')}.`,
          ]
        : comparisons.map(
            ({ first, second, difference, adjustedP }) =>
              difference &&
              adjustedP !== null &&
              `The AUC of ${first} less that of ${second} was ${withCi(difference, thousandths)}, ${comparisons.length > 1 ? 'adjusted ' : ''}${pText(adjustedP)}${see('comparisons')}.`,
          )),
      markers.some(({ partial }) => partial.length > 0) && `We also estimated partial areas${see('partial-auc')}.`,
      by !== null && `We also estimated the AUC in each subgroup of ${by}${see('subgroups')}.`,
    ],
    Cuts: cuts(),
  };
}
