import type { FallibleResult } from '../../accuracy/fallible/fallible.js';
import { ratesOf } from '../../accuracy/fallible/two-by-two.js';
import { type Message, mention, message } from '../../core/message.js';
import { counted, proportion } from '../../core/wording.js';
import { type Block, note } from '../../report/report.js';
import { figureText } from './fields.js';
import { accuracyText, measures } from './methods.js';

const roundingError = 1e-9;

export function verdict({ knownGroup, bounds, boundsTestValidation }: FallibleResult): Block {
  const { sensitivity, specificity, contradicted } = boundsTestValidation;
  const usual = `Taking the reference as perfect gives ${proportion(knownGroup.sensitivity.estimate)} and ${proportion(knownGroup.specificity.estimate)}.`;
  if (contradicted) {
    const text = `The test is positive clearly less often where the reference is positive. Check which value is positive in each. If that is right, only the plain bounds hold: sensitivity ${figureText(bounds.sensitivity)} and specificity ${figureText(bounds.specificity)}.`;
    return note('bad', text, 'The data contradict the assumptions of bounds-test-validation.');
  }
  if (sensitivity.from === null || specificity.from === null) {
    const [ofSensitivity, ofSpecificity] = [sensitivity, specificity].map(
      ({ lower, upper }) => `[${proportion(lower!)}, ${proportion(upper!)}]`,
    );
    const text = `The test was positive less often where the reference is positive, so the bounds cross. Their 95% limits do not, and still hold: ${ofSensitivity} for sensitivity and ${ofSpecificity} for specificity. Check which value is positive in each.`;
    return note('caution', text, 'These data do not show that the test beats chance.');
  }
  const title = `True sensitivity ${figureText(sensitivity)}; true specificity ${figureText(specificity)}.`;
  const text = `These bounds, with their 95% limits, allow for the reference's errors, and for the test sharing some of them (bounds-test-validation). ${usual}`;
  return note('neutral', text, title);
}

export function cautions(result: FallibleResult): Block[] {
  return [reversed(result), outsideRange(result), emptyCell(result), unverified(result)].flatMap((text) =>
    text ? [note('caution', text)] : [],
  );
}

/** Against a perfect reference the bounds cannot cross, so the verdict says nothing of a test that runs backwards. */
function reversed({ counts, boundsTestValidation }: FallibleResult): string | undefined {
  const { inPositives, inNegatives } = ratesOf(counts);
  const backwards = inPositives.count / inPositives.total < inNegatives.count / inNegatives.total;
  if (!backwards || boundsTestValidation.sensitivity.from === null) return undefined;
  return 'The test was positive less often where the reference is positive. Check which value is positive in each.';
}

/** One impossible figure brings the other past its bound, as both come from one table with a negative cell. */
function outsideRange({ mixedGroup, bounds }: FallibleResult): string | undefined {
  const outside = measures.flatMap(({ key }) => {
    const [{ estimate }, { from, to }] = [mixedGroup[key], bounds[key]];
    const figure = `a ${key} of ${accuracyText(estimate)}`;
    if (estimate < 0 || estimate > 1) return [`${figure}, outside 0 to 1`];
    const isWithin = estimate > from - roundingError && estimate < to + roundingError;
    return isWithin ? [] : [`${figure}, outside its bounds of ${accuracyText(from)} to ${accuracyText(to)}`];
  });
  if (outside.length === 0) return undefined;
  const meaning = mixedGroup.contradicted
    ? "The confidence limits rule out chance, so its assumption is contradicted, or the prevalence or the reference's accuracy is wrong. Do not report it."
    : 'Chance can do that: the confidence limits do not contradict its assumption.';
  return `Mixed-group gives ${outside.join(', and ')}. ${meaning}`;
}

function emptyCell({ counts, interval }: FallibleResult): Message | undefined {
  if (!Object.values(counts).includes(0)) return undefined;
  return interval === 'wald'
    ? message`A cell of the 2x2 table is empty, and the paper's standard errors take that as certainty. These limits are too narrow: leave out ${mention('interval', 'wald')}.`
    : "A cell of the 2x2 table is empty. The confidence limits allow for that; the paper's standard errors do not.";
}

function unverified({ leftOut }: FallibleResult): string | undefined {
  if (leftOut.noReference === 0) return undefined;
  return `Left out: ${counted(leftOut.noReference, 'person', 'people')} with a test result but no reference result. If the test influenced who got the reference, every figure here is biased: use the verification analysis.`;
}
