import type { Rasterise } from '../report/output-file.js';

/** Runs in the page, as a worker cannot draw SVG. */
export const rasterise: Rasterise = async (svg, width, height) => {
  const image = new Image();
  // Firefox draws no SVG that lacks a size.
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.replace('<svg ', `<svg width="${width}" height="${height}" `))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, width, height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
};
