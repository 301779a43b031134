// One patient's differential in plain words, for the report and the calculator.
import { listed, probability } from '../core/wording.js';
import type { Differential, DifferentialInUse } from './differential.js';
import { likelihoodRatioText, rawText, uncheckedText } from './phrases.js';
import type { Pull } from './pulls.js';

/** The result in a sentence. Any doubt about the patient's values comes first. */
export function differentialHeadline({ fault, caution, validity, diagnoses: [first, second] }: Differential): string {
  if (fault)
    return `There is no differential${fault.kind === 'invalid' ? ', as the protocol is invalid' : ''}: ${fault.problem}`;
  const lead =
    first!.probability === null
      ? `The evidence ranks ${first!.name} first, then ${second!.name}.`
      : `Of these diagnoses, ${first!.name} ranks first (${probability(first!.probability)}), then ${second!.name} (${probability(second!.probability!)}).`;
  return [uncheckedText(validity), caution && `Caution: ${caution}`, lead].filter(Boolean).join(' ');
}

/** What must stand beside every differential of a run. Null where nothing must. */
export function differentialLimits({ notices, cautions }: DifferentialInUse): string | null {
  return [...notices, ...(cautions ? [`Limits of the model: ${cautions}.`] : [])].join(' ') || null;
}

const mostPulls = 4;

export const pullsText = (pulls: readonly Pull[]): string =>
  listed(
    pulls.map(({ input }) => input),
    mostPulls,
  );

/** What decides between the two leading diagnoses of a scored patient. */
export function decidingSteps({ diagnoses, deciding }: Differential): { title: string; text: string }[] {
  const [first, second] = diagnoses.map(({ name }) => name) as [string, string];
  const title = 'Top two';
  if (!deciding) return [{ title, text: `No index tells ${first} from ${second}, so their order says little.` }];
  const { index, raw, label, likelihoodRatio: ratio, towardsFirst, towardsSecond } = deciding;
  const times = likelihoodRatioText(Math.max(ratio, 1 / ratio)).replace('>', 'over ');
  const outweighing = diagnoses[0]!.probability === null ? 'The other pairs' : 'The base rates or the other pairs';
  const evidence =
    times === '1'
      ? 'about equally likely in both.'
      : ratio > 1
        ? `${times} times as likely in ${first} as in ${second}.`
        : `${times} times as likely in ${second} as in ${first}. ${outweighing} outweigh it.`;
  return [
    { title, text: `${index} is ${label ?? rawText(raw)}, a score ${evidence}` },
    { title: `Towards ${first}`, text: `${pullsText(towardsFirst) || 'no input'}.` },
    { title: `Towards ${second}`, text: `${pullsText(towardsSecond) || 'no input'}.` },
  ];
}
