import type { Figure } from '../../accuracy/verification/figures.js';
import type { Accuracy, FalseNegatives, Outcome, VerificationResult } from '../../accuracy/verification/result.js';
import { mention, message } from '../../core/message.js';
import { counted, listed, percent, withThousands } from '../../core/wording.js';
import { type Block, note } from '../../report/report.js';
import { withInterval } from '../../report/table.js';
import { gapText, rangeText } from './fields.js';

/** One diagnosis that moves the sensitivity by this much makes the estimate fragile. */
const fragileShift = 0.05;

export function verdicts(result: VerificationResult): Block[] {
  const counts = result.falseNegatives[0]!;
  const tone = isFragile(counts) || counts.verified === 0 ? 'caution' : 'neutral';
  return [
    mainVerdict(result),
    ...gapNote(result),
    note(tone, falseNegativeText(counts, result.scale !== 'binary')),
    ...cautions(result),
  ];
}

function mainVerdict({ corrected, naive, scale, people, falseNegatives, covariates }: VerificationResult): Block {
  const { cut, label } = falseNegatives[0]!;
  const told = (accuracy: Accuracy, show: (figure: Figure) => string): string => {
    const { sensitivity, specificity } = accuracy.cuts.find((row) => row.cut === cut)!;
    const pair = `sensitivity ${show(sensitivity!)} and specificity ${show(specificity!)}`;
    return scale === 'binary' ? pair : `an AUC of ${show(accuracy.auc)} and, at ${label}, ${pair}`;
  };
  if (people.verified === people.total) {
    const text = `The test has ${told(corrected, withInterval)}. Everyone in the file was verified, so nothing was corrected. If others had the test but not the reference, add their rows with the disease left empty.`;
    return note('caution', text);
  }
  const alone = told(naive, (figure) => rangeText({ from: figure.estimate!, to: figure.estimate! }));
  const grounds = listed(['the test', ...covariates]);
  return note(
    'neutral',
    `Corrected for who was verified, the test has ${told(corrected, withInterval)}. The verified patients alone would give ${alone}. The correction assumes that nothing but ${grounds} decided who was verified.`,
  );
}

function gapNote({ strata, maxRisk }: VerificationResult): Block[] {
  const gap = gapText(strata);
  if (!gap) return [];
  const mend = maxRisk < 1 ? '' : message` If you can say how high it could be, ${mention('maxRisk')} narrows them.`;
  const text = message`${gap} The data cannot tell their risk, so the figures that depend on it are bounds, for any risk from 0% to ${percent(maxRisk, maxRisk < 0.1 ? 1 : 0)}.${mend}`;
  return [note('caution', text)];
}

function changesOf({ oneMore, oneFewer }: FalseNegatives): (Outcome & { words: string })[] {
  return [
    ...(oneMore ? [{ words: 'with one more', ...oneMore }] : []),
    ...(oneFewer ? [{ words: 'with one fewer', ...oneFewer }] : []),
  ];
}

function isFragile(counts: FalseNegatives): boolean {
  return changesOf(counts).some(
    ({ sensitivity }) => Math.abs(sensitivity.to - counts.observed.sensitivity.to) >= fragileShift,
  );
}

export function falseNegativeText(counts: FalseNegatives, namesCut: boolean): string {
  const { label, count, verified, negatives, observed } = counts;
  const found = `${namesCut ? `With ${label} as positive, there` : 'There'} ${count === 1 ? 'is' : 'are'} ${counted(count, 'verified false negative')}: ${withThousands(verified)} of ${counted(negatives, 'test-negative')} had the reference.`;
  const moves = changesOf(counts).map(({ words, sensitivity }) => `${rangeText(sensitivity)} ${words}`);
  const sentences = [
    found,
    moves.length > 0 && `The sensitivity of ${rangeText(observed.sensitivity)} would be ${listed(moves)}.`,
    isFragile(counts) && 'One diagnosis moves it that far, so report the interval and not the estimate alone.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function cautions({ interval, people, corrected, scale }: VerificationResult): Block[] {
  const direction =
    scale === 'binary'
      ? message`${mention('positive')} and ${mention('lower')}`
      : message`${mention('positive')}, ${mention('lower')} and ${mention('order')}`;
  return [
    interval !== 'added-patient' &&
      message`These are ${interval} intervals, which are too narrow when false negatives are few. Leave out ${mention('interval')} for the default.`,
    corrected.auc.upper < 0.5 && message`The test points the wrong way. Check ${direction}.`,
    people.untested > 0 && `Left out: ${counted(people.untested, 'person', 'people')} with no test result.`,
  ].flatMap((text) => (text ? [note('caution', text)] : []));
}
