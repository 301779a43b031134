// What plots, forest plots and flow diagrams share.
import { type Markup, markup } from './markup.js';

/** A figure as SVG that stands alone, in a page or in a file. */
export interface Drawing {
  id: string;
  title: string;
  caption: string;
  width: number;
  height: number;
  svg: Markup;
}

export const [ink, grey, grid] = ['#28323c', '#75808a', '#e6eaee'];

/** An estimate that suffices for laying out labels without measuring them. */
export const letterWidth = 6.6;

/** The width of a figure that takes a whole line of the page. */
export const fullWidth = 680;

export function drawing(
  { id, title, caption }: Pick<Drawing, 'id' | 'title' | 'caption'>,
  width: number,
  height: number,
  content: Markup,
): Drawing {
  const svg = markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" role="img" aria-label="${title}. ${caption}" font-family="Arial, Arimo, Helvetica, sans-serif" font-size="12" fill="${ink}">
<rect width="100%" height="100%" fill="#fff"/>${content}</svg>`;
  return { id, title, caption, width, height, svg };
}

export function shortened(label: string, most: number): string {
  return label.length > most ? `${label.slice(0, most - 1)}…` : label;
}

export function round(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}
