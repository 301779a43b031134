import {
  Document,
  Footer,
  ImageRun,
  type IParagraphOptions,
  Packer,
  PageNumber,
  Paragraph,
  SimpleField,
  type Table,
  TextRun,
} from 'docx';
import { type Message, worded } from '../core/message.js';
import { prose, run, textWidth, wordTables } from './docx-table.js';
import type { Drawing } from './drawing.js';
import { drawingsOf, pngOf } from './figures.js';
import { paperParts } from './manuscript.js';
import { printable } from './markup.js';
import type { Rasterise } from './output-file.js';
import { provenanceLines, provenanceTitle } from './provenance.js';
import type { Block, Report } from './report.js';

type Look = Omit<IParagraphOptions, 'children'>;

const text = (content: Message, look: Look = {}): Paragraph =>
  new Paragraph({ ...look, children: look.heading ? [run(worded(content))] : prose(worded(content)) });

/** A report as a Word file, with all its details. Named styles set its look, so that an author can change it at once. */
export async function renderDocx(report: Report, rasterise: Rasterise): Promise<Uint8Array> {
  const { title, subtitle, provenance } = report;
  let counts = { Table: 0, Figure: 0 };
  let [series, pictures] = ['', 0];
  // The number is a field, so that Word can renumber it and refer to it.
  const caption = (kind: keyof typeof counts, words: string): Paragraph =>
    new Paragraph({
      style: 'Caption',
      children: [
        run(`${kind} ${series}`),
        new SimpleField(`SEQ ${kind}${series} \\* ARABIC`, String(++counts[kind])),
        run(`. ${words}`),
      ],
    });

  async function contentOf(block: Block): Promise<(Paragraph | Table)[]> {
    switch (block.type) {
      case 'heading':
        return [text(block.text, { heading: block.level === 1 ? 'Heading1' : 'Heading2' })];
      case 'paragraph':
        return [text(block.text)];
      case 'note': {
        const isWarning = block.tone === 'caution' || block.tone === 'bad';
        const lead = block.title ?? (isWarning ? 'Caution' : undefined);
        const opening = lead ? [run(`${lead}${/[.?:]$/.test(lead) ? '' : '.'} `, { bold: true })] : [];
        return [
          new Paragraph({
            style: isWarning ? 'Warning' : 'Verdict',
            children: [...opening, ...prose(worded(block.text))],
          }),
        ];
      }
      case 'list':
        // Typed numbers, as those in the text that cite them are typed too.
        return block.items.map((item, at) =>
          block.numbered
            ? text(`${at + 1}. ${worded(item)}`, { style: 'Bibliography' })
            : text(item, { bullet: { level: 0 } }),
        );
      case 'table': {
        const { title, shown, notes } = block.table;
        const parts = wordTables(shown).flatMap((part, at) => [
          at === 0 ? caption('Table', title) : text(`Table ${series}${counts.Table}, continued`, { style: 'Caption' }),
          part,
        ]);
        return [
          ...parts,
          ...(notes.length > 0 ? notes : ['']).map((note, at) =>
            text(note, { style: 'Legend', keepNext: at < notes.length - 1 }),
          ),
        ];
      }
      default: {
        const figures: Paragraph[] = [];
        for (const drawing of drawingsOf(block))
          figures.push(
            caption('Figure', drawing.title),
            picture(drawing, await pngOf(drawing, rasterise), ++pictures),
            text(drawing.caption, { style: 'Legend' }),
          );
        return figures;
      }
    }
  }

  const children: (Paragraph | Table)[] = [text(title, { heading: 'Title' }), ...(subtitle ? [text(subtitle)] : [])];
  const { main, supplement } = paperParts(report);
  for (const block of main) children.push(...(await contentOf(block)));
  if (supplement.length > 0) children.push(text('Supplement', { heading: 'Title', pageBreakBefore: true }));
  [counts, series] = [{ Table: 0, Figure: 0 }, 'S'];
  for (const block of supplement) children.push(...(await contentOf(block)));
  if (provenance) {
    const lines = provenanceLines(provenance).map(([label, value]) => [run(`${label}: `, { bold: true }), run(value)]);
    children.push(
      text(provenanceTitle, { heading: 'Heading1' }),
      ...lines.map((line) => new Paragraph({ children: line, keepNext: line !== lines.at(-1) })),
    );
  }
  const pageNumber = new Paragraph({
    alignment: 'center',
    children: [new TextRun({ children: [PageNumber.CURRENT] })],
  });
  const page = { size: { width: 11906, height: 16838 }, margin: { top: 1134, bottom: 1134, left: 1134, right: 1134 } };
  const document = new Document({
    title: printable(title),
    creator: 'diffdx',
    lastModifiedBy: 'diffdx',
    styles,
    sections: [{ properties: { page }, footers: { default: new Footer({ children: [pageNumber] }) }, children }],
  });
  return new Uint8Array(await Packer.toArrayBuffer(document));
}

/** Sizes are in pixels of 1/96 inch. */
function picture({ title, caption, width, height }: Drawing, data: Uint8Array, number: number): Paragraph {
  const scale = Math.min(0.9, (textWidth * 96) / 72 / width, 860 / height);
  const transformation = { width: scale * width, height: scale * height };
  const altText = {
    id: String(number),
    name: `Figure ${number}`,
    title: printable(title),
    description: printable(caption),
  };
  return new Paragraph({ keepNext: true, children: [new ImageRun({ type: 'png', data, transformation, altText })] });
}

const heading = (size: number, before: number, outlineLevel?: number) => ({
  run: { size, bold: true, color: '000000' },
  paragraph: { keepNext: true, outlineLevel, spacing: { before, after: 120 } },
});
const ruled = (size: number) => ({
  keepLines: true,
  indent: { left: 160 },
  border: { left: { style: 'single', size, color: '555555', space: 6 } } as const,
});

// Type is in half points, and spacing in twentieths of a point.
const styles = {
  default: {
    document: { run: { font: 'Arial', size: 20 }, paragraph: { spacing: { after: 120 } } },
    title: heading(34, 0),
    heading1: heading(27, 360, 0),
    heading2: heading(22, 240, 1),
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    { id: 'Caption', name: 'caption', basedOn: 'Normal', ...heading(19, 240) },
    {
      id: 'Legend',
      name: 'Legend',
      basedOn: 'Normal',
      run: { size: 17 },
      paragraph: { spacing: { before: 60, after: 60 } },
    },
    { id: 'TableText', name: 'Table Text', basedOn: 'Normal', run: { size: 18 }, paragraph: { spacing: { after: 0 } } },
    {
      id: 'Bibliography',
      name: 'Bibliography',
      basedOn: 'Normal',
      paragraph: { indent: { left: 280, hanging: 280 }, spacing: { after: 60 } },
    },
    { id: 'Verdict', name: 'Verdict', basedOn: 'Normal', paragraph: ruled(8) },
    { id: 'Warning', name: 'Warning', basedOn: 'Normal', paragraph: ruled(24) },
  ],
};
