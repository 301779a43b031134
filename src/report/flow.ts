import { withThousands } from '../core/wording.js';
import type { Flow, FlowCount } from './diagram.js';
import { type Drawing, drawing, fullWidth, ink, letterWidth, round } from './drawing.js';
import { type Markup, markup } from './markup.js';
import { wrap } from './text.js';

const [boxWidth, lineHeight, gap] = [316, 16, 28];
const [mainLeft, sideLeft] = [6, fullWidth - 6 - boxWidth];
const stem = mainLeft + boxWidth / 2;

export function drawFlow(flow: Flow): Drawing {
  const shapes: Markup[] = [];
  let y = 6;
  for (const [at, stage] of flow.stages.entries()) {
    if (at > 0) {
      const [from, excluded] = [y, stage.excluded?.filter(({ count }) => count > 0) ?? []];
      y += gap;
      if (excluded.length > 0) {
        const count = excluded.reduce((total, reason) => total + reason.count, 0);
        const side = box(sideLeft, from + gap / 2, { label: 'Left out', count }, excluded);
        y += side.height;
        shapes.push(side.shape, arrow(`M${stem} ${round((from + y) / 2)}H${sideLeft - 7}`, 'v-4l7 4l-7 4v-4'));
      }
      shapes.push(arrow(`M${stem} ${from}V${y - 7}`, 'h-4l4 7l4 -7h-4'));
    }
    const main = box(mainLeft, y, stage, stage.parts ?? []);
    shapes.push(main.shape);
    y += main.height;
  }
  return drawing(flow, fullWidth, y + 6, markup`${shapes}`);
}

function arrow(shaft: string, head: string): Markup {
  return markup`<path d="${shaft}${head}" stroke="${ink}"/>`;
}

function box(x: number, y: number, whole: FlowCount, parts: FlowCount[]): { shape: Markup; height: number } {
  const lines = [whole, ...parts].flatMap(({ label, count }, at) =>
    wrap(label, Math.floor((boxWidth - 96) / letterWidth))
      .split('\n')
      .map((text, line) => ({ text, isWhole: at === 0, count: line === 0 ? `n = ${withThousands(count)}` : '' })),
  );
  const height = 12 + lineHeight * lines.length;
  const texts = lines.map(({ text, isWhole, count }, at) => {
    const base = y + 18 + lineHeight * at;
    return markup`<g font-weight="${isWhole ? 700 : 400}"><text x="${x + (isWhole ? 8 : 18)}" y="${base}">${text}</text><text x="${x + boxWidth - 8}" y="${base}" text-anchor="end">${count}</text></g>`;
  });
  const frame = markup`<rect x="${x}" y="${y}" width="${boxWidth}" height="${height}" fill="none" stroke="${ink}"/>`;
  return { shape: markup`${frame}${texts}`, height };
}
