import { binomialSampler } from '../../numeric/binomial-table.js';
import type { Random } from '../../numeric/random.js';
import { clamp } from '../../numeric/summary.js';
import type { Recorder } from '../simulation/recorder.js';
import type { Replicate } from '../simulation/simulation.js';
import { type FallibleCondition, positiveRates } from './design.js';
import { byMeasure, type Line, linesOf, mapParts, type Parts, referencePositiveShare } from './equations.js';
import { type Limits, moverLimits, rateLimits } from './limits.js';
import { crossBeyondChance, plainRange, type Range, testValidationRange } from './ranges.js';

/** A study is two binomial draws: the test's positives in each of the reference's groups. */
export function prepareReplicate(condition: FallibleCondition, record: Recorder): Replicate {
  const { referenceSensitivity: sensitivity, referenceSpecificity: specificity, prevalence, interval } = condition;
  const reference = { sensitivity, specificity, prevalence };
  const share = referencePositiveShare(reference);
  const { cases, noncases } = positiveRates(condition);
  const groupOf = (at: 0 | 1, total: number, caseShare: number): ((random: Random) => Limits) => {
    const draw = binomialSampler(total, clamp(caseShare * cases[at] + (1 - caseShare) * noncases[at], 0, 1));
    const limitsByCount = new Map<number, Limits>();
    return (random) => {
      const count = draw(random);
      return limitsByCount.get(count) ?? limitsByCount.set(count, rateLimits({ count, total }, interval)).get(count)!;
    };
  };
  const positives = groupOf(0, condition.referencePositives, (prevalence * sensitivity) / share);
  const negatives = groupOf(
    1,
    condition.people - condition.referencePositives,
    (prevalence * (1 - sensitivity)) / (1 - share),
  );
  const lines = linesOf(reference);
  const analyse = byMeasure((measure) => analyser(measure, condition[measure], lines[measure], record));
  return (random) => {
    const [inPositives, inNegatives] = [positives(random), negatives(random)];
    analyse.sensitivity(inPositives, inNegatives);
    analyse.specificity(inPositives, inNegatives);
    return undefined;
  };
}

function analyser(
  measure: string,
  truth: number,
  lines: Parts<Line>,
  record: Recorder,
): (inPositives: Limits, inNegatives: Limits) => void {
  const [known, mixed, neighborhood] = ['knownGroup', 'mixedGroup', 'neighborhood'].map((method) =>
    record.estimate(`${method} ${measure}`, truth),
  );
  const plain = rangeRecord(`bounds ${measure}`, truth, record);
  const narrow = rangeRecord(`boundsTestValidation ${measure}`, truth, record);
  const [outside, crossed] = [record.share(`outside ${measure}`), record.share(`crossed ${measure}`)];
  return (inPositives, inNegatives) => {
    const parts = mapParts(lines, (line) => moverLimits(line, inPositives, inNegatives));
    known!.add(parts.knownGroup.estimate, parts.knownGroup.lower, parts.knownGroup.upper);
    mixed!.add(parts.mixedGroup.estimate, parts.mixedGroup.lower, parts.mixedGroup.upper);
    neighborhood!.add(parts.neighborhood.estimate, parts.neighborhood.lower, parts.neighborhood.upper);
    const range = testValidationRange(parts);
    plain(plainRange(parts), false);
    narrow(range, crossBeyondChance(parts, inPositives, inNegatives));
    outside.add(parts.mixedGroup.estimate < 0 || parts.mixedGroup.estimate > 1);
    crossed.add(range.to < range.from);
  };
}

function rangeRecord(name: string, truth: number, record: Recorder): (range: Range, contradicted: boolean) => void {
  const [from, to, width] = [record.value(`${name} from`), record.value(`${name} to`), record.value(`${name} width`)];
  const [held, covered] = [record.share(`${name} bare`), record.share(`${name} limits`)];
  return (range, contradicted) => {
    from.add(range.from);
    to.add(range.to);
    width.add(range.upper - range.lower);
    held.add(range.from <= truth && truth <= range.to);
    covered.add(!contradicted && range.lower <= truth && truth <= range.upper);
  };
}
