// One patient's result in plain words, in the four steps that Menton proposes.

import { InputError } from '../core/errors.js';
import { probability } from '../core/wording.js';
import { publishedRiskNote } from '../model/published-risk.js';
import { opposesCrss } from '../probability/direction.js';
import { baseRateText, likelihoodRatioText, possibleText, probabilityLimits, rawText, riskText } from './phrases.js';
import type { ScoreResult } from './score.js';
import type { IndexInUse, PatientScore, SubindexScore } from './scorer.js';

export interface Interpretation {
  id: string;
  row: number;
  index: string;
  /** The result in a sentence or two. */
  summary: string;
  /** A result that was not scored stops after the second. */
  steps: { title: string; text: string }[];
}

/** Halfway between two reference points that lie 10 apart, a score becomes more like the other. The paper sets no bands. */
const halfway = 5;
/** A score this near to a group's average is called close to it. */
const close = 2;

/** A CRSS is judged as it is printed, so that the words never disagree with the label. */
const printed = (crss: number): number => Number(crss.toFixed(0));

/** Each result of a run in words, where there are few enough rows for anyone to read them. */
export function interpretFew({ indices, results, counts }: ScoreResult): Interpretation[] {
  return counts.rows > 10 ? [] : results.map((result, at) => interpret(result, indices[at % indices.length]!));
}

/**
 * One result of `score` in plain words, in Menton's four steps: the question, the protocol, the score and the probability.
 *
 * @param index The result's entry in `indices`.
 * @example
 * const { results, indices } = score(mmpi2rf, patients, { index: 'SvB', rbr: 0.4 });
 * console.log(interpret(results[0], indices[0]).summary);
 */
export function interpret(score: PatientScore, index: IndexInUse): Interpretation {
  if (score?.fault === undefined || !index?.letters || index.name !== score.index)
    throw new InputError('interpret takes one of the results of score, and then its own entry in indices.');
  const { id, row, fault } = score;
  const question = {
    title: 'Question',
    text: `${index.target} or ${index.contrast}? ${index.name} applies only if the diagnosis is one of these two.`,
  };
  if (fault) {
    const summary = `${index.name} is not scored${fault.kind === 'invalid' ? ', as the protocol is invalid' : ''}.`;
    const text = [fault.problem, possibleText(score.possible, index.target)].filter(Boolean).join(' ');
    return { id, row, index: index.name, summary, steps: [question, { title: 'Protocol', text }] };
  }
  const steps = [
    question,
    { title: 'Protocol', text: protocolText(score) },
    ...(score.crss === null ? [] : [{ title: 'Score', text: scoreText(score, index) }]),
    ...(index.publishedRiskSource ? [{ title: 'Published risk', text: publishedText(score, index) }] : []),
    { title: 'Probability', text: probabilityText(score, index) },
  ];
  const summary = [
    score.caution && `Caution: ${score.caution}`,
    summaryText(score, index),
    index.cautions && `Limits of the model: ${index.cautions}.`,
  ];
  return { id, row, index: index.name, summary: summary.filter(Boolean).join(' '), steps };
}

function summaryText(score: PatientScore, { name, target, contrast }: IndexInUse): string {
  const crss = printed(score.crss ?? 0);
  const [nearer, farther] = crss > 0 ? [target, contrast] : [contrast, target];
  const place =
    Math.abs(crss) < halfway ? `near the midpoint of ${target} and ${contrast}` : `more like ${nearer} than ${farther}`;
  const p = score.probability;
  const probabilities =
    p === null
      ? ''
      : ` At this base rate, the probability is ${probability(p)} for ${target} and ${probability(1 - p)} for ${contrast}.`;
  const risk = score.publishedRisk ?? null;
  const published =
    risk === null ? '' : ` In the source's population, the risk of ${target} at this score is ${riskText(risk)}.`;
  const why = opposesCrss(crss, score.likelihoodRatio ?? 1)
    ? ` Yet this score was more common in ${farther}, as the two groups' scores differ in spread, so it favours ${farther}.`
    : '';
  return `${name} is ${score.crss === null ? rawText(score.raw!) : `${score.label}, ${place}`}.${why}${published}${probabilities}`;
}

function publishedText(
  { publishedRisk: risk = null }: PatientScore,
  { target, publishedRiskSource }: IndexInUse,
): string {
  if (risk === null) return 'The source gives no single figure for this score.';
  return `${riskText(risk)}. ${publishedRiskNote(target, publishedRiskSource!)}`;
}

function protocolText({ validity, raw }: PatientScore): string {
  const checked =
    validity === null
      ? 'The model has no validity rules.'
      : validity === 'valid'
        ? 'It passes the validity rules.'
        : `Validity was ${validity}.`;
  return `${checked} The raw score is ${rawText(raw!)}.`;
}

function scoreText({ crss, label, subindices }: PatientScore, { target, contrast, letters }: IndexInUse): string {
  const size = Math.abs(printed(crss!));
  const averages = [`${target} (10${letters.target})`, `${contrast} (10${letters.contrast})`];
  if (size < halfway)
    return `${label} is nearer to the midpoint (0) than to the average for ${averages.join(' or ')}. ${midpointText(subindices)}`;
  const [own, other] = crss! > 0 ? averages : averages.toReversed();
  const place = Math.abs(size - 10) <= close ? 'close to' : size > 10 ? 'beyond' : 'short of';
  return `${label} is ${place} the average for ${own}, and ${size + 10} points from the average for ${other}.`;
}

/** A score near 0 comes from little of either picture, or from much of both. */
function midpointText(subindices: readonly SubindexScore[]): string {
  if (subindices.length < 2 || subindices.some(({ crss }) => crss === null))
    return 'This index lacks two standardised subindices, so it cannot say whether both pictures are present or neither.';
  const scores = subindices.map(({ name, label }) => `${name} ${label}`).join(', ');
  const [raised, ...alsoRaised] = subindices.filter(({ crss }) => printed(crss!) >= halfway);
  if (!raised) return `Both subindices are low (${scores}): the protocol shows little of what marks either diagnosis.`;
  if (alsoRaised.length > 0)
    return `Both subindices are raised (${scores}): the protocol shows features of both diagnoses, which cancel out.`;
  return `Only ${raised.name} is raised (${scores}): the protocol shows some features of ${raised.group}, too few to move the index far.`;
}

function probabilityText(score: PatientScore, index: IndexInUse): string {
  const { likelihoodRatio: ratio, probability: p } = score;
  const { target, contrast, noProbability } = index;
  if (ratio === null) return `There is none, as ${noProbability}.`;
  const [favoured, other] = ratio > 1 ? [target, contrast] : [contrast, target];
  const times = likelihoodRatioText(Math.max(ratio, 1 / ratio)).replace('>', 'over ');
  const evidence =
    times === '1'
      ? 'This score is about equally likely in both groups.'
      : `This score is ${times} times as likely in ${favoured} as in ${other}.`;
  if (p === null) return `${evidence} A probability needs your local base rates.`;
  const limits = probabilityLimits(score);
  const outweighed = times !== '1' && ratio > 1 !== p > 0.5 && probability(p) !== '.50';
  return [
    evidence,
    `At ${baseRateText(index)}, the probability of ${target} is ${probability(p)}${limits ? `, 95% CI ${limits}` : ''}.`,
    ...(outweighed ? [`The base rate outweighs the score: ${other} is still the likelier.`] : []),
  ].join(' ');
}
