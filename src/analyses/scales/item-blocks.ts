// What both `scales` and `derive` say of the items that they scored.
import { counted, listed } from '../../core/wording.js';
import { type Block, note, paragraph } from '../../report/report.js';
import type { ItemScoring } from '../../scales/score-items.js';

export function backwardsCaution(scales: readonly Pick<ItemScoring, 'name' | 'backwards'>[]): Block[] {
  const found = scales.flatMap(({ name, backwards }) =>
    backwards.length > 0
      ? `In ${name}, ${listed(backwards)} ${backwards.length > 1 ? 'run' : 'runs'} against the other items.`
      : [],
  );
  const advice =
    "Check the key against the manual, and whether the file's answers were reversed already. The scores follow the key as it was given.";
  return found.length > 0 ? [note('caution', [...found, advice].join(' '), 'Keyed backwards?')] : [];
}

export function itemScoringBlocks(scales: readonly ItemScoring[]): Block[] {
  const sentence = (lead: string, count: 'prorated' | 'unscored'): string | false => {
    const parts = scales.flatMap((scale) =>
      scale[count] > 0 ? `${scale.name} in ${counted(scale[count], 'row')}` : [],
    );
    return parts.length > 0 && `${lead}: ${listed(parts)}.`;
  };
  const sentences = [
    `Scored from their items: ${listed(scales.map(({ name }) => name))}.`,
    sentence('Prorated', 'prorated'),
    sentence('Too many gaps for a score', 'unscored'),
  ];
  return scales.length > 0 ? [paragraph(sentences.filter(Boolean).join(' '))] : [];
}
