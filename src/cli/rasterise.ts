import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Rasterise } from '../report/output-file.js';

/** Arimo has Arial's widths, so a PNG is laid out as a browser lays out the SVG. */
const fonts = ['400Regular', '700Bold'].map((weight) => `@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`);

async function start(): Promise<Rasterise> {
  const require = createRequire(import.meta.url);
  const { initWasm, Resvg } = require('@resvg/resvg-wasm') as typeof import('@resvg/resvg-wasm');
  await initWasm(readFileSync(require.resolve('@resvg/resvg-wasm/index_bg.wasm')));
  const font = { fontBuffers: fonts.map((path) => readFileSync(require.resolve(path))), defaultFontFamily: 'Arimo' };
  return async (svg, width) => {
    const drawing = new Resvg(svg, { font, background: '#fff', fitTo: { mode: 'width', value: width } });
    const image = drawing.render();
    const png = image.asPng();
    image.free();
    drawing.free();
    return png;
  };
}

let started: Promise<Rasterise> | undefined;

/** resvg and its font load only when a PNG is wanted. */
export const rasterise: Rasterise = async (...order) => {
  started ??= start();
  return (await started)(...order);
};
