import type { Card, PointsProblem } from './problem.js';
import type { CardSearch } from './search.js';

/** A card that does without one measure of the best card. */
export interface Alternative {
  without: number;
  card: Card;
  /** Its fall in loss from the empty card's, as a share of the best card's. */
  share: number;
}

const leastShare = 0.9;
const mostAlternatives = 3;

/** Cards that fit nearly as well as the best, for a clinic that cannot measure one of its lines. Best first. */
export function alternativesTo(best: Card, search: CardSearch, { measures }: PointsProblem): Alternative[] {
  const found = new Map<string, Alternative>();
  for (const { measure } of best.lines) {
    if (measures[measure]!.always) continue;
    const card = search.cards([measure]).at(-1)!;
    const share = (search.empty.loss - card.loss) / (search.empty.loss - best.loss);
    const key = card.lines.map((line) => line.measure).join();
    const hasNewLine = card.lines.some((line) => best.lines.every((own) => own.measure !== line.measure));
    if (share >= leastShare && hasNewLine && !found.has(key)) found.set(key, { without: measure, card, share });
  }
  return [...found.values()].sort((a, b) => a.card.loss - b.card.loss).slice(0, mostAlternatives);
}
