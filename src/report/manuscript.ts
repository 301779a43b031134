// Where a report's manuscript goes: at the end of a web page, and at the head of a Word file.
import { withoutAdvice } from './advice.js';
import {
  type Block,
  details,
  type Exhibit,
  heading,
  list,
  type Manuscript,
  paragraph,
  type Report,
  withMessages,
} from './report.js';

/** A block's tables and figures, each as a block of its own. */
export function exhibitsIn(block: Block): (Exhibit & { block: Block })[] {
  const one = (kind: Exhibit['kind'], { id, title }: Omit<Exhibit, 'kind'>, alone = block) => [
    { kind, id, title, block: alone },
  ];
  if (block.type === 'table') return one('Table', block.table);
  if (block.type === 'forest') return one('Figure', block.forest);
  if (block.type === 'flow') return one('Figure', block.flow);
  return block.type === 'plots' ? block.plots.flatMap((plot) => one('Figure', plot, { ...block, plots: [plot] })) : [];
}

/** Such as `Table 2`, or undefined for one that is not cited. */
export function labelOf({ kind, id, title }: Exhibit, cited: readonly Exhibit[]): string | undefined {
  const at = cited.filter((one) => one.kind === kind).findIndex((one) => one.id === id && one.title === title);
  return at < 0 ? undefined : `${kind} ${at + 1}`;
}

function textBlocks({ methods, results, references }: Manuscript, purpose = '', key: Block[] = []): Block[] {
  const passages = (some: Manuscript['methods']): Block[] =>
    some.flatMap(({ topic, text }) => [heading(topic, 2), paragraph(text)]);
  return [
    heading(`Methods${purpose}`),
    ...passages(methods),
    heading(`Results${purpose}`),
    ...passages(results),
    ...key,
    heading('References'),
    { type: 'list', items: references, numbered: true },
  ];
}

function checklistBlocks({ checklist }: Manuscript): Block[] {
  return checklist ? [heading('Reporting checklist'), { type: 'table', table: checklist }] : [];
}

/** The report in its own order, and then the manuscript. Its numbers are in another order, so a key stands for them. */
export function pageBlocks({ blocks, manuscript }: Report): Block[] {
  if (!manuscript) return blocks;
  const { exhibits } = manuscript;
  const key = ['Table', 'Figure'].flatMap((kind) =>
    exhibits.filter((one) => one.kind === kind).map((one) => `${labelOf(one, exhibits)}. ${one.title}`),
  );
  return [
    ...blocks,
    ...details(
      ...textBlocks(manuscript, ' for a paper', key.length > 0 ? [heading('Tables and figures', 2), list(key)] : []),
      ...checklistBlocks(manuscript),
    ),
  ];
}

/** As a journal wants it: the opening verdicts, the manuscript and what it cites; and all the rest as a supplement. */
export function paperParts({ blocks: all, manuscript }: Report): { main: Block[]; supplement: Block[] } {
  if (!manuscript) return { main: all, supplement: [] };
  const { exhibits, withheld } = manuscript;
  const end = all.findIndex((block, at) => block.type === 'heading' && at > 0);
  const first = all.slice(0, end < 0 ? undefined : end).filter((block) => exhibitsIn(block).length === 0);
  // A later warning that names an option is for the author too.
  const isForAuthor = (block: Block): boolean =>
    first.includes(block) || (block.type === 'note' && typeof block.text !== 'string');
  const opening = all.filter((block) => isForAuthor(block) && block.type !== 'heading');
  const blocks = all
    .filter((block) => !isForAuthor(block))
    .map((block) => withMessages(block, withoutAdvice))
    .filter((block) => block.type !== 'paragraph' || block.text !== '');
  const found = blocks.flatMap(exhibitsIn);
  const cited = (kind: Exhibit['kind']): Block[] => {
    const ofKind = exhibits.filter((one) => one.kind === kind);
    const own = ofKind.map((one) => found.find((other) => labelOf(other, [one]))!.block);
    return own.length > 0 ? [heading(`${kind}s`), ...own] : [];
  };
  const rest = blocks.flatMap((block) => {
    if (block.type === 'table' && withheld.includes(block.table.id))
      return [
        paragraph(
          `The table “${block.table.title}” lists patients, so it is left out here. The web page, Excel and CSV have it.`,
        ),
      ];
    const own = exhibitsIn(block);
    return own.length === 0 ? [block] : own.filter((one) => !labelOf(one, exhibits)).map((one) => one.block);
  });
  return {
    main: [
      ...(opening.length > 0 ? [heading('Verdict'), ...opening] : []),
      ...textBlocks(manuscript),
      ...cited('Table'),
      ...cited('Figure'),
    ],
    supplement: [...withoutEmptySections(rest), ...checklistBlocks(manuscript)],
  };
}

function withoutEmptySections(blocks: Block[]): Block[] {
  const kept: Block[] = [];
  for (const block of blocks.toReversed()) {
    const next = kept.at(-1);
    const isEmpty = block.type === 'heading' && (!next || (next.type === 'heading' && next.level <= block.level));
    if (!isEmpty) kept.push(block);
  }
  return kept.reverse();
}
