import type { Forest, ForestRow } from './diagram.js';
import { type Drawing, drawing, fullWidth, grey, grid, ink, letterWidth, round, shortened } from './drawing.js';
import { type Markup, markup } from './markup.js';
import { scaleFor, ticksOf } from './svg.js';

const [rowHeight, top] = [22, 28];

export function drawForest(forest: Forest): Drawing {
  const { rows, headers, rule } = forest;
  const room = (texts: string[]): number =>
    20 + letterWidth * Math.min(34, Math.max(...texts.map(({ length }) => length)));
  const left = room([headers[0], ...rows.map(({ label }) => label)]);
  const right = fullWidth - room([headers[1], ...rows.map(({ text }) => text)]);
  const bottom = top + rowHeight * rows.length;
  const ends = [...rows.flatMap(({ value }) => (value ? [value.lower, value.upper] : [])), rule ?? Number.NaN];
  const x = scaleFor(
    forest.x,
    ends.filter(Number.isFinite).map((end) => [end, 0]),
    0,
  ).range([left, right]);
  const heaviest = Math.max(0, ...rows.map(({ weight }) => weight ?? 0));
  const line = (y: number, label: string, text: string, isBold: boolean): Markup =>
    markup`<g font-weight="${isBold ? 700 : 400}"><text x="6" y="${y + 4}">${shortened(label, 34)}</text><text x="${fullWidth - 6}" y="${y + 4}" text-anchor="end">${shortened(text, 34)}</text></g>`;
  const inside = (value: number): number => round(Math.min(right, Math.max(left, x(value))));

  function shape({ value, kind, weight }: ForestRow, y: number): Markup | null {
    if (!value) return null;
    const [from, to] = [inside(value.lower), inside(value.upper)];
    const centre = value.estimate === null ? null : inside(value.estimate);
    // An arrow marks an interval that runs off the axis.
    const arrows = [value.lower, value.upper].map((end) => {
      const back = x(end) < left - 0.5 ? 6 : x(end) > right + 0.5 ? -6 : 0;
      return back !== 0 && markup`<path d="M${inside(end)} ${y}l${back} -4v8Z"/>`;
    });
    if (kind === 'prediction')
      return markup`<path d="M${from} ${y - 3}H${to}v6H${from}Z" fill="#fff" stroke="${ink}"/>${arrows}`;
    if (kind === 'pooled' && centre !== null)
      return markup`<path d="M${from} ${y}L${centre} ${y - 7}L${to} ${y}L${centre} ${y + 7}Z"/>${arrows}`;
    const side = round(weight && heaviest ? Math.max(3, 12 * Math.sqrt(weight / heaviest)) : 7);
    const isOnAxis = centre !== null && Math.abs(centre - x(value.estimate!)) < 0.5;
    return markup`<path d="M${from} ${y}H${to}" stroke="${ink}" stroke-width="1.4"/>${isOnAxis && markup`<rect x="${round(centre - side / 2)}" y="${round(y - side / 2)}" width="${side}" height="${side}"/>`}${arrows}`;
  }

  const content = markup`${line(13, ...headers, true)}
${ticksOf(forest.x, x).map(({ at, label }) => markup`<path d="M${round(x(at))} ${top}V${bottom}" stroke="${grid}"/><text x="${round(x(at))}" y="${bottom + 17}" text-anchor="middle">${label}</text>`)}
<path d="M6 ${top - 4}H${fullWidth - 6}M${round(left)} ${bottom}H${round(right)}" stroke="${grey}"/>
${rule !== undefined && markup`<path d="M${inside(rule)} ${top}V${bottom}" stroke="${grey}" stroke-dasharray="5 4"/>`}
${rows.map((row, at) => {
  const y = top + rowHeight * (at + 0.5);
  return markup`${line(y, row.label, row.text, row.kind === 'pooled')}${shape(row, y)}`;
})}
<text x="${round((left + right) / 2)}" y="${bottom + 38}" text-anchor="middle">${shortened(forest.x.label, 64)}</text>`;
  return drawing(forest, fullWidth, bottom + 46, content);
}
