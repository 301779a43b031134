// Where a report's manuscript goes: at the end of a web page, and at the head of a Word file.
import { type Block, details, type Exhibit, heading, type Manuscript, paragraph, type Report } from './report.js';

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

function textBlocks({ methods, results, references }: Manuscript, purpose = ''): Block[] {
  const passages = (some: Manuscript['methods']): Block[] =>
    some.flatMap(({ topic, text }) => [heading(topic, 2), paragraph(text)]);
  return [
    heading(`Methods${purpose}`),
    ...passages(methods),
    heading(`Results${purpose}`),
    ...passages(results),
    heading('References'),
    { type: 'list', items: references, numbered: true },
  ];
}

function checklistBlocks({ checklist }: Manuscript): Block[] {
  return checklist ? [heading('Reporting checklist'), { type: 'table', table: checklist }] : [];
}

/** The report in its own order, with numbers on what the manuscript cites, and then the manuscript. */
export function pageBlocks({ blocks, manuscript }: Report): Block[] {
  if (!manuscript) return blocks;
  const numbered = <Item extends Omit<Exhibit, 'kind'>>(kind: Exhibit['kind'], item: Item): Item => {
    const label = labelOf({ ...item, kind }, manuscript.exhibits);
    return label ? { ...item, title: `${label}. ${item.title}` } : item;
  };
  const own = blocks.map((block): Block => {
    if (block.type === 'table') return { ...block, table: numbered('Table', block.table) };
    if (block.type === 'forest') return { ...block, forest: numbered('Figure', block.forest) };
    if (block.type === 'flow') return { ...block, flow: numbered('Figure', block.flow) };
    return block.type === 'plots' ? { ...block, plots: block.plots.map((plot) => numbered('Figure', plot)) } : block;
  });
  return [...own, ...details(...textBlocks(manuscript, ' for a paper'), ...checklistBlocks(manuscript))];
}

/** As a journal wants it: the opening verdicts, the manuscript and what it cites; and all the rest as a supplement. */
export function paperParts({ blocks, manuscript }: Report): { main: Block[]; supplement: Block[] } {
  if (!manuscript) return { main: blocks, supplement: [] };
  const { exhibits, withheld } = manuscript;
  const end = blocks.findIndex((block, at) => block.type === 'heading' && at > 0);
  const first = blocks.slice(0, end < 0 ? undefined : end).filter((block) => exhibitsIn(block).length === 0);
  const opening = first.filter(({ type }) => type !== 'heading');
  const found = blocks.flatMap(exhibitsIn);
  const cited = (kind: Exhibit['kind']): Block[] => {
    const ofKind = exhibits.filter((one) => one.kind === kind);
    const own = ofKind.map((one) => found.find((other) => labelOf(other, [one]))!.block);
    return own.length > 0 ? [heading(`${kind}s`), ...own] : [];
  };
  const rest = blocks.flatMap((block) => {
    if (first.includes(block)) return [];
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
