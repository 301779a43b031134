import type { Rasterise } from '../report/output-file.js';
import { bytesOfBase64 } from './base64.js';

/** Runs in the page, as a worker cannot draw SVG. */
export const rasterise: Rasterise = async (svg, width, height) => {
  const image = new Image();
  // Firefox draws no SVG that lacks a size.
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.replace('<svg ', `<svg width="${width}" height="${height}" `))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d', { willReadFrequently: true })!.drawImage(image, 0, 0, width, height);
  // Chromium makes a blob only in idle time, for which it may wait seconds at each figure.
  return bytesOfBase64(canvas.toDataURL().split(',')[1]!);
};
