// Shapes and hatching, by which series differ where there is no colour.
import { round } from './drawing.js';

/** Each marker's corners, and the turn of the first. */
const polygons = [
  [16, 0],
  [4, 0.125],
  [3, 0],
  [4, 0],
  [3, 0.5],
  [3, 0.25],
  [3, 0.75],
] as const;

/** The outline of the `nth` marker: a circle, a square, a triangle, a diamond, and then other triangles. */
export function markerPath(nth: number, x: number, y: number, size: number): string {
  const [corners, turn] = polygons[nth % polygons.length]!;
  const radius = size * (corners > 4 ? 1 : corners > 3 ? 1.25 : 1.45);
  const points = Array.from({ length: corners }, (_, at) => {
    const angle = 2 * Math.PI * (turn + at / corners);
    return `${round(x + radius * Math.sin(angle))} ${round(y - radius * Math.cos(angle))}`;
  });
  return `M${points.join('L')}Z`;
}

/** Diagonal strokes across a box; none for the first series. An SVG pattern would need an id unique in its page. */
export function hatchPath(
  nth: number,
  [x1, x2]: readonly [number, number],
  [y1, y2]: readonly [number, number],
): string {
  if (nth === 0) return '';
  const [slope, gap] = [nth % 2 ? -1 : 1, nth > 2 ? 3 : 6];
  const [left, right] = [Math.min(x1, x2), Math.max(x1, x2)];
  const [low, high] = [Math.min(slope * y1, slope * y2), Math.max(slope * y1, slope * y2)];
  let path = '';
  if (!Number.isFinite(low + high + left + right)) return path;
  for (let offset = gap * Math.ceil((low - right) / gap); offset < high - left; offset += gap) {
    const ends = [Math.max(left, low - offset), Math.min(right, high - offset)];
    if (ends[0]! < ends[1]!) path += `M${ends.map((x) => `${round(x)} ${round(slope * (x + offset))}`).join('L')}`;
  }
  return path;
}

/** Four points spread along a line, at other places for each series so that they do not hide each other. */
export function placesAlong(nth: number, line: readonly (readonly [number, number])[]): [number, number][] {
  const steps = line.slice(1).map(([x, y], at) => Math.hypot(x - line[at]![0], y - line[at]![1]) || 0);
  const gap = steps.reduce((total, step) => total + step, 0) / 4;
  const places: [number, number][] = [];
  let ahead = gap * ((0.3 + 0.38 * nth) % 1);
  for (const [at, step] of steps.entries()) {
    const [from, to] = [line[at]!, line[at + 1]!];
    for (; ahead < step; ahead += gap)
      places.push([from[0] + ((to[0] - from[0]) * ahead) / step, from[1] + ((to[1] - from[1]) * ahead) / step]);
    ahead -= step;
  }
  return places;
}
