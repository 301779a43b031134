import { crssLabel } from '../crss/labels.js';
import { shortened } from '../report/drawing.js';
import { type Markup, markup } from '../report/markup.js';
import type { IndexInUse } from '../scoring/scorer.js';

const [width, margin] = [440, 20];

/** The CRSS as a ruler from `-span` to `span`, with each group's average and the patient on it. */
export function crssScale({ target, contrast, letters }: IndexInUse, crss: number, span: number): Markup {
  const x = (at: number): number =>
    Math.round(width / 2 + (Math.max(-1, Math.min(1, at / span)) * (width - 2 * margin)) / 2);
  const ticks = Array.from({ length: 11 }, (_, at) => ((at - 5) * span) / 5);
  const label = crssLabel(crss, letters);

  const average = (name: string, side: 1 | -1): Markup =>
    markup`<g class="${side > 0 ? 'target' : 'contrast'}"><rect x="${side > 0 ? x(0) : margin}" y="36" width="${width / 2 - margin}" height="10" opacity=".2"/>
<circle cx="${x(10 * side)}" cy="41" r="5"/><circle cx="${x(0) + 16 * side}" cy="80" r="4"/>
<text x="${x(0) + 25 * side}" y="84" text-anchor="${side > 0 ? 'start' : 'end'}">${shortened(name, 20)} average</text></g>`;
  return markup`<svg class="scale" viewBox="0 0 ${width} 92" role="img" aria-label="The patient is at ${label}. The averages are 10${letters.target} for ${target} and 10${letters.contrast} for ${contrast}.">
${average(contrast, -1)}${average(target, 1)}
${ticks.map((at) => markup`<path class="tick" d="M${x(at)} 46v5"/><text x="${x(at)}" y="64" text-anchor="middle">${crssLabel(at, letters)}</text>`)}
<path class="patient" d="M${x(crss)} 34l-7 -12h14zM${x(crss) - 1} 32h2v17h-2z"/>
<text class="patient" x="${Math.max(42, Math.min(width - 42, x(crss)))}" y="16" text-anchor="middle">Patient ${label}</text>
</svg>`;
}
