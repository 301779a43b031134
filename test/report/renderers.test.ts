import { crc32 } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { rasterise } from '../../src/cli/rasterise.js';
import { renderDocx } from '../../src/report/docx.js';
import { figureFiles } from '../../src/report/figures.js';
import { folded } from '../../src/report/folds.js';
import { renderHtml } from '../../src/report/html.js';
import { details, heading, paragraph } from '../../src/report/report.js';
import { renderPlot } from '../../src/report/svg.js';
import { renderXlsx } from '../../src/report/xlsx.js';
import { awkward, everyBlock, wideTable } from '../support/report.js';

test("Word has numbered captions, real tables and pictures, and users' text as text", async () => {
  const xml = strFromU8(unzipSync(await renderDocx(everyBlock, rasterise))['word/document.xml']);
  expect(xml).toContain('&lt;w:br/&gt; &amp; {=1+1}');
  expect(xml).not.toMatch(/<w:br\/>|\p{Cc}/u);
  expect([...xml.matchAll(/SEQ (\w+).*?>(\d+)</g)].map(([, kind, number]) => `${kind} ${number}`)).toEqual([
    'Figure 1',
    'Figure 2',
    'Table 1',
  ]);
  expect(xml.match(/<w:drawing>/g)).toHaveLength(2);
  // The wide table comes in parts, none wider than A4 less its margins, and no cell is lost.
  const widths = [...xml.matchAll(/<w:tblW [^>]*w:w="(\d+)"/g)].map(([, width]) => Number(width));
  expect(widths.length).toBeGreaterThan(1);
  expect(Math.max(...widths)).toBeLessThanOrEqual(11906 - 2 * 1134);
  for (const cell of wideTable.table.shown.rows.flat()) expect(xml).toContain(`>${cell}<`);
});

test('each figure is an SVG with its text as text, and a PNG that states 300 dpi', async () => {
  const files = await figureFiles(everyBlock, rasterise);
  expect(files.map(({ name }) => name)).toEqual(['sites.svg', 'sites.png', 'flow.svg', 'flow.png']);
  for (const text of [files[0].content, files[2].content, renderHtml(everyBlock)]) expect(text).not.toContain(awkward);
  expect(files[2].content).toMatch(/Left out.*n = 45</);
  const png = Buffer.from(files[1].content);
  const at = png.indexOf('pHYs');
  expect([png.readUInt32BE(16), png.readUInt32BE(at + 4), png[at + 12]]).toEqual([2125, 11811, 1]);
  expect(png.readUInt32BE(at + 13)).toBe(crc32(png.subarray(at, at + 13)));
});

test.each([
  {
    type: 'line',
    points: [
      [0, 0],
      [1, 1],
    ],
  },
  {
    type: 'dots',
    points: [
      [0, 0],
      [1, 1],
    ],
  },
  { type: 'bars', bars: [[0, 1, 1]] },
])('series of type $type differ in more than colour', (mark) => {
  const marks = [0, 1, 2].map((series) => ({ ...mark, series, label: 'a' }));
  const svg = renderPlot({ id: 'a', title: '', caption: '', x: { label: '' }, y: { label: '' }, marks }).source;
  const keys = [...svg.matchAll(/<g transform="translate\([\d.]+ 10\)">(.*?)<text/g)];
  expect(new Set(keys.map(([, key]) => key.replace(/#\w+/g, ''))).size).toBe(3);
});

test('a section is folded only where all of it is detail', () => {
  const blocks = [...details(heading('a')), paragraph('shown'), ...details(wideTable, heading('b'), paragraph('c'))];
  const shape = folded(blocks).map((part) => ('block' in part ? part.at : [part.heading?.at, part.content.length]));
  expect(shape).toEqual([0, 1, [undefined, 1], [3, 1]]);
});

test('a workbook declares the view that its sheets refer to, before its sheets', () => {
  const xml = strFromU8(unzipSync(renderXlsx([wideTable.table]))['xl/workbook.xml']);
  expect(xml).toContain('<bookViews><workbookView/></bookViews><sheets>');
});
