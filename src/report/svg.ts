import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from 'd3-scale';
import { extent } from '../numeric/summary.js';
import { type Drawing, drawing, grey, grid, letterWidth, round, shortened } from './drawing.js';
import { hatchPath, markerPath, placesAlong } from './greyscale.js';
import { type Markup, markup } from './markup.js';
import type { Axis, Mark, Plot, Point } from './plot.js';

/** Okabe and Ito's palette, which readers with any common colour blindness can tell apart. */
const palette = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const width = 440;

type Scale = ScaleContinuousNumeric<number, number>;

/** Draws a plot as SVG that stands alone, in a page or in a file. It needs no DOM. */
export function renderPlot(plot: Plot): Markup {
  return drawPlot(plot).svg;
}

export function drawPlot(plot: Plot): Drawing {
  const points = plot.marks.flatMap(pointsOf);
  const x = scaleFor(plot.x, points, 0);
  const y = scaleFor(plot.y, points, 1);
  const yTicks = ticksOf(plot.y, y);
  const left = Math.min(
    200,
    (plot.y.label ? 28 : 12) + letterWidth * Math.max(2, ...yTicks.map((tick) => tick.label.length)),
  );
  const legend = layOutLegend(plot.marks);
  const [inner, top] = [width - left - 18, 12 + 18 * legend.lines];
  const depth = Math.round(inner * (plot.aspect ?? 0.62));
  x.range([0, inner]);
  y.range([depth, 0]);
  const content = markup`${legend.entries}
<g transform="translate(${round(left)} ${top})">
${ticksOf(plot.x, x).map(({ at, label }) => markup`<path d="M${round(x(at))} 0v${depth}" stroke="${grid}"/><text x="${round(x(at))}" y="${depth + 17}" text-anchor="middle">${label}</text>`)}
${yTicks.map(({ at, label }) => markup`<path d="M0 ${round(y(at))}h${round(inner)}" stroke="${grid}"/><text x="-7" y="${round(y(at) + 4)}" text-anchor="end">${shortened(label, 26)}</text>`)}
<path d="M0 0v${depth}h${round(inner)}" fill="none" stroke="${grey}"/>
<svg x="-5" y="-5" width="${round(inner + 10)}" height="${depth + 10}"><g transform="translate(5 5)">${plot.marks.map((mark) => drawMark(mark, x, y, shapeOf(mark, plot.marks)))}</g></svg>
<text x="${round(inner / 2)}" y="${depth + 38}" text-anchor="middle">${shortened(plot.x.label, 64)}</text>
<text transform="translate(${round(13 - left)} ${depth / 2}) rotate(-90)" text-anchor="middle">${shortened(plot.y.label, 44)}</text>
</g>`;
  return drawing(plot, width, top + depth + 46, content);
}

/** The points that decide the default domains. NaN stands for a coordinate that a rule lacks. */
function pointsOf(mark: Mark): readonly Point[] {
  switch (mark.type) {
    case 'band':
      return [...mark.points.map(([x, low]): Point => [x, low]), ...mark.points.map(([x, , high]): Point => [x, high])];
    case 'bars':
      return [
        ...mark.bars.map(([from]): Point => [from, 0]),
        ...mark.bars.map(([, to, height]): Point => [to, height]),
      ];
    case 'segments':
      return mark.segments.flat();
    case 'rule':
      return [[mark.x ?? Number.NaN, mark.y ?? Number.NaN]];
    default:
      return mark.points;
  }
}

export function scaleFor(axis: Axis, points: readonly Point[], coordinate: 0 | 1): Scale {
  const scale: Scale = axis.log ? scaleLog() : scaleLinear();
  if (axis.domain) return scale.domain(axis.domain);
  if (points.length === 0) return scale;
  scale.domain(extent(points.map((point) => point[coordinate])));
  return axis.log ? scale : scale.nice(6);
}

export function ticksOf(axis: Axis, scale: Scale): { at: number; label: string }[] {
  const { reflected, log } = axis;
  const plain = scale.tickFormat(log ? 4 : 6, log ? '~g' : undefined);
  const format = (at: number): string =>
    reflected && at !== 0 ? plain(Math.abs(at)) + reflected[at > 0 ? 'above' : 'below'] : plain(at);
  return axis.ticks ?? scale.ticks(6).flatMap((at) => (format(at) ? [{ at, label: format(at) }] : []));
}

/** Which marker, edge or hatching tells a mark from others of its type. Undefined where it has no rival in the legend. */
function shapeOf(mark: Mark, marks: readonly Mark[]): number | undefined {
  if (mark.type === 'band') {
    const place = marks.filter(({ type, label }) => type === 'band' && label).indexOf(mark);
    return place > 0 ? place - 1 : undefined;
  }
  const named = new Set(marks.flatMap(({ series, label }) => (series !== undefined && label ? [series] : [])));
  const rivals = marks.filter(({ type, series }) => type === mark.type && series !== mark.series && named.has(series!));
  return rivals.length > 0 && named.has(mark.series!) ? [...named].indexOf(mark.series!) : undefined;
}

function markers(shape: number, places: readonly Point[], size: number, colour: string, isOpen = false): Markup {
  const d = places.map(([across, up]) => markerPath(shape, across, up, size)).join('');
  return markup`<path d="${d}" fill="${isOpen ? '#fff' : colour}"${isOpen && markup` stroke="${colour}" stroke-width="1.3"`}/>`;
}

function drawMark(mark: Mark, x: Scale, y: Scale, shape: number | undefined): Markup {
  const placed = (points: readonly Point[]): Point[] => points.map(([across, up]) => [x(across), y(up)]);
  const colour = colourOf(mark);
  const path = (points: readonly Point[]): string => {
    const pixels = points.map(([across, up]) => `${round(x(across))} ${round(y(up))}`);
    return pixels.length > 0 ? `M${pixels.filter((pixel, at) => pixel !== pixels[at - 1]).join('L')}` : '';
  };
  const stroke = (d: string, weight: number, dashed = false): Markup =>
    markup`<path d="${d}" fill="none" stroke="${colour}" stroke-width="${weight}" stroke-linejoin="round"${dashed && markup` stroke-dasharray="5 4"`}/>`;
  switch (mark.type) {
    case 'line': {
      const line = stroke(path(mark.points), mark.thin ? 1 : 2, mark.dashed);
      if (shape === undefined) return line;
      return markup`${line}${markers(shape, placesAlong(shape, placed(mark.points)), 3.5, colour, shape % 2 === 0)}`;
    }
    case 'segments':
      return stroke(mark.segments.map(path).join(''), mark.thick ? 7 : 1.5);
    case 'rule':
      return stroke(
        mark.x === undefined
          ? `M0 ${round(y(mark.y!))}H${round(x.range()[1]!)}`
          : `M${round(x(mark.x))} 0V${y.range()[0]}`,
        1.2,
        true,
      );
    case 'dots':
      if (shape) return markers(shape, placed(mark.points), mark.large ? 5 : 3, colour);
      return markup`<g fill="${colour}">${mark.points.map(([across, up]) => markup`<circle cx="${round(x(across))}" cy="${round(y(up))}" r="${mark.large ? 5 : 3}"/>`)}</g>`;
    case 'band': {
      const corners = pointsOf(mark);
      const outline = [...corners.slice(0, mark.points.length), ...corners.slice(mark.points.length).reverse()];
      return band(path(outline), shape, colour);
    }
    case 'bars': {
      const boxes = mark.bars.map(
        ([from, to, height]) =>
          `${path([
            [from, 0],
            [from, height],
            [to, height],
            [to, 0],
          ])}Z`,
      );
      const hatching = mark.bars.map(([from, to, height]) =>
        hatchPath(shape ?? 0, [x(from), x(to)], [y(0), y(height)]),
      );
      return bars(boxes.join(''), hatching.join(''), colour);
    }
  }
}

/** Each band in the legend but the first has a dotted or dashed edge. */
function band(outline: string, shape: number | undefined, colour: string): Markup {
  const edge = shape !== undefined && markup` stroke="${colour}" stroke-dasharray="${1 + 3 * shape} 2"`;
  return markup`<path d="${outline}" fill="${colour}" fill-opacity=".17"${edge}/>`;
}

function bars(outline: string, hatching: string, colour: string): Markup {
  return markup`<path d="${outline}${hatching}" fill="${colour}" fill-opacity="${hatching ? 0.1 : 0.35}" stroke="${colour}"/>`;
}

function layOutLegend(marks: Mark[]): { entries: Markup[]; lines: number } {
  let [across, line] = [8, 0];
  const entries = marks.flatMap((mark) => {
    if (mark.label === undefined) return [];
    const label = shortened(mark.label, 58);
    const room = 38 + letterWidth * label.length;
    if (across > 8 && across + room > width) [across, line] = [8, line + 1];
    const entry = markup`<g transform="translate(${round(across)} ${10 + 18 * line})">${swatch(mark, shapeOf(mark, marks))}<text x="24" y="4">${label}</text></g>`;
    across += room;
    return [entry];
  });
  return { entries, lines: entries.length > 0 ? line + 1 : 0 };
}

function swatch(mark: Mark, shape: number | undefined): Markup {
  const colour = colourOf(mark);
  if (mark.type === 'dots') return markers(shape ?? 0, [[9, 0]], 4, colour);
  if (mark.type === 'bars') return bars('M0 -5h18v10H0Z', hatchPath(shape ?? 0, [0, 18], [-5, 5]), colour);
  if (mark.type === 'band') return band('M0 -5h18v10H0Z', shape, colour);
  const dashed = mark.type === 'rule' || (mark.type === 'line' && mark.dashed);
  const weight = mark.type === 'segments' && mark.thick ? 7 : 2;
  const marker = mark.type === 'line' && shape !== undefined && markers(shape, [[9, 0]], 3.5, colour, shape % 2 === 0);
  return markup`<path d="M0 0h18" stroke="${colour}" stroke-width="${weight}"${dashed && markup` stroke-dasharray="5 4"`}/>${marker}`;
}

function colourOf({ series }: Mark): string {
  return series === undefined ? grey : palette[series % palette.length]!;
}
