import type { Block } from './report.js';

/** A block with its place in the report. */
export type Placed = { block: Block; at: number };

/** Details that a page shows only on request. With no heading of their own, their titles name them. */
export interface Fold {
  heading?: Placed;
  content: Placed[];
}

const levelOf = ({ block }: Placed): number => (block.type === 'heading' ? block.level : 3);

/** Folds each section that is all detail, and each run of detailed tables. A figure in an open section stays in view. */
export function folded(blocks: readonly Block[]): (Placed | Fold)[] {
  const placed = blocks.map((block, at) => ({ block, at }));
  const parts: (Placed | Fold)[] = [];
  for (let at = 0; at < placed.length; ) {
    const first = placed[at]!;
    const isHeading = levelOf(first) < 3;
    const isLoose = (next: Placed): boolean => next.block.type === 'table' && next.block.detail === true;
    const end = placed.findIndex(
      (next) => next.at > at && (isHeading ? levelOf(next) <= levelOf(first) : !isLoose(next)),
    );
    const section = placed.slice(at, end < 0 ? undefined : end);
    const folds = isHeading ? section.length > 1 && section.every(({ block }) => block.detail) : isLoose(first);
    if (!folds) parts.push(placed[at++]!);
    else {
      parts.push(isHeading ? { heading: first, content: section.slice(1) } : { content: section });
      at += section.length;
    }
  }
  return parts;
}
