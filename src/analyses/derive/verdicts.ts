import { joinMessages, type Message, mention, message } from '../../core/message.js';
import { counted, listed, percent, proportion, withThousands } from '../../core/wording.js';
import { aucsDisagree, beatsChance, losesUnevenly, validationPatients } from '../../indices/cautions.js';
import type { DeriveResult, IndexResult, PairResult, SkippedPair } from '../../indices/result.js';
import { isFlat, opposesCrss } from '../../probability/direction.js';
import { evidenceAt } from '../../probability/evidence.js';
import { type Block, note } from '../../report/report.js';
import { withInterval } from '../../report/table.js';
import { againstChance } from '../../roc/chance.js';
import { calibrationText, hasFault } from '../performance/calibration.js';
import { sitesText, variesBySite } from '../performance/sites.js';
import { subgroupsText } from '../performance/subgroups.js';
import { againstFullIndex } from './fitters/points.js';
import { notWorthGapsText, unscoredText } from './unscored.js';
import { validationWording } from './validation-wording.js';

/** A plain statement for each pair, of no more than its intervals show. */
export function verdicts(result: DeriveResult): Block[] {
  const { indices, skipped } = result;
  const small = skipped.filter(({ cause }) => cause.kind === 'tooFewPatients');
  const together = small.length > mostSmallPairs;
  return [
    ...indices.map((index) => indexVerdict(index, result)),
    ...skipped.filter((pair) => !together || !small.includes(pair)).map(skippedVerdict),
    ...(together ? [smallPairsVerdict(small)] : []),
  ];
}

/** More pairs than this with too few patients would bury the other verdicts, and so share one. */
const mostSmallPairs = 2;

function smallPairsVerdict(pairs: readonly SkippedPair[]): Block {
  const names = listed(
    pairs.map(({ name }) => name),
    12,
  );
  return note(
    'bad',
    message`No index for ${names}, as a group has too few patients. In ${pairs[0]!.name}, for one, ${pairs[0]!.reason}. To leave the small groups out, name the others with ${mention('groups')}.`,
  );
}

export function pairTitle({ name, target, contrast }: Pick<PairResult, 'name' | 'target' | 'contrast'>): string {
  return `${name}: ${target} versus ${contrast}`;
}

function indexVerdict(index: IndexResult, result: DeriveResult): Block {
  const { auc, likelihood, separated, converged } = index;
  const { calibration } = index.probabilityCheck;
  const subgroups = subgroupsText(index.subgroups);
  const sentences = [
    againstChanceText(index, result),
    calibration && beatsChance(index) && calibrationText(calibration, index.target),
    ...sitesText(index, (sites) => `With each of ${sites} left out in turn`),
    ...subgroups,
    unscoredText(index),
    notWorthGapsText(index),
    againstFullIndex(index),
    againstBestScale(index),
    likelihood.kind === 'none' && auc && `It gives no probabilities, as ${likelihood.reason}.`,
    curveCaution(index),
    separated &&
      'It separates the training groups perfectly, so other weights would do as well; make sure that no predictor gives the diagnosis away.',
    !converged && 'The fit did not converge, so the weights are approximate.',
    shortfall(index),
  ];
  const sound =
    beatsChance(index) &&
    !aucsDisagree(index) &&
    !losesUnevenly(index) &&
    !hasFault(calibration) &&
    !variesBySite(index) &&
    subgroups.length === 0 &&
    converged &&
    likelihood.kind !== 'none' &&
    !isFlat(likelihood);
  return note(sound ? 'good' : 'caution', sentences.filter(Boolean).join(' '), pairTitle(index));
}

/** The cross-validated AUC leads, as it uses every patient and does not hang on one split. */
function againstChanceText(index: IndexResult, result: DeriveResult): string {
  const { auc, crossValidatedAuc } = index;
  if (!auc) return [`Not validated, as ${index.noAuc}.`, crossValidated(index)].filter(Boolean).join(' ');
  const { isSplit, auc: kind } = validationWording(result);
  const patients = validationPatients(index, result.flow);
  const own = `its ${kind} is ${withInterval(auc)} in ${patients}`;
  const repeated = crossValidatedAuc && `its cross-validated AUC is ${withInterval(crossValidatedAuc)}`;
  if (aucsDisagree(index)) {
    const shown = againstChance(crossValidatedAuc!) === 'better' ? 'beats chance' : 'is not shown to beat chance';
    return `Two estimates disagree: ${repeated}, but ${own}. By the first, which averages over many splits and is the better guide, it ${shown}. Check it on new patients.`;
  }
  const figures = !repeated ? own : isSplit ? `${repeated}, and ${own}` : `${repeated} in ${patients}`;
  return beatsChance(index)
    ? `It tells the two apart better than chance: ${figures}.`
    : `It is not shown to beat chance with these ${patients}: ${figures}.`;
}

function curveCaution(index: IndexResult): string | null {
  if (isFlat(index.likelihood))
    return `Unseen patients with ${index.target} scored no higher than those with ${index.contrast}, so every score leaves the probability at about the base rate.`;
  const opposed = index.histogram
    .filter(({ target, contrast }) => target + contrast > 0)
    .map(({ from, to }) => (from + to) / 2)
    .find((crss) => opposesCrss(crss, evidenceAt(index.likelihood, crss, null).likelihoodRatio ?? 1));
  if (opposed === undefined || index.pointScore) return null;
  const [nearer, favoured] = opposed > 0 ? [index.target, index.contrast] : [index.contrast, index.target];
  return `Some scores that lie nearer to the mean for ${nearer} were more common with ${favoured}, and so favour it: go by the probability.`;
}

/** The rows needed for the overall risk are the same for one predictor as for fifty. */
function shortfall({ sampleSize: { rows, needed, criteria } }: IndexResult): string | null {
  if (rows >= needed) return null;
  const ask = `Riley's criteria ask for ${withThousands(needed)} training rows and it has ${withThousands(rows)}`;
  return rows < Math.max(criteria.shrinkage, criteria.optimism)
    ? `The cohort is too small for so many predictors: ${ask}, so expect other weights in another sample.`
    : `The cohort is small: ${ask}. That is enough for this many predictors, but too small to estimate the overall risk closely.`;
}

function crossValidated({ crossValidatedAuc, crossValidation }: PairResult): string | null {
  if (!crossValidatedAuc || !crossValidation) return null;
  const empty =
    crossValidation.emptyShare > 0 ? `, and ${percent(crossValidation.emptyShare)} of its fits found no index` : '';
  return `Under repeated cross-validation the whole procedure has an AUC of ${withInterval(crossValidatedAuc)}${empty}.`;
}

function againstBestScale({ bestScale }: IndexResult): string | null {
  if (!bestScale) return null;
  const { name, auc, difference } = bestScale;
  const scale = `the best single scale (${name}, AUC ${proportion(auc)})`;
  if (difference.lower > 0) return `It beats ${scale} by ${withInterval(difference)}.`;
  return `It ${difference.upper < 0 ? 'does worse than' : 'is not shown to beat'} ${scale}: the difference is ${withInterval(difference)}.`;
}

export function whyNoIndex({ cause, reason }: SkippedPair): Message {
  const advice = cause.kind === 'tooFewComplete' ? message`; try without ${mention('missing', 'drop')}` : '';
  return message`No index, as ${reason}${advice}.`;
}

function skippedVerdict(pair: SkippedPair): Block {
  const { target, contrast } = pair.calibration;
  const caveat =
    pair.crossValidation &&
    `That does not show that the groups are alike, only that ${counted(target + contrast, 'training row')} gave no index.`;
  return note('bad', joinMessages([whyNoIndex(pair), caveat, crossValidated(pair)]), pairTitle(pair));
}
