import type { Drawing } from './drawing.js';
import { fileNames } from './file-names.js';
import { drawFlow } from './flow.js';
import { drawForest } from './forest.js';
import type { OutputFile, Rasterise } from './output-file.js';
import { withResolution } from './png.js';
import type { Block, Report } from './report.js';
import { drawPlot } from './svg.js';

export function drawingsOf(block: Block): Drawing[] {
  if (block.type === 'plots') return block.plots.map(drawPlot);
  if (block.type === 'forest') return [drawForest(block.forest)];
  return block.type === 'flow' ? [drawFlow(block.flow)] : [];
}

/** An SVG's unit is 1/96 inch, so a plot prints 116 mm wide and a whole-line figure 180 mm. */
const [unitsPerInch, dotsPerInch] = [96, 300];

export async function pngOf({ svg, width, height }: Drawing, rasterise: Rasterise): Promise<Uint8Array> {
  const dots = (units: number): number => Math.round((units * dotsPerInch) / unitsPerInch);
  return withResolution(await rasterise(svg.source, dots(width), dots(height)), dotsPerInch);
}

/** Each figure as SVG, and as PNG where there is a means to draw one. */
export async function figureFiles(report: Report, rasterise?: Rasterise): Promise<OutputFile[]> {
  const drawings = report.blocks.flatMap(drawingsOf);
  const files: OutputFile[] = [];
  for (const [at, name] of fileNames(drawings.map(({ id }) => id)).entries()) {
    files.push({ name: `${name}.svg`, content: drawings[at]!.svg.source });
    if (rasterise) files.push({ name: `${name}.png`, content: await pngOf(drawings[at]!, rasterise) });
  }
  return files;
}
