import { joinMessages, type Message, mention, message } from '../../core/message.js';
import { counted, listed, proportion, pText } from '../../core/wording.js';
import type { AddedValue, ComparedScore, Comparison, ScoreDifference } from '../../indices/against/result.js';
import { type Block, note } from '../../report/report.js';
import { withInterval } from '../../report/table.js';
import { againstChance } from '../../roc/chance.js';

/** A plain statement for each other score, of no more than the tests show, and what may have bent them. */
export function comparisonVerdicts(comparisons: readonly Comparison[] = []): Block[] {
  const verdicts = comparisons.flatMap((comparison) => {
    const { index, target, contrast, n, scores, differences } = comparison;
    if (scores.length > 0) return differences.map((one, at) => verdict(comparison, scores[at + 1]!, one));
    const absent = n.target === 0 ? target : contrast;
    return note('caution', `${index} was not compared, as no patient with ${absent} has every score.`);
  });
  const others = comparisons.flatMap(({ scores }) => scores.slice(1));
  const notices = others.flatMap(({ name, notices }) => notices.map((text) => `About ${name}: ${text}`));
  return [
    ...verdicts,
    ...comparisons.flatMap(lackingCaution),
    ...[...new Set(notices)].map((text) => note('neutral', text)),
  ];
}

function verdict({ index, target, n, scores }: Comparison, other: ComparedScore, difference: ScoreDifference): Block {
  const { auc, adjustedP, indexAdds, otherAdds } = difference;
  const { name, seemsReused, lowMeansTarget, directionChosen } = other;
  const side = adjustedP !== null && adjustedP < 0.05 ? Math.sign(auc.estimate) : 0;
  const standing = [
    'tells the two apart less well than',
    'is not shown to be better or worse than',
    'tells the two apart better than',
  ][side + 1];
  const figures = `AUC ${proportion(scores[0]!.auc.estimate)} against ${proportion(other.auc.estimate)} in the same ${counted(n.target + n.contrast, 'patient')}, a difference of ${withInterval(auc)}`;
  const test = adjustedP === null ? '' : `, ${pText(adjustedP)}${scores.length > 2 ? " with Holm's correction" : ''}`;
  const isBackwards = againstChance(other.auc) === 'reversed';
  const sentences: (Message | false)[] = [
    `${index} ${standing} ${name}: ${figures}${test}.`,
    indexAdds && otherAdds
      ? `${index} ${addsText(indexAdds, name)}, and ${name} ${addsText(otherAdds, index)}.`
      : 'Together they separate the groups completely, so what each adds cannot be tested.',
    directionChosen &&
      lowMeansTarget &&
      `Low values of ${name} go with ${target} in these patients, so it was read that way.`,
    isBackwards &&
      (other.kind === 'model'
        ? message`But ${name} points the wrong way here. Check the order of its groups, and any ${mention('againstGroups')}.`
        : `But ${name} points the wrong way here. Check which diagnosis its high values stand for.`),
    seemsReused && `${name} seems to have been made from these patients, so its figures flatter it.`,
  ];
  const tone = isBackwards || seemsReused || side < 0 ? 'caution' : side > 0 ? 'good' : 'neutral';
  return note(tone, joinMessages(sentences), `${index} against ${name}`);
}

/** A score that helps only when turned backwards adds nothing as it stands. */
function addsText({ p, curvedP, oddsRatio }: AddedValue, other: string): string {
  if (!oddsRatio) return `adds nothing to ${other}`;
  const cautious = Math.max(p, curvedP ?? 0);
  if (cautious >= 0.05) return `is not shown to add to ${other} (${pText(cautious)})`;
  return oddsRatio.estimate > 1 ? `adds to ${other} (${pText(cautious)})` : `adds to ${other} only if it is reversed`;
}

function lackingCaution({ index, n, lacking }: Comparison): Block[] {
  if (lacking.length === 0) return [];
  const compared = n.target + n.contrast;
  const counts = listed(lacking.map(({ name, rows }) => `${name} (${counted(rows, 'patient')})`));
  const isMany = lacking.some(({ rows }) => rows > compared / 10);
  const text = `The comparison of ${index} leaves out those with no score on ${counts}.${isMany ? ' They are many, and may differ from the rest. To see why a model gives none, score the file with it.' : ''}`;
  return [note(isMany ? 'caution' : 'neutral', text)];
}
